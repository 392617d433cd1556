package induct

import (
	"context"

	"induce/circuit"
	"induce/internal/pace"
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

func newModel(ctx context.Context, sys *circuit.System, targets []int) (*model, error) {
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

	atStart, later := newGoalList(ctx, g), newGoalList(ctx, g)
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
	return m, pace.Check(ctx)
}

// goalList splits targets into their disjuncts, which make smaller queries and are settled apart.
type goalList struct {
	// ctx cuts the list short when it ends.
	ctx   context.Context
	graph *circuit.Graph
	goals []*goal
	seen  map[[2]lit]bool
}

func newGoalList(ctx context.Context, g *circuit.Graph) *goalList {
	return &goalList{ctx: ctx, graph: g, seen: map[[2]lit]bool{}}
}

func (l *goalList) add(target int, guard, bad lit, action *circuit.Action) {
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
		if pace.Check(l.ctx) != nil {
			return
		}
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
