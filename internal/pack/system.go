package pack

import (
	"math/bits"

	"induce/circuit"
)

// Binary is a system whose latches are the bits of another's rows.
type Binary struct {
	// System has a Binary group for each field, in the order of their latches, and no WellFormed.
	// After the other's targets comes one more, for a step whose state cannot be packed.
	*circuit.System
	layout *Layout
	// bits holds each latch's place in a row.
	bits   []int
	copier *circuit.Copier
}

// System returns sys as laid out by l.
func (l *Layout) System(sys *circuit.System) *Binary {
	g := circuit.NewGraph()
	b := &Binary{System: &circuit.System{Graph: g, Abstract: sys.Abstract}, layout: l, copier: circuit.NewCopier(sys.Graph, g)}
	row, nextRow, latchAt := make([]circuit.Lit, 64*l.Width), make([]circuit.Lit, 64*l.Width), make([]int, 64*l.Width)
	for latch, p := range l.Places {
		if f := l.fields[p.field]; p.index == 0 {
			group := circuit.Group{Kind: circuit.Binary}
			for bit := f.offset; bit < f.offset+f.size; bit++ {
				row[bit], nextRow[bit], latchAt[bit] = g.Input(), g.Input(), len(b.bits)
				group.Latches, b.bits = append(group.Latches, len(b.bits)), append(b.bits, bit)
				b.Latches = append(b.Latches, circuit.Latch{Now: row[bit], Next: nextRow[bit], Name: sys.Latches[latch].Name})
			}
			b.Groups = append(b.Groups, group)
		}
	}
	now, next := l.Unpack(g, row), l.Unpack(g, nextRow)
	for i, latch := range sys.Latches {
		b.copier.Bind(latch.Now, now[i])
		b.copier.Bind(latch.Next, next[i])
	}
	b.Inside, b.Observers = b.Lit(sys.Inside), b.copier.CopyAll(sys.Observers)
	for _, t := range sys.Targets {
		t.Bad = b.Lit(t.Bad)
		b.Targets = append(b.Targets, t)
	}
	b.Targets = append(b.Targets, circuit.Target{Name: "malformed", Moment: circuit.OnAttempt})
	convert := func(a circuit.Action, row, now []circuit.Lit) circuit.Action {
		a = b.copier.CopyAction(a)
		malformed := l.Malformed(g, row, now, a.Updates)
		if when := g.And(a.Guard, malformed); when != circuit.False {
			a.Faults = append(a.Faults, circuit.Fault{Target: len(sys.Targets), When: when})
		}
		a.Updates = l.updateBits(g, row, now, a.Updates, latchAt)
		return a
	}
	for _, a := range sys.Initial {
		b.Initial = append(b.Initial, convert(a, make([]circuit.Lit, len(row)), make([]circuit.Lit, len(now))))
	}
	for _, a := range sys.Actions {
		b.Actions = append(b.Actions, convert(a, row, now))
	}
	return b
}

// updateBits turns updates of latches into updates of a row's bits.
func (l *Layout) updateBits(g *circuit.Graph, row, now []circuit.Lit, updates []circuit.Update, latchAt []int) (packed []circuit.Update) {
	updated := map[int]int{}
	for _, u := range updates {
		updated[l.Places[u.Latch].field]++
	}
	at := map[int]int{}
	for _, u := range updates {
		p := l.Places[u.Latch]
		// A field that is written whole need not be read.
		whole, flip := updated[p.field] == len(l.fields[p.field].latches), u.Value
		if !whole {
			flip = g.Xor(flip, now[u.Latch])
		}
		for mask := p.Mask; mask != 0; mask &= mask - 1 {
			bit := 64*p.Word + bits.TrailingZeros64(mask)
			if _, ok := at[bit]; !ok {
				at[bit], packed = len(packed), append(packed, circuit.Update{Latch: latchAt[bit]})
				if !whole {
					packed[at[bit]].Value = row[bit]
				}
			}
			packed[at[bit]].Value = g.Xor(packed[at[bit]].Value, flip)
		}
	}
	return packed
}

// Lit returns a literal of the other system in this one, whose graph it may add to.
func (b *Binary) Lit(l circuit.Lit) circuit.Lit { return b.copier.Copy(l) }

// Unpack returns a state of this system as one of the other.
func (b *Binary) Unpack(state circuit.State) circuit.State {
	row := make([]uint64, b.layout.Width)
	for i, bit := range b.bits {
		if state[i] {
			row[bit/64] |= 1 << (bit % 64)
		}
	}
	return b.layout.Decode(row)
}
