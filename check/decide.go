package check

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"

	"induce/encode"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
)

// finding is an outcome whose witness, if it has one, has been replayed.
type finding struct {
	outcome
	seconds float64
	trace   *Trace
	// fault is the error or the false Assert that the trace ends in.
	fault *source.Error
}

func (f finding) failed() bool { return f.verdict == Violated || f.verdict == Errored }

// agenda holds the goals of one model while engines decide them.
type agenda struct {
	*session
	model   *core.Model
	program *eval.Program
	all     bool
	// changed, unless nil, is called under mu after each new finding.
	changed func()
	kept    *keptGraph
	encoder *encode.Encoder

	mu       sync.Mutex
	findings map[goal]finding
	failures int
	// broken is a replay that failed.
	broken error
}

func (s *session) newAgenda(m *core.Model, p *eval.Program) *agenda {
	a := &agenda{session: s, model: m, program: p, encoder: encode.New(p), findings: map[goal]finding{}}
	for _, g := range goalsOf(m) {
		a.findings[g] = finding{outcome: outcome{goal: g, verdict: Unknown}}
	}
	return a
}

// settle runs the engines until every goal is decided, one fails, or the session stops.
// Safety goes first, so that which failure is reported never depends on a race.
func (a *agenda) settle() error {
	var safety, temporal []goal
	for _, g := range goalsOf(a.model) {
		if g >= 0 && a.model.Checks[g].Kind == core.OnEveryBehaviour {
			temporal = append(temporal, g)
		} else {
			safety = append(safety, g)
		}
	}
	if len(temporal) > 0 && a.model.Symmetry == nil && !a.all {
		a.kept = new(keptGraph)
	}
	if len(safety) > 1 || len(temporal) == 0 {
		if err := a.pursue(decideSafety, safety); err != nil {
			return err
		}
		return a.pursue(decideLiveness, temporal)
	}
	// Only evaluation is left for safety, and the search for a cycle may well settle it.
	if err := a.pursue(decideLiveness, temporal); err != nil {
		return err
	}
	return a.pursue(decideSafety, safety)
}

// pursue calls a decider on the open ones of goals, and again after each failure if all are wanted.
func (a *agenda) pursue(decide decider, goals []goal) error {
	for a.ctx.Err() == nil {
		open := slices.DeleteFunc(slices.Clone(goals), func(g goal) bool { return a.findings[g].verdict != Unknown })
		evaluation, before := a.findings[evaluationGoal], a.failures
		if len(open) == 0 || evaluation.failed() || before > 0 && !a.all {
			break
		}
		err := a.ask(decide, open)
		switch {
		case a.broken != nil:
			return a.broken
		case err != nil && (a.ctx.Err() == nil || !isStop(err)):
			return err
		case a.failures == before:
			return nil
		}
	}
	return nil
}

// ask gives a decider a model that has only the open goals, and translates its answers back.
func (a *agenda) ask(decide decider, open []goal) error {
	narrowed := *a.model
	narrowed.Checks, narrowed.CheckDeadlock = nil, slices.Contains(open, deadlockGoal)
	for _, g := range open {
		if g >= 0 {
			narrowed.Checks = append(narrowed.Checks, a.model.Checks[g])
		}
	}
	t := &task{model: &narrowed, program: a.program, options: a.options, monitor: &a.monitor, kept: a.kept, encoder: a.encoder}
	t.options.All = a.all
	if f := a.findings[evaluationGoal]; f.exhaustive && strings.HasPrefix(f.engine, "explore") {
		t.listed = f.states
	}
	t.diagramsSuit = a.findings[evaluationGoal].engine == "diagrams"
	ctx, cancel := context.WithCancel(a.ctx)
	defer cancel()
	defer a.setActivity(nil)
	returned := false
	defer func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		returned = true
	}()
	return decide(ctx, t, func(o outcome) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if returned {
			return // from an engine that was left behind
		}
		f, err := a.confirm(t, o)
		if err != nil {
			a.broken = err
			cancel()
			return
		}
		if f.goal >= 0 {
			f.goal = open[f.goal]
		}
		a.record(f)
	})
}

func (a *agenda) record(f finding) {
	old := a.findings[f.goal]
	f.seconds = a.seconds()
	switch {
	case f.failed() && old.verdict == Proved && f.fault == nil:
		a.broken = a.internalError("engine "+old.engine+" proved what engine "+f.engine+" refutes", describeRun(a.model, f.witness.states))
		return
	case f.failed() && old.failed():
		if a.compareFailures(old, f) < 0 || a.compareFailures(old, f) == 0 && !f.witness.shortest {
			return
		}
	case f.failed():
		a.failures++
	case old.verdict != Unknown:
		return
	case f.verdict == Unknown && old.depth != nil && (f.depth == nil || *f.depth < *old.depth):
		f.depth = old.depth
	}
	a.findings[f.goal] = f
	if a.changed != nil {
		a.changed()
	}
}

// worst is the failure that decides the exit status.
func (a *agenda) worst() (f finding, found bool) {
	for _, g := range goalsOf(a.model) {
		if other := a.findings[g]; other.failed() && (!found || a.compareFailures(other, f) < 0) {
			f, found = other, true
		}
	}
	return f, found
}

// compareFailures puts the shallowest first; at equal depth an error, an invariant, an action
// property, a deadlock. Temporal properties come last.
func (a *agenda) compareFailures(x, y finding) int {
	place := func(f finding) (depth, rank int) {
		depth = len(f.witness.states) - 1
		switch {
		case f.goal == evaluationGoal:
			return depth + 1, 0
		case f.fault != nil:
			return depth, 1
		case f.goal == deadlockGoal:
			return depth, 4
		case f.witness.lasso != nil:
			return math.MaxInt, depth
		case a.model.Checks[f.goal].Kind == core.OnEveryStep:
			return depth, 3
		}
		return depth, 2
	}
	xDepth, xRank := place(x)
	yDepth, yRank := place(y)
	return cmp.Or(cmp.Compare(xDepth, yDepth), cmp.Compare(xRank, yRank))
}

var errImpure = errors.New("the spec uses TLC's registers or random choices, which only the engines auto and explore can follow")

// decideSafety sends a task to the search on the evaluator when only that will do, and otherwise
// to the portfolio.
func decideSafety(ctx context.Context, t *task, report func(outcome)) error {
	if t.options.Certificate != "" {
		t.options.Engine = IC3
	}
	m, o := t.model, t.options
	switch engine := o.Engine; {
	case engine == Explore && (o.concrete || o.All || t.kept != nil || m.Symmetry != nil || m.View != nil || isImpure(m, t.program)):
		return search(ctx, t, report)
	case !isImpure(m, t.program):
		return portfolio(ctx, t, report)
	case engine != Auto:
		return errImpure
	}
	t.note("the spec uses TLC's registers or random choices, so one worker searched it state by state")
	return search(ctx, t, report)
}

// isImpure says whether a model's meaning depends on the order of evaluation.
func isImpure(m *core.Model, p *eval.Program) bool {
	exprs := []*core.Expr{m.Init, m.Next, m.View}
	for _, c := range m.Checks {
		exprs = append(exprs, c.Expr)
	}
	for _, f := range slices.Concat(m.Constraints, m.ActionConstraints, m.Postconditions) {
		exprs = append(exprs, f.Expr)
	}
	return slices.ContainsFunc(exprs, func(x *core.Expr) bool { return x != nil && p.Impure(x) })
}
