package induct

import (
	"slices"

	"induce/circuit"
)

// actionTable indexes actions by the bits that they change.
type actionTable struct {
	actions []circuit.Action
	kept    []lit // by latch: its value after an action that does not update it
	writers [][]write
	needs   map[lit][]int // the actions that have a literal as a conjunct of their guard
	effects []*effect     // by bit, made on first use
}

type write struct {
	action int
	value  lit
}

// effect is what each action does to one bit.
type effect struct {
	after []lit
	// raises holds the actions that may make the bit true when it was not, and denies those after
	// which it is surely false.
	raises, denies bitset
}

func newActionTable(c *circuit.Copier, g *circuit.Graph, actions []circuit.Action, kept []lit) *actionTable {
	t := &actionTable{kept: kept, writers: make([][]write, len(kept)), needs: map[lit][]int{}, effects: make([]*effect, 2*len(kept))}
	for i, a := range actions {
		a = c.CopyAction(a)
		t.actions = append(t.actions, a)
		for _, u := range a.Updates {
			t.writers[u.Latch] = append(t.writers[u.Latch], write{i, u.Value})
		}
		for _, l := range g.Conjuncts(a.Guard) {
			if l.Node() <= len(kept) {
				t.needs[l] = append(t.needs[l], i)
			}
		}
	}
	return t
}

func (t *actionTable) effect(b bit) *effect {
	if t.effects[b] == nil {
		t.effects[b] = t.findEffect(b)
	}
	return t.effects[b]
}

func (t *actionTable) findEffect(b bit) *effect {
	n, before := len(t.actions), litOf(b)
	e := &effect{slices.Repeat([]lit{t.kept[b.Latch()].NotIf(!b.Value())}, n), newBitset(n), newBitset(n)}
	for _, w := range t.writers[b.Latch()] {
		e.after[w.action] = w.value.NotIf(!b.Value())
	}
	for action, after := range e.after {
		if after == circuit.False {
			e.denies.add(action)
		} else if after != before {
			e.raises.add(action)
		}
	}
	for _, action := range t.needs[before] {
		e.raises.remove(action)
	}
	for _, action := range t.needs[before.Not()] {
		if e.after[action] == before {
			e.denies.add(action)
		}
	}
	return e
}

// arrival appends the conditions under which an action ends in c: its guard, then one for each bit.
func (t *actionTable) arrival(out []lit, action int, c cube) []lit {
	out = append(out, t.actions[action].Guard)
	for _, b := range c {
		out = append(out, t.effect(b).after[action])
	}
	return out
}

type bitset []uint64

func newBitset(size int) bitset { return make(bitset, (size+63)/64) }

func (s bitset) add(i int)      { s[i>>6] |= 1 << (i & 63) }
func (s bitset) remove(i int)   { s[i>>6] &^= 1 << (i & 63) }
func (s bitset) has(i int) bool { return s[i>>6]>>(i&63)&1 == 1 }
