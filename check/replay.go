package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/trace"
)

// Replay says whether the run recorded in a file is a behaviour of the spec and, if it is not,
// which step is the first that cannot be taken, and why. The cfg's constraints do not apply.
//
// A safety property that the run breaks gives only a note, unless the options name it or have All.
func Replay(ctx context.Context, o Options, path string) *Result {
	return runSession(ctx, "replay", o, func(s *session) error { return s.replay(path) })
}

const maxRecordingSize = 256 << 20

// demand is an entry of a recording, resolved.
type demand struct {
	*trace.Entry
	// observed has an expression for each of the entry's Observed.
	observed []*core.Expr
	// formula is a schedule's line, or the meaning of the entry's action if that is known.
	formula *core.Expr
}

// isStep is false for a schedule's line that only describes the state reached so far.
func (d *demand) isStep() bool { return d.formula == nil || d.formula.Level == core.ActionLevel }

func (s *session) replay(path string) error {
	if err := s.requireBehaviour(); err != nil {
		return err
	}
	recording, err := s.readRecording(path)
	if err != nil {
		return err
	}
	unconstrained := *s.model
	unconstrained.Constraints, unconstrained.ActionConstraints = nil, nil
	m := &matcher{replayer: s.newReplayer(&unconstrained, s.program), vocabulary: vocabularyOf(s.model), ctx: s.ctx}
	demands, err := s.resolveRecording(recording, m.vocabulary)
	if err != nil {
		return err
	}
	row := Row{Name: "Replay", Kind: ReplayRow, Verdict: Unknown, Engine: "eval"}
	s.update(func(r *Result) { r.Properties = []Row{row} })

	end, rejected, err := m.match(demands, recording.Loop)
	if err != nil {
		return err
	}
	states, run := m.traceTo(end)
	row.Seconds = s.seconds()
	if rejected != nil {
		row.Verdict, row.Reason, row.Location = Violated, rejected.Cause, Locate(rejected.Pos)
		row.RejectedStep, row.Trace, row.TraceStates = rejected.step, run, len(states)
		s.update(func(r *Result) {
			r.Fail(&rejected.Error)
			r.Properties, r.Verdict, r.ExitStatus = []Row{row}, Violated, ExitProperty
		})
		return nil
	}
	row.Verdict, row.Reason = Proved, "the run is a behaviour of the spec"
	if recording.Loop != nil {
		s.note("the step that closes the loop was checked, but fairness was not")
	}
	s.update(func(r *Result) { r.Properties, r.Run = []Row{row}, run })
	return s.checkAlong(m.replayer, states, run)
}

func (s *session) readRecording(path string) (*trace.Recording, error) {
	var file *source.File
	var err error
	if text, ok := s.options.Files[path]; ok {
		file, err = source.Decode(path, []byte(text), source.InUsage)
	} else {
		file, err = source.ReadLarge(path, source.InUsage, maxRecordingSize)
	}
	if err != nil {
		return nil, err
	}
	return trace.Read(file)
}

// resolveRecording looks up every name. The first demand that it returns is on the initial state.
func (s *session) resolveRecording(recording *trace.Recording, v *vocabulary) ([]demand, error) {
	exprs := map[string]*core.Expr{}
	for _, variable := range s.model.Variables {
		exprs[variable.Name] = core.NewVar(variable, variable.Pos)
	}
	initial := initialLabel(s.model).Name
	var demands []demand
	formulas := map[string]*core.Expr{}
	for i := range recording.Entries {
		d := demand{Entry: &recording.Entries[i]}
		if i == 0 && (d.Formula != "" || d.Action != "" && d.Action != initial) {
			demands = append(demands, demand{Entry: &trace.Entry{Pos: d.Pos}})
		}
		// The evaluator compiles each expression once, so equal lines share one.
		text := fmt.Sprint(d.Formula, d.Action, d.Arguments)
		if d.formula = formulas[text]; d.formula == nil && d.Formula != "" {
			var err error
			if d.formula, err = s.scheduleLine(d.Entry); err != nil {
				return nil, err
			}
		} else if d.formula == nil && len(demands) > 0 {
			d.formula = v.call(d.Action, d.Arguments)
		}
		formulas[text] = d.formula
		if d.Action != "" && v.defs[d.Action] == nil && d.Action != initial && d.Action != "Next" {
			return nil, source.Errorf(source.InUsage, d.Pos, "the spec has no action %s%s", d.Action, source.DidYouMean(d.Action, maps.Keys(v.defs)))
		}
		for _, o := range d.Observed {
			if exprs[o.Name] == nil {
				x, err := s.stateExpr(o.Name)
				if err != nil {
					return nil, source.Errorf(source.InUsage, o.Pos, "%q is no variable, constant or state function of the spec%s", o.Name, source.DidYouMean(o.Name, maps.Keys(exprs)))
				}
				exprs[o.Name] = x
			}
			d.observed = append(d.observed, exprs[o.Name])
		}
		demands = append(demands, d)
	}
	return demands, nil
}

// scheduleLine resolves a line, and puts any error at its place in the schedule.
func (s *session) scheduleLine(e *trace.Entry) (*core.Expr, error) {
	x, err := s.spec.Expr(e.Formula)
	if fault, ok := errors.AsType[*source.Error](err); ok {
		pos := e.Pos
		if fault.Pos.File != nil && fault.Pos.File.Text == e.Formula {
			pos.Offset += fault.Pos.Offset
		}
		return nil, source.Errorf(source.InUsage, pos, "%s", fault.Cause)
	}
	if err == nil && x.Level == core.TemporalLevel {
		return nil, source.Errorf(source.InUsage, e.Pos, "a line of a schedule must be an action or a state predicate")
	}
	return x, err
}

// checkAlong evaluates the safety properties on a run that has been accepted.
func (s *session) checkAlong(r *replayer, states []eval.State, run *Trace) error {
	safety := s.safetyModel()
	safety.CheckDeadlock = false
	a := s.newAgenda(safety, s.program)
	asked := s.options.All || len(s.options.Invariants)+len(s.options.Properties) > 0
	if asked && len(safety.Checks) < len(s.model.Checks) {
		s.note("temporal properties are not checked on a recorded run")
	}
	for i, c := range safety.Checks {
		f := finding{outcome: outcome{goal: goal(i), verdict: Bounded, engine: "eval", reason: "holds on this run"}}
		for n := 1; n <= len(states) && !f.failed(); n++ {
			holds, err := r.holdsAtEnd(c, states[:n])
			if f.fault, err = asFault(err); err != nil {
				return err
			}
			if !holds {
				f.verdict, f.reason = verdictOf(f.fault), ""
				f.witness, f.trace = &witness{states: states[:n]}, &Trace{Steps: run.Steps[:n]}
				if !asked {
					s.note(fmt.Sprintf("the run breaks %s in step %d", c.Name, n))
				}
			}
		}
		a.record(f)
	}
	if asked {
		s.update(func(result *Result) {
			replayed := result.Properties
			a.publish(result)
			result.Properties = append(replayed, result.Properties[:len(result.Properties)-1]...) // all but evaluation
			result.Verdict = cmp.Or(result.Verdict, Proved)
			if a.failures > 0 {
				result.Run = nil
			}
		})
	}
	return nil
}
