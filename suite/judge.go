package suite

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"induce/check"
)

// judge compares a result with the expectation. Unless it is met, it also says why not.
func (x Expectation) judge(r *check.Result) (Status, string) {
	if why := x.wrongAnswer(r); why != "" {
		return Unmet, why
	}
	switch {
	case r.Verdict == check.Unknown:
		return Undecided, whyUnknown(r)
	case r.Verdict == check.Errored && x.Verdict != check.Errored:
		return Unmet, r.Err().Error()
	case x.Breaks != "" && r.ExitStatus == check.ExitOK:
		return Unmet, x.Breaks + " holds, but must be broken"
	case r.Verdict != x.Verdict && (x.Verdict != check.Bounded || r.Verdict != check.Proved):
		return Unmet, fmt.Sprintf("expected %s, not %s", x.Verdict, r.Verdict)
	case x.States != nil && r.DistinctStates == nil:
		return Unmet, "the states were not counted"
	case x.States != nil && *r.DistinctStates != *x.States:
		return Unmet, fmt.Sprintf("expected %d states, not %d", *x.States, *r.DistinctStates)
	}
	for _, action := range x.Fires {
		if !slices.ContainsFunc(r.Coverage, func(c check.Coverage) bool { return c.Action == action && c.Firing == check.Fires }) {
			return Unmet, action + " never fired"
		}
	}
	return x.judgeCounterexample(r)
}

func (x Expectation) judgeCounterexample(r *check.Result) (Status, string) {
	if x.Breaks == "" && x.Steps == nil {
		return Met, ""
	}
	at := slices.IndexFunc(r.Properties, func(row check.Row) bool {
		if x.Breaks == "" {
			return row.Verdict == x.Verdict
		}
		return row.Name == x.Breaks || x.Breaks == deadlock && row.Kind == check.DeadlockRow
	})
	if at < 0 || r.Properties[at].Verdict != x.Verdict {
		return Unmet, strings.TrimSpace(fmt.Sprintf("expected %s %s, but: %v", x.Breaks, x.Verdict, r.Err()))
	}
	if steps := int64(r.Properties[at].TraceStates - 1); x.Steps != nil && steps != *x.Steps {
		return Unmet, fmt.Sprintf("expected %d steps, not %d", *x.Steps, max(steps, 0))
	}
	return Met, ""
}

func (x Expectation) wrongAnswer(r *check.Result) string {
	for i, answer := range r.Answers {
		switch want := x.Answers[i]; {
		case answer.Verdict == check.Unknown || answer.Verdict == check.Errored:
		case want.Value != nil && len(answer.Value) == 0:
			return fmt.Sprintf("%s %s: expected %s, but there is no such state", answer.Kind, answer.Query, want.Value)
		case want.Value != nil && !bytes.Equal(want.Value, answer.Value):
			return fmt.Sprintf("%s %s: expected %s, not %s", answer.Kind, answer.Query, want.Value, answer.Value)
		case want.Steps != nil && answer.TraceStates == 0:
			return fmt.Sprintf("%s %s: expected %d steps, but there is no witness", answer.Kind, answer.Query, *want.Steps)
		case want.Steps != nil && int64(answer.TraceStates-1) != *want.Steps:
			return fmt.Sprintf("%s %s: expected %d steps, not %d", answer.Kind, answer.Query, *want.Steps, answer.TraceStates-1)
		}
	}
	return ""
}

func whyUnknown(r *check.Result) string {
	for _, answer := range r.Answers {
		if answer.Verdict == check.Unknown {
			return fmt.Sprintf("%s %s: %s", answer.Kind, answer.Query, answer.Reason)
		}
	}
	return r.Err().Error()
}
