package encode

import (
	"maps"
	"slices"
	"strings"

	"induce/circuit"
	"induce/term"
)

// Counters is a set of integer parts of the state.
type Counters map[*intShape]bool

// counter is what an exact system knows of one integer part.
type counter struct {
	latches []int
	// grows is set when some step may take it past its bounds, which then need a proof.
	grows bool
}

// counterUse is what a system keeps in order to choose and to refine an abstraction.
type counterUse struct {
	terms    *term.Builder
	counters map[*intShape]*counter
	// control lists the literals that decide what may happen: guards, constraints, observers.
	control    []lit
	abstracted Counters
	words      map[string]*intShape
	attempts   []attempt
}

// influence finds the integer parts that literals depend on, in this state or through earlier ones.
func (s *System) influence(lits ...lit) Counters {
	latchAt, owner := map[int]int{}, map[int]*intShape{}
	for i, l := range s.Circuit.Latches {
		latchAt[l.Now.Node()], latchAt[l.Next.Node()] = i, i
	}
	for part, c := range s.counters {
		for _, latch := range c.latches {
			owner[latch] = part
		}
	}
	updates := make([][]lit, len(s.Circuit.Latches))
	for _, a := range s.Circuit.Actions {
		for _, u := range a.Updates {
			updates[u.Latch] = append(updates[u.Latch], u.Value)
		}
	}
	found, c := Counters{}, newCone(s.terms)
	c.variable = func(name string) { found[s.words[name]] = true }
	c.input = func(node int) {
		if latch, ok := latchAt[node]; ok {
			found[owner[latch]] = true
			c.add(updates[latch]...)
		}
		c.addAtom(node)
	}
	c.add(lits...)
	delete(found, nil)
	return found
}

// sources finds the integer parts that one of them is computed from, itself included.
func (s *System) sources(part *intShape) Counters {
	var lits []lit
	if c := s.counters[part]; c != nil {
		for _, latch := range c.latches {
			lits = append(lits, s.Circuit.Latches[latch].Now)
		}
	}
	sources := s.influence(lits...)
	sources[part] = true
	return sources
}

// Abstractable finds the counters of an exact system that nothing but properties depend on, and
// whose bounds would take a proof, other than those to keep.
func (s *System) Abstractable(keep Counters) Counters {
	needed, free := s.influence(s.control...), Counters{}
	for part, c := range s.counters {
		if needed[part] || keep[part] || len(c.latches) == 0 {
			continue
		}
		for source := range s.sources(part) {
			if !needed[source] && !keep[source] && s.counters[source].grows {
				free[part] = true
			}
		}
	}
	return free
}

// Refine adds to keep the counters that a target of s depends on, since the spec may not
// share a run that hits it. It reports whether there were any.
func (s *System) Refine(keep Counters, target int, exact *System) (refined bool) {
	lits := []lit{s.Circuit.Targets[target].Bad}
	for _, actions := range [][]circuit.Action{s.Circuit.Initial, s.Circuit.Actions} {
		for _, a := range actions {
			for _, f := range a.Faults {
				if f.Target == target {
					lits = append(lits, f.When)
				}
			}
		}
	}
	for part := range s.influence(lits...) {
		if s.abstracted[part] {
			maps.Copy(keep, exact.sources(part))
			refined = true
		}
	}
	return refined
}

// Faithful reports whether s takes a step exactly when the spec can, so that only its targets may be spurious.
func (s *System) Faithful() bool {
	faithful, c := true, newCone(s.terms)
	c.input = func(node int) {
		_, isAtom := s.terms.AtomOf(node)
		faithful = faithful && !isAtom
	}
	c.add(s.control...)
	for part := range s.influence(s.control...) {
		faithful = faithful && !s.abstracted[part]
	}
	return faithful
}

// Abstracted names the variables that hold an abstracted counter.
func (s *System) Abstracted() (names []string) {
	for part := range s.words {
		names = append(names, strings.FieldsFunc(part, func(r rune) bool { return strings.ContainsRune(".['", r) })[0])
	}
	slices.Sort(names)
	return slices.Compact(names)
}
