package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"induce/check"
)

// The wording that every format shares.

func counted[N int | int64](n N, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(int(n), noun, "")
}

func seconds(s float64) string { return fmt.Sprintf("%.2f s", s) }

// Evidence says what a row's verdict rests on: the proof's size, the trace's length or the reason.
func Evidence(row check.Row) string {
	var parts []string
	if row.TraceStates > 0 {
		parts = append(parts, "trace of "+counted(row.TraceStates, "state"))
	}
	if row.Lemmas > 0 {
		parts = append(parts, counted(row.Lemmas, "lemma"))
	}
	if row.States > 0 {
		parts = append(parts, counted(row.States, "state"))
	}
	if row.Depth != nil {
		parts = append(parts, "holds for "+counted(*row.Depth, "step"))
	}
	if row.Reason != "" {
		parts = append(parts, row.Reason)
	}
	return strings.Join(parts, "; ")
}

// answerText is an answer's value in words.
func answerText(a check.Answer) string {
	text := string(a.Value)
	switch text {
	case "true":
		text = "yes"
	case "false":
		text = "no"
	case "":
		if a.Verdict == check.Unknown {
			return string(check.Unknown)
		}
		text = "none"
	}
	if a.Verdict == check.Bounded {
		return text + " (bounded)"
	}
	return text
}

func answerEvidence(a check.Answer) string {
	return Evidence(check.Row{TraceStates: a.TraceStates, Reason: a.Reason})
}

// verdictWord is the word for a result's verdict. "proved" would suggest that a query's answer is yes.
func verdictWord(r *check.Result) string {
	switch {
	case r.Command == "query" && r.Verdict == check.Proved:
		return "answered"
	case r.Command == "replay" && r.Verdict == check.Proved:
		return "accepted"
	case r.Command == "replay" && len(r.Properties) > 0 && r.Properties[0].RejectedStep > 0:
		return "rejected"
	}
	return string(r.Verdict)
}

// Summary is a result in one line, without its verdict.
func Summary(r *check.Result) string {
	var parts []string
	if rows := r.Properties; len(rows) == 1 && rows[0].RejectedStep > 0 {
		return fmt.Sprintf("step %d; %s", rows[0].RejectedStep, seconds(r.Seconds))
	} else if r.Command == "replay" && r.Run != nil {
		return counted(len(r.Run.Steps), "step") + "; " + seconds(r.Seconds)
	}
	for _, verdict := range []check.Verdict{check.Errored, check.Violated, check.Failed, check.Unknown, check.Bounded, check.Proved} {
		var names []string
		for _, row := range r.Properties {
			if row.Verdict == verdict {
				names = append(names, row.Name)
			}
		}
		switch {
		case len(names) == 0:
		case isFailure(verdict) && verdict == r.Verdict && len(names) <= 3:
			parts = append(parts, strings.Join(names, ", "))
		case len(names) == len(r.Properties) && verdict == r.Verdict:
			parts = append(parts, counted(len(names), "property"))
		default:
			parts = append(parts, fmt.Sprintf("%d %s", len(names), verdict))
		}
	}
	if len(r.Answers) > 0 {
		parts = append(parts, counted(len(r.Answers), "query"))
	}
	if r.DistinctStates != nil {
		parts = append(parts, counted(*r.DistinctStates, "distinct state"))
	}
	return strings.Join(append(parts, seconds(r.Seconds)), "; ")
}

func isFailure(v check.Verdict) bool {
	return v == check.Violated || v == check.Failed || v == check.Errored
}

// call is an action with its arguments.
func call(action string, arguments []string) string {
	if len(arguments) == 0 {
		return action
	}
	return action + "(" + strings.Join(arguments, ", ") + ")"
}

// fileLine is the short form of a location, which may be nil.
func fileLine(l *check.Location) string {
	if l == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", filepath.Base(l.File), l.Line)
}

// titledTrace is a trace with the words that introduce it.
type titledTrace struct {
	Title string
	*check.Trace
}

// tracesOf lists every trace of a result.
func tracesOf(r *check.Result) []titledTrace {
	var traces []titledTrace
	add := func(title string, t *check.Trace) {
		if t != nil && len(t.Steps) > 0 {
			traces = append(traces, titledTrace{title, t})
		}
	}
	for _, row := range r.Properties {
		if row.Kind != check.InductiveRow || !inMatrix(r.Matrix, row.Reason) {
			add(rowTitle(row), row.Trace)
		}
	}
	for _, a := range r.Answers {
		add(answerTitle(a), a.Trace)
	}
	if m := r.Matrix; m != nil {
		for i, cells := range m.Cells {
			for j, cell := range cells {
				add(cmp.Or(cell.Reason, m.Actions[j]+" does not preserve "+m.Conjuncts[i]), cell.Trace)
			}
		}
	}
	if r.Matrix != nil {
		add("A run that really violates the invariant", r.Run)
	} else {
		add("The run", r.Run)
	}
	return traces
}

// inMatrix reports whether a cell fails for this reason, and so shows the trace.
func inMatrix(m *check.Matrix, reason string) bool {
	return m != nil && slices.ContainsFunc(slices.Concat(m.Cells...), func(c check.Cell) bool { return c.Trace != nil && c.Reason == reason })
}

func rowTitle(row check.Row) string {
	switch {
	case row.Kind == check.DeadlockRow:
		return "Deadlock: no action is possible in the last state"
	case row.Kind == check.ReplayRow:
		return "The part of the run that the spec allows"
	case row.Verdict == check.Errored:
		return "Evaluation fails in the last state"
	case row.Kind == check.EvaluationRow:
		return "An Assert fails in the last state"
	case row.Verdict == check.Failed:
		return row.Name + " fails, from a state that may be unreachable"
	}
	return row.Name + " is violated"
}

func answerTitle(a check.Answer) string {
	switch a.Kind {
	case check.AlwaysReach:
		return "No run from the last state reaches " + a.Query
	case check.Min, check.Max:
		return a.Query + " is " + string(a.Value) + " in the last state"
	}
	return a.Query + " holds in the last state"
}

// questionText is the question that an answer is to.
func questionText(a check.Answer) string {
	text := string(a.Kind) + " " + a.Query
	if a.Where != "" {
		text += " where " + a.Where
	}
	return text
}
