package eval_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/stdlib"
	"induce/tla/value"
)

func (f fixture) expect(t *testing.T, text, want string) {
	t.Helper()
	if got, err := f.evaluate(t, text); err != nil || got.String() != want {
		t.Errorf("%s = %v, %v; want %s", text, got, err, want)
	}
}

func TestEveryModuleLoads(t *testing.T) {
	for _, name := range stdlib.Names() {
		t.Run(name, func(t *testing.T) { load(t, inline(".", "EXTENDS "+name), eval.Options{}) })
	}
}

func TestFilesAreWrittenOnlyWhenAllowed(t *testing.T) {
	folder := t.TempDir()
	t.Chdir(folder)
	spec := inline(folder, "EXTENDS Json, CSV, IOUtils")
	const write = `JsonSerialize("out.json", [a |-> <<1, "two">>]) /\ CSVWrite("%2$s;%1$s", <<1, 2>>, "out.csv")`

	var notes strings.Builder
	f := load(t, spec, eval.Options{Print: &notes})
	f.expect(t, write, "TRUE")
	if left := must(os.ReadDir(folder))(t); len(left) > 0 || strings.Count(notes.String(), "--allow-writes") != 1 {
		t.Errorf("wrote %v, and said %q", left, notes.String())
	}
	if _, err := f.evaluate(t, `JsonDeserialize("out.json")`); err == nil || !strings.Contains(err.Error(), "not allowed to write") {
		t.Errorf("reading it back gave %v", err)
	}

	f = load(t, spec, eval.Options{AllowWrites: true})
	f.expect(t, write, "TRUE")
	f.expect(t, `JsonDeserialize("out.json")`, `[a |-> <<1, "two">>]`)
	f.expect(t, `CSVRead(<<"x", "y">>, ";", "out.csv")[1].x`, `"2"`)
	f.expect(t, `Serialize("more", "out.csv", [format |-> "TXT", openOptions |-> <<"APPEND">>]).exitValue`, "0")
	f.expect(t, `Deserialize("out.csv", [format |-> "TXT"]).stdout`, `"2;1\nmore"`)
	f.expect(t, `CSVRecords("out.csv")`, "2")
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "log.ndjson"), []byte("\ufeff{\"n\": 1}\r\n\r\n[\"é\"]\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	load(t, inline(folder, `EXTENDS Json Log == ndJsonDeserialize("log.ndjson")`), eval.Options{}).expect(t, "Log", `<<[n |-> 1], <<"é">>>>`)
}

func TestEnvironment(t *testing.T) {
	t.Setenv("A_SIZE", "314")
	f := load(t, inline(".", "EXTENDS IOUtils"), eval.Options{})
	f.expect(t, "atoi(IOEnv.A_SIZE)", "314")
	if _, err := f.evaluate(t, "IOEnv.NO_SUCH_NAME"); err == nil || strings.Contains(err.Error(), "314") {
		t.Errorf("a missing name gave %v", err)
	}
}

func TestPrintRunsOnlyWhenReached(t *testing.T) {
	var output strings.Builder
	f := load(t, inline(".", `EXTENDS TLC, Naturals
RECURSIVE Ignore(_, _)
Ignore(n, unused) == IF n = 0 THEN TRUE ELSE Ignore(n - 1, unused)`), eval.Options{Print: &output})
	f.expect(t, `Ignore(2, PrintT("never")) /\ \A n \in 1..2 : Print("twice", TRUE)`, "TRUE")
	if want := "\"twice\"  TRUE\n\"twice\"  TRUE\n"; output.String() != want {
		t.Errorf("printed %q, want %q", output.String(), want)
	}
}

func TestRegistersOutliveAnEvaluator(t *testing.T) {
	f := load(t, inline(".", "EXTENDS TLC\nStored == TLCGet(1)"), eval.Options{})
	f.expect(t, `<<TLCSet(1, 5), Stored, TLCSet(1, 6), Stored>>`, "<<TRUE, 5, TRUE, 6>>")
	f.program.SetProgress(eval.Progress{Diameter: 9})
	f.Evaluator = f.program.NewEvaluator(t.Context())
	f.SetLevel(3)
	f.expect(t, `<<Stored, TLCGet("level"), TLCGet("stats").diameter>>`, "<<6, 3, 9>>")
	if !f.program.Impure(must(f.Expr("Stored"))(t)) || f.program.Impure(must(f.Expr("PrintT(1)"))(t)) {
		t.Error("TLCGet is impure, and PrintT is not")
	}
}

func TestApply(t *testing.T) {
	p := load(t, inline(".", ""), eval.Options{}).program
	for divisor, want := range map[value.Int]value.Value{2: value.Int(-4), 7: value.Int(-1), 0: nil} {
		if got, err := p.Apply(core.Div, "", []value.Value{value.Int(-7), divisor}); got != want || (err == nil) != (want != nil) {
			t.Errorf(`-7 \div %d = %v, %v`, divisor, got, err)
		}
	}
}
