package check

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"

	"induce/explore"
	"induce/tla/core"
	"induce/tla/eval"
)

// search is the decider that goes breadth first on the concrete evaluator.
func search(ctx context.Context, t *task, report func(outcome)) error {
	progress := t.newSearch()
	t.setActivity(func() string { return describeSearch(progress.Read()) })
	return searchWith(ctx, t, progress, report)
}

// searchWith is search for a caller that shows the progress itself.
func searchWith(ctx context.Context, t *task, progress *explore.Progress, report func(outcome)) error {
	m := t.model
	space := explore.OnEvaluator(m, t.program, explore.Goals{Checks: m.Checks, Deadlock: m.CheckDeadlock})
	options := searchOptions(t.options, progress)
	options.KeepGraph = t.kept != nil
	result, err := explore.Search(ctx, space, options)
	if result == nil || err != nil && !isStop(err) {
		return err
	}
	if result.Complete && t.kept != nil {
		t.kept.Store(result)
	}
	// For the POSTCONDITION.
	t.program.SetProgress(eval.Progress{Generated: result.Steps, Distinct: result.States, Diameter: int64(result.Depth + 1)})
	failed := map[goal]bool{}
	for _, failure := range result.Failures {
		o := failureOutcome(failure, "explore")
		o.witness.shortest = failure.Depth <= result.Cleared+1
		failed[o.goal] = true
		report(o)
	}
	rest := outcome{verdict: Unknown, engine: "explore", states: result.States}
	if result.Cleared >= 0 {
		rest.depth = &result.Cleared
	}
	switch depth := t.options.Depth; {
	case result.Complete:
		rest.verdict, rest.exhaustive, rest.depth = Proved, true, nil
	case depth != nil && result.Cleared >= *depth:
		rest.verdict, rest.depth = Bounded, depth
	case len(failed) > 0:
		return nil
	case ctx.Err() == nil && err != nil:
		rest.reason = err.Error()
	}
	if rest.verdict != Unknown {
		t.noteEquivalences(m)
	}
	for _, rest.goal = range goalsOf(m) {
		if !failed[rest.goal] {
			report(rest)
		}
	}
	return nil
}

func searchOptions(o Options, progress *explore.Progress) explore.Options {
	options := explore.Options{Workers: o.Workers, All: o.All, Memory: o.Memory, Progress: progress}
	if o.Depth != nil {
		options.Bounded, options.Depth = true, *o.Depth
	}
	return options
}

func failureOutcome(f explore.Failure[eval.State], engine string) outcome {
	o := outcome{goal: goal(f.Target), verdict: Violated, engine: engine, witness: &witness{states: f.Trace, fault: f.Err}}
	switch f.Target {
	case explore.Deadlock:
		o.goal = deadlockGoal
	case explore.StepError:
		o.goal = evaluationGoal
	}
	return o
}

// noteEquivalences is for a search that took some states as equal on the user's word.
func (m *monitor) noteEquivalences(model *core.Model) {
	if model.Symmetry != nil {
		m.note("the search relies on the SYMMETRY being valid, and counts one state for each class")
	}
	if model.View != nil {
		m.note("the search relies on the VIEW being valid, and counts one state for each view")
	}
}

func describeSearch(c explore.Counts) string {
	return fmt.Sprintf("%s states, depth %d, %s to expand", humanize.Comma(c.States), c.Levels, humanize.Comma(c.Frontier))
}
