package liveness

import (
	"context"
	"errors"
	"slices"

	"induce/explore"
	"induce/temporal"
)

// place is where a formula is read: in a state and, if it has step atoms, on one of its edges.
type place struct {
	state explore.ID
	edge  uint32
}

// column holds what is known of one atom, by state or by edge.
type column struct {
	known, holds explore.Bits
	prefetched   bool
}

// labels evaluates formulas on many places at a time, and each atom at most once in each place.
// It keeps its first error, after which no formula holds anywhere.
type labels struct {
	ctx     context.Context
	graph   Graph
	atoms   []temporal.Atom
	columns []column
	err     error
}

// filter returns the items at whose places f holds, in order. It reads an operand only where those
// before it leave the answer open.
func filter[T any](l *labels, f *temporal.Formula, items []T, at func(T) place) []T {
	if f.IsTrue() {
		return items
	}
	places, open := make([]place, len(items)), make([]uint32, len(items))
	for i, item := range items {
		places[i], open[i] = at(item), uint32(i)
	}
	holds := explore.NewBits(len(items))
	l.mark(f, places, open, holds)
	var kept []T
	for i, item := range items {
		if l.err == nil && holds.Has(i) {
			kept = append(kept, item)
		}
	}
	return kept
}

// mark adds to holds those indices in open at whose places f holds.
func (l *labels) mark(f *temporal.Formula, places []place, open []uint32, holds explore.Bits) {
	if len(open) == 0 || l.err != nil {
		return
	}
	switch f.Op {
	case temporal.Literal:
		c := l.fetch(f.Atom, places, open)
		for _, i := range open {
			if c.holds.Has(l.slot(f.Atom, places[i])) != f.Negated {
				holds.Add(int(i))
			}
		}
	case temporal.Or:
		open = slices.Clone(open)
		for _, arg := range f.Args {
			l.mark(arg, places, open, holds)
			open = slices.DeleteFunc(open, func(i uint32) bool { return holds.Has(int(i)) })
		}
	default:
		open = slices.Clone(open)
		part := make(explore.Bits, len(holds))
		for _, arg := range f.Args {
			clear(part)
			l.mark(arg, places, open, part)
			open = slices.DeleteFunc(open, func(i uint32) bool { return !part.Has(int(i)) })
		}
		for _, i := range open {
			holds.Add(int(i))
		}
	}
}

func (l *labels) slot(atom int, p place) int {
	if l.atoms[atom].Step {
		return int(p.edge)
	}
	return int(p.state)
}

func (l *labels) column(atom int) *column {
	c := &l.columns[atom]
	if c.known == nil {
		size := l.graph.Len()
		if l.atoms[atom].Step {
			size = l.graph.Edges()
		}
		c.known, c.holds = explore.NewBits(size), explore.NewBits(size)
	}
	return c
}

func (l *labels) fetch(atom int, places []place, open []uint32) *column {
	c := l.column(atom)
	var slots []uint32
	var steps []explore.Pair
	for _, i := range open {
		p := places[i]
		if slot := l.slot(atom, p); !c.known.Has(slot) {
			c.known.Add(slot)
			slots = append(slots, uint32(slot))
			if l.atoms[atom].Step {
				steps = append(steps, explore.Pair{From: p.state, To: l.graph.target(p)})
			}
		}
	}
	if len(slots) == 0 {
		return c
	}
	var answers explore.Bits
	if steps != nil {
		answers, l.err = l.graph.OnSteps(l.ctx, atom, steps)
	} else {
		answers, l.err = l.graph.OnStates(l.ctx, atom, slots)
	}
	for i, slot := range slots {
		if l.err == nil && answers.Has(i) {
			c.holds.Add(int(slot))
		}
	}
	return c
}

// prefetch evaluates the state atoms of f everywhere, which is faster than level by level. An atom
// that cannot be evaluated somewhere is left to be asked for where it matters.
func (l *labels) prefetch(f *temporal.Formula) {
	for _, arg := range f.Args {
		l.prefetch(arg)
	}
	if f.Op != temporal.Literal || l.atoms[f.Atom].Step || l.columns[f.Atom].prefetched || l.err != nil {
		return
	}
	c := l.column(f.Atom)
	c.prefetched = true
	all := make([]explore.ID, l.graph.Len())
	for s := range all {
		all[s] = explore.ID(s)
	}
	holds, err := l.graph.OnStates(l.ctx, f.Atom, all)
	if _, partial := errors.AsType[*explore.PredicateError](err); partial {
		return
	}
	if l.err = err; err == nil {
		c.holds = holds
		for word := range c.known {
			c.known[word] = ^uint64(0)
		}
	}
}

func readsSteps(f *temporal.Formula, atoms []temporal.Atom) bool {
	return f.Op == temporal.Literal && atoms[f.Atom].Step ||
		slices.ContainsFunc(f.Args, func(arg *temporal.Formula) bool { return readsSteps(arg, atoms) })
}
