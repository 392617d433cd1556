package reach

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"

	"induce/circuit"
	"induce/circuit/circuittest"
	"induce/reach/internal/recheck"
)

func eachSystem(t *testing.T, seeds uint64, test func(*testing.T, *circuit.System, *Space, circuittest.Answer)) {
	for seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			sys := circuittest.Random(seed)
			if seed%8 == 0 {
				for i := range sys.Groups {
					sys.Groups[i].Kind = (sys.Groups[i].Kind + 1) % 3
				}
			}
			s, err := Solve(t.Context(), sys, Options{Seed: seed, firstRound: int64(seed%3) * 8})
			if err != nil {
				t.Fatal(err)
			}
			test(t, sys, s, circuittest.Solve(sys))
		})
	}
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	eachSystem(t, 150, func(t *testing.T, sys *circuit.System, s *Space, want circuittest.Answer) {
		if s.States.Int64() != int64(want.Count) {
			t.Errorf("%d states, want %d", s.States, want.Count)
		}
		for target, depth := range want.TargetDepths {
			if s.Hit[target] != (depth != circuittest.Unreachable) {
				t.Errorf("target %d of depth %d: hit is %v", target, depth, s.Hit[target])
			}
		}
		trace, err := s.Trace(t.Context(), nil)
		if err != nil || (trace == nil) != (want.Target == circuittest.Unreachable) {
			t.Fatalf("trace %v: %v", trace, err)
		} else if trace == nil {
			return
		}
		if depth, err := circuittest.Replay(sys, trace); err != nil || depth != want.Depth || trace.Target != want.Target {
			t.Errorf("target %d at depth %d, want %d at %d: %v", trace.Target, depth, want.Target, want.Depth, err)
		}
	})
}

func TestImagesAgreeWithTheGraph(t *testing.T) {
	eachSystem(t, 50, func(t *testing.T, sys *circuit.System, s *Space, want circuittest.Answer) {
		holds := func(l circuit.Lit, i, j int) bool { return circuittest.Holds(sys, l, want.States[i], want.States[j]) }
		var edges [][2]int
		goal, pre, post := map[int]bool{}, map[int]bool{}, map[int]bool{}
		for i, successors := range want.Successors {
			if holds(sys.Inside, i, i) && holds(sys.Observers[0], i, i) {
				goal[i] = true
			}
			for _, j := range successors {
				if holds(sys.Inside, j, j) && holds(sys.Observers[1], i, j) {
					edges = append(edges, [2]int{i, j})
				}
			}
		}
		for _, e := range edges {
			if goal[e[0]] {
				post[e[1]] = true
			}
			if goal[e[1]] {
				pre[e[0]] = true
			}
		}
		wanted := []int{len(goal), len(pre), len(post), 0}
		for len(goal) > wanted[3] {
			wanted[3] = len(goal)
			for _, e := range edges {
				if goal[e[1]] {
					goal[e[0]] = true
				}
			}
		}
		var got []int
		err := s.Compute(t.Context(), func() {
			all, steps := s.Reachable(), s.Steps(sys.Observers[1])
			a := s.Where(all, sys.Observers[0])
			for _, set := range []Set{a, s.Pre(steps, all, a), s.Post(steps, all, a), s.Reaching(steps, all, a)} {
				got = append(got, int(s.Count(set).Int64()))
			}
			path, _ := s.Path(steps, all, s.Initial(), a)
			if (path == nil) != s.Intersection(s.Initial(), s.Reaching(steps, all, a)).IsEmpty() {
				t.Errorf("the path is %v", path)
			}
		})
		if err != nil || !slices.Equal(got, wanted) {
			t.Errorf("got %v, want %v: %v", got, wanted, err)
		}
	})
}

func TestRecheckRejectsASetThatLacksAState(t *testing.T) {
	eachSystem(t, 50, func(t *testing.T, _ *circuit.System, s *Space, _ circuittest.Answer) {
		rest := s.reached
		for i := 0; i < 8 && rest != empty; i++ {
			state := s.single(s.first(rest))
			rest = s.minus(rest, state)
			if _, err := recheck.Check(s.sys.System, nil, s.claim(s.minus(s.reached, state)), s.meter.pause); !errors.Is(err, recheck.ErrNotInductive) {
				t.Fatal(err)
			}
		}
	})
}

// pairs has two words of n bits. An action flips the same bit of both, so they stay equal.
func pairs(n int) *circuit.System {
	g := circuit.NewGraph()
	sys := &circuit.System{Graph: g, Inside: circuit.True, Initial: []circuit.Action{{Guard: circuit.True}}}
	for range 2 * n {
		sys.Latches = append(sys.Latches, circuit.Latch{Now: g.Input(), Next: g.Input()})
	}
	differ := circuit.False
	for i := range n {
		x, y := sys.Latches[i].Now, sys.Latches[n+i].Now
		sys.Actions = append(sys.Actions, circuit.Action{Guard: circuit.True, Updates: []circuit.Update{{Latch: i, Value: x.Not()}, {Latch: n + i, Value: y.Not()}}})
		differ = g.Or(differ, g.Xor(x, y))
	}
	sys.Targets = []circuit.Target{{Bad: differ}}
	return sys
}

func TestOrderPutsRelatedLatchesTogether(t *testing.T) {
	s, err := Solve(t.Context(), pairs(100), Options{Steps: 1 << 20})
	if err != nil || s.Hit[0] || s.States.Cmp(new(big.Int).Lsh(big.NewInt(1), 100)) != 0 {
		t.Fatalf("%v: %v", s, err)
	}
}

// The parity of products of distant bits has no small diagram in the order that the actions ask for.
func TestAPredicateTooLargeForADiagram(t *testing.T) {
	const n = 60
	sys := pairs(n)
	g, odd := sys.Graph, circuit.False
	for i := range n {
		odd = g.Xor(odd, g.And(sys.Latches[i].Now, sys.Latches[(i*23+7)%n].Now))
		if i >= 8 {
			sys.Actions[i].Guard = sys.Latches[i].Now
		}
	}
	sys.Targets = []circuit.Target{{Bad: g.And(odd, sys.Targets[0].Bad)}, {Bad: odd}}
	s, err := Solve(t.Context(), sys, Options{})
	if err != nil || !slices.Equal(s.Hit, []bool{false, true}) {
		t.Fatalf("%v: %v", s, err)
	}
	trace, err := s.Trace(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if depth, err := circuittest.Replay(sys, trace); err != nil || depth != circuittest.Solve(sys).Depth {
		t.Errorf("depth %d: %v", depth, err)
	}
}

func TestSiftingKeepsTheSetAndShrinksIt(t *testing.T) {
	const n = 10
	sys := pairs(n)
	s, err := Solve(t.Context(), sys, Options{})
	if err != nil {
		t.Fatal(err)
	}
	apart := make([]int, 2*n)
	for field := range apart {
		apart[field] = field
	}
	wide := s.space(apart)
	set := wide.saturate(wide.steps(), 0, wide.initial, map[node]node{})
	_, before := wide.size(set)
	layers, roots := wide.layers([]node{set})
	gained := sift(layers, s.meter, s.meter.steps+1<<20)
	narrow, sets := wide.moveTo(layers, roots, []node{set})
	_, after := narrow.size(sets[0])
	if !gained || after > n || sets[0] != narrow.saturate(narrow.steps(), 0, narrow.initial, map[node]node{}) {
		t.Errorf("from %d nodes to %d", before, after)
	}
}

func TestAnAbstractTargetReadsFreeInputs(t *testing.T) {
	sys := pairs(3)
	g, free := sys.Graph, sys.Graph.Input()
	sys.Abstract = true
	sys.Targets = []circuit.Target{{Bad: g.And(free, sys.Targets[0].Bad)}, {Bad: g.And(free.Not(), sys.Latches[0].Now)}}
	s, err := Solve(t.Context(), sys, Options{})
	if err != nil || !slices.Equal(s.Hit, []bool{false, true}) {
		t.Fatalf("%v: %v", s, err)
	}
}

func TestAPitfallEndsTheWork(t *testing.T) {
	sys := pairs(20)
	sys.Targets = []circuit.Target{{Moment: circuit.OnAttempt}, {Moment: circuit.OnAttempt}}
	sys.Actions[0].Faults = []circuit.Fault{{Target: 0, When: circuit.True}, {Target: 1, When: sys.Latches[3].Now}}
	_, err := Solve(t.Context(), sys, Options{Pitfalls: []int{1}, firstRound: 8})
	hit, ok := errors.AsType[*PitfallError](err)
	if !ok || len(hit.Ends) != 1 || hit.Ends[0].Target != 1 {
		t.Fatal(err)
	}
	if state := hit.Ends[0].States[0]; !state[3] || !slices.Equal(state[:20], state[20:]) {
		t.Errorf("%v is not reachable, or hits nothing", state)
	}
}

func TestSolveGivesUp(t *testing.T) {
	if _, err := Solve(t.Context(), pairs(50), Options{Steps: 100}); !errors.Is(err, ErrTooLarge) {
		t.Error(err)
	}
}
