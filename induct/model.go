package induct

import (
	"slices"

	"induce/circuit"
)

type (
	lit = circuit.Lit
	bit = circuit.Bit
)

// cube is a set of states: those in which all of its bits hold. A lemma rules one out.
type cube []bit

func (c cube) negated() []bit {
	flipped := make([]bit, len(c))
	for i, b := range c {
		flipped[i] = b.Not()
	}
	return flipped
}

// model is the system on a graph of its own, whose first nodes are the latches.
type model struct {
	graph   *circuit.Graph
	latches int
	initial *actionTable
	steps   *actionTable
	// goals must be impossible in every reachable state, and startGoals outright.
	goals, startGoals []*goal
}

// goal is one way to hit a target: a condition on a state and some inputs.
type goal struct {
	target    int
	condition []lit
	// action makes the trace's last state, or is nil when the condition's own state is the last.
	action *circuit.Action
	// support is what last refuted the condition, if refuted is set.
	support []prop
	refuted bool
}

func litOf(b bit) lit { return lit(b) + 2 }

func bitOf(l lit) bit { return bit(l - 2) }

func newModel(sys *circuit.System, targets []int) *model {
	g := circuit.NewGraph()
	m := &model{graph: g, latches: len(sys.Latches)}
	c := circuit.NewCopier(sys.Graph, g)
	var now, next []lit
	for _, l := range sys.Latches {
		now = append(now, c.Copy(l.Now))
	}
	for _, l := range sys.Latches {
		next = append(next, c.Copy(l.Next))
	}
	m.initial = newActionTable(c, g, sys.Initial, make([]lit, len(now)))
	m.steps = newActionTable(c, g, sys.Actions, now)

	atStart, later := goalList{graph: g}, goalList{graph: g}
	for _, target := range targets {
		switch t := sys.Targets[target]; t.Moment {
		case circuit.InState:
			later.add(target, circuit.True, c.Copy(t.Bad), nil)
		case circuit.Initially:
			atStart.addAfter(m.initial, target, c.Copy(t.Bad), now)
		case circuit.OnStep:
			later.addAfter(m.steps, target, c.Copy(t.Bad), next)
		case circuit.OnAttempt:
			atStart.addFaults(m.initial, target)
			later.addFaults(m.steps, target)
		}
	}
	m.startGoals, m.goals = atStart.goals, later.goals
	return m
}

// goalList splits targets into their disjuncts, which make smaller queries and are settled apart.
type goalList struct {
	graph *circuit.Graph
	goals []*goal
	seen  map[[2]lit]bool
}

func (l *goalList) add(target int, guard, bad lit, action *circuit.Action) {
	if l.seen == nil {
		l.seen = map[[2]lit]bool{}
	}
	for _, good := range l.graph.Conjuncts(bad.Not()) {
		if key := [2]lit{guard, good}; !l.seen[key] {
			l.seen[key] = true
			l.goals = append(l.goals, &goal{target: target, condition: []lit{guard, good.Not()}, action: action})
		}
	}
}

func (l *goalList) addFaults(table *actionTable, target int) {
	for _, a := range table.actions {
		for _, f := range a.Faults {
			if f.Target == target {
				l.add(target, circuit.True, f.When, nil)
			}
		}
	}
}

// addAfter adds a goal for each action, with its results in place of the latches in after.
func (l *goalList) addAfter(table *actionTable, target int, bad lit, after []lit) {
	c := circuit.NewCopier(l.graph, l.graph)
	for i, a := range table.actions {
		c.Reset()
		for latch, kept := range table.kept {
			c.Bind(after[latch], kept)
		}
		for _, u := range a.Updates {
			c.Bind(after[u.Latch], u.Value)
		}
		l.add(target, a.Guard, c.Copy(bad), &table.actions[i])
	}
}

// influence returns a cone with every latch that the goals depend on, over any number of steps.
func (m *model) influence() *circuit.Cone {
	cone := circuit.NewCone(m.graph)
	for _, g := range m.goals {
		cone.Add(g.condition...)
	}
	for i := 0; i < len(cone.Nodes); i++ {
		if latch := cone.Nodes[i] - 1; latch < m.latches {
			for _, w := range m.steps.writers[latch] {
				cone.Add(w.value, m.steps.actions[w.action].Guard)
			}
		}
	}
	return cone
}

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
