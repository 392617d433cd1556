package check

import (
	"slices"

	"induce/tla/core"
	"induce/tla/source"
)

// agendaWithRows is an agenda that keeps the result's rows up to date.
func (s *session) agendaWithRows(m *core.Model) *agenda {
	a := s.newAgenda(m, s.program)
	a.changed = func() { s.update(a.publish) }
	a.changed()
	return a
}

func (a *agenda) publish(r *Result) {
	r.Properties = a.rows()
	for _, f := range a.findings {
		if f.exhaustive {
			r.DistinctStates = &f.states
		}
	}
	if f, found := a.worst(); found {
		r.Verdict, r.ExitStatus, r.Error = f.verdict, a.exitStatus(f), nil
		if f.fault != nil {
			r.Fail(f.fault)
		}
	}
}

// exitStatus follows TLC, for which a property []P with a state predicate P is an invariant.
func (a *agenda) exitStatus(f finding) int {
	switch {
	case f.fault != nil:
		return exitForKind[f.fault.Kind]
	case f.goal == deadlockGoal:
		return ExitDeadlock
	case a.model.Checks[f.goal].FromInvariant || a.model.Checks[f.goal].Kind == core.InEveryState:
		return ExitInvariant
	}
	return ExitProperty
}

// rows has one row for each name: a property that is a conjunction is several goals.
func (a *agenda) rows() []Row {
	var rows []Row
	var shown []finding
	evaluation := a.findings[evaluationGoal]
	for _, g := range goalsOf(a.model) {
		f, row := a.findings[g], a.blankRow(g)
		if evaluation.failed() && !f.failed() {
			// What holds on the steps that can be evaluated says nothing of the spec as it was meant.
			f = finding{outcome: outcome{goal: g, verdict: Unknown}}
		}
		at := slices.IndexFunc(rows, func(other Row) bool { return other.Name == row.Name && other.Kind == row.Kind })
		if at < 0 {
			rows, shown = append(rows, row), append(shown, f)
		} else if a.outweighs(f, shown[at]) {
			shown[at] = f
		}
	}
	for i, f := range shown {
		f.fill(&rows[i])
	}
	return rows
}

func (f finding) fill(row *Row) {
	row.Verdict, row.Engine, row.Seconds, row.Reason = f.verdict, f.engine, f.seconds, f.reason
	row.Lemmas, row.States, row.Depth, row.Trace = f.lemmas, f.states, f.depth, f.trace
	if f.trace != nil {
		row.TraceStates = len(f.trace.Steps)
	}
	if f.fault != nil {
		row.Reason, row.Location = f.fault.Cause, Locate(f.fault.Pos)
	}
}

func (a *agenda) blankRow(g goal) Row {
	switch g {
	case deadlockGoal:
		return Row{Name: "Deadlock", Kind: DeadlockRow}
	case evaluationGoal:
		if fault := a.findings[g].fault; fault != nil && fault.Kind == source.FailedAssert {
			return Row{Name: "Assert", Kind: EvaluationRow}
		}
		return Row{Name: "Evaluation", Kind: EvaluationRow}
	}
	c := a.model.Checks[g]
	if c.FromInvariant {
		return Row{Name: c.Name, Kind: InvariantRow, Location: Locate(c.Pos)}
	}
	return Row{Name: c.Name, Kind: PropertyRow, Location: Locate(c.Pos)}
}

// outweighs says whether f, and not other, speaks for a conjunction of the two.
func (a *agenda) outweighs(f, other finding) bool {
	if f.failed() || other.failed() {
		return !other.failed() || f.failed() && a.compareFailures(f, other) < 0
	}
	weakness := []Verdict{Proved, Bounded, Unknown}
	if f.verdict != other.verdict {
		return slices.Index(weakness, f.verdict) > slices.Index(weakness, other.verdict)
	}
	return f.seconds > other.seconds
}
