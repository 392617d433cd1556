package check_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"induce/check"
)

// TestSpecs runs every testdata/*.tla that has "want:" lines, each line as one case on every engine
// setting. A cfg of the same name is used if there is one, and otherwise Init and Next. A line has
// these words, in any order; a value with spaces goes in single quotes.
//
//	exit=12         the exit status; required
//	Name=violated   the verdict of a row
//	trace=5         the number of states in the trace
//	states=20       the number of distinct states, where an engine counted them
//	error=text      a part of the error, with its place: File.tla:3:7: cause
//	note=text       a part of a note
//	engines=a,b     run only on these settings
//	--flag[=value]  invariant, property, const, cinit, next, config, depth, all, no-deadlock
//
// bmc proves nothing, so it runs only the cases that have a depth or must fail.
func TestSpecs(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.tla")
	if err != nil || len(paths) == 0 {
		t.Fatal("no specs", err)
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range wantLine.FindAllStringSubmatch(string(text), -1) {
			c := parseCase(t, path, line[1])
			for _, engine := range c.engines {
				t.Run(strings.TrimSuffix(filepath.Base(path), ".tla")+"/"+strconv.Itoa(i+1)+"/"+string(engine), func(t *testing.T) {
					t.Parallel()
					o := c.options
					o.Engine = engine
					c.judge(t, check.Run(t.Context(), o), engine)
				})
			}
		}
	}
}

var (
	wantLine = regexp.MustCompile(`(?m)^want: (.*)$`)
	wantWord = regexp.MustCompile(`([^\s=]+)(?:='([^']*)'|=(\S*))?`)
)

type specCase struct {
	options             check.Options
	engines             []check.Engine
	exit, trace, states int
	problem, note       string
	verdicts            map[string]check.Verdict
}

func parseCase(t *testing.T, path, line string) *specCase {
	c := &specCase{exit: -1, trace: -1, states: -1, engines: slices.Clone(check.Engines), verdicts: map[string]check.Verdict{}}
	o := &c.options
	o.Spec, o.Timeout = path, time.Minute
	if _, err := os.Stat(strings.TrimSuffix(path, ".tla") + ".cfg"); err != nil {
		o.Init, o.Next = "Init", "Next"
	}
	for _, word := range wantWord.FindAllStringSubmatch(line, -1) {
		key, text := word[1], word[2]+word[3]
		number, _ := strconv.Atoi(text)
		switch key {
		case "exit":
			c.exit = number
		case "trace":
			c.trace = number
		case "states":
			c.states = number
		case "error":
			c.problem = text
		case "note":
			c.note = text
		case "engines":
			c.engines = slices.DeleteFunc(c.engines, func(e check.Engine) bool { return !slices.Contains(strings.Split(text, ","), string(e)) })
		case "--invariant":
			o.Invariants = append(o.Invariants, text)
		case "--property":
			o.Properties = append(o.Properties, text)
		case "--const":
			o.Consts = append(o.Consts, text)
		case "--cinit":
			o.CInit = text
		case "--next":
			o.Next = text
		case "--config":
			o.Config, o.Init, o.Next = filepath.Join("testdata", text), "", ""
		case "--depth":
			o.Depth = &number
		case "--all":
			o.All = true
		case "--no-deadlock":
			o.NoDeadlock = true
		default:
			c.verdicts[key] = check.Verdict(text)
		}
	}
	if c.exit < 0 {
		t.Fatalf("%s: no exit in %q", path, line)
	}
	needsProof := c.exit == check.ExitOK && o.Depth == nil || o.All
	c.engines = slices.DeleteFunc(c.engines, func(e check.Engine) bool { return e == check.BMC && needsProof })
	return c
}

func (c *specCase) judge(t *testing.T, r *check.Result, engine check.Engine) {
	defer func() {
		if t.Failed() {
			text, _ := json.Marshal(r)
			t.Logf("%.3000s", text)
		}
	}()
	if r.ExitStatus != c.exit {
		t.Fatalf("exit status %d, want %d: %v", r.ExitStatus, c.exit, r.Err())
	}
	for name, verdict := range c.verdicts {
		// A proof is more than was asked for.
		if !slices.ContainsFunc(r.Properties, func(row check.Row) bool {
			return row.Name == name && (row.Verdict == verdict || row.Verdict == check.Proved && verdict == check.Bounded)
		}) {
			t.Errorf("no row says that %s is %s", name, verdict)
		}
	}
	if trace := r.MainTrace(); c.trace >= 0 && (trace == nil || len(trace.Steps) != c.trace) {
		if longerIsFine := engine == check.IC3 && trace != nil && !trace.Shortest && len(trace.Steps) > c.trace; !longerIsFine {
			t.Errorf("want a trace of %d states", c.trace)
		}
	}
	if counted := r.DistinctStates; c.states >= 0 && (counted == nil && engine == check.Explore || counted != nil && *counted != int64(c.states)) {
		t.Errorf("want %d distinct states", c.states)
	}
	if c.problem != "" && (r.Error == nil || !strings.Contains(r.Error.Error(), c.problem)) {
		t.Errorf("want an error with %q", c.problem)
	}
	if !strings.Contains(strings.Join(r.Notes, "\n"), c.note) {
		t.Errorf("want a note with %q", c.note)
	}
}
