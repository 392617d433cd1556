// Package suite runs many checks as one, and compares each outcome with what was expected.
//
// Load reads a suite file or a folder, Select narrows it, Run runs one shard of it, and Merge joins
// the shards' results.
package suite

import (
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"induce/check"
)

// Kind says what an entry runs.
type Kind string

// The kinds of Entry, by the names of their tables in a suite file.
const (
	Check    Kind = "check"
	Control  Kind = "control" // a check of a planted fault, which must break a property
	Prove    Kind = "prove"
	Query    Kind = "query"
	Replay   Kind = "replay"
	Simulate Kind = "simulate"
	Channels Kind = "channels"
)

var kinds = []Kind{Check, Control, Prove, Query, Replay, Simulate, Channels}

// Suite is a list of entries, with sweeps and cases written out.
type Suite struct {
	// Name is the file or folder that the suite came from.
	Name    string
	Entries []Entry
}

// Entry is one run and its expected outcome.
type Entry struct {
	// Name is unique in the suite. Group is its start, which the entry's other cases share.
	Name, Group string
	Kind        Kind
	Options     check.Options
	Expect      Expectation

	// Fault is what a control plants.
	Fault string
	// Inductive names a proof's invariant.
	Inductive string
	// Questions are a query's.
	Questions []check.Question
	// Trace is the file that a replay follows.
	Trace string
	// Length is the number of steps of a simulation.
	Length int

	// unrunnable says why a cfg found in a folder cannot be checked.
	unrunnable error
}

// Expectation is what an entry's result must show. Empty fields ask for nothing.
type Expectation struct {
	Verdict check.Verdict
	// Breaks names a row that must be violated, or failed.
	Breaks string
	// States is the number of distinct states, and Steps the length of the counterexample.
	States, Steps *int64
	// Answers has one element for each question.
	Answers []ExpectedAnswer
	// Fires lists actions that a simulation must take.
	Fires []string
}

// ExpectedAnswer is a question's value, and the length of the run to its witness.
type ExpectedAnswer struct {
	Value json.RawMessage
	Steps *int64
}

// Load reads a suite file, or makes a check of each cfg file under a folder.
// A fault in the file is a *source.Error.
func Load(path string) (*Suite, error) {
	load := loadFile
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		load = loadFolder
	}
	entries, err := load(path)
	if err != nil {
		return nil, err
	}
	return &Suite{Name: path, Entries: entries}, nil
}

// Select keeps the entries that match a pattern of only, if it has any, and none of exclude.
// A pattern matches an entry's whole name or its group; * stands for any text, ? for a character.
func (s *Suite) Select(only, exclude []string) (*Suite, error) {
	for _, pattern := range only {
		if !slices.ContainsFunc(s.Entries, matcher([]string{pattern})) {
			return nil, fmt.Errorf("no entry of %s matches %q", s.Name, pattern)
		}
	}
	wanted, unwanted := matcher(only), matcher(exclude)
	kept := slices.DeleteFunc(slices.Clone(s.Entries), func(e Entry) bool {
		return len(only) > 0 && !wanted(e) || unwanted(e)
	})
	if len(kept) == 0 {
		return nil, fmt.Errorf("every entry of %s is excluded", s.Name)
	}
	return &Suite{Name: s.Name, Entries: kept}, nil
}

var wildcards = strings.NewReplacer(`\*`, `.*`, `\?`, `.`)

func matcher(patterns []string) func(Entry) bool {
	var choices []string
	for _, pattern := range patterns {
		choices = append(choices, wildcards.Replace(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "?"))))
	}
	expr := regexp.MustCompile(`(?s)^(?:` + strings.Join(choices, "|") + `)$`)
	return func(e Entry) bool { return expr.MatchString(e.Name) || expr.MatchString(e.Group) }
}
