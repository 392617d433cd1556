// Package lift guesses the invariants of a large instance of a symmetric protocol from those of a
// small one. It knows a system only by its latches' names, in which it finds the members of the
// set that differs. Its guesses need no trust: induct keeps those that it can prove.
package lift

import (
	"fmt"
	"slices"

	"induce/circuit"
)

// Instance is a protocol at one size.
type Instance struct {
	System *circuit.System
	// Members are the processes, as they are written in the latches' names. There are at most
	// MaxMembers, and those of a small instance are the first of a large one's.
	Members []string
}

// MaxMembers bounds an Instance.
const MaxMembers = 60

// Orbits instantiates each clause of small's invariant for every choice of large's members. The
// clauses of one orbit are permutations of each other.
func Orbits(small, large Instance, invariant []circuit.Clause) [][]circuit.Clause {
	phrasesOf := func(sys *circuit.System) (phrases []phrase) {
		for _, l := range sys.Latches {
			phrases = append(phrases, parse(l.Name, large.Members))
		}
		return phrases
	}
	few, many := phrasesOf(small.System), phrasesOf(large.System)
	x := lexicon{large.Members, memberHoles(few, many, large.Members[len(small.Members):]), map[string]int{}}
	from, to := x.vocabulary(small.System, few), x.vocabulary(large.System, many)

	var orbits [][]circuit.Clause
	seen := map[string]bool{}
	for _, lemma := range invariant {
		for _, facts := range from.cases(lemma) {
			s := newSchema(facts)
			for _, sizes := range s.readings(len(small.Members), len(large.Members)) {
				var orbit []circuit.Clause
				tried := 0
				for cast := range casts(sizes, len(large.Members)) {
					clause := s.clause(cast, to)
					key := fmt.Sprint(clause)
					if tried++; tried > maxOrbit || clause != nil && seen[key] && orbit == nil {
						break
					}
					if clause != nil && !seen[key] {
						seen[key], orbit = true, append(orbit, clause)
					}
				}
				if tried <= maxOrbit && orbit != nil {
					orbits = append(orbits, orbit)
				}
			}
		}
	}
	slices.SortStableFunc(orbits, func(a, b []circuit.Clause) int { return len(a) - len(b) })
	return orbits
}
