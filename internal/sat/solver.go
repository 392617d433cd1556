package sat

import (
	"slices"

	"induce/circuit"
)

type lit = circuit.Lit

// Solver answers a stream of small queries about one fixed graph and a changing set of clauses
// over its inputs. It is built for IC3, where most queries take microseconds:
//
//   - Gates are never turned into clauses. A query links in only the gates under its assumptions,
//     and skips those that the assumptions already settle.
//   - Each clause has a rank, and a query sees the clauses of its own rank and above, so one
//     solver holds every frame.
//   - A query may bring one clause of its own. That clause, and all that the query learns, go when
//     it ends, so a refutation can name the very clauses that it used.
type Solver struct {
	// Poll, if set, is called about once a millisecond. It may panic to abandon a query.
	Poll func()
	// Ticks counts the literals propagated, a measure of work that is the same on every machine.
	Ticks    int64
	nextPoll int64

	nodes   []node
	value   []int8    // by literal: 1, -1, or 0 when unassigned
	watches [][]watch // by literal: clauses of three literals or more
	pairs   [][]watch // by literal: clauses of two
	readers []edge    // by literal: the first linked gate that reads it

	arena       []lit // clauses: a header, then literals, the two watched ones first
	units       []Ref
	constrained []lit // the inputs that some clause mentions
	scratch     []Ref // the query's own clause and those it learnt, while watched
	permanent   int   // the length of arena without them

	trail    []lit
	head     int   // the first literal of trail not yet propagated
	longHead int   // the same, for long clauses
	levels   []int // where each decision level starts; level 1 holds all the assumptions
	baseRank int32 // the rank whose unit clauses level 0 holds, or noRank
	conflict []lit // true literals that cannot all be true

	cone    cone
	order   order
	marked  []int32
	learnt  []lit
	core    []int
	used    []int
	support []lit
}

// Ref identifies a clause.
type Ref uint32

// The words of a clause's header.
const (
	sizeWord = iota
	rankWord
	tagWord
	headerWords
)

const (
	noRank      = -1
	scratchRank = 1<<31 - 1
	pollTicks   = 30_000
)

type node struct {
	a, b        lit // b is False for an input
	reason      reason
	level       int32
	nextReader  [2]edge
	cost        uint16
	phase       bool
	linked      bool
	seen        bool
	constrained bool
}

// reason is why a literal is true: two true literals around a gate, or what b's tag says of a.
type reason struct{ a, b lit }

const (
	byClause     = circuit.False
	byAssumption = ^lit(0)
)

type watch struct {
	blocker lit
	ref     Ref
	rank    int32
}

// NewSolver returns a solver with no clauses. The graph must not grow afterwards.
func NewSolver(g *circuit.Graph) *Solver {
	n := g.Len()
	s := &Solver{
		nodes: make([]node, n), value: make([]int8, 2*n), watches: make([][]watch, 2*n), pairs: make([][]watch, 2*n),
		readers: make([]edge, 2*n),
		trail:   make([]lit, 0, n), baseRank: noRank, order: newOrder(n),
	}
	for i := range s.nodes {
		s.nodes[i].a, s.nodes[i].b, _ = g.Operands(i)
	}
	s.value[circuit.True], s.value[circuit.False] = 1, -1
	s.nodes[0].linked, s.nodes[0].seen = true, true
	return s
}

// Add adds a clause of one or more distinct inputs. Used reports it by its tag.
func (s *Solver) Add(clause []circuit.Lit, rank, tag int) Ref {
	s.clear()
	for _, l := range clause {
		if n := &s.nodes[l.Node()]; !n.constrained {
			n.constrained = true
			s.constrained = append(s.constrained, l&^1)
		}
	}
	ref := s.store(clause, rank, tag)
	s.permanent = len(s.arena)
	s.attach(ref)
	return ref
}

// Remove takes a clause out, until it is given a rank again.
func (s *Solver) Remove(ref Ref) {
	s.clear()
	if int32(s.arena[ref+rankWord]) != noRank {
		s.detach(ref)
		s.arena[ref+rankWord] = ^lit(0)
	}
}

// SetRank changes a clause's rank.
func (s *Solver) SetRank(ref Ref, rank int) {
	s.Remove(ref)
	s.arena[ref+rankWord] = lit(rank)
	s.attach(ref)
}

// Value is an input's value in the model that Solve has just found.
func (s *Solver) Value(input circuit.Lit) bool {
	return s.value[input&^1] > 0 != input.Negated()
}

// Core lists, by index, assumptions that sufficed for the refutation that Solve has just found.
func (s *Solver) Core() []int { return s.core }

// Used lists the tags, perhaps with repeats, of clauses that sufficed for that refutation.
func (s *Solver) Used() []int { return s.used }

func (s *Solver) literals(ref Ref) []lit {
	return s.arena[ref+headerWords:][:s.arena[ref+sizeWord]]
}

func (s *Solver) store(clause []lit, rank, tag int) Ref {
	ref := Ref(len(s.arena))
	s.arena = append(append(s.arena, lit(len(clause)), lit(rank), lit(tag)), clause...)
	return ref
}

func (s *Solver) attach(ref Ref) {
	lits := s.literals(ref)
	if len(lits) == 1 {
		s.units = append(s.units, ref)
		return
	}
	lists := s.listsFor(lits)
	for i, l := range lits[:2] {
		lists[l] = append(lists[l], watch{lits[1-i], ref, int32(s.arena[ref+rankWord])})
	}
}

func (s *Solver) listsFor(clause []lit) [][]watch {
	if len(clause) == 2 {
		return s.pairs
	}
	return s.watches
}

func (s *Solver) detach(ref Ref) {
	lits := s.literals(ref)
	if len(lits) == 1 {
		i := slices.Index(s.units, ref)
		s.units = slices.Delete(s.units, i, i+1)
		return
	}
	lists := s.listsFor(lits)
	for _, l := range lits[:2] {
		list := lists[l]
		i := len(list) - 1
		for list[i].ref != ref {
			i--
		}
		lists[l] = append(list[:i], list[i+1:]...)
	}
}

// endQuery undoes all that the last query did, but for level 0.
func (s *Solver) endQuery() {
	s.backtrack(0)
	for _, ref := range slices.Backward(s.scratch) {
		s.detach(ref)
	}
	s.scratch, s.arena = s.scratch[:0], s.arena[:s.permanent]
	s.unlink()
	s.order.reset()
}

// clear unassigns everything, which lets any literal of a clause be watched.
func (s *Solver) clear() {
	s.endQuery()
	s.unassignFrom(0)
	s.baseRank = noRank
}

func (s *Solver) backtrack(level int) {
	if len(s.levels) > level {
		s.unassignFrom(s.levels[level])
		s.levels = s.levels[:level]
	}
}

func (s *Solver) unassignFrom(start int) {
	for _, l := range s.trail[start:] {
		s.value[l], s.value[l.Not()] = 0, 0
	}
	s.trail, s.head, s.longHead = s.trail[:start], start, start
}
