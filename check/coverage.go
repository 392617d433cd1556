package check

import (
	"cmp"
	"slices"

	"induce/explore"
	"induce/tla/core"
	"induce/tla/eval"
)

// The random walks that come first, which leave the engines only the rare actions and the dead ones.
const coverageWalks, coverageSteps = 20, 50

// cover decides for each action whether some reachable state enables it.
func (s *session) cover() error {
	q, err := s.newQuerier()
	if err != nil {
		return err
	}
	actions := actionsOf(s.model)
	s.update(func(r *Result) { r.Coverage = blankCoverage(actions) })
	open := make([]int, len(actions))
	enabled := make([]*core.Expr, len(actions))
	for i, a := range actions {
		open[i], enabled[i] = i, operation(core.Enabled, a.expr)
	}
	mark := func(action int, firing Firing) { s.update(func(r *Result) { r.Coverage[action].Firing = firing }) }

	walks := explore.Walks{Length: coverageSteps, Count: coverageWalks}
	if s.options.Depth != nil {
		walks.Length = min(walks.Length, *s.options.Depth)
	}
	evaluator := q.program.NewEvaluator(s.ctx)
	_, err = explore.Simulate(s.ctx, explore.OnEvaluator(q.model, q.program, explore.Goals{}), walks, func(walk []eval.State) bool {
		open = slices.DeleteFunc(open, func(i int) bool {
			fires := slices.ContainsFunc(walk, func(state eval.State) bool {
				holds, _ := evaluator.Holds(enabled[i], state, nil) // an error leaves the action to the engines
				return holds
			})
			if fires {
				mark(i, Fires)
			}
			return fires
		})
		return len(open) > 0
	})
	if err != nil || len(open) == 0 {
		return err
	}

	m := *q.model
	for _, i := range open {
		m.Checks = append(m.Checks, q.never(actions[i].name, enabled[i]))
	}
	a := s.newAgenda(&m, q.program)
	a.all = true
	a.changed = func() {
		for g, i := range open {
			switch a.findings[goal(g)].verdict {
			case Violated:
				mark(i, Fires)
			case Proved:
				mark(i, NeverFires)
			}
		}
	}
	return cmp.Or(a.settle(), s.ctx.Err())
}

func blankCoverage(actions []action) []Coverage {
	coverage := make([]Coverage, len(actions))
	for i, a := range actions {
		coverage[i] = Coverage{Action: a.name, Location: Locate(a.pos), Firing: NotYetFired}
	}
	return coverage
}
