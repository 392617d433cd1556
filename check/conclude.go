package check

import (
	"cmp"
	"errors"
	"slices"
)

// conclude copies the result as it stands, explains what is still unknown, and sets the verdict.
// err is what ended the work, if anything did.
func (s *session) conclude(err error) *Result {
	var r Result
	s.update(func(live *Result) {
		r = *live
		r.Properties, r.Answers, r.Coverage = slices.Clone(r.Properties), slices.Clone(r.Answers), slices.Clone(r.Coverage)
	})
	r.Seconds, r.Notes = s.seconds(), s.allNotes()

	stopped := isStop(err)
	if err != nil && !stopped && !errors.Is(err, errReported) {
		r.Fail(err)
	}
	reason := s.stopReason()
	switch {
	case reason != "":
	case stopped:
		reason = err.Error()
	case r.Verdict == Errored:
		reason = "stopped at the error"
	case r.Verdict != "":
		reason = "stopped at the violation"
	default:
		reason = "not decided"
	}
	var verdicts []Verdict
	for i := range r.Properties {
		row := &r.Properties[i]
		if verdicts = append(verdicts, row.Verdict); row.Verdict == Unknown {
			row.Reason, row.Seconds = cmp.Or(row.Reason, reason), r.Seconds
		}
	}
	for i := range r.Answers {
		answer := &r.Answers[i]
		if verdicts = append(verdicts, answer.Verdict); answer.Verdict == Unknown {
			answer.Reason, answer.Seconds = cmp.Or(answer.Reason, reason), r.Seconds
		}
	}
	switch {
	case r.Verdict != "":
	case slices.Contains(verdicts, Unknown):
		r.Verdict, r.ExitStatus = Unknown, ExitUnknown
	case stopped:
		r.Verdict, r.ExitStatus, r.Notes = Unknown, ExitUnknown, append(r.Notes, reason)
	case slices.Contains(verdicts, Bounded):
		r.Verdict = Bounded
	default:
		r.Verdict = Proved
	}
	if growing := s.growing(); growing != "" && r.Verdict == Unknown {
		r.Notes = append(r.Notes, "the variable "+growing+" kept taking new values: the model may only be large, but if that has no bound, give it one with a CONSTRAINT")
	}
	r.Properties = withoutIdleEvaluation(r.Properties, r.Verdict)
	return &r
}

// withoutIdleEvaluation drops the evaluation row when the other rows already tell the whole story.
func withoutIdleEvaluation(rows []Row, overall Verdict) []Row {
	return slices.DeleteFunc(slices.Clone(rows), func(row Row) bool {
		if row.Kind != EvaluationRow || row.Verdict == Violated || row.Verdict == Errored || len(rows) == 1 {
			return false
		}
		return row.Verdict != overall || slices.ContainsFunc(rows, func(other Row) bool { return other.Kind != EvaluationRow && other.Verdict == overall })
	})
}
