package suite

import (
	"cmp"
	"path/filepath"
	"slices"

	"induce/check"
)

// Schema is the version of Result's JSON form.
const Schema = 1

// Command marks a Result's JSON apart from that of a check.Result.
const Command = "suite"

// Status says how an entry compares with its expectation.
type Status string

// The statuses.
const (
	Met       Status = "met"
	Unmet     Status = "unmet"
	Undecided Status = "unknown" // it ran out of time or memory
	NotRun    Status = "not run" // the suite ended first
)

// Verdict is the answer for a whole suite.
type Verdict string

// The verdicts.
const (
	Passed     Verdict = "passed"     // every expectation is met
	Failed     Verdict = "failed"     // some expectation is unmet
	Incomplete Verdict = "incomplete" // none is unmet, but some entry has no outcome
)

// ExitFailed is the exit status of a suite that failed.
const ExitFailed = 1

// Result is the outcome of a suite, or of one shard of it. It survives a round trip through JSON.
type Result struct {
	Schema  int    `json:"schema"`
	Command string `json:"command"`
	Suite   string `json:"suite"`
	// Plan is a digest of the entries, which all shards of one run share.
	Plan string `json:"plan,omitempty"`
	// Shard is set when the result has only that shard's entries.
	Shard *Shard `json:"shard,omitempty"`
	// MissingShards lists those that a merge lacked.
	MissingShards []Shard `json:"missing_shards,omitempty"`

	Verdict    Verdict `json:"verdict"`
	ExitStatus int     `json:"exit_status"`
	// Seconds is wall time; after a merge, that of the slowest shard.
	Seconds float64   `json:"seconds"`
	Entries []Outcome `json:"entries"`
	// Unbroken lists the proved properties that no control breaks. It is left out if there are no
	// controls, or if some may be in another shard.
	Unbroken []Property `json:"unbroken,omitempty"`
}

// Outcome is what became of one entry.
type Outcome struct {
	// Index is the entry's place in the whole suite.
	Index  int    `json:"index"`
	Name   string `json:"name"`
	Kind   Kind   `json:"kind"`
	Status Status `json:"status"`
	// Detail says why the expectation is not met.
	Detail string `json:"detail,omitempty"`
	// Fault and Breaks are a control's.
	Fault  string `json:"fault,omitempty"`
	Breaks string `json:"breaks,omitempty"`
	// Result is nil if the entry was not run.
	Result *check.Result `json:"result,omitempty"`
}

// Property tells properties of one name apart by the module that defines them.
type Property struct {
	Module string `json:"module"`
	Name   string `json:"name"`
}

// Of presents results that had no expectations as a suite: each is met if its exit status is 0.
func Of(results ...*check.Result) *Result {
	r := &Result{Schema: Schema, Command: Command}
	for i, one := range results {
		o := Outcome{Index: i, Name: cmp.Or(one.Spec, one.Command), Kind: Kind(one.Command), Status: Met, Result: one}
		if one.Verdict == check.Unknown {
			o.Status, o.Detail = Undecided, whyUnknown(one)
		} else if err := one.Err(); err != nil {
			o.Status, o.Detail = Unmet, err.Error()
		}
		r.Entries, r.Seconds = append(r.Entries, o), r.Seconds+one.Seconds
	}
	r.conclude()
	return r
}

// Count is the number of entries with a status.
func (r *Result) Count(status Status) int {
	n := 0
	for _, o := range r.Entries {
		if o.Status == status {
			n++
		}
	}
	return n
}

// conclude works out the fields that follow from the entries.
func (r *Result) conclude() {
	switch {
	case r.Count(Unmet) > 0:
		r.Verdict, r.ExitStatus = Failed, ExitFailed
	case r.Count(Met) < len(r.Entries) || len(r.MissingShards) > 0:
		r.Verdict, r.ExitStatus = Incomplete, check.ExitUnknown
	default:
		r.Verdict, r.ExitStatus = Passed, check.ExitOK
	}
	r.Unbroken = nil
	if r.Shard == nil && r.MissingShards == nil && slices.ContainsFunc(r.Entries, func(o Outcome) bool { return o.Kind == Control }) {
		r.Unbroken = r.unbroken()
	}
}

func (r *Result) unbroken() []Property {
	seen := map[Property]bool{}
	for _, o := range r.Entries {
		if o.Breaks != "" && o.Status == Met {
			seen[o.Target()] = true
		}
	}
	var unbroken []Property
	for _, o := range r.Entries {
		if o.Result == nil || o.Kind == Control || o.Kind == Channels { // whose rows are not the user's
			continue
		}
		for _, row := range o.Result.Properties {
			stated := row.Kind == check.InvariantRow || row.Kind == check.PropertyRow
			if p := propertyOf(o.Result, row); stated && row.Verdict == check.Proved && !seen[p] {
				seen[p] = true
				unbroken = append(unbroken, p)
			}
		}
	}
	return unbroken
}

// Target is the property that the entry must break. Its module is unknown until the entry has run.
func (o Outcome) Target() Property {
	if o.Result != nil {
		for _, row := range o.Result.Properties {
			if row.Name == o.Breaks {
				return propertyOf(o.Result, row)
			}
		}
		return propertyOf(o.Result, check.Row{Name: o.Breaks})
	}
	return Property{Name: o.Breaks}
}

func propertyOf(r *check.Result, row check.Row) Property {
	file := r.Spec
	if row.Location != nil {
		file = row.Location.File
	}
	// The folder's own name is kept, but not its path, which may differ between shards.
	module := filepath.Join(filepath.Base(filepath.Dir(file)), filepath.Base(file))
	return Property{Module: filepath.ToSlash(module), Name: row.Name}
}
