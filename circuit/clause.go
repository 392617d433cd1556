package circuit

import "strings"

// Bit says that a latch has a value: twice the latch's index, plus one when the value is false.
// Unlike a Lit, it means the same in every copy of a system.
type Bit uint32

// BitOf says that the latch with that index has that value.
func BitOf(latch int, value bool) Bit {
	if value {
		return Bit(2 * latch)
	}
	return Bit(2*latch + 1)
}

// Latch is the index of b's latch.
func (b Bit) Latch() int { return int(b >> 1) }

// Value is what b says of its latch.
func (b Bit) Value() bool { return b&1 == 0 }

// Not negates b.
func (b Bit) Not() Bit { return b ^ 1 }

// Clause is a disjunction of Bits.
type Clause []Bit

// Holds evaluates c in a state.
func (c Clause) Holds(s State) bool {
	for _, b := range c {
		if s[b.Latch()] == b.Value() {
			return true
		}
	}
	return false
}

// Lits returns the literals of c, given one for each latch.
func (c Clause) Lits(latches []Lit) []Lit {
	lits := make([]Lit, len(c))
	for i, b := range c {
		lits[i] = latches[b.Latch()].NotIf(!b.Value())
	}
	return lits
}

// TargetsOrAll returns chosen, or the index of every target when it is nil.
func (s *System) TargetsOrAll(chosen []int) []int {
	if chosen == nil {
		for i := range s.Targets {
			chosen = append(chosen, i)
		}
	}
	return chosen
}

// Describe writes a clause in TLA+, from the latches' names.
func (s *System) Describe(c Clause) string {
	if len(c) == 0 {
		return "FALSE"
	}
	parts := make([]string, len(c))
	for i, b := range c {
		parts[i] = "(" + s.Latches[b.Latch()].Name + ")"
		if !b.Value() {
			parts[i] = "~" + parts[i]
		}
	}
	return strings.Join(parts, ` \/ `)
}
