package trace_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"induce/tla/source"
	"induce/tla/value"
	"induce/trace"
)

func read(text string) (*trace.Recording, error) {
	return trace.Read(&source.File{Name: "t", Text: text})
}

func drawValue(t *rapid.T, names *value.Table, depth int) value.Value {
	several := func() []value.Value {
		values := make([]value.Value, rapid.IntRange(0, 3).Draw(t, "size"))
		for i := range values {
			values[i] = drawValue(t, names, depth-1)
		}
		return values
	}
	switch rapid.IntRange(0, 3+3*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return value.Bool(rapid.Bool().Draw(t, "bool"))
	case 1:
		return value.Int(rapid.Int64().Draw(t, "int"))
	case 2:
		return names.String(rapid.SampledFrom([]string{"", "a", "#set", "#bigint", `"<\>`, "é\n"}).Draw(t, "string"))
	case 3:
		return names.ModelValue(rapid.SampledFrom([]string{"m", "n"}).Draw(t, "model value"))
	case 4:
		return value.NewSet(several())
	case 5:
		return value.NewTuple(several())
	}
	keys := value.NewSet(several()).Elems()
	values := make([]value.Value, len(keys))
	for i := range values {
		values[i] = drawValue(t, names, depth-1)
	}
	return value.NewFunc(append([]value.Value{}, keys...), values)
}

func TestWhatIsWrittenMatches(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names := value.NewTable()
		v, other := drawValue(t, names, 3), drawValue(t, names, 3)
		run := &trace.Run{Variables: []string{"x"}, Steps: []trace.Step{{State: []value.Value{other}}, {State: []value.Value{v}}},
			Loop: &trace.Step{}, LoopStart: rapid.IntRange(0, 1).Draw(t, "loop")}
		for format, write := range map[string]func(io.Writer) error{"ITF": run.WriteITF, "TLC": run.WriteTLC} {
			var file bytes.Buffer
			if err := write(&file); err != nil {
				t.Fatal(err)
			}
			recording, err := read(file.String())
			if err != nil {
				t.Fatal(format, err)
			}
			pattern := recording.Entries[1].Observed[0].Value
			if !pattern.Matches(v) || *recording.Loop != run.LoopStart {
				t.Fatalf("%s: %v was read as %v, with a loop to %d", format, v, pattern, *recording.Loop)
			}
			if format == "ITF" && pattern.Matches(other) != value.Identical(v, other) {
				t.Fatalf("%v also matches %v", pattern, other)
			}
			if exact := pattern.Exact(map[string]value.Value{"a": names.String("a"), "m": names.ModelValue("m")}); exact != nil && !value.Identical(exact, v) {
				t.Fatalf("%s: %v is taken for %v", format, v, exact)
			}
		}
	})
}

var malformed = map[string]string{
	"":                                        "t:1:1: the trace has no states",
	`{"states": []}`:                          "no states",
	`{"states": [{"x": 1},`:                   "t:1:22: the file ends",
	"{\"states\": [\n{\"x\": tru}]}":          "t:2:7: not valid JSON",
	`{"states": [{"x": 1, "x": 2}]}`:          `t:1:22: the key "x" appears twice`,
	`{"states": [{"x": 1.5}]}`:                `t:1:19: "1.5" is not an integer`,
	`{"states": [{"x": {"#map": [[1]]}}]}`:    "t:1:29: \"#map\" must hold pairs",
	`{"states": [{"x": 1}], "loop": 1}`:       "t:1:32: \"loop\" must be",
	`{"states": [3]}`:                         "t:1:13: a state must be",
	`{"#meta": {"induce": 2}, "states": []}`:  "later version",
	`{"counterexample": {"state": [[2,{}]]}}`: "t:1:31: a state must be",
	`{"acton": "Go"}`:                         `t:1:2: unknown key "acton"`,
	`{"arguments": [1]}`:                      `beside an "action"`,
	`{"a":` + strings.Repeat("[", 5000):       "nested more than 1000",
}

func TestMalformed(t *testing.T) {
	for text, want := range malformed {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for text := range malformed {
		f.Add(text)
	}
	for _, name := range []string{"testdata/version1.itf.json", "testdata/version1.json"} {
		text, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Add("Ask(ann)\n\\* comment\nlent = 0\n")
	f.Fuzz(func(t *testing.T, text string) {
		recording, err := read(text)
		if err != nil {
			if fault, ok := errors.AsType[*source.Error](err); !ok || !strings.HasPrefix(fault.Error(), "t:") {
				t.Fatalf("an error without a place: %v", err)
			}
			return
		}
		words := map[string]value.Value{"a": value.NewTable().String("a")}
		for _, entry := range recording.Entries {
			for _, o := range entry.Observed {
				if exact := o.Value.Exact(words); exact != nil && !o.Value.Matches(exact) {
					t.Fatalf("%v does not match its own value %v", o.Value, exact)
				}
			}
		}
	})
}
