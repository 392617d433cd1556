// Package pack holds a circuit's states in few bits.
package pack

import (
	"math/bits"

	"induce/circuit"
)

// Layout packs latches into a row. A one-hot group is held as the place of its true latch, and an
// ordered group as the number of its true latches. Both codes are the exclusive or of one mask for
// each true latch, so a step only flips the masks of the latches that it changes.
type Layout struct {
	Width  int
	fields []field
	Places []Place // by latch
}

// field is a packed group or a single latch. It lies within one word.
type field struct {
	kind         circuit.GroupKind
	latches      []int
	offset, size int
}

// Place says what a true latch adds to a row.
type Place struct {
	field, index int
	Word         int
	Mask         uint64
}

// NewLayout lays out the latches of sys; without pack, each has a bit of its own.
func NewLayout(sys *circuit.System, pack bool) *Layout {
	l := &Layout{Places: make([]Place, len(sys.Latches))}
	var free []int
	for _, group := range sys.Groups {
		fresh := pack && group.Kind != circuit.Binary && len(group.Latches) > 1
		for _, latch := range group.Latches {
			fresh = fresh && l.Places[latch].Mask == 0
		}
		if fresh {
			free = l.add(group.Kind, group.Latches, free)
		}
	}
	for latch := range sys.Latches {
		if l.Places[latch].Mask == 0 {
			free = l.add(circuit.OneHot, []int{latch}, free)
		}
	}
	l.Width = max(1, len(free))
	return l
}

// add puts a field in the first word that has room. free counts each word's unused bits.
func (l *Layout) add(kind circuit.GroupKind, latches, free []int) []int {
	size, word := bits.Len(uint(len(latches))), 0
	for word < len(free) && free[word] < size {
		word++
	}
	if word == len(free) {
		free = append(free, 64)
	}
	shift := 64 - free[word]
	free[word] -= size
	for i, latch := range latches {
		code := uint64(i + 1)
		if kind == circuit.Ordered {
			code ^= uint64(i)
		}
		l.Places[latch] = Place{field: len(l.fields), index: i, Word: word, Mask: code << shift}
	}
	l.fields = append(l.fields, field{kind, latches, 64*word + shift, size})
	return free
}

// Decode returns the state that a row holds.
func (l *Layout) Decode(row []uint64) circuit.State {
	state := make(circuit.State, len(l.Places))
	for _, f := range l.fields {
		code := int(row[f.offset/64]>>(f.offset%64)) & (1<<f.size - 1)
		for i, latch := range f.latches[:code] {
			state[latch] = f.kind == circuit.Ordered || i == code-1
		}
	}
	return state
}

// Encode returns the row for a state that keeps the groups' rules.
func (l *Layout) Encode(state circuit.State) []uint64 {
	row := make([]uint64, l.Width)
	for latch, p := range l.Places {
		if state[latch] {
			row[p.Word] ^= p.Mask
		}
	}
	return row
}

// Unpack returns each latch as a function of a row's bits.
func (l *Layout) Unpack(g *circuit.Graph, row []circuit.Lit) []circuit.Lit {
	latches := make([]circuit.Lit, len(l.Places))
	for _, f := range l.fields {
		for i, latch := range f.latches {
			value := circuit.True
			for j, bit := range row[f.offset : f.offset+f.size] {
				if set := (i+1)>>j&1 == 1; set || f.kind == circuit.OneHot {
					value = g.And(value, bit.NotIf(!set))
				} else {
					value = g.Or(value, bit)
				}
			}
			latches[latch] = value
		}
	}
	return latches
}

// Malformed returns the condition under which the updates break a field's rule, given that now keeps it.
func (l *Layout) Malformed(g *circuit.Graph, row, now []circuit.Lit, updates []circuit.Update) circuit.Lit {
	next := make(map[int]circuit.Lit, len(updates))
	for _, u := range updates {
		next[u.Latch] = u.Value
	}
	after := func(latch int) circuit.Lit {
		if value, ok := next[latch]; ok {
			return value
		}
		return now[latch]
	}
	type tally struct {
		some, kept circuit.Lit
		updated    int
	}
	bad, tallies := circuit.False, map[int]tally{}
	for _, u := range updates {
		p := l.Places[u.Latch]
		f := l.fields[p.field]
		if f.kind == circuit.Ordered {
			if p.index > 0 {
				bad = g.Or(bad, g.And(u.Value, after(f.latches[p.index-1]).Not()))
			}
			if p.index+1 < len(f.latches) {
				if _, seen := next[f.latches[p.index+1]]; !seen {
					bad = g.Or(bad, g.And(u.Value.Not(), now[f.latches[p.index+1]]))
				}
			}
			continue
		}
		t, ok := tallies[p.field]
		if !ok {
			t.kept = g.Any(row[f.offset : f.offset+f.size]...)
		}
		bad = g.Or(bad, g.And(t.some, u.Value))
		tallies[p.field] = tally{g.Or(t.some, u.Value), g.And(t.kept, now[u.Latch].Not()), t.updated + 1}
	}
	for _, u := range updates {
		f := l.Places[u.Latch].field
		if t, ok := tallies[f]; ok && t.updated < len(l.fields[f].latches) {
			bad = g.Or(bad, g.And(t.some, t.kept))
		}
		delete(tallies, f)
	}
	return bad
}
