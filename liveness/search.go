package liveness

import (
	"context"
	"fmt"
	"math"
	"slices"

	"induce/explore"
	"induce/internal/pace"
	"induce/temporal"
)

// Graph is a graph of states, with a way to evaluate atoms on it. Both functions return the places
// in their list where the atom holds.
type Graph struct {
	*explore.Topology
	OnStates func(ctx context.Context, atom int, states []explore.ID) (explore.Bits, error)
	OnSteps  func(ctx context.Context, atom int, steps []explore.Pair) (explore.Bits, error)
	// Classes is set when a node stands for many states, so that an edge to itself is no stutter.
	Classes bool
}

// GraphOf evaluates the atom with index i as predicates[i].
func GraphOf[S any](g *explore.Graph[S], predicates []explore.Predicate) Graph {
	only := func(answers []explore.Bits, err error) (explore.Bits, error) {
		if err != nil {
			return nil, err
		}
		return answers[0], nil
	}
	return Graph{
		Topology: g.Topology,
		OnStates: func(ctx context.Context, atom int, states []explore.ID) (explore.Bits, error) {
			return only(g.OnStates(ctx, predicates[atom:atom+1], states))
		},
		OnSteps: func(ctx context.Context, atom int, steps []explore.Pair) (explore.Bits, error) {
			return only(g.OnPairs(ctx, predicates[atom:atom+1], steps))
		},
	}
}

func (g Graph) target(p place) explore.ID {
	return g.Successors(p.state)[int(p.edge)-g.FirstEdge(p.state)]
}

// Searcher finds behaviours in one Graph. Its searches share what they learn of the graph.
type Searcher struct {
	labels
	// component numbers the graph's strongly connected components, once they are needed.
	component []uint32
}

// NewSearcher returns a Searcher that stops when ctx ends.
func NewSearcher(ctx context.Context, g Graph, atoms []temporal.Atom) *Searcher {
	s := &Searcher{labels: labels{ctx: ctx, graph: g, atoms: atoms, columns: make([]column, len(atoms))}}
	if uint64(g.Edges()) >= math.MaxUint32 {
		s.err = fmt.Errorf("%w: a graph of %d steps is too large to search for cycles", explore.ErrMemory, g.Edges())
	}
	return s
}

// Find returns a behaviour that meets one of the goals, or nil if the graph has none. Its error is
// the context's, or the Graph's.
func (s *Searcher) Find(goals []*temporal.Goal) (*Lasso[explore.ID], error) {
	for _, goal := range goals {
		p := s.reach(goal)
		lasso := p.rest()
		if lasso == nil && s.err == nil {
			lasso = p.cycle()
		}
		if err := s.err; err != nil {
			// The columns may be half filled.
			s.columns, s.err = make([]column, len(s.atoms)), nil
			return nil, err
		}
		if lasso != nil {
			return lasso.tighten(func(a, b explore.ID) bool { return a == b }), nil
		}
	}
	return nil, nil
}

// node is a state of the product of the graph and an automaton.
type node struct {
	state  explore.ID
	phase  uint32
	parent uint32
}

// product holds the reachable nodes by rising depth.
type product struct {
	*Searcher
	goal  *temporal.Goal
	nodes []node
	// number gives, by phase and state, one more than the node's index; or 0.
	number [][]uint32
}

func (p *product) placeOf(n uint32) place { return place{state: p.nodes[n].state} }

func (p *product) add(n node) {
	if p.number[n.phase] == nil {
		p.number[n.phase] = make([]uint32, p.graph.Len())
	}
	if p.number[n.phase][n.state] == 0 {
		p.nodes = append(p.nodes, n)
		p.number[n.phase][n.state] = uint32(len(p.nodes))
	}
}

// byPhase sorts the nodes with indices from first up to end.
func (p *product) byPhase(first, end int) [][]uint32 {
	lists := make([][]uint32, len(p.goal.Phases))
	for n := first; n < end; n++ {
		lists[p.nodes[n].phase] = append(lists[p.nodes[n].phase], uint32(n))
	}
	return lists
}

func (s *Searcher) reach(goal *temporal.Goal) *product {
	p := &product{Searcher: s, goal: goal, number: make([][]uint32, len(goal.Phases))}
	for state := range explore.ID(s.graph.Initial()) {
		p.add(node{state: state, parent: none})
	}
	for first, end := 0, len(p.nodes); first < end && s.err == nil; first, end = end, len(p.nodes) {
		for phase, level := range p.byPhase(first, end) {
			for _, move := range goal.Phases[phase].Moves {
				if first > 0 && level != nil {
					s.prefetch(move.Guard)
				}
				p.follow(level, move, nil, func(from, _ uint32, to explore.ID) {
					p.add(node{state: to, phase: uint32(move.To), parent: from})
				})
			}
		}
	}
	return p
}

// follow visits the edges out of nodes that are no stutter, and that the move's guard and, unless
// it is nil, wanted allow.
func (p *product) follow(nodes []uint32, move temporal.Move, wanted func(from, to explore.ID) bool, visit func(from, edge uint32, to explore.ID)) {
	type step struct{ from, edge uint32 }
	var steps []step
	onSteps := readsSteps(move.Guard, p.atoms)
	if !onSteps {
		nodes = filter(&p.labels, move.Guard, nodes, p.placeOf)
	}
	for i, n := range nodes {
		if i%paceEvery == 0 && p.err == nil {
			p.err = pace.Check(p.ctx)
		}
		if p.err != nil {
			return
		}
		from := p.nodes[n].state
		first := p.graph.FirstEdge(from)
		for k, to := range p.graph.Successors(from) {
			switch {
			case to == from && !p.graph.Classes, wanted != nil && !wanted(from, to):
			case onSteps:
				steps = append(steps, step{n, uint32(first + k)})
			default:
				visit(n, uint32(first+k), to)
			}
		}
	}
	at := func(s step) place { return place{p.nodes[s.from].state, s.edge} }
	for _, s := range filter(&p.labels, move.Guard, steps, at) {
		visit(s.from, s.edge, p.graph.target(at(s)))
	}
}

// rest returns the shortest behaviour that ends in stuttering, or nil.
func (p *product) rest() *Lasso[explore.ID] {
	for first, end := 0, 0; first < len(p.nodes); first = end {
		end = min(len(p.nodes), 4*first+1024)
		best := none
		for phase, nodes := range p.byPhase(first, end) {
			if resting := filter(&p.labels, p.goal.Phases[phase].Rest, nodes, p.placeOf); len(resting) > 0 {
				best = min(best, resting[0])
			}
		}
		if best != none {
			stem := p.stem(best)
			return &Lasso[explore.ID]{States: stem, Loop: len(stem) - 1, Rests: true}
		}
	}
	return nil
}

// stem returns the states on a shortest path to a node, with both ends.
func (p *product) stem(n uint32) []explore.ID {
	var states []explore.ID
	for ; n != none; n = p.nodes[n].parent {
		states = append(states, p.nodes[n].state)
	}
	slices.Reverse(states)
	return states
}
