package encode

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"induce/circuit"
	"induce/term"
	"induce/tla/core"
	"induce/tla/value"
)

// mostLatches bounds the size of a state.
const mostLatches = 60_000

// none stands for a latch that is not needed, since its value never varies.
const none = -1

// Test is what a latch says of the part of a variable that its Meaning names.
type Test uint8

// The tests.
const (
	Equals    Test = iota // the part is Value
	HasKind               // the part is an integer, a function or a set, as Value is
	AtLeast               // the part is an integer, Value or more
	HasBit                // the part is an integer whose bit number Value is set, in two's complement
	HasKey                // Value is in the part's domain
	HasMember             // Value is in the part
	Outside               // an ACTION_CONSTRAINT failed on the way here; Variable is nil
)

// Meaning says what a latch stands for. It is false when the part is not there.
type Meaning struct {
	Variable *core.Variable
	Path     []value.Value
	Test     Test
	Value    value.Value
}

// cell holds the latches of one variable, or of one part of it. All are false when it is absent.
type cell struct {
	shape *shape
	atoms []value.Value
	// tags has a latch for each atom, then for an integer, a function and a set. Of only two
	// possibilities the first has no latch.
	tags    []int
	choices int

	ints    *intShape
	values  []int64 // of an order encoding
	digits  []int
	signed  bool
	unknown *term.Int // of an abstracted counter

	slots    []slot
	sequence bool
	has      []int
	parts    []*cell

	universe *value.Set
	members  []int

	hasFunc bool
	now     *sym
	present lit
}

// place names a part of a variable, and says when it is there.
type place struct {
	Meaning
	text string
	// condition is the TLA+ text, and when the literals, that say that the part is there.
	condition string
	when      []lit
}

// layout gives a system its latches.
type layout struct {
	*machine
	system   *circuit.System
	meanings []Meaning
	cells    []*cell
	abstract Counters
	counters map[*intShape]*counter
	words    map[string]*intShape
	wanted   map[*shape]*wishes
}

func (l *layout) latch(at place, test Test, v value.Value, predicate string) int {
	if len(l.meanings) == mostLatches {
		panic(stop{&Refusal{at.Variable.Pos, fmt.Sprintf("a state needs more than %d bits, with %s", mostLatches, at.Variable.Name)}})
	}
	l.system.Latches = append(l.system.Latches, circuit.Latch{Now: l.Input(), Next: l.Input(), Name: at.condition + predicate})
	l.meanings = append(l.meanings, Meaning{at.Variable, at.Path, test, v})
	index := len(l.meanings) - 1
	for _, there := range at.when {
		l.expect(l.bit(index).Not(), there)
	}
	return index
}

func (l *layout) bit(latch int) lit { return l.system.Latches[latch].Now }

func (l *layout) expect(clause ...lit) { l.system.WellFormed = append(l.system.WellFormed, clause) }

func (l *layout) group(kind circuit.GroupKind, latches []int) {
	if len(latches) > 1 {
		l.system.Groups = append(l.system.Groups, circuit.Group{Kind: kind, Latches: latches})
	}
}

// given is the same place, where a latch is known to be true.
func (l *layout) given(at place, latch int) place {
	if latch != none {
		at.condition, at.when = l.system.Latches[latch].Name+` /\ `, []lit{l.bit(latch)}
	}
	return at
}

func (l *layout) place(s *shape, at place) *cell {
	c := &cell{shape: s, atoms: s.atoms, ints: s.ints, hasFunc: s.fn != nil}
	if s.set != nil {
		c.universe = s.set.elements()
	}
	within := l.placeTags(c, at)
	if s.ints != nil {
		l.placeInt(c, within(len(c.atoms)))
	}
	if s.fn != nil {
		l.placeFunction(c, s.fn, within(len(c.atoms)+1))
	}
	if s.set != nil {
		inSet := within(len(c.atoms) + 2)
		for _, elem := range c.universe.Elems() {
			c.members = append(c.members, l.latch(inSet, HasMember, elem, elem.String()+` \in `+at.text))
		}
	}
	return c
}

// possible lists a value of each kind that the cell has room for, in the order of its tags, or nil.
func (c *cell) possible() []value.Value {
	kinds := make([]value.Value, 3)
	if c.ints != nil {
		kinds[0] = value.Int(0)
	}
	if c.hasFunc {
		kinds[1] = value.EmptyTuple
	}
	if c.universe != nil {
		kinds[2] = value.Empty
	}
	return slices.Concat(c.atoms, kinds)
}

// placeTags returns the function that gives the place under each tag.
func (l *layout) placeTags(c *cell, at place) func(tag int) place {
	possible := c.possible()
	c.tags = slices.Repeat([]int{none}, len(possible))
	c.choices = len(slices.DeleteFunc(slices.Clone(possible), func(v value.Value) bool { return v == nil }))
	var latches []int
	first := true
	for i, v := range possible {
		if v == nil {
			continue
		}
		switch {
		case first && c.choices <= 2:
		case i < len(c.atoms):
			c.tags[i] = l.latch(at, Equals, v, at.text+" = "+v.String())
		default:
			c.tags[i] = l.latch(at, HasKind, v, kindPredicate(at.text, c, v))
		}
		if first = false; c.tags[i] != none {
			latches = append(latches, c.tags[i])
		}
	}
	if c.choices > 2 {
		l.group(circuit.OneHot, latches)
		var some []lit
		for i, latch := range latches {
			some = append(some, l.bit(latch))
			for _, other := range latches[:i] {
				l.expect(l.bit(latch).Not(), l.bit(other).Not())
			}
			l.spend(i)
		}
		for _, there := range at.when {
			some = append(some, there.Not())
		}
		l.expect(some...)
	}
	return func(tag int) place {
		inner := l.given(at, c.tags[tag])
		if c.tags[tag] == none && c.choices == 2 {
			inner.condition += "~(" + l.system.Latches[latches[0]].Name + `) /\ `
			inner.when = append(slices.Clip(at.when), l.bit(latches[0]).Not())
		}
		return inner
	}
}

func kindPredicate(text string, c *cell, sample value.Value) string {
	switch {
	case len(c.atoms)+1 == c.choices:
		return text + ` \notin ` + value.SortedSet(c.atoms).String()
	case sample.Kind() == value.IntKind:
		return text + ` \in Int`
	case sample.Kind() == value.FuncKind:
		return text + " = [k \\in DOMAIN " + text + " |-> " + text + "[k]]"
	}
	return text + ` = {e \in ` + text + " : TRUE}"
}

func (l *layout) placeInt(c *cell, at place) {
	r := c.ints
	if l.abstract[r] {
		lo := r.lo
		if lo < 0 {
			lo = term.NoLower
		}
		c.unknown, l.words[at.text], l.words[at.text+"'"] = l.Unknown(at.text, lo, term.NoUpper), r, r
		return
	}
	if c.values = r.values(); c.values != nil {
		for _, n := range c.values[1:] {
			c.digits = append(c.digits, l.latch(at, AtLeast, value.Int(n), fmt.Sprintf("%s >= %d", at.text, n)))
			at.when = []lit{l.bit(c.digits[len(c.digits)-1])}
		}
		l.group(circuit.Ordered, c.digits)
	} else {
		width := bits.Len64(uint64(max(r.hi, ^r.lo)))
		if c.signed = r.lo < 0; c.signed {
			width++
		}
		if width > 60 {
			panic(stop{&Refusal{at.Variable.Pos, at.text + " grows past 60 bits"}})
		}
		for i := range width {
			c.digits = append(c.digits, l.latch(at, HasBit, value.Int(i), fmt.Sprintf(`(%s \div %d) %% 2 = 1`, at.text, int64(1)<<i)))
		}
		l.group(circuit.Binary, c.digits)
	}
	if l.counters[r] == nil {
		l.counters[r] = &counter{}
	}
	l.counters[r].latches = append(l.counters[r].latches, c.digits...)
}

func (l *layout) placeFunction(c *cell, f *funcShape, at place) {
	c.slots, c.sequence = f.slots, f.sequence
	before := at
	for _, s := range f.slots {
		has := none
		switch {
		case s.always:
		case f.sequence:
			has = l.latch(before, HasKey, s.key, "Len("+at.text+") >= "+s.key.String())
			before.when = []lit{l.bit(has)}
		default:
			has = l.latch(at, HasKey, s.key, s.key.String()+` \in DOMAIN `+at.text)
		}
		part := l.given(at, has)
		part.Path, part.text = append(slices.Clip(at.Path), s.key), at.text+selector(s.key)
		c.has, c.parts = append(c.has, has), append(c.parts, l.place(s.shape, part))
	}
	if f.sequence {
		l.group(circuit.Ordered, slices.DeleteFunc(slices.Clone(c.has), func(latch int) bool { return latch == none }))
	}
}

func selector(key value.Value) string {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	if s, ok := key.(*value.Str); ok && s.Text() != "" && strings.Contains(letters, s.Text()[:1]) &&
		strings.Trim(s.Text(), letters+strings.ToUpper(letters)+"0123456789_") == "" {
		return "." + s.Text()
	}
	return "[" + key.String() + "]"
}
