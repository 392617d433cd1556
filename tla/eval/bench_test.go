package eval_test

import (
	"slices"
	"testing"

	"induce/tla/eval"
)

func BenchmarkSuccessors(b *testing.B) {
	f := load(b, inline(".", `EXTENDS Naturals
VARIABLES clock, messages
Nodes == 1..4
Init == clock \in [Nodes -> 0..3] /\ messages = {[to |-> n, time |-> clock[n] + 1] : n \in Nodes}
Send(n) == \E to \in Nodes \ {n} : messages' = messages \cup {[to |-> to, time |-> clock[n]]} /\ UNCHANGED clock
Receive(n) == \E m \in messages : m.to = n /\ clock' = [clock EXCEPT ![n] = m.time] /\ messages' = messages \ {m}
Next == \E n \in Nodes : Send(n) \/ Receive(n)`), eval.Options{})
	var states []eval.State
	if err := f.Initial(func(s eval.State) bool {
		states = append(states, slices.Clone(s))
		return true
	}); err != nil {
		b.Fatal(err)
	}
	steps := 0
	count := func(eval.State) bool {
		steps++
		return true
	}
	for i := 0; b.Loop(); i++ {
		if err := f.Successors(states[i%len(states)], count); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(steps)/b.Elapsed().Seconds(), "steps/s")
}
