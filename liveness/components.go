package liveness

import (
	"context"

	"induce/internal/pace"
)

const (
	none = ^uint32(0)
	// paceEvery is how many nodes or arcs make about a millisecond of work.
	paceEvery = 1 << 14
)

// components numbers the strongly connected components of a graph, by Pearce's variant of Tarjan's
// algorithm, which needs one word a node. Two nodes get the same number when each reaches the other.
func components(ctx context.Context, nodes int, successors func(uint32) []uint32) ([]uint32, error) {
	type frame struct {
		node, next uint32
		lowered    bool
	}
	rank := make([]uint32, nodes)
	var calls []frame
	var open []uint32
	index, component := uint32(1), none-1
	for root := range uint32(nodes) {
		if rank[root] != 0 {
			continue
		}
		rank[root], calls = index, append(calls, frame{node: root})
		index++
		for len(calls) > 0 {
			top := &calls[len(calls)-1]
			targets := successors(top.node)
			for ; int(top.next) < len(targets) && rank[targets[top.next]] != 0; top.next++ {
				if r := rank[targets[top.next]]; r < rank[top.node] {
					rank[top.node], top.lowered = r, true
				}
			}
			if int(top.next) < len(targets) {
				child := targets[top.next]
				rank[child], calls = index, append(calls, frame{node: child})
				index++
				continue
			}
			calls = calls[:len(calls)-1]
			if top.node%paceEvery == 0 {
				if err := pace.Check(ctx); err != nil {
					return nil, err
				}
			}
			if top.lowered {
				open = append(open, top.node)
				continue
			}
			for ; len(open) > 0 && rank[open[len(open)-1]] >= rank[top.node]; open = open[:len(open)-1] {
				rank[open[len(open)-1]] = component
				index--
			}
			rank[top.node] = component
			index--
			component--
		}
	}
	return rank, nil
}
