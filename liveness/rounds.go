package liveness

import (
	"slices"

	"induce/circuit"
)

// maxRounds is the most rounds that a proof by counting tries.
const maxRounds = 64

// countRounds builds Claessen and Sörensson's k-liveness question. A round is a stretch of steps of
// the residue in which every pair has its response; any other step sets the count back to nothing.
// The one target is a count above k. A behaviour that follows the residue hits it for every k.
func (w *watched) countRounds(left *residue, k int) *circuit.System {
	sys := *w.System
	sys.Latches, sys.WellFormed, sys.Groups = slices.Clip(sys.Latches), slices.Clip(sys.WellFormed), slices.Clip(sys.Groups)
	sys.Initial, sys.Actions = cloneActions(sys.Initial), cloneActions(sys.Actions)
	g, stays := sys.Graph, left.stays

	// The first state guesses, for each pair, whether its trigger dies out.
	var responses []circuit.Lit
	for _, p := range left.pairs {
		if p.trigger != circuit.True {
			guess, choice := addLatch(&sys, "quiet"), g.Input()
			for i := range sys.Initial {
				start := &sys.Initial[i]
				start.Choices, start.Updates = append(start.Choices, choice), append(start.Updates, circuit.Update{Latch: guess, Value: choice})
			}
			quiet := sys.Latches[guess].Now
			stays, p.response = g.And(stays, g.Implies(quiet, p.trigger.Not())), g.Or(quiet, p.response)
		}
		responses = append(responses, p.response)
	}

	var updates, resets []circuit.Update
	update := func(latch int, value circuit.Lit) {
		updates = append(updates, circuit.Update{Latch: latch, Value: g.And(stays, value)})
		resets = append(resets, circuit.Update{Latch: latch})
	}
	firstSeen := len(sys.Latches)
	for i, response := range responses {
		responses[i] = g.Or(sys.Latches[addLatch(&sys, "seen")].Now, response)
	}
	round := g.All(responses...)
	for i, seen := range responses {
		update(firstSeen+i, g.And(seen, round.Not()))
	}
	counter, below := circuit.Group{Kind: circuit.Ordered}, circuit.True
	for range k + 1 {
		latch := addLatch(&sys, "rounds")
		reached := sys.Latches[latch].Now
		update(latch, g.Or(reached, g.And(below, round)))
		if below != circuit.True {
			sys.WellFormed = append(sys.WellFormed, []circuit.Lit{reached.Not(), below})
		}
		counter.Latches, below = append(counter.Latches, latch), reached
	}
	sys.Groups = append(sys.Groups, counter)
	sys.Targets = []circuit.Target{{Name: "rounds", Moment: circuit.InState, Bad: below}}

	c := circuit.NewCopier(g, g)
	for i := range sys.Actions {
		if left.actions[i] {
			follow(&sys, c, &sys.Actions[i], updates)
		} else {
			sys.Actions[i].Updates = append(sys.Actions[i].Updates, resets...)
		}
	}
	return &sys
}

// cloneActions returns actions that can be added to, and that hit no target.
func cloneActions(actions []circuit.Action) []circuit.Action {
	clones := make([]circuit.Action, len(actions))
	for i, a := range actions {
		clones[i] = circuit.Action{Name: a.Name, Choices: slices.Clip(a.Choices), Guard: a.Guard, Updates: slices.Clip(a.Updates)}
	}
	return clones
}
