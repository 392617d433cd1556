package explore

import (
	"context"
	"iter"
	"slices"
	"sort"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"induce/internal/pace"
)

// ID numbers a state. States are numbered from 0 by rising depth, the initial ones first.
type ID = uint32

// Topology is the states within the constraints and the steps among them. Two states have at most
// one edge between them, and a state has an edge to itself only if Next allows that. Edges are
// numbered from 0, by source and then by target.
type Topology struct {
	initial int
	offsets []int
	targets []ID
	parents *slab[uint32]
}

// Len is the number of states.
func (t *Topology) Len() int { return len(t.offsets) - 1 }

// Initial is the number of initial states.
func (t *Topology) Initial() int { return t.initial }

// Edges is the number of edges.
func (t *Topology) Edges() int { return len(t.targets) }

// Successors returns the targets of a state's edges, which must not be changed.
func (t *Topology) Successors(s ID) []ID { return t.targets[t.offsets[s]:t.offsets[s+1]] }

// FirstEdge is the number of the edge to the first of Successors.
func (t *Topology) FirstEdge(s ID) int { return t.offsets[s] }

// Edge returns the ends of the edge with that number.
func (t *Topology) Edge(number int) Pair {
	from := sort.SearchInts(t.offsets, number+1) - 1
	return Pair{ID(from), t.targets[number]}
}

// PathTo returns a shortest path from an initial state to s, with both ends.
func (t *Topology) PathTo(s ID) []ID { return pathTo(t.parents, s) }

func pathTo(parents *slab[uint32], s ID) []ID {
	var path []ID
	for ; s != absent; s = parents.row(int(s))[0] {
		path = append(path, s)
	}
	slices.Reverse(path)
	return path
}

// Pair is a step from one state to another, or to itself. It need not be an edge.
type Pair struct{ From, To ID }

// Bits is a set of small integers.
type Bits []uint64

// Has reports whether i is in the set.
func (b Bits) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Add puts i in the set.
func (b Bits) Add(i int) { b[i>>6] |= 1 << (i & 63) }

// NewBits returns an empty set with room for the integers below n.
func NewBits(n int) Bits { return make(Bits, (n+63)/64) }

// Graph is a Topology with its states. Under SYMMETRY or VIEW, each is the first found of its class.
// It may be used by many goroutines.
type Graph[S any] struct {
	*Topology
	machine machine[S]
	table   *table
	rows    *slab[uint64]
	workers int
}

// State returns a fresh copy of a state.
func (g *Graph[S]) State(s ID) S { return g.machine.decode(g.rows.row(int(s))) }

// Find returns the number of a state, or under SYMMETRY or VIEW that of its class.
func (g *Graph[S]) Find(state S) (s ID, ok bool, err error) {
	key, err := g.machine.key(state)
	if key == nil {
		return 0, false, err
	}
	s = g.table.find(key, hashKey(key))
	return s, s != absent, nil
}

// States yields every state, in order.
func (g *Graph[S]) States() iter.Seq2[ID, S] {
	return func(yield func(ID, S) bool) {
		for s := range ID(g.Len()) {
			if !yield(s, g.State(s)) {
				return
			}
		}
	}
}

// Trace returns the states of a path.
func (g *Graph[S]) Trace(path []ID) []S {
	states := make([]S, len(path))
	for i, s := range path {
		states[i] = g.State(s)
	}
	return states
}

// PredicateError is an evaluation error in a predicate, at the first place in the list where there is one.
type PredicateError struct {
	Predicate int
	// At is the step, or for a state predicate has the state at both ends.
	At  Pair
	Err error
}

func (e *PredicateError) Error() string { return e.Err.Error() }

func (e *PredicateError) Unwrap() error { return e.Err }

// OnStates returns, for each state predicate, the places in states where it holds.
func (g *Graph[S]) OnStates(ctx context.Context, predicates []Predicate, states []ID) ([]Bits, error) {
	return g.observe(ctx, predicates, len(states), false, func(first int, pairs []Pair) {
		for i := range pairs {
			pairs[i] = Pair{states[first+i], states[first+i]}
		}
	})
}

// OnAllStates returns, for each state predicate, the states where it holds.
func (g *Graph[S]) OnAllStates(ctx context.Context, predicates []Predicate) ([]Bits, error) {
	return g.observe(ctx, predicates, g.Len(), false, func(first int, pairs []Pair) {
		for i := range pairs {
			pairs[i] = Pair{ID(first + i), ID(first + i)}
		}
	})
}

// OnPairs returns, for each action, the places in steps where it holds.
func (g *Graph[S]) OnPairs(ctx context.Context, predicates []Predicate, steps []Pair) ([]Bits, error) {
	return g.observe(ctx, predicates, len(steps), true, func(first int, pairs []Pair) { copy(pairs, steps[first:]) })
}

// OnAllEdges returns, for each action, the numbers of the edges where it holds.
func (g *Graph[S]) OnAllEdges(ctx context.Context, predicates []Predicate) ([]Bits, error) {
	return g.observe(ctx, predicates, g.Edges(), true, func(first int, pairs []Pair) {
		from := g.Edge(first).From
		for i := range pairs {
			for g.offsets[from+1] <= first+i {
				from++
			}
			pairs[i] = Pair{from, g.targets[first+i]}
		}
	})
}

// observe evaluates predicates on n pairs, of which list gives a block at a time.
func (g *Graph[S]) observe(ctx context.Context, predicates []Predicate, n int, steps bool, list func(first int, pairs []Pair)) ([]Bits, error) {
	answers := make([]Bits, len(predicates))
	for p := range answers {
		answers[p] = NewBits(n)
	}
	if len(predicates) == 0 {
		return answers, nil
	}
	type stop struct {
		first int
		err   error
	}
	stops := make([]stop, min(g.workers, (n+lanes-1)/lanes))
	var dealt atomic.Int64
	work := func() stop {
		evaluate, err := g.machine.newObserver(ctx, predicates)
		var now, next []uint64
		block, out := make([]Pair, lanes), make([]Bits, len(predicates))
		for err == nil {
			first := int(dealt.Add(lanes)) - lanes
			if first >= n {
				return stop{first: n}
			}
			pairs := block[:min(lanes, n-first)]
			list(first, pairs)
			now, next = now[:0], next[:0]
			for _, pair := range pairs {
				now = append(now, g.rows.row(int(pair.From))...)
				if steps {
					next = append(next, g.rows.row(int(pair.To))...)
				}
			}
			for p := range out {
				out[p] = answers[p][first/64 : (first+len(pairs)+63)/64]
			}
			if err := evaluate(now, next, out); err != nil {
				if failed, ok := err.(*PredicateError); ok {
					failed.At = pairs[failed.At.From]
				}
				dealt.Store(int64(n))
				return stop{first, err}
			}
			err = pace.Check(ctx)
		}
		return stop{-1, err}
	}
	var group errgroup.Group
	for i := range stops {
		group.Go(func() error {
			stops[i] = work()
			return stops[i].err
		})
	}
	if group.Wait() != nil {
		return nil, slices.MinFunc(stops, func(a, b stop) int { return a.first - b.first }).err
	}
	return answers, nil
}
