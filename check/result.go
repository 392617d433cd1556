package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Schema is the version of Result's JSON form.
const Schema = 1

// Verdict is the answer for one property, or for a whole run.
type Verdict string

// The verdicts.
const (
	Proved   Verdict = "proved"   // holds in every behaviour of this instance
	Bounded  Verdict = "bounded"  // no violation within the depth that was asked for
	Unknown  Verdict = "unknown"  // not decided; a reason says why
	Violated Verdict = "violated" // a counterexample was found and replayed
	Failed   Verdict = "failed"   // a proof obligation fails, from a state that may be unreachable
	Errored  Verdict = "error"    // the input is faulty, or evaluating it fails
)

// The exit statuses. Those from 10 to 151 are TLC's.
const (
	ExitOK         = 0
	ExitUsage      = 2
	ExitUnknown    = 3
	ExitAssumption = 10
	ExitDeadlock   = 11
	ExitInvariant  = 12
	ExitProperty   = 13
	ExitAssert     = 14
	ExitEvaluation = 75
	ExitSpec       = 150
	ExitConfig     = 151
	ExitOther      = 255
)

// Result is everything that a run found. Every report is rendered from it, and it survives a
// round trip through JSON.
type Result struct {
	Schema int `json:"schema"`
	// Command is what was run: check, prove, query, replay, simulate or channels.
	Command string   `json:"command,omitempty"`
	Spec    string   `json:"spec,omitempty"`
	Config  string   `json:"config,omitempty"`
	Consts  []string `json:"consts,omitempty"`

	Verdict    Verdict `json:"verdict"`
	ExitStatus int     `json:"exit_status"`
	Seconds    float64 `json:"seconds"`
	// DistinctStates is set when a search visited every reachable state.
	DistinctStates *int64 `json:"distinct_states,omitempty"`

	Properties []Row      `json:"properties"`
	Answers    []Answer   `json:"answers,omitempty"`
	Coverage   []Coverage `json:"coverage,omitempty"`
	Matrix     *Matrix    `json:"matrix,omitempty"`
	// Run is the behaviour that a simulation took or a replay followed, when no row has it.
	Run *Trace `json:"run,omitempty"`
	// Notes qualify the verdicts: a constraint, a symmetry, why an engine was passed over.
	Notes []string `json:"notes,omitempty"`
	// Error is the fault that ended the run, or the failed Assert.
	Error *Problem `json:"error,omitempty"`
}

// RowKind says what sort of obligation a Row stands for.
type RowKind string

// The kinds of Row.
const (
	AssumptionRow    RowKind = "assumption"
	InvariantRow     RowKind = "invariant"
	PropertyRow      RowKind = "property"
	DeadlockRow      RowKind = "deadlock"
	PostconditionRow RowKind = "postcondition"
	// EvaluationRow says that no reachable state or step hits an error or a false Assert. It is
	// shown when it fails, is the only row, or is the only one left undecided.
	EvaluationRow  RowKind = "evaluation"
	InductiveRow   RowKind = "inductive"
	CertificateRow RowKind = "certificate"
	ReplayRow      RowKind = "replay"
)

// Row is the verdict on one property.
type Row struct {
	Name    string  `json:"name"`
	Kind    RowKind `json:"kind,omitempty"`
	Verdict Verdict `json:"verdict"`
	Engine  string  `json:"engine,omitempty"`
	// Seconds is the time from the start of the run to this verdict.
	Seconds float64 `json:"seconds"`
	// Lemmas is the size of the inductive invariant that proves the row.
	Lemmas int `json:"lemmas,omitempty"`
	// States is the number of distinct states that a search checked.
	States int64 `json:"states,omitempty"`
	// Depth, on a row that is bounded or unknown, is a number of steps within which it holds.
	Depth *int `json:"depth,omitempty"`
	// Reason says why the row is unknown, or adds to its verdict.
	Reason   string    `json:"reason,omitempty"`
	Location *Location `json:"location,omitempty"`
	// RejectedStep is the first step of a replay that the spec does not allow; the initial state is 1.
	RejectedStep int `json:"rejected_step,omitempty"`
	// TraceStates is the length of Trace, with the initial state.
	TraceStates int    `json:"trace_states,omitempty"`
	Trace       *Trace `json:"trace,omitempty"`
}

// Answer is the reply to one Question.
type Answer struct {
	// Query is the question's expression.
	Query string       `json:"query"`
	Kind  QuestionKind `json:"kind"`
	Where string       `json:"where,omitempty"`
	// Verdict is Proved when Value is exact, Bounded when it holds within the depth, or Unknown.
	Verdict Verdict `json:"verdict"`
	// Value is true or false for Reach and AlwaysReach, and an integer for the others. It is empty
	// when unknown, and for Min and Max when there is no state.
	Value   json.RawMessage `json:"value,omitempty"`
	Engine  string          `json:"engine,omitempty"`
	Seconds float64         `json:"seconds"`
	Reason  string          `json:"reason,omitempty"`
	// Trace leads to a witness or, for AlwaysReach, to a state that cannot get there.
	TraceStates int    `json:"trace_states,omitempty"`
	Trace       *Trace `json:"trace,omitempty"`
}

// Firing says whether an action can be taken.
type Firing string

// What is known of an action.
const (
	Fires       Firing = "fires"
	NeverFires  Firing = "never"    // proved
	NotYetFired Firing = "not seen" // within the depth, the time or the simulation
)

// Coverage is what is known of one action of Next.
type Coverage struct {
	Action   string    `json:"action"`
	Location *Location `json:"location,omitempty"`
	Firing   Firing    `json:"firing"`
	// Count is how often a simulation took it.
	Count int64 `json:"count,omitempty"`
}

// Matrix holds the obligations of an inductive proof: Cells[i][j] says whether Actions[j]
// preserves Conjuncts[i].
type Matrix struct {
	Conjuncts []string `json:"conjuncts"`
	Actions   []string `json:"actions"`
	Cells     [][]Cell `json:"cells"`
	// Sources says where each conjunct is written.
	Sources []*Location `json:"sources,omitempty"`
}

// Cell is one obligation. Trace is its counterexample to induction.
type Cell struct {
	Verdict Verdict `json:"verdict"`
	Reason  string  `json:"reason,omitempty"`
	Trace   *Trace  `json:"trace,omitempty"`
}

// Err is nil when the exit status is 0, and otherwise says in one line what is wrong.
func (r *Result) Err() error {
	if r.ExitStatus == ExitOK {
		return nil
	}
	if r.Error != nil {
		return r.Error
	}
	at := slices.IndexFunc(r.Properties, func(row Row) bool { return row.Verdict == r.Verdict })
	if at < 0 {
		return errors.New("the verdict is " + string(r.Verdict))
	}
	row := r.Properties[at]
	switch {
	case row.Reason != "":
		return fmt.Errorf("%s: %s: %s", row.Name, row.Verdict, row.Reason)
	case row.TraceStates > 0:
		return fmt.Errorf("%s: %s in state %d", row.Name, row.Verdict, row.TraceStates)
	}
	return fmt.Errorf("%s: %s", row.Name, row.Verdict)
}
