package check

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"induce/trace"
)

// MainTrace is the trace that stands for a result, or nil: that of the shortest failure, or else
// the run, or else the first witness of a query.
func (r *Result) MainTrace() *Trace {
	var main *Trace
	for _, row := range r.Properties {
		if row.TraceStates > 0 && (main == nil || row.TraceStates < len(main.Steps)) {
			main = row.Trace
		}
	}
	if main == nil {
		main = r.Run
	}
	for _, answer := range r.Answers {
		if main == nil {
			main = answer.Trace
		}
	}
	return main
}

// WriteITF writes the trace in Apalache's format, naming spec as its source.
func (t *Trace) WriteITF(w io.Writer, spec string) error {
	run, err := t.recorded()
	if err != nil {
		return err
	}
	run.Source = filepath.Base(spec)
	return run.WriteITF(w)
}

// WriteTLC writes the trace as TLC's JSON.
func (t *Trace) WriteTLC(w io.Writer) error {
	run, err := t.recorded()
	if err != nil {
		return err
	}
	return run.WriteTLC(w)
}

func (t *Trace) recorded() (*trace.Run, error) {
	run := &trace.Run{Variables: []string{}}
	for i, step := range t.Steps {
		recorded := recordedStep(step.Action, step.Location)
		recorded.Arguments = step.RawArguments
		for _, b := range step.State {
			if b.Raw == nil {
				return nil, errors.New("a trace that was read from a report has lost its values")
			}
			if recorded.State = append(recorded.State, b.Raw); i == 0 {
				run.Variables = append(run.Variables, b.Name)
			}
		}
		run.Steps = append(run.Steps, recorded)
	}
	if loop := t.Loop; loop != nil {
		run.Loop, run.LoopStart = new(recordedStep(loop.Action, loop.Location)), loop.Start
	}
	return run, nil
}

// recordedStep leaves out the name of a step that is no action of the spec, and so has no place.
func recordedStep(action string, at *Location) trace.Step {
	if at == nil {
		return trace.Step{}
	}
	return trace.Step{Action: action, Module: strings.TrimSuffix(filepath.Base(at.File), ".tla"), Line: at.Line, Column: at.Column}
}
