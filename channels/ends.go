package channels

import (
	"context"
	"maps"
	"slices"
)

// The check that every stream ends. A system without deadlock fails to finish only if it can enter
// a set of states that it never leaves. There each moving task goes round a trap: strongly connected
// configs that none of its free edges leave. A channel carries messages there only if a sender and
// the receiver both use it in a trap. So channels are struck off, and traps with them, until nothing
// changes. If no trap is left, every run can be brought to rest.

// endless is a config in a trap that is left, or nil.
func (r *rule) endless(ctx context.Context) (*config, error) {
	dry := map[*channel]bool{}
	idle := map[*handle]bool{}
	idleSenders := map[*channel]int{}
	traps := make([]*config, len(r.readings))
	queue, queued := slices.Clone(r.system.tasks), slices.Repeat([]bool{true}, len(r.readings))
	for ; len(queue) > 0; queue = queue[1:] {
		t := queue[0]
		queued[t.index] = false
		finder := trapFinder{ctx, dry, len(t.handles), map[*frame]*trap{}}
		all := trap{uses: map[*handle]bool{}}
		for _, f := range r.readings[t.index].frames {
			all.merge(finder.find(f, false))
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		traps[t.index] = all.at
		for _, h := range t.handles {
			if h.outside() || all.uses[h] || idle[h] || dry[h.channel] {
				continue
			}
			if idle[h] = true; h.sends {
				if idleSenders[h.channel]++; idleSenders[h.channel] < len(h.senders) {
					continue
				}
			}
			dry[h.channel] = true
			for _, end := range append([]*handle{h.receiver}, h.senders...) {
				if !idle[end] && !queued[end.task.index] {
					queued[end.task.index], queue = true, append(queue, end.task)
				}
			}
		}
	}
	for _, c := range traps {
		if c != nil {
			return c, nil
		}
	}
	return nil, nil
}

// trap sums up the traps of a frame: a config in one, if there is any, and the handles that they use.
type trap struct {
	at   *config
	uses map[*handle]bool
}

func (t *trap) merge(other *trap) {
	if t.at == nil {
		t.at = other.at
	}
	maps.Copy(t.uses, other.uses)
}

type trapFinder struct {
	ctx      context.Context
	dry      map[*channel]bool
	handles  int
	repeated map[*frame]*trap
}

// repeat says whether a caller's trap can go through f, and what it then uses.
func (t trapFinder) repeat(f *frame) *trap {
	if t.repeated[f] == nil {
		t.repeated[f] = t.find(f, true)
	}
	return t.repeated[f]
}

func (t trapFinder) open(c *config, e edge) bool {
	if c.callee != nil {
		return t.repeat(c.callee).at != nil
	}
	return e.kind != stepSend && e.kind != stepRecv || !t.dry[e.handle.channel]
}

// find gives the traps within f. With wrap, returns lead back to the entry, and it gives the trap
// that holds the entry.
func (t trapFinder) find(f *frame, wrap bool) *trap {
	next := make([][]int, len(f.configs))
	for i, c := range f.configs {
		for _, e := range c.edges {
			if t.open(c, e) {
				next[i] = append(next[i], e.to.index)
			}
		}
		// Handles only move forward, so a call that moves one is not repeated.
		if n := t.handles * slotBytes; wrap && c.node.op == opReturn && c.stack == nil && c.knowledge[:n] == f.configs[0].knowledge[:n] {
			next[i] = append(next[i], 0)
		}
	}
	var component []int
	for changed := true; changed && t.ctx.Err() == nil; {
		changed, component = false, components(next)
		for i, c := range f.configs {
			leaves := func(j int) bool { return component[j] != component[i] }
			next[i] = slices.DeleteFunc(next[i], leaves)
			if len(next[i]) > 0 && slices.ContainsFunc(c.edges, func(e edge) bool { return e.free && leaves(e.to.index) }) {
				next[i], changed = nil, true
			}
		}
	}
	found := &trap{uses: map[*handle]bool{}}
	for i := range component {
		if len(next[i]) == 0 || wrap && component[i] != component[0] {
			continue
		}
		c := f.configs[i]
		if found.at == nil {
			found.at = c
		}
		if c.callee != nil {
			found.merge(t.repeat(c.callee))
		}
		for _, e := range c.edges {
			if (e.kind == stepSend || e.kind == stepRecv) && t.open(c, e) && component[e.to.index] == component[i] {
				found.uses[e.handle] = true
			}
		}
	}
	return found
}

// components numbers a graph's strongly connected components from 1, by Tarjan's algorithm.
func components(next [][]int) []int {
	component, low := make([]int, len(next)), make([]int, len(next))
	var stack []int
	var visit func(i int)
	visit = func(i int) {
		stack = append(stack, i)
		height := len(stack)
		low[i] = height
		for _, j := range next[i] {
			if low[j] == 0 {
				visit(j)
			}
			if component[j] == 0 {
				low[i] = min(low[i], low[j])
			}
		}
		if low[i] == height {
			for _, j := range stack[height-1:] {
				component[j] = i + 1
			}
			stack = stack[:height-1]
		}
	}
	for i := range next {
		if low[i] == 0 {
			visit(i)
		}
	}
	return component
}

// undrained is a channel that may still hold a message when every task has finished, or nil.
func (r *rule) undrained() *channel {
	for _, c := range r.system.channels {
		s := r.sides[c.receiver.task.index][c.senders[0].task]
		i := slices.Index(s.handles, c.receiver)
		for _, v := range s.views {
			if !v.done || v.left == 0 || stance(v.stances[i])&isSpent != 0 {
				continue
			}
			for _, other := range s.opposite.views {
				messages, known := v.between(other)
				if other.done && other.left > 0 && v.agrees(other) && (len(c.senders) > 1 || !known || messages > 0) {
					return c
				}
			}
		}
	}
	return nil
}
