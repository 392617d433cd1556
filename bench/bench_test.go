//go:build unix

package main

import (
	"encoding/xml"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMeansLeaveOutRowsWithoutAgreement(t *testing.T) {
	run := func(v verdict, x float64) measure { return measure{v, x, x, x, 0} }
	results := table{peer: "tlc", rows: []row{
		{"a", run(holds, 1), run(holds, 2)},
		{"b|<c>", run(violated, 4), run(violated, 32)},
		{"slow peer", run(holds, 2), run(timedOut, 60)},
		{"loss", run(timedOut, 60), run(holds, 30)},
	}}
	var text, picture strings.Builder
	if err := results.write(&text); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		"| geometric mean of 2 |  | 2.00 | 8.00 | 4.00 |",
		`| slow peer | holds; tlc: timed out | 2.00 | \> 60.0 | \> 30.0 |`,
		`| loss | timed out; tlc: holds | \> 60.0 | 30.0 | \< 0.500 |`,
		"2 of 4 models",
	} {
		if !strings.Contains(text.String(), want) {
			t.Errorf("no %q in\n%s", want, &text)
		}
	}
	if err := results.plot(&picture); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Dots []struct{} `xml:"circle"`
	}
	if err := xml.Unmarshal([]byte(picture.String()), &svg); err != nil || len(svg.Dots) != 5*2*3 {
		t.Errorf("the plot has %d dots, and error %v", len(svg.Dots), err)
	}
}

// Scripts stand in for both checkers.
func TestVerdictsAreCompared(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"Spec.tla": "", "Spec.cfg": "",
		"ours":    `[ "$1" = export ] || [ "$1 $2" = "check Spec.tla" ]`,
		"agrees":  `test -f "$1" && test -f "$2"`,
		"differs": "exit 12",
		"hangs":   "sleep 60",
		"abc":     "echo 'Output 0 of miter was asserted in frame 3.'",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte("#!/bin/sh\n"+text+"\n"), 0o777); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		peer, timeout, want string
		fails               bool
	}{
		{"agrees {spec} {config}", "1m", "| Spec | holds |", false},
		{"differs {spec}", "1m", "DISAGREE: holds; differs: violated", true},
		{"abc {aiger}", "1m", "DISAGREE: holds; abc: violated", true},
		{"hangs {spec}", "300ms", "timed out", false},
	} {
		out := filepath.Join(t.TempDir(), "out")
		bench := command()
		bench.SetOut(io.Discard)
		bench.SetErr(io.Discard)
		bench.SetArgs([]string{folder, "--induce", filepath.Join(folder, "ours"), "--peer", filepath.Join(folder, c.peer), "--timeout", c.timeout, "--out", out})
		err := bench.Execute()
		if text, _ := os.ReadFile(out + ".md"); (err != nil) != c.fails || !strings.Contains(string(text), c.want) {
			t.Errorf("%s: error %v, and the table\n%s", c.peer, err, text)
		}
	}
}
