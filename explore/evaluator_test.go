package explore

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/value"
)

type loaded struct {
	*resolve.Spec
	program *eval.Program
	space   Space[eval.State]
}

func load(t testing.TB, module, config string) loaded {
	t.Helper()
	spec, err := resolve.Load(resolve.Options{Spec: "testdata/" + module + ".tla", Config: "test.cfg", Overlay: map[string]string{"test.cfg": config}})
	if err != nil {
		t.Fatal(err)
	}
	m := spec.Model
	program, err := eval.Compile(m, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return loaded{spec, program, OnEvaluator(m, program, Goals{m.Checks, m.CheckDeadlock})}
}

func (l loaded) name(f Failure[eval.State]) string {
	switch {
	case f.Target == Deadlock:
		return "deadlock"
	case f.Target == StepError:
		return "error"
	case f.Err != nil:
		return "error in " + l.Model.Checks[f.Target].Name
	}
	return l.Model.Checks[f.Target].Name
}

func (l loaded) replay(t *testing.T, trace []eval.State) {
	t.Helper()
	e := l.program.NewEvaluator(t.Context())
	for i, state := range trace {
		ok, err := e.IsInitial(state)
		if i > 0 {
			_, ok, err = e.Explain(trace[i-1], state)
		}
		if !ok {
			t.Fatalf("no step leads to state %d of %v: %v", i, trace, err)
		}
	}
}

const (
	grid    = "CONSTANT N = 5 INIT Init "
	walking = grid + "NEXT Next CHECK_DEADLOCK FALSE "
	lamps   = "CONSTANTS Lamp = {a, b, c, d, e, f} None = None INIT Init NEXT Next CHECK_DEADLOCK FALSE "
)

func TestStateCounts(t *testing.T) {
	for _, c := range []struct {
		module, config string
		states         int64
	}{
		{"Grid", walking + "INVARIANT InGrid PROPERTY AtOrigin", 36},
		{"Grid", walking + "CONSTRAINT Near", 6},
		{"Grid", walking + "CONSTRAINT OffOrigin", 0},
		{"Grid", walking + "ACTION_CONSTRAINT BelowDiagonal", 21},
		{"Grid", walking + "CONSTRAINT Shallow INVARIANT LevelIsDistance", 6},
		{"Grid", grid + "NEXT Next CONSTRAINT Near", 6},
		{"Grid", grid + "NEXT Counting VIEW Position", 3},
		{"Grid", grid + "NEXT Marking CHECK_DEADLOCK FALSE", 37},
		{"Lamps", lamps, 1 + 6*32},
		{"Lamps", lamps + "SYMMETRY Alike", 7},
	} {
		r := mustSearch(t, load(t, c.module, c.config).space, Options{Workers: 3})
		if !r.Complete || r.States != c.states || len(r.Failures) > 0 {
			t.Errorf("%s: got %+v, want %d states", c.config, r, c.states)
		}
	}
}

func TestOrderOfFailures(t *testing.T) {
	for _, c := range []struct {
		module, config, want string
		depth, states        int
	}{
		{"Grid", grid + "NEXT Next", "deadlock", 10, 11},
		{"Grid", walking + "INVARIANTS YBelow3 XBelow3", "YBelow3", 3, 4},
		{"Grid", walking + "INVARIANTS YBelow4 XBelow3", "XBelow3", 3, 4},
		{"Grid", walking + "INVARIANT YBelow3 PROPERTY NotThirdStep", "YBelow3", 3, 4},
		{"Grid", walking + "INVARIANT YBelow4 PROPERTY NotThirdStep", "NotThirdStep", 3, 4},
		{"Grid", walking + "INVARIANTS XBelow3 Divides", "error in Divides", 3, 4},
		{"Grid", walking + "INVARIANTS YBelow3 Divides", "YBelow3", 3, 4},
		{"Grid", walking + "INVARIANT XBelow3 CONSTRAINT Near", "XBelow3", 3, 4},
		{"Grid", walking + "CONSTRAINT Divides", "error", 3, 4},
		{"Grid", walking + "PROPERTY OffOrigin", "OffOrigin", 0, 1},
		{"Grid", grid + "NEXT Dividing INVARIANT YBelow3", "YBelow3", 3, 4},
		{"Grid", grid + "NEXT Dividing INVARIANT YBelow4", "error", 4, 4},
		{"Lamps", lamps + "SYMMETRY Alike INVARIANT FewOn", "FewOn", 5, 6},
	} {
		t.Run(c.config, func(t *testing.T) {
			l := load(t, c.module, c.config)
			for _, o := range []Options{{}, {Workers: 3}, {All: true}, {Bounded: true, Depth: c.depth}} {
				r := mustSearch(t, l.space, o)
				if len(r.Failures) == 0 {
					t.Fatalf("%+v: no failure", o)
				}
				f := r.Failures[0]
				if l.name(f) != c.want || f.Depth != c.depth || len(f.Trace) != c.states {
					t.Fatalf("%+v: %s at depth %d: %v", o, l.name(f), f.Depth, f.Trace)
				}
				l.replay(t, f.Trace)
			}
			if c.depth > 0 {
				if r := mustSearch(t, l.space, Options{Bounded: true, Depth: c.depth - 1}); len(r.Failures) > 0 || r.Complete {
					t.Errorf("short of the failure: %+v", r)
				}
			}
		})
	}
}

func TestAllDecidesEachCheck(t *testing.T) {
	l := load(t, "Grid", grid+"NEXT Next INVARIANTS YBelow4 InGrid XBelow3 PROPERTY NotThirdStep")
	r := mustSearch(t, l.space, Options{All: true})
	var names []string
	for _, f := range r.Failures {
		names = append(names, l.name(f))
	}
	if !slices.Equal(names, []string{"XBelow3", "NotThirdStep", "YBelow4", "deadlock"}) || !r.Complete || r.States != 36 {
		t.Errorf("%v, %+v", names, r)
	}
}

func TestGraphOnTheEvaluator(t *testing.T) {
	l := load(t, "Grid", "CONSTANT N = 39 INIT Init NEXT Next CHECK_DEADLOCK FALSE")
	g := mustSearch(t, l.space, Options{KeepGraph: true, Workers: 3}).Graph
	predicate := func(text string) []Predicate {
		x, err := l.Expr(text)
		if err != nil {
			t.Fatal(err)
		}
		return []Predicate{Expr(x)}
	}
	count := func(n int, sets []Bits, err error) (members int) {
		if err != nil {
			t.Fatal(err)
		}
		for i := range n {
			if sets[0].Has(i) {
				members++
			}
		}
		return members
	}
	states, err := g.OnAllStates(t.Context(), predicate("XBelow3 /\\ YBelow4"))
	if n := count(g.Len(), states, err); n != 12 {
		t.Errorf("%d states", n)
	}
	edges, err := g.OnAllEdges(t.Context(), predicate("x' > x /\\ XBelow3"))
	if n := count(g.Edges(), edges, err); n != 3*40 || g.Edges() != 2*39*40 {
		t.Errorf("%d of %d edges", n, g.Edges())
	}
	var failed *PredicateError
	if _, err := g.OnAllStates(t.Context(), predicate("1 \\div (30 - y) < 2")); !errors.As(err, &failed) ||
		!slices.Equal(g.State(failed.At.From), eval.State{value.Int(0), value.Int(30), value.Int(0)}) {
		t.Errorf("got %v", err)
	}
	if id, ok, err := g.Find(g.State(777)); id != 777 || !ok || err != nil {
		t.Errorf("found %d, %v, %v", id, ok, err)
	}
}

func TestEndlessSearches(t *testing.T) {
	var progress Progress
	mustSearch(t, load(t, "Grid", grid+"NEXT Counting").space, Options{Bounded: true, Depth: 100, Progress: &progress})
	if counts := progress.Read(); counts.Growing != "steps" || counts.Levels != 101 {
		t.Errorf("%+v", counts)
	}
	if _, err := Search(t.Context(), load(t, "Grid", grid+"NEXT Counting").space, Options{Memory: 48 << 20}); !errors.Is(err, ErrMemory) {
		t.Error(err)
	}
	if r, err := Search(t.Context(), load(t, "Grid", grid+"NEXT Exiting").space, Options{}); !errors.Is(err, ErrExit) || r.Complete {
		t.Error(err)
	}
	if r, err := Search(t.Context(), load(t, "Grid", "CONSTANT N = 5 INIT Huge NEXT Next").space, Options{}); !errors.Is(err, value.ErrLimit) || len(r.Failures) > 0 {
		t.Error(err)
	}
}

func TestSimulationOnTheEvaluator(t *testing.T) {
	l := load(t, "Grid", walking+"INVARIANT InGrid")
	record := func(seed uint64) (walks [][]eval.State) {
		sample, err := Simulate(t.Context(), l.space, Walks{Seed: seed, Length: 7, Count: 5}, func(walk []eval.State) bool {
			l.replay(t, walk)
			walks = append(walks, walk)
			return true
		})
		if err != nil || len(sample.Failures) > 0 || sample.Steps != 35 || len(walks) != 5 {
			t.Fatalf("%+v, %d walks: %v", sample, len(walks), err)
		}
		return walks
	}
	if !reflect.DeepEqual(record(1), record(1)) || reflect.DeepEqual(record(1), record(2)) {
		t.Error("the walks do not follow from the seed")
	}
	l = load(t, "Grid", walking+"INVARIANT XBelow3")
	sample, err := Simulate(t.Context(), l.space, Walks{Length: 20, Failures: 4}, nil)
	if err != nil || len(sample.Failures) != 4 {
		t.Fatalf("%+v: %v", sample, err)
	}
	for _, f := range sample.Failures {
		if l.replay(t, f.Trace); f.Trace[f.Depth][0] != value.Int(3) || l.Model.Checks[f.Target].Kind != core.InEveryState {
			t.Errorf("%+v", f)
		}
	}
}
