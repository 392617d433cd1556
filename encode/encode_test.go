package encode_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/tla/eval"
	"induce/tla/resolve"
)

func load(t testing.TB, o resolve.Options) *eval.Program {
	t.Helper()
	if _, err := os.Stat(strings.TrimSuffix(o.Spec, ".tla") + ".cfg"); err != nil && o.Config == "" {
		o.Init, o.Next = "Init", "Next"
	}
	spec, err := resolve.Load(o)
	if err != nil {
		t.Fatal(err)
	}
	program, err := eval.Compile(spec.Model, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// disagreement widens the shapes until no step leaves them, and then compares the circuit's state
// graph with the evaluator's. plant may spoil each circuit first.
func disagreement(t *testing.T, program *eval.Program, plant func(*circuit.System)) error {
	t.Helper()
	options := explore.Options{KeepGraph: true}
	want, err := explore.Search(t.Context(), explore.OnEvaluator(program.Model(), program, explore.Goals{}), options)
	if err != nil || !want.Complete {
		t.Fatalf("the evaluator did not finish: %v %v", err, want.Failures)
	}
	for encoder := encode.New(program); ; {
		system, err := encoder.Encode(t.Context(), encode.Request{Classes: true})
		if err != nil {
			t.Fatal(err)
		}
		plant(system.Circuit)
		options.KeepGraph = system.Circuit.Classes == nil
		got, err := explore.Search(t.Context(), explore.OnCircuit(system.Circuit).ByClass(), options)
		if err != nil {
			t.Fatal(err)
		}
		switch {
		case len(got.Failures) > 0:
		case options.KeepGraph:
			return compareGraphs(system, got.Graph, want.Graph)
		case got.States != want.States:
			return fmt.Errorf("the circuit has %d classes, the evaluator %d", got.States, want.States)
		default:
			return nil
		}
		failure := got.Failures[0]
		if system.Targets[failure.Target].Kind != encode.Escape {
			return fmt.Errorf("the circuit hits %s", system.Circuit.Targets[failure.Target].Name)
		}
		wider, err := encoder.Widen(t.Context(), system, []*circuit.Trace{{Target: failure.Target, States: failure.Trace}}, false)
		if err != nil || !wider {
			return fmt.Errorf("an escape widens nothing: %w", err)
		}
	}
}

func compareGraphs(system *encode.System, got *explore.Graph[circuit.State], want *explore.Graph[eval.State]) error {
	if got.Len() != want.Len() || got.Edges() != want.Edges() {
		return fmt.Errorf("the circuit has %d states and %d steps, the evaluator %d and %d", got.Len(), got.Edges(), want.Len(), want.Edges())
	}
	for _, state := range got.States() {
		if _, found, _ := want.Find(system.Decode(state)); !found {
			return fmt.Errorf("only the circuit reaches %v", system.Decode(state))
		}
	}
	return nil
}

func TestTheCircuitHasTheEvaluatorsStatesAndSteps(t *testing.T) {
	specs, _ := filepath.Glob("testdata/*.tla")
	specs = slices.DeleteFunc(specs, func(spec string) bool { return filepath.Base(spec) == "Tickets.tla" })
	if len(specs) == 0 {
		t.Fatal("no specs")
	}
	for _, spec := range specs {
		t.Run(filepath.Base(spec), func(t *testing.T) {
			if err := disagreement(t, load(t, resolve.Options{Spec: spec}), func(*circuit.System) {}); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestTheCircuitHasTheEvaluatorsClasses(t *testing.T) {
	for _, config := range []string{"testdata/PostSymmetry.cfg", "testdata/PostView.cfg"} {
		if err := disagreement(t, load(t, resolve.Options{Spec: "testdata/Post.tla", Config: config}), func(*circuit.System) {}); err != nil {
			t.Errorf("%s: %v", config, err)
		}
	}
}

func TestPlantedFaultsShowInTheComparison(t *testing.T) {
	for name, plant := range map[string]func(*circuit.Action){
		"a dropped escape": func(a *circuit.Action) { a.Faults = nil },
		"a dropped update": func(a *circuit.Action) { a.Updates = a.Updates[min(1, len(a.Updates)):] },
	} {
		err := disagreement(t, load(t, resolve.Options{Spec: "testdata/Climb.tla"}), func(s *circuit.System) {
			for i := range s.Actions {
				plant(&s.Actions[i])
			}
		})
		if err == nil {
			t.Errorf("%s goes unnoticed", name)
		}
	}
}

func TestCountersThatNoGuardReadsLoseTheirLatches(t *testing.T) {
	program := load(t, resolve.Options{Spec: "testdata/Tickets.tla", Invariants: []string{"Behind"}})
	encoder, request := encode.New(program), encode.Request{Checks: program.Model().Checks}
	exact, err := encoder.Encode(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	request.Abstract = exact.Abstractable(nil)
	abstract, err := encoder.Encode(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, l := range abstract.Circuit.Latches {
		names = append(names, l.Name)
	}
	if want := []string{"load >= 1", "load >= 2", "load >= 3"}; !slices.Equal(names, want) || !abstract.Faithful() {
		t.Fatalf("the latches are %q, want %q", names, want)
	}
	keep := encode.Counters{}
	behind := slices.IndexFunc(abstract.Targets, func(t encode.Target) bool { return t.Kind == encode.Violation })
	if !abstract.Refine(keep, behind, exact) || len(exact.Abstractable(keep)) > 0 {
		t.Fatal("refining on Behind must bring back both counters")
	}
}
