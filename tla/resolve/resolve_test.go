package resolve_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/source"
)

func archives(t testing.TB) map[string]resolve.Options {
	paths, err := filepath.Glob("testdata/meaning/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatal("no archives", err)
	}
	all := map[string]resolve.Options{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		o := resolve.Options{Spec: archive.Files[0].Name, Overlay: map[string]string{}}
		for _, f := range archive.Files {
			o.Overlay[f.Name] = string(f.Data)
		}
		all[o.Spec] = o
	}
	return all
}

func load(t *testing.T, o resolve.Options) (*resolve.Spec, *eval.Evaluator) {
	t.Helper()
	spec, err := resolve.Load(o)
	if err != nil {
		t.Fatal(err)
	}
	program, err := eval.Compile(spec.Model, eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return spec, program.NewEvaluator(t.Context())
}

// TestMeaning evaluates the assumptions of the first module in each archive.
func TestMeaning(t *testing.T) {
	for name, o := range archives(t) {
		t.Run(name, func(t *testing.T) {
			spec, e := load(t, o)
			if want := strings.Count(o.Overlay[name], "\nASSUME"); len(spec.Model.Assumptions) != want {
				t.Errorf("%d assumptions, want %d", len(spec.Model.Assumptions), want)
			}
			for _, a := range spec.Model.Assumptions {
				if holds, err := e.Holds(a.Expr, nil, nil); !holds {
					t.Errorf("%s: does not hold: %v", a.Pos, err)
				}
			}
		})
	}
}

// inline makes a module M whose body starts on line 2.
func inline(body, config string) resolve.Options {
	o := resolve.Options{Spec: "M.tla", Overlay: map[string]string{"M.tla": "---- MODULE M ----\n" + body + "\n===="}}
	if config != "" {
		o.Overlay["M.cfg"] = config
	}
	return o
}

const clock = `EXTENDS Naturals
CONSTANT N
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % N
Stuck(A) == ~ENABLED A
Live(A) == WF_x(A)
Behave(I, A) == I /\ [][A]_x
Spec == LET start == Init IN Behave(start, Next) /\ Live(Next) /\ \A i \in 1..2 : SF_x(Next)
Mixed == x = 0 /\ [](x < N) /\ (\A i \in 1..2 : [][x' # N + i]_x /\ <>(x = i))
Moves == x' # x
NeverStuck == ~Stuck(Next)
Fixes == N = 3
Picks == N \in 2..4 /\ TRUE
ASSUME N > 1`

func describe(m *core.Model) string {
	var words []string
	for _, c := range m.Checks {
		words = append(words, c.Name+":"+[...]string{"state", "initial", "step", "behaviour"}[c.Kind])
	}
	return fmt.Sprintf("%s; %d fair, %d assumed, %d rigid, deadlock %t",
		strings.Join(words, " "), len(m.Fairness), len(m.Assumptions), len(m.Rigid), m.CheckDeadlock)
}

func TestModel(t *testing.T) {
	for _, c := range []struct {
		config  string
		options resolve.Options
		want    string
		initial int
	}{
		{
			"CONSTANT N = 3 SPECIFICATION Spec PROPERTY Mixed INVARIANTS Moves NeverStuck Moves", resolve.Options{},
			"Moves:step NeverStuck:state Mixed:initial Mixed:state Mixed:step Mixed:behaviour; 2 fair, 1 assumed, 0 rigid, deadlock true", 1,
		},
		{
			"CONSTANT N = 3 SPECIFICATION Spec PROPERTY Mixed CHECK_DEADLOCK FALSE",
			resolve.Options{Invariants: []string{"x < 2"}, Init: `x \in 0..N`, Consts: []string{"N=2+2"}},
			"x < 2:state; 2 fair, 1 assumed, 0 rigid, deadlock false", 5,
		},
		{"", resolve.Options{CInit: "Fixes", NoDeadlock: true}, "; 0 fair, 1 assumed, 0 rigid, deadlock false", 1},
		{"", resolve.Options{CInit: "Picks"}, "ASSUME at line 16:initial; 0 fair, 0 assumed, 1 rigid, deadlock true", 3},
		{"CONSTANT N = 9", resolve.Options{CInit: "Fixes"}, "; 0 fair, 2 assumed, 0 rigid, deadlock true", 1},
	} {
		o := c.options
		o.Spec, o.Overlay = "M", inline(clock, c.config).Overlay
		spec, e := load(t, o)
		initial := 0
		err := e.Initial(func(eval.State) bool { initial++; return true })
		if got := describe(spec.Model); got != c.want || initial != c.initial || err != nil {
			t.Errorf("%q %+v:\n got %s; %d initial, %v\nwant %s; %d initial", c.config, c.options, got, initial, err, c.want, c.initial)
		}
	}
}

func TestConstsAndExpr(t *testing.T) {
	o := inline("EXTENDS Naturals\nCONSTANTS S, T, F(_)\nOVERRIDE_T == 1\nTen == 10\nInc(n) == n + 1", "")
	o.Consts = []string{"S={ann, bob}", "T = Ten", "F=Inc"}
	spec, e := load(t, o)
	x, err := spec.Expr(`<<S \ {ann}, F(T), OVERRIDE_T>>`)
	if err != nil {
		t.Fatal(err)
	}
	if v, err := e.Value(x, nil, nil); err != nil || v.String() != "<<{bob}, 11, 10>>" {
		t.Errorf("got %v, %v", v, err)
	}
	var fault *source.Error
	if _, err := spec.Expr("Tne + 1"); !errors.As(err, &fault) || fault.Kind != source.InUsage || !strings.Contains(fault.Cause, "did you mean Ten?") {
		t.Errorf("got %v", err)
	}
}

func TestInclude(t *testing.T) {
	o := inline("EXTENDS Far", "")
	o.Overlay["lib/Far.tla"], o.Include = "---- MODULE Far ----\n====", []string{"lib"}
	if spec, _ := load(t, o); !slices.Equal(spec.Files, []string{"M.tla", filepath.Join("lib", "Far.tla")}) {
		t.Errorf("read %v", spec.Files)
	}
}

func TestOverrideChangesLevelsAndRecursion(t *testing.T) {
	spec, _ := load(t, inline(`CONSTANT Send(_)
VARIABLE x
Really(v) == x' = v
Init == x = 0
Next == Send(1)
RECURSIVE Ping(_), Pong(_)
Ping(n) == Pong(n)
Pong(n) == Ping(n) /\ x = 1
Inv == Ping(1)`, "CONSTANT Send <- Really INVARIANT Inv"))
	inv := spec.Model.Checks[0].Expr
	if spec.Model.Next.Level != core.ActionLevel || inv.Level != core.StateLevel || inv.Def.Recursive || !inv.Def.Body.Def.Recursive {
		t.Errorf("Next has level %d; Inv is %+v, which calls %+v", spec.Model.Next.Level, inv.Def, inv.Def.Body.Def)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(inline(clock, "").Overlay["M.tla"], "CONSTANT N = 3 SPECIFICATION Spec PROPERTY Mixed", "")
	f.Add(inline(clock, "").Overlay["M.tla"], "", "Picks")
	others := map[string]string{}
	for name, o := range archives(f) {
		f.Add(o.Overlay[name], o.Overlay[strings.TrimSuffix(name, "tla")+"cfg"], "")
		maps.Copy(others, o.Overlay)
	}
	delete(others, "Naturals.tla")
	f.Fuzz(func(t *testing.T, text, config, cinit string) {
		o := resolve.Options{Spec: "M.tla", CInit: cinit, Overlay: maps.Clone(others)}
		o.Overlay["M.tla"], o.Overlay["M.cfg"] = text, config
		spec, err := resolve.Load(o)
		if fault := new(source.Error); errors.As(err, &fault) {
			_ = fault.Error() + fault.Pos.LineText()
			return
		} else if err != nil {
			t.Fatalf("not a source error: %v", err)
		}
		if _, err := eval.Compile(spec.Model, eval.Options{}); err != nil && !errors.As(err, new(*source.Error)) {
			t.Fatalf("not a source error: %v", err)
		}
	})
}

func BenchmarkLoad(b *testing.B) {
	o := inline(clock, "CONSTANT N = 3 SPECIFICATION Spec PROPERTY Mixed")
	for b.Loop() {
		if _, err := resolve.Load(o); err != nil {
			b.Fatal(err)
		}
	}
}
