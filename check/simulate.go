package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"induce/explore"
	"induce/tla/core"
	"induce/tla/eval"
)

// Walks says how much to simulate.
type Walks struct {
	// Steps limits the length of a run.
	Steps int
	// Runs is their number; 0 means 1.
	Runs int
	// CountOnly leaves out Result.Run, which for a long run takes most of the time and memory.
	CountOnly bool
}

// Simulate takes random runs, which depend only on the model and Options.Seed, and checks the safety
// properties along them. Result.Coverage counts the actions taken. A single run is kept in
// Result.Run. The verdict is Bounded if no run fails.
func Simulate(ctx context.Context, o Options, walks Walks) *Result {
	return runSession(ctx, "simulate", o, func(s *session) error { return s.simulate(walks) })
}

func (s *session) simulate(walks Walks) error {
	if walks.Steps < 0 || walks.Runs < 0 {
		return usageError("the numbers of steps and runs cannot be negative")
	}
	if err := s.requireBehaviour(); err != nil {
		return err
	}
	s.noteConstraints(s.model)
	a := s.agendaWithRows(s.safetyModel())
	if len(a.model.Checks) < len(s.model.Checks) {
		s.note("a simulation does not check temporal properties")
	}
	s.update(func(r *Result) { r.Coverage = blankCoverage(actionsOf(s.model)) })
	return a.pursue(func(ctx context.Context, t *task, report func(outcome)) error {
		return s.walk(ctx, t, walks, report)
	}, goalsOf(a.model))
}

// safetyModel is the user's model without its temporal properties.
func (s *session) safetyModel() *core.Model {
	m := *s.model
	m.Checks = slices.DeleteFunc(slices.Clone(m.Checks), func(c core.Check) bool { return c.Kind == core.OnEveryBehaviour })
	return &m
}

func (s *session) walk(ctx context.Context, t *task, walks Walks, report func(outcome)) error {
	progress := new(explore.Progress)
	s.setActivity(func() string { return fmt.Sprintf("%d steps", progress.Read().Steps) })
	options := explore.Walks{Seed: s.options.Seed, Length: walks.Steps, Count: cmp.Or(walks.Runs, 1), Progress: progress}
	space := explore.OnEvaluator(t.model, t.program, explore.Goals{Checks: t.model.Checks, Deadlock: t.model.CheckDeadlock})
	r := s.newReplayer(t.model, t.program)
	var last []eval.State
	sample, err := explore.Simulate(ctx, space, options, func(walk []eval.State) bool {
		last = walk
		for i := 1; i < len(walk) && ctx.Err() == nil; i++ {
			if label, err := r.stepInto(walk[:i+1]); err == nil {
				s.update(func(result *Result) { result.count(label) })
			}
		}
		return true
	})
	if len(sample.Failures) > 0 {
		report(failureOutcome(sample.Failures[0], "simulate"))
		return nil
	}
	if err != nil {
		return err
	}
	if options.Count == 1 && !walks.CountOnly && last != nil {
		run, err := r.follow(last)
		if err != nil {
			return s.unreplayed(fmt.Errorf("a simulated run does not replay: %w", err), t.model, last)
		}
		s.update(func(result *Result) { result.Run = run })
	}
	if last == nil {
		s.noteVacuity()
	}
	s.note("a simulation proves nothing about the runs that it did not take")
	for _, g := range goalsOf(t.model) {
		report(outcome{goal: g, verdict: Bounded, engine: "simulate", reason: fmt.Sprintf("held on %d random steps", sample.Steps)})
	}
	return nil
}

// count adds one to the coverage of an action.
func (r *Result) count(label eval.Label) {
	at := slices.IndexFunc(r.Coverage, func(c Coverage) bool { return c.Action == label.Name })
	if at < 0 {
		at, r.Coverage = len(r.Coverage), append(r.Coverage, Coverage{Action: label.Name, Location: Locate(label.Pos)})
	}
	r.Coverage[at].Firing = Fires
	r.Coverage[at].Count++
}
