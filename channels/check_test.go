package channels

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"induce/check"
)

// outcome is the failing row and the steps to it, or else the engine that proved freedom from deadlock.
func outcome(r *check.Result) string {
	for _, row := range r.Properties {
		if row.Verdict == check.Violated {
			return fmt.Sprintf("%s after %d, exit %d", row.Name, row.TraceStates-1, r.ExitStatus)
		}
	}
	if err := r.Err(); err != nil {
		return err.Error()
	}
	if engine := r.Properties[1].Engine; strings.HasPrefix(engine, "rule") {
		return "proved by " + engine
	}
	return "proved"
}

// expect checks a system with the rule and, if it is small, without.
func expect(t *testing.T, text, want string, small bool) {
	t.Helper()
	o := optionsFor(text)
	if got := outcome(Check(t.Context(), o)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if o.Exact = true; small {
		want, _, _ = strings.Cut(want, " by ")
		if got := outcome(Check(t.Context(), o)); got != want {
			t.Errorf("exactly: got %s, want %s", got, want)
		}
	}
}

func TestModels(t *testing.T) {
	want := map[string]string{
		"calls-ok":        "proved by rule",
		"calls-stuck":     "Deadlock after 6, exit 11",
		"chatters-1":      "Deadlock after 2, exit 11",
		"chatters-2":      "proved by rule",
		"choice":          "Deadlock after 1, exit 11",
		"closes-early":    "Deadlock after 5, exit 11",
		"drain":           "proved by rule",
		"early-return":    "Deadlock after 1, exit 11",
		"echo":            "CanFinish after 0, exit 13",
		"leave":           "Deadlock after 4, exit 11",
		"pipeline":        "proved by rule",
		"roomy-talkers":   "proved by rule+pairs",
		"shell":           "proved by rule",
		"talker-listener": "proved by rule",
		"two-servers":     "proved by rule",
		"two-talkers":     "Deadlock after 2, exit 11",
		"wait-own":        "Deadlock after 4, exit 11",
	}
	for _, path := range modelPaths(t) {
		name := strings.TrimSuffix(filepath.Base(path), ".tasks")
		t.Run(name, func(t *testing.T) { expect(t, readText(t, path), want[name], name != "shell" && name != "pipeline") })
	}
}

// Each system in the file starts with a line "// name: outcome".
func TestLanguage(t *testing.T) {
	for text := range strings.SplitSeq(readText(t, "testdata/language.txt"), "\n\n") {
		heading, _, _ := strings.Cut(text, "\n")
		name, want, _ := strings.Cut(strings.TrimPrefix(heading, "// "), ": ")
		t.Run(name, func(t *testing.T) { expect(t, text, want, true) })
	}
}

func TestFailureIsToldInTheTasksTerms(t *testing.T) {
	r := Check(t.Context(), optionsFor(readText(t, "../models/channels/wait-own.tasks")))
	trace := r.Properties[1].Trace
	var got []string
	for _, step := range trace.Steps[1:] {
		got = append(got, fmt.Sprint(step.Action, " ", step.Location))
	}
	want := []string{
		"client sends on ask test.tasks:6:2",
		"server receives from ask test.tasks:12:2",
		"server sends on reply test.tasks:12:18",
		"client receives from reply test.tasks:7:2",
		"client waits for a message or the end on reply (test.tasks:7:2)",
		"server waits for a message or the end on ask (test.tasks:12:2)",
		"the rule leaves a cycle of waits, each held up by a task that is not listening:",
		"  1. client waits for a message or the end on reply (test.tasks:7:2); server, at the other end of reply, waits at 2",
		"  2. server waits for a message or the end on ask (test.tasks:12:2); client, at the other end of ask, waits at 1",
	}
	if got = slices.Concat(got, trace.Notes, r.Notes); !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

// The size claimed for pipeline.tasks rests on this: while the input is open, every combination of
// lengths and places is reached.
func TestPipelineSize(t *testing.T) {
	s := compiled(t, `device input
		chan c0, c1, c2 depth 3
		func relay(in, out) { for range in { send out }; close out }
		task source { relay(input, c0) }
		task relay1 { relay(c0, c1) }
		task relay2 { relay(c1, c2) }
		task sink { for range c2 {} }`)
	translation, err := s.translate(t.Context(), s.tasks, s.channels)
	if err != nil {
		t.Fatal(err)
	}
	o := new(run).exactOptions(translation, handlesKept)
	r := check.Query(t.Context(), o, check.Question{Kind: check.Count, Expr: `at_source = "s0"`})
	if r.Err() != nil || string(r.Answers[0].Value) != fmt.Sprint(4*4*4*2*2) {
		t.Errorf("%v %+v", r.Err(), r.Answers)
	}
}

func TestFileAsWindowsSavesIt(t *testing.T) {
	text := "\ufeff// caf\xe9\n" + readText(t, "../models/channels/two-servers.tasks")
	expect(t, strings.ReplaceAll(text, "\n", "\r\n"), "proved by rule", false)
}

func TestInterruptedIsUnknown(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r := Check(ctx, optionsFor(readText(t, "../models/channels/shell.tasks")))
	if r.ExitStatus != check.ExitUnknown || r.Properties[1].Reason != "interrupted" {
		t.Errorf("%+v", r)
	}
}
