package encode_test

import (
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

// closed widens the shapes until no step leaves them, and returns the search that shows it.
func closed(t testing.TB, program *eval.Program) (*encode.System, *explore.Result[circuit.State]) {
	t.Helper()
	encoder := encode.New(program)
	for {
		system, err := encoder.Encode(t.Context(), encode.Request{})
		if err != nil {
			t.Fatal(err)
		}
		result, err := explore.Search(t.Context(), explore.OnCircuit(system.Circuit), explore.Options{KeepGraph: true})
		if err != nil {
			t.Fatal(err)
		}
		if len(result.Failures) == 0 {
			return system, result
		}
		failure := result.Failures[0]
		if system.Targets[failure.Target].Kind != encode.Escape {
			t.Fatalf("the circuit hits %s", system.Circuit.Targets[failure.Target].Name)
		}
		wider, err := encoder.Widen(t.Context(), system, []*circuit.Trace{{Target: failure.Target, States: failure.Trace}}, false)
		if err != nil || !wider {
			t.Fatalf("an escape widens nothing: %v", err)
		}
	}
}

func compareGraphs(t *testing.T, program *eval.Program) {
	system, got := closed(t, program)
	model := *program.Model()
	model.Symmetry, model.View = nil, nil
	want, err := explore.Search(t.Context(), explore.OnEvaluator(&model, program, explore.Goals{}), explore.Options{KeepGraph: true})
	if err != nil || !want.Complete {
		t.Fatalf("the evaluator did not finish: %v %v", err, want.Failures)
	}
	if got.States != want.States || got.Graph.Edges() != want.Graph.Edges() {
		t.Fatalf("the circuit has %d states and %d steps, the evaluator %d and %d", got.States, got.Graph.Edges(), want.States, want.Graph.Edges())
	}
	for _, state := range got.Graph.States() {
		if _, found, _ := want.Graph.Find(system.Decode(state)); !found {
			t.Fatalf("only the circuit reaches %v", system.Decode(state))
		}
	}
}

func TestTheCircuitHasTheEvaluatorsStatesAndSteps(t *testing.T) {
	specs, _ := filepath.Glob("testdata/*.tla")
	specs = slices.DeleteFunc(specs, func(spec string) bool { return filepath.Base(spec) == "Tickets.tla" })
	if len(specs) == 0 {
		t.Fatal("no specs")
	}
	for _, spec := range specs {
		t.Run(filepath.Base(spec), func(t *testing.T) { compareGraphs(t, load(t, resolve.Options{Spec: spec})) })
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
