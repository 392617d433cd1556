package lift

import (
	"cmp"
	"iter"
	"slices"

	"induce/circuit"
)

// maxOrbit bounds the clauses made from one lemma.
const maxOrbit = 4000

func sortFacts(facts []fact) []fact {
	slices.SortFunc(facts, func(a, b fact) int {
		return cmp.Or(a.predicate-b.predicate, slices.Compare(a.arguments[:], b.arguments[:]))
	})
	return facts
}

func swapped(facts []fact, a, b int8) []fact {
	facts = slices.Clone(facts)
	for i := range facts {
		for k, member := range facts[i].arguments {
			if member == a || member == b {
				facts[i].arguments[k] = a + b - member
			}
		}
	}
	return sortFacts(facts)
}

// schema is a conjunction of facts whose members are sorted into roles. Two members have one role
// when swapping them changes nothing.
type schema struct {
	facts  []fact
	roleOf map[int8]int
	sizes  []int // by role
}

func newSchema(facts []fact) schema {
	s := schema{facts: sortFacts(facts), roleOf: map[int8]int{}}
	var examples []int8
	for _, f := range s.facts {
		for _, member := range f.arguments {
			if _, known := s.roleOf[member]; known || member == noMember {
				continue
			}
			role := slices.IndexFunc(examples, func(other int8) bool { return slices.Equal(s.facts, swapped(s.facts, member, other)) })
			if role < 0 {
				role, examples, s.sizes = len(examples), append(examples, member), append(s.sizes, 0)
			}
			s.roleOf[member] = role
			s.sizes[role]++
		}
	}
	return s
}

// casts yields each way to give the roles that many of the members apiece.
func casts(sizes []int, members int) iter.Seq[[][]int8] {
	return func(yield func([][]int8) bool) {
		cast, left := make([][]int8, len(sizes)), 0
		for _, size := range sizes {
			left += size
		}
		var place func(member, left int) bool
		place = func(member, left int) bool {
			if left == 0 {
				return yield(cast)
			}
			for role, size := range sizes {
				if len(cast[role]) < size {
					cast[role] = append(cast[role], int8(member))
					if !place(member+1, left-1) {
						return false
					}
					cast[role] = cast[role][:len(cast[role])-1]
				}
			}
			return members-member == left || place(member+1, left)
		}
		place(0, left)
	}
}

// clause rules out the schema with this cast. It is nil if the vocabulary lacks one of the facts.
func (s schema) clause(cast [][]int8, v vocabulary) circuit.Clause {
	var clause circuit.Clause
	var fill func(f, image fact, k int) bool
	fill = func(f, image fact, k int) bool {
		if k == maxArity || f.arguments[k] == noMember {
			bits, known := v.bitsOf[image]
			for _, b := range bits {
				clause = append(clause, b.Not())
			}
			return known
		}
		if same := slices.Index(f.arguments[:k], f.arguments[k]); same >= 0 {
			image.arguments[k] = image.arguments[same]
			return fill(f, image, k+1)
		}
		for _, member := range cast[s.roleOf[f.arguments[k]]] {
			if image.arguments[k] = member; !slices.Contains(image.arguments[:k], member) && !fill(f, image, k+1) {
				return false
			}
		}
		return true
	}
	for _, f := range s.facts {
		if !fill(f, f, 0) {
			return nil
		}
	}
	slices.Sort(clause)
	return slices.Compact(clause)
}

// readings lists the sizes that the roles may have in the large instance. A lemma about some of
// the members is about any that many; one about all of them may instead say of one role that it
// is everybody else's.
func (s schema) readings(small, large int) [][]int {
	readings := [][]int{s.sizes}
	for role := 0; len(s.roleOf) == small && role < len(s.sizes); role++ {
		sizes := slices.Clone(s.sizes)
		sizes[role] += large - small
		readings = append(readings, sizes)
	}
	return readings
}
