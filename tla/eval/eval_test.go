package eval_test

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/source"
	"induce/tla/value"
)

type fixture struct {
	*resolve.Spec
	*eval.Evaluator
	program *eval.Program
}

func must[T any](v T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func load(t testing.TB, spec resolve.Options, options eval.Options) fixture {
	t.Helper()
	if options.Print == nil {
		options.Print = io.Discard
	}
	s := must(resolve.Load(spec))(t)
	p := must(eval.Compile(s.Model, options))(t)
	return fixture{s, p.NewEvaluator(t.Context()), p}
}

// inline is a module with the given body, and with a behaviour if it defines Next.
func inline(folder, body string) resolve.Options {
	path := filepath.Join(folder, "Inline.tla")
	o := resolve.Options{Spec: path, Overlay: map[string]string{path: "---- MODULE Inline ----\n" + body + "\n===="}}
	if strings.Contains(body, "Next ==") {
		o.Init, o.Next = "Init", "Next"
	}
	return o
}

func (f fixture) evaluate(t testing.TB, text string) (value.Value, error) {
	t.Helper()
	v, err := f.Value(must(f.Expr(text))(t), nil, nil)
	if err != nil {
		return nil, err
	}
	return value.Explicit(v)
}

func eachFile(t *testing.T, folder string, test func(t *testing.T, path, text string)) {
	paths := must(filepath.Glob(filepath.Join("testdata", folder, "*.tla")))(t)
	if len(paths) == 0 {
		t.Fatal("no test files")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { test(t, path, string(must(os.ReadFile(path))(t))) })
	}
}

// Every assumption under testdata/facts holds.
func TestFacts(t *testing.T) {
	eachFile(t, "facts", func(t *testing.T, path, _ string) {
		f := load(t, resolve.Options{Spec: path}, eval.Options{})
		for _, a := range f.Model.Assumptions {
			if holds, err := f.Holds(a.Expr, nil, nil); !holds {
				t.Errorf("%s does not hold: %v", a.Pos, err)
			}
		}
	})
}

var failingAssumption = regexp.MustCompile(`\\\* (error|limit): (.*)`)

// Every assumption under testdata/errors fails as the comment on its line says.
func TestErrors(t *testing.T) {
	eachFile(t, "errors", func(t *testing.T, path, _ string) {
		f := load(t, resolve.Options{Spec: path}, eval.Options{})
		for _, a := range f.Model.Assumptions {
			want := failingAssumption.FindStringSubmatch(a.Pos.LineText())
			_, err := f.Holds(a.Expr, nil, nil)
			var placed *source.Error
			if !errors.As(err, &placed) || !strings.Contains(placed.Cause, want[2]) || placed.Pos.File != a.Pos.File ||
				errors.Is(err, value.ErrLimit) != (want[1] == "limit") {
				t.Errorf("%s: got %v, want %s", a.Pos, err, want[0])
			}
		}
	})
}

func key(s eval.State) string { return value.NewTuple(s).String() }

// reachable lists the canonical states. It checks that the evaluator's views of each step agree.
func (f fixture) reachable(t testing.TB) ([]eval.State, error) {
	var states []eval.State
	seen := map[string]bool{}
	add := func(s eval.State) {
		if s = must(f.Canonical(s))(t); !seen[key(s)] {
			seen[key(s)] = true
			states = append(states, slices.Clone(s))
		}
	}
	err := f.Initial(func(s eval.State) bool {
		if !must(f.IsInitial(s))(t) || !must(f.Holds(f.Model.Init, s, nil))(t) {
			t.Errorf("%s is not taken for an initial state", key(s))
		}
		add(s)
		return true
	})
	random := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < len(states) && err == nil; i++ {
		now, successors := states[i], map[string]bool{}
		if err = f.Successors(now, func(next eval.State) bool {
			successors[key(next)] = true
			add(next)
			return true
		}); err != nil {
			break
		}
		for _, next := range states {
			if _, found, err := f.Explain(now, next); found != successors[key(next)] || err != nil {
				t.Errorf("Explain(%s, %s) = %v, %v", key(now), key(next), found, err)
			}
		}
		if next, found, err := f.RandomSuccessor(now, random); err != nil || found != (len(successors) > 0) || found && !successors[key(next)] {
			t.Errorf("RandomSuccessor(%s) = %v, %v, %v", key(now), next, found, err)
		}
	}
	return states, err
}

var expectation = regexp.MustCompile(`(?m)^(\w+) ==.*\\\* (states|error): (.*)`)

// Under testdata/behaviours, each action with a comment reaches that many states from Init, or fails so.
func TestBehaviours(t *testing.T) {
	eachFile(t, "behaviours", func(t *testing.T, path, text string) {
		for _, want := range expectation.FindAllStringSubmatch(text, -1) {
			t.Run(want[1], func(t *testing.T) {
				states, err := load(t, resolve.Options{Spec: path, Init: "Init", Next: want[1]}, eval.Options{}).reachable(t)
				if want[2] == "error" && (err == nil || !strings.Contains(err.Error(), want[3])) ||
					want[2] == "states" && (err != nil || strconv.Itoa(len(states)) != want[3]) {
					t.Errorf("got %d states and %v, want %s %s", len(states), err, want[2], want[3])
				}
			})
		}
	})
}

func TestLabels(t *testing.T) {
	f := load(t, inline(".", `EXTENDS Naturals
VARIABLES x, ghost
Init == x = 0 /\ ghost = 0
Set(n) == x' = n
Add(n, why) == x < 9 /\ Set(x + n)
Either == \/ \E n \in 1..2 : Add(n, "up")
          \/ Set(7)
          \/ x' = 8
Next == Either /\ ghost' = x`), eval.Options{})
	var got []string
	if err := f.Steps(eval.State{value.Int(0), value.Int(0)}, func(_ eval.State, l eval.Label) bool {
		line, _ := l.Pos.LineColumn()
		got = append(got, l.String()+":"+strconv.Itoa(line))
		return true
	}); err != nil {
		t.Fatal(err)
	}
	if want := []string{`Add(1, "up"):6`, `Add(2, "up"):6`, "Set(7):5", "Either:9"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeChoicesAreNotListed(t *testing.T) {
	f := load(t, inline(".", `EXTENDS Naturals
VARIABLES f, s
Init == f \in [1..100 -> BOOLEAN] /\ s = {}
Next == \E more \in SUBSET (1..100) : s' = s \cup more /\ f' \in [1..100 -> BOOLEAN]`), eval.Options{})
	random := rand.New(rand.NewPCG(1, 2))
	first, _, err := f.RandomInitial(random)
	if err != nil || !must(f.IsInitial(first))(t) {
		t.Fatal(first, err)
	}
	second, _, err := f.RandomSuccessor(first, random)
	if err != nil {
		t.Fatal(err)
	}
	if _, found, err := f.Explain(first, second); !found {
		t.Error("the step is not explained:", err)
	}
}

func TestLongEvaluationsStop(t *testing.T) {
	f := load(t, inline(".", `EXTENDS Naturals, FiniteSets
RECURSIVE Slow(_, _)
Slow(n, path) == IF n = 0 THEN 0 ELSE Slow(n - 1, 2 * path) + Slow(n - 1, 2 * path + 1)`), eval.Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, text := range []string{
		`Slow(60, 0)`, `\A n \in 1..2^31 : n > 0`, `Cardinality({s \in SUBSET (1..30) : FALSE})`, `\E a, b, c, d, e \in 1..200 : FALSE`,
	} {
		if _, err := f.program.NewEvaluator(ctx).Value(must(f.Expr(text))(t), nil, nil); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}
