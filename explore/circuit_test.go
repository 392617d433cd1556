package explore

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"induce/circuit"
	"induce/circuit/circuittest"
)

func mustSearch[S any](t testing.TB, space Space[S], o Options) *Result[S] {
	t.Helper()
	r, err := Search(t.Context(), space, o)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func checkTrace(t *testing.T, sys *circuit.System, f Failure[circuit.State]) {
	t.Helper()
	if depth, err := circuittest.Replay(sys, &circuit.Trace{Target: f.Target, States: f.Trace}); err != nil || depth != f.Depth {
		t.Fatalf("the trace of depth %d replays to depth %d: %v", f.Depth, depth, err)
	}
}

// variants runs a test on random systems as they are, with rows wide enough for fingerprints, and
// with groups that do not keep their rule.
func variants(t *testing.T, seeds uint64, test func(*testing.T, *circuit.System, circuittest.Answer)) {
	for seed := range seeds {
		sys := circuittest.Random(seed)
		for _, a := range sys.Actions {
			for i, f := range a.Faults {
				a.Faults[i].When = sys.Graph.And(f.When, sys.Inside)
			}
		}
		switch seed % 8 {
		case 0:
			addLatches(sys, 300)
		case 1:
			for i := range sys.Groups {
				sys.Groups[i].Kind = (sys.Groups[i].Kind + 1) % 3
			}
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, sys, circuittest.Solve(sys)) })
	}
}

func addLatches(sys *circuit.System, n int) (now []circuit.Lit) {
	for range n {
		latch := circuit.Latch{Now: sys.Graph.Input(), Next: sys.Graph.Input()}
		sys.Latches, now = append(sys.Latches, latch), append(now, latch.Now)
	}
	return now
}

func TestSearchFindsTheWorstFailure(t *testing.T) {
	variants(t, 120, func(t *testing.T, sys *circuit.System, want circuittest.Answer) {
		space := OnCircuit(sys)
		r := mustSearch(t, space, Options{})
		if want.Target == circuittest.Unreachable {
			if !r.Complete || len(r.Failures) > 0 || r.States != int64(want.Count) {
				t.Fatalf("got %+v, want %d states", r, want.Count)
			}
			return
		}
		if len(r.Failures) != 1 || r.Failures[0].Target != want.Target || r.Failures[0].Depth != want.Depth || r.Cleared != want.Depth {
			t.Fatalf("got %+v, want target %d at depth %d", r, want.Target, want.Depth)
		}
		checkTrace(t, sys, r.Failures[0])
		for depth := max(0, want.Depth-1); depth <= want.Depth; depth++ {
			r := mustSearch(t, space, Options{Bounded: true, Depth: depth})
			if (len(r.Failures) > 0) != (depth == want.Depth) || r.Cleared != depth || r.Complete {
				t.Fatalf("within %d steps, of the %d to a failure: %+v", depth, want.Depth, r)
			}
		}
	})
}

func TestSearchDecidesEveryTarget(t *testing.T) {
	variants(t, 50, func(t *testing.T, sys *circuit.System, want circuittest.Answer) {
		r := mustSearch(t, OnCircuit(sys), Options{All: true})
		stoppedByFault := false
		for _, f := range r.Failures {
			checkTrace(t, sys, f)
			stoppedByFault = stoppedByFault || sys.Targets[f.Target].Moment == circuit.OnAttempt
		}
		for target, depth := range want.TargetDepths {
			at := slices.IndexFunc(r.Failures, func(f Failure[circuit.State]) bool { return f.Target == target })
			switch {
			case at >= 0 && r.Failures[at].Depth != depth:
				t.Errorf("target %d: depth %d, want %d", target, r.Failures[at].Depth, depth)
			case at < 0 && depth != circuittest.Unreachable && (r.Complete || depth <= r.Cleared):
				t.Errorf("target %d was missed", target)
			case at < 0 && !r.Complete && !stoppedByFault && sys.Targets[target].Moment != circuit.OnAttempt:
				t.Errorf("target %d is undecided", target)
			}
		}
	})
}

func TestGraphHasEveryEdge(t *testing.T) {
	variants(t, 50, func(t *testing.T, sys *circuit.System, want circuittest.Answer) {
		sys.Targets = nil
		for _, actions := range [][]circuit.Action{sys.Initial, sys.Actions} {
			for i := range actions {
				actions[i].Faults = nil
			}
		}
		g := mustSearch(t, OnCircuit(sys), Options{KeepGraph: true, Workers: 2}).Graph
		onStates, err1 := g.OnAllStates(t.Context(), []Predicate{Lit(sys.Observers[0])})
		onEdges, err2 := g.OnAllEdges(t.Context(), []Predicate{Lit(sys.Observers[1])})
		if err := errors.Join(err1, err2); err != nil || g.Len() != want.Count {
			t.Fatalf("%d states, want %d: %v", g.Len(), want.Count, err)
		}
		for i, state := range want.States {
			id, ok, _ := g.Find(state)
			if ok != circuittest.Holds(sys, sys.Inside, state, nil) {
				t.Fatalf("Find says %v of %v", ok, state)
			} else if !ok {
				continue
			}
			var successors []ID
			for _, j := range want.Successors[i] {
				if to, ok, _ := g.Find(want.States[j]); ok {
					successors = append(successors, to)
				}
			}
			slices.Sort(successors)
			if !slices.Equal(successors, g.Successors(id)) || len(g.PathTo(id)) != want.Depths[i]+1 || (int(id) < g.Initial()) != (want.Depths[i] == 0) {
				t.Fatalf("state %d has successors %v and path %v, want %v and depth %d", id, g.Successors(id), g.PathTo(id), successors, want.Depths[i])
			}
			if onStates[0].Has(int(id)) != circuittest.Holds(sys, sys.Observers[0], state, nil) {
				t.Fatalf("wrong predicate on state %d", id)
			}
			for k, to := range successors {
				if onEdges[0].Has(g.FirstEdge(id)+k) != circuittest.Holds(sys, sys.Observers[1], state, g.State(to)) {
					t.Fatalf("wrong predicate on the edge from %d to %d", id, to)
				}
			}
		}
	})
}

func TestSimulationTakesRealSteps(t *testing.T) {
	reachable, hits := 0, 0
	variants(t, 50, func(t *testing.T, sys *circuit.System, want circuittest.Answer) {
		o := Walks{Seed: 7, Length: 40, Count: lanes, Failures: 5}
		sample, err := Simulate(t.Context(), OnCircuit(sys), o, nil)
		again, _ := Simulate(t.Context(), OnCircuit(sys), o, nil)
		if err != nil || !reflect.DeepEqual(sample, again) {
			t.Fatalf("one seed gave two samples, or %v", err)
		}
		for _, f := range sample.Failures[:min(5, len(sample.Failures))] {
			checkTrace(t, sys, f)
		}
		if want.Target != circuittest.Unreachable {
			reachable, hits = reachable+1, hits+min(1, len(sample.Failures))
		}
	})
	if hits < reachable*9/10 {
		t.Errorf("found %d of %d failures", hits, reachable)
	}
}

// toggles has n latches, and an action that flips each. All are true after n steps at the least.
func toggles(n int) (*circuit.System, []circuit.Lit) {
	sys := &circuit.System{Graph: circuit.NewGraph(), Inside: circuit.True, Initial: []circuit.Action{{Guard: circuit.True}}}
	now := addLatches(sys, n)
	for i, l := range now {
		sys.Actions = append(sys.Actions, circuit.Action{Guard: circuit.True, Updates: []circuit.Update{{Latch: i, Value: l.Not()}}})
	}
	return sys, now
}

func TestWorkersChangeNothing(t *testing.T) {
	sys, now := toggles(16)
	sys.Targets = []circuit.Target{{Bad: sys.Graph.All(now[3:12]...)}}
	for _, o := range []Options{{}, {All: true, KeepGraph: true}} {
		one := mustSearch(t, OnCircuit(sys), o)
		o.Workers = 5
		many := mustSearch(t, OnCircuit(sys), o)
		if o.KeepGraph && (one.States != 1<<16 || !slices.Equal(one.Graph.targets, many.Graph.targets)) {
			t.Errorf("the graphs differ, or have not 2^16 states but %d", one.States)
		}
		one.Graph, many.Graph = nil, nil
		if !reflect.DeepEqual(one, many) || one.Failures[0].Depth != 9 {
			t.Errorf("one worker: %+v\nfive: %+v", one, many)
		}
	}
}

// picking adds n choices and an action that copies them to the latches, under a guard.
func picking(n int, guard func(g *circuit.Graph, choices, now []circuit.Lit) circuit.Lit) (*circuit.System, circuit.Action) {
	sys, now := toggles(n)
	a := circuit.Action{Name: "Pick"}
	for i := range now {
		a.Choices = append(a.Choices, sys.Graph.Input())
		a.Updates = append(a.Updates, circuit.Update{Latch: i, Value: a.Choices[i]})
	}
	a.Guard, sys.Actions = guard(sys.Graph, a.Choices, now), nil
	return sys, a
}

func atMostTwo(g *circuit.Graph, choices, _ []circuit.Lit) circuit.Lit {
	var one, two, three circuit.Lit
	for _, c := range choices {
		one, two, three = g.Or(one, c), g.Or(two, g.And(one, c)), g.Or(three, g.And(two, c))
	}
	return three.Not()
}

func TestFewSolutionsAmongManyChoices(t *testing.T) {
	sys, a := picking(40, atMostTwo)
	for _, actions := range []*[]circuit.Action{&sys.Actions, &sys.Initial} {
		*actions = []circuit.Action{a}
		if r := mustSearch(t, OnCircuit(sys), Options{}); r.States != 1+40+40*39/2 {
			t.Errorf("%d states", r.States)
		}
	}
}

func TestChoicesThatChangeNothingAreNotTried(t *testing.T) {
	sys, a := picking(40, func(*circuit.Graph, []circuit.Lit, []circuit.Lit) circuit.Lit { return circuit.True })
	// Each latch is set only if the one before it is, so the first false choice hides the rest.
	for i := 1; i < len(a.Updates); i++ {
		a.Updates[i].Value = sys.Graph.And(a.Updates[i-1].Value, a.Choices[i])
	}
	sys.Initial, sys.Actions = []circuit.Action{a}, []circuit.Action{a}
	if r := mustSearch(t, OnCircuit(sys), Options{}); r.States != 41 || r.Steps != 41+41*41 {
		t.Errorf("%d states by %d steps", r.States, r.Steps)
	}
}

func TestABatchWithManySuccessors(t *testing.T) {
	sys, a := picking(20, func(*circuit.Graph, []circuit.Lit, []circuit.Lit) circuit.Lit { return circuit.True })
	sys.Initial = []circuit.Action{a}
	if r := mustSearch(t, OnCircuit(sys), Options{Workers: 2}); r.States != 1<<20 {
		t.Errorf("%d states", r.States)
	}
}

func TestChoicesThatCannotBePrunedAreRefused(t *testing.T) {
	sys, a := picking(40, func(g *circuit.Graph, choices, _ []circuit.Lit) circuit.Lit {
		var forward, backward circuit.Lit
		for i := range choices {
			forward, backward = g.Xor(forward, choices[i]), g.Xor(backward, choices[(i+1)%len(choices)])
		}
		return g.Xor(forward, backward)
	})
	sys.Actions = []circuit.Action{a}
	var unsuited *UnsuitedError
	if r, err := Search(t.Context(), OnCircuit(sys), Options{}); !errors.As(err, &unsuited) || r.Complete {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestSearchStopsAtItsLimits(t *testing.T) {
	sys, _ := toggles(60)
	var progress Progress
	r, err := Search(t.Context(), OnCircuit(sys), Options{Workers: 2, Memory: 64 << 20, Progress: &progress})
	if counts := progress.Read(); !errors.Is(err, ErrMemory) || r.Complete || r.Cleared < 1 || counts.Levels != r.Cleared+1 || counts.States != r.States {
		t.Errorf("got %+v, %+v, %v", r, counts, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	r, err = Watch(ctx, OnCircuit(sys), Options{Workers: 2}, func(g *Graph[circuit.State]) bool {
		if g.Len() > 1000 {
			cancel()
		}
		return true
	})
	if cancel(); !errors.Is(err, context.Canceled) || r.Complete || r.States != 1+60+60*59/2 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestVectorCodeMatchesPortableCode(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 2)), make(registers, 64)
	var ops []op
	for i := range r {
		for j := range r[i] {
			r[i][j] = random.Uint64()
		}
		ops = append(ops, op{operand(2 * random.IntN(64)), operand(random.IntN(128)), operand(random.IntN(128))})
	}
	portable := slices.Clone(r)
	r.run(ops)
	runPortable(portable, ops)
	for size := 32; size > 0; size /= 2 {
		mask := random.Uint64()
		swapQuadrants((*[64]plane)(r), size, mask)
		swapQuadrantsPortable((*[64]plane)(portable), size, mask)
	}
	if !slices.Equal(r, portable) {
		t.Error("they differ")
	}
}

func BenchmarkSearchToggles(b *testing.B) {
	sys, _ := toggles(21)
	for b.Loop() {
		mustSearch(b, OnCircuit(sys), Options{})
	}
	b.ReportMetric(float64(b.N)*(1<<21)/b.Elapsed().Seconds(), "states/s")
}

func BenchmarkStartUp(b *testing.B) {
	sys, _ := toggles(4)
	for b.Loop() {
		mustSearch(b, OnCircuit(sys), Options{Workers: 2})
	}
}
