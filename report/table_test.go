package report

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"induce/check"
)

// testdata/result1.json is a report of schema 1, which every release must go on reading.
func storedResult(t *testing.T) (*check.Result, []byte) {
	text, err := os.ReadFile("testdata/result1.json")
	if err != nil {
		t.Fatal(err)
	}
	var r check.Result
	if err := json.Unmarshal(text, &r); err != nil {
		t.Fatal(err)
	}
	return &r, text
}

func TestAStoredResultLosesNothing(t *testing.T) {
	r, stored := storedResult(t)
	var again bytes.Buffer
	if err := JSON(&again, r); err != nil || !bytes.Equal(again.Bytes(), stored) {
		t.Errorf("%v: written again, it is\n%s", err, &again)
	}
}

func TestTableOfAStoredResult(t *testing.T) {
	r, _ := storedResult(t)
	want, err := os.ReadFile("testdata/result1.txt")
	if err != nil {
		t.Fatal(err)
	}
	var got bytes.Buffer
	if err := (Terminal{}).Table(&got, r); err != nil || got.String() != string(want) {
		t.Errorf("%v: the table is\n%s", err, &got)
	}
}

func TestASpecCannotControlTheTerminal(t *testing.T) {
	const hostile = "\x1b[2J\r\a"
	step := check.Step{Action: hostile, State: []check.Binding{{Name: hostile, Value: hostile}},
		Changes: []check.Change{{Path: hostile, Old: hostile, New: hostile}, {Path: "s", Added: []string{hostile}}}}
	r := &check.Result{Verdict: check.Violated, Notes: []string{hostile}, Properties: []check.Row{
		{Name: hostile, Verdict: check.Violated, Reason: hostile, Trace: &check.Trace{Steps: []check.Step{step, step}}}}}
	var out bytes.Buffer
	if err := (Terminal{}).Table(&out, r); err != nil {
		t.Fatal(err)
	}
	if err := (Terminal{}).Problem(&out, &check.Problem{Cause: hostile, Location: &check.Location{File: hostile, Text: hostile}}); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(out.String(), "\x1b\r\a") {
		t.Errorf("%q", &out)
	}
}

func TestLayout(t *testing.T) {
	for text, want := range map[string]string{
		`<<1, 2>>`: `<<1, 2>>`,
		`{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}`:              "{1, 2, 3, 4, 5, 6, 7, 8, 9,\n 10, 11, 12}",
		`"a long string, with {brackets, and commas}"`:         `"a long string, with {brackets, and commas}"`,
		`(a :> <<"x\", y", 100>> @@ b :> <<"zzzzzzzzzz", 2>>)`: "(a :> <<\"x\\\", y\", 100>> @@\n b :> <<\"zzzzzzzzzz\", 2>>)",
	} {
		if got := layout(text, 0, 30); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestTablesFitTheTerminal(t *testing.T) {
	long := strings.Repeat("some words ", 9)
	r := &check.Result{
		Properties: []check.Row{{Name: "MutualExclusion", Verdict: check.Unknown, Engine: "explore", Reason: long}},
		Answers:    []check.Answer{{Kind: check.AlwaysReach, Query: long, Verdict: check.Unknown, Engine: "explore", Reason: long}},
	}
	var out bytes.Buffer
	if err := (Terminal{Width: 80}).Table(&out, r); err != nil {
		t.Fatal(err)
	}
	for line := range strings.SplitSeq(out.String(), "\n") {
		if len([]rune(line)) > 80 {
			t.Fatalf("too wide:\n%s", &out)
		}
	}
}
