package suite

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"induce/check"
	"induce/tla/source"
)

func TestJudge(t *testing.T) {
	result := func(v check.Verdict, exit int) *check.Result {
		return &check.Result{Verdict: v, ExitStatus: exit, DistinctStates: new(int64(5)),
			Properties: []check.Row{{Name: "Safe", Verdict: v, TraceStates: 4}}}
	}
	proved, bounded := result(check.Proved, 0), result(check.Bounded, 0)
	violated, unknown := result(check.Violated, 12), result(check.Unknown, 3)
	answered := &check.Result{Verdict: check.Proved, Answers: []check.Answer{{Verdict: check.Proved, Value: json.RawMessage("7"), TraceStates: 2}}}
	answer := func(value string, steps int64) Expectation {
		return Expectation{Verdict: check.Proved, Answers: []ExpectedAnswer{{json.RawMessage(value), &steps}}}
	}
	for i, c := range []struct {
		x    Expectation
		r    *check.Result
		want Status
	}{
		{Expectation{Verdict: check.Proved, States: new(int64(5))}, proved, Met},
		{Expectation{Verdict: check.Proved, States: new(int64(6))}, proved, Unmet},
		{Expectation{Verdict: check.Proved}, bounded, Unmet},
		{Expectation{Verdict: check.Proved}, violated, Unmet},
		{Expectation{Verdict: check.Proved}, unknown, Undecided},
		{Expectation{Verdict: check.Bounded}, proved, Met},
		{Expectation{Verdict: check.Bounded, Fires: []string{"Go"}}, bounded, Unmet},
		{Expectation{Verdict: check.Violated, Breaks: "Safe", Steps: new(int64(3))}, violated, Met},
		{Expectation{Verdict: check.Violated, Breaks: "Safe", Steps: new(int64(4))}, violated, Unmet},
		{Expectation{Verdict: check.Violated, Breaks: "Other"}, violated, Unmet},
		{Expectation{Verdict: check.Violated, Breaks: "Safe"}, proved, Unmet},
		{Expectation{Verdict: check.Violated, Breaks: "Safe"}, result(check.Errored, 75), Unmet},
		{Expectation{Verdict: check.Violated, Breaks: "Safe"}, unknown, Undecided},
		{answer("7", 1), answered, Met},
		{answer("8", 1), answered, Unmet},
		{answer("7", 2), answered, Unmet},
	} {
		if got, why := c.x.judge(c.r); got != c.want || (why == "") != (got == Met) {
			t.Errorf("case %d is %s (%s), want %s", i, got, why, c.want)
		}
	}
}

// A run whose context has ended lists its entries and runs none, which is all that sharding needs.
func TestShardsAreEvenAndMergeIntoTheWhole(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rapid.Check(t, func(t *rapid.T) {
		s := &Suite{Name: "s"}
		for i := range rapid.IntRange(1, 20).Draw(t, "entries") {
			s.Entries = append(s.Entries, Entry{Name: fmt.Sprint(i)})
		}
		var parts []*Result
		count := rapid.IntRange(2, 6).Draw(t, "shards")
		for i := range count {
			part := s.Run(ctx, Options{Shard: &Shard{i + 1, count}})
			if extra := len(part.Entries) - len(s.Entries)/count; extra < 0 || extra > 1 {
				t.Fatalf("shard %d has %d entries", i+1, len(part.Entries))
			}
			parts = append(parts, part)
		}
		parts = rapid.Permutation(parts).Draw(t, "order")
		merged, err := Merge(parts...)
		if err != nil || merged.MissingShards != nil || !slices.Equal(merged.Entries, s.Run(ctx, Options{}).Entries) {
			t.Fatalf("merged into %+v, %v", merged, err)
		}
		short, err := Merge(parts[1:]...)
		if err != nil || !slices.Equal(short.MissingShards, []Shard{*parts[0].Shard}) || short.Verdict != Incomplete {
			t.Fatalf("without a shard: %+v, %v", short, err)
		}
		if _, err := Merge(append(parts, parts[0])...); err == nil {
			t.Fatal("a shard was taken twice")
		}
		s.Entries[0].Options.Consts = []string{"N=2"}
		if _, err := Merge(append(parts[1:], s.Run(ctx, Options{Shard: parts[0].Shard}))...); err == nil {
			t.Fatal("a shard of another suite was taken")
		}
	})
}

func TestReportMayBeLargerThanASpec(t *testing.T) {
	path := filepath.Join(t.TempDir(), "large.json")
	text := `{"schema": 1, "command": "check", "verdict": "proved"}` + strings.Repeat(" ", source.MaxSize)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	if r, err := Read(path); err != nil || r.Verdict != Passed {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestVersionOneShardsStillMerge(t *testing.T) {
	r, err := Read("testdata/v1-shard-2.json", "testdata/v1-shard-1.json")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, o := range r.Entries {
		got = append(got, o.Name+": "+string(o.Status))
	}
	if want := "safe: met, fault leak Small: met, fault none Small: unmet"; strings.Join(got, ", ") != want || r.ExitStatus != ExitFailed {
		t.Errorf("got %v, exit status %d", got, r.ExitStatus)
	}
	if len(r.Unbroken) != 1 || r.Unbroken[0].Name != "TypeOK" {
		t.Errorf("unbroken: %v", r.Unbroken)
	}
}
