package liveness

import (
	"context"
	"fmt"
	"slices"

	"induce/circuit"
	"induce/temporal"
)

// watched is a system with one more latch for each phase of some automata, which says that a run
// of the automaton can be in that phase. The latches follow the system, and never hold it back.
type watched struct {
	*circuit.System
	// own is the number of latches that the system had.
	own int
	// rests holds over Now where stuttering for ever meets a goal.
	rests circuit.Lit
	tails []tail
}

// tail describes how a behaviour that moves for ever can meet a goal: from some point on every step
// satisfies stays, and the pairs hold. It stands for one strongly connected set of phases. When
// that is a single phase it is exact; otherwise it allows more.
type tail struct {
	stays circuit.Lit
	pairs []pair
}

// pair is a temporal.Pair over Now and Next.
type pair struct{ trigger, response circuit.Lit }

func watch(ctx context.Context, sys *circuit.System, goals []*temporal.Goal) (*watched, error) {
	w := &watched{System: sys.Clone(), own: len(sys.Latches)}
	g := w.Graph
	var updates []circuit.Update
	for _, goal := range goals {
		first := len(w.Latches)
		at, next := make([]circuit.Lit, len(goal.Phases)), make([]circuit.Lit, len(goal.Phases))
		for phase := range at {
			at[phase] = w.Latches[addLatch(w.System, "phase")].Now
		}
		for i := range w.Initial {
			w.Initial[i].Updates = append(w.Initial[i].Updates, circuit.Update{Latch: first, Value: circuit.True})
		}
		if idles(goal) {
			at[0] = circuit.True
		}
		for phase, p := range goal.Phases {
			w.rests = g.Or(w.rests, g.All(at[phase], w.read(p.Rest), w.Inside))
			for _, move := range p.Moves {
				next[move.To] = g.Or(next[move.To], g.And(at[phase], w.read(move.Guard)))
			}
		}
		for phase, value := range next {
			if at[phase] != circuit.True {
				updates = append(updates, circuit.Update{Latch: first + phase, Value: value})
			}
		}
		if err := w.addTails(ctx, goal, at); err != nil {
			return nil, err
		}
	}
	c := circuit.NewCopier(g, g)
	for i := range w.Actions {
		follow(w.System, c, &w.Actions[i], updates)
	}
	return w, nil
}

// idles reports whether the automaton can stay in its first phase whatever happens.
func idles(goal *temporal.Goal) bool {
	return slices.ContainsFunc(goal.Phases[0].Moves, func(m temporal.Move) bool { return m.To == 0 && m.Guard.IsTrue() })
}

func addLatch(sys *circuit.System, role string) int {
	index := len(sys.Latches)
	sys.Latches = append(sys.Latches, circuit.Latch{Now: sys.Graph.Input(), Next: sys.Graph.Input(), Name: fmt.Sprintf("(%s %d)", role, index)})
	return index
}

// follow adds updates to an action. They may read Next of the latches that it had before.
func follow(sys *circuit.System, c *circuit.Copier, a *circuit.Action, updates []circuit.Update) {
	c.Reset()
	for _, l := range sys.Latches {
		c.Bind(l.Next, l.Now)
	}
	for _, u := range a.Updates {
		c.Bind(sys.Latches[u.Latch].Next, u.Value)
	}
	for _, u := range updates {
		a.Updates = append(a.Updates, circuit.Update{Latch: u.Latch, Value: c.Copy(u.Value)})
	}
}

func (w *watched) read(f *temporal.Formula) circuit.Lit {
	return lower(w.Graph, f, func(atom int) circuit.Lit { return w.Observers[atom] })
}

func (w *watched) addTails(ctx context.Context, goal *temporal.Goal, at []circuit.Lit) error {
	g := w.Graph
	successors := make([][]uint32, len(goal.Phases))
	for phase, p := range goal.Phases {
		for _, move := range p.Moves {
			successors[phase] = append(successors[phase], uint32(move.To))
		}
	}
	component, err := components(ctx, len(successors), func(phase uint32) []uint32 { return successors[phase] })
	if err != nil {
		return err
	}
	for _, c := range slices.Compact(slices.Sorted(slices.Values(component))) {
		var t tail
		keeps := make([]circuit.Lit, goal.Promises)
		for phase, p := range goal.Phases {
			for _, move := range p.Moves {
				if component[phase] != c || component[move.To] != c || !p.Recurrent {
					continue
				}
				taken := g.And(at[phase], w.read(move.Guard))
				t.stays = g.Or(t.stays, taken)
				for promise := range keeps {
					if !slices.Contains(move.Postpones, promise) {
						keeps[promise] = g.Or(keeps[promise], taken)
					}
				}
			}
		}
		for _, kept := range keeps {
			if kept != t.stays {
				t.pairs = append(t.pairs, pair{circuit.True, kept})
			}
		}
		for _, p := range goal.Pairs {
			t.pairs = append(t.pairs, pair{w.read(p.Trigger), w.read(p.Response)})
		}
		if t.stays != circuit.False {
			w.tails = append(w.tails, t)
		}
	}
	return nil
}
