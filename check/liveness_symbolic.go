package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"induce/bmc"
	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/induct"
	"induce/liveness"
	"induce/reach"
	"induce/tla/source"
)

// liveSymbolic decides temporal goals on the encoded system. The rounds of encoding and widening
// are those of safety, on a system whose only targets are escapes and errors. Its engines decide
// goals as they go, and answer only when none is left or a target is hit.
type liveSymbolic struct {
	*symbolic
	live *liveTask
}

// compete races the engines that the user allows, until no goal is open.
func (l *liveTask) compete(ctx context.Context) error {
	racing, cancel := context.WithCancel(ctx)
	defer cancel()
	l.done = cancel
	r := newRace(racing, l.options.Workers)
	l.setActivity(r.describe)

	bare, model := *l.task, *l.model
	bare.model, model.Checks = &model, nil
	s := liveSymbolic{newSymbolic(&bare, r), l}
	s.mayAbstract, s.temporalEngines = false, s.liveEngines
	for _, atom := range l.logic.Atoms {
		s.request.Observers = append(s.request.Observers, atom.Expr)
	}

	var searchErr error
	if l.options.Engine == Auto {
		search := l.onEvaluator()
		r.start(racing, new(search.runner(s.rivals.evaluatorWeight(&search.progress))), func(ctx context.Context) {
			if searchErr = searchEvaluator(ctx, search); searchErr != nil && !isStop(searchErr) {
				cancel()
			}
		})
	}
	outcomes, err := s.decide(racing)
	for _, o := range outcomes {
		if o.verdict == Violated {
			l.decide(o)
		}
	}
	if refusal, refused := errors.AsType[*encode.Refusal](err); refused && l.options.Engine == Auto {
		l.note("the temporal properties were checked state by state, since they have no useful encoding: " + refusal.Error())
		err = nil
	}
	if err != nil && !isStop(err) {
		cancel()
	}
	r.running.Wait()
	for _, err := range []error{err, searchErr} {
		if err != nil && !isStop(err) && len(l.open()) > 0 {
			return err
		}
	}
	return ctx.Err()
}

func (s liveSymbolic) liveEngines(space *explore.CircuitSpace, escapes bool) []*engine {
	switch choice := s.options.Engine; {
	case choice == BMC:
		return []*engine{s.lassos(), onlyHits(s.unrolling())}
	case escapes || s.options.Depth != nil:
		return []*engine{s.cycles(space), s.lassos()}
	case choice == IC3:
		return []*engine{s.settling(), s.lassos()}
	}
	return []*engine{s.cycles(space), s.settling(), s.fixpoints(), s.lassos(), s.walking(space)}
}

// onlyHits drops a safety engine's word that no target is hit, which decides no temporal goal.
func onlyHits(e *engine) *engine {
	run := e.run
	e.run = func(ctx context.Context) (*answer, error) {
		a, err := run(ctx)
		if a != nil && a.verdict != Violated {
			return nil, err
		}
		return a, err
	}
	return e
}

// finished is the answer of an engine that has done what it can.
func (s liveSymbolic) finished(err error) (*answer, error) {
	if len(s.live.open()) == 0 {
		return &answer{verdict: Proved}, nil
	}
	return nil, err
}

func hit(engine string, trace *circuit.Trace) (*answer, error) {
	return &answer{engine: engine, verdict: Violated, traces: []*circuit.Trace{trace}}, nil
}

func (s liveSymbolic) decode(found *liveness.Lasso[circuit.State]) *witness {
	w := &witness{lasso: &lasso{start: found.Loop}}
	for _, state := range found.States {
		w.states = append(w.states, s.system.Decode(state))
	}
	return w
}

// offer decides the open goals that a lasso refutes, and reports whether there is one. A run of the
// circuit that hits a target may be none of the spec, so the evaluator is asked first.
func (s liveSymbolic) offer(ctx context.Context, engine string, found *liveness.Lasso[circuit.State]) (refutes bool) {
	w := s.decode(found)
	r := &replayer{model: s.live.model, evaluator: s.program.NewEvaluator(ctx), places: map[source.Pos]*Location{}}
	for _, g := range s.live.open() {
		if o := (outcome{goal: g, verdict: Violated, engine: engine, witness: w}); r.confirm(&finding{outcome: o}) == nil {
			s.live.decide(o)
			refutes = true
		}
	}
	return refutes
}

func (s liveSymbolic) lassos() *engine {
	const name = "bmc"
	depth := bmc.Unbounded
	e := &engine{runner: runner{weight: fading(50*time.Millisecond, 0.04), activity: func() string { return "bmc, for a lasso" }}}
	if s.options.Depth != nil {
		depth, e.weight = *s.options.Depth, steady(1)
	}
	if s.options.Engine == BMC {
		e.weight = steady(1)
	}
	e.run = func(ctx context.Context) (*answer, error) {
		for open := s.live.open(); len(open) > 0; open = s.live.open() {
			found, err := liveness.Bounded(ctx, s.system.Circuit, s.live.goalsOf(open), depth)
			if err != nil {
				return nil, err
			}
			if found != nil && (s.offer(ctx, name, found) || !slices.Equal(open, s.live.open())) {
				continue
			}
			// That there is no lasso counts only if no target is hit either.
			a, err := s.unrolling().run(ctx)
			if a == nil || a.verdict == Violated {
				return a, err
			}
			if found != nil {
				return nil, &encode.Refusal{Cause: "a lasso of the encoded system is none of the spec"}
			}
			clean := outcome{verdict: a.verdict, engine: name}
			if a.verdict == Bounded {
				clean.depth = s.options.Depth
			}
			for _, clean.goal = range append([]goal{evaluationGoal}, open...) {
				s.live.uphold(clean, func() (bool, error) {
					fair, err := liveness.Bounded(ctx, s.system.Circuit, s.live.nothingIsFair.Goals, depth)
					return fair == nil, err
				})
			}
		}
		return s.finished(nil)
	}
	return e
}

func (s liveSymbolic) cycles(space *explore.CircuitSpace) *engine {
	search := &cycleSearch[circuit.State]{liveTask: s.live, engine: "explore (circuit)", space: space}
	for _, observer := range s.system.Circuit.Observers {
		search.predicates = append(search.predicates, explore.Lit(observer))
	}
	weight, leave := s.rivals.circuitWeight(&search.progress)
	return &engine{search.runner(weight), func(ctx context.Context) (*answer, error) {
		defer leave()
		search.refute = func(_ context.Context, _ goal, g *explore.Graph[circuit.State], found *liveness.Lasso[explore.ID]) error {
			s.offer(ctx, search.engine, &liveness.Lasso[circuit.State]{States: g.Trace(found.States), Loop: found.Loop})
			return nil
		}
		failure, err := search.run(ctx)
		if failure != nil {
			a, _ := hit(search.engine, &circuit.Trace{Target: failure.Target, States: failure.Trace})
			a.shortest = true
			return a, nil
		}
		return s.finished(err)
	}}
}

func (s liveSymbolic) settling() *engine {
	const name = "ic3"
	system := s.system.Circuit
	prover := &liveness.Prover{System: system, Lemmas: system.Recall(s.lemmas), Progress: new(induct.Progress)}
	e := &engine{runner: runner{weight: proving, used: &s.inIC3, activity: func() string {
		return fmt.Sprintf("ic3 frame %d, %d lemmas", prover.Progress.Frames.Load(), prover.Progress.Lemmas.Load())
	}}}
	e.run = func(ctx context.Context) (*answer, error) {
		defer func() { s.lemmas = system.Remember(prover.Lemmas) }()
		vacuous := s.vacuity(ctx, func(ctx context.Context) (bool, error) {
			result, err := prover.Prove(ctx, s.live.nothingIsFair.Goals)
			if err == nil && !result.Proved && !result.Fair {
				err = errors.ErrUnsupported
			}
			return result.Proved, err
		})
		for g := range s.live.eachOpen {
			result, err := prover.Prove(ctx, s.live.properties[g].Goals)
			switch {
			case err != nil:
				return nil, err
			case result.Trace != nil:
				return hit(name, result.Trace)
			case result.Lasso != nil:
				s.offer(ctx, name, result.Lasso)
			case result.Proved:
				s.live.decide(outcome{goal: evaluationGoal, verdict: Proved, engine: name})
				s.live.uphold(outcome{goal: g, verdict: Proved, engine: name, lemmas: result.Lemmas}, vacuous)
			}
		}
		return s.finished(nil)
	}
	return e
}

func (s liveSymbolic) fixpoints() *engine {
	const name = "diagrams"
	weight := sketching
	if s.diagramsSuit {
		weight = steady(4)
	}
	return &engine{runner{weight: weight, used: &s.inDiagrams, activity: func() string { return "fixpoints on decision diagrams" }}, func(ctx context.Context) (*answer, error) {
		var f *liveness.Fixpoints
		vacuous := s.vacuity(ctx, func(ctx context.Context) (bool, error) { return f.Empty(ctx, s.live.nothingIsFair.Goals) })
		f, err := liveness.NewFixpoints(ctx, s.system.Circuit, s.live.logic.Atoms, s.diagramOptions())
		if a := escaped(err); a != nil {
			return a, nil
		}
		if err == nil && slices.Contains(f.Hit, true) {
			trace, err := f.Trace(ctx, nil)
			if trace != nil {
				return hit(name, trace)
			}
			return nil, unlessTooLarge(err)
		}
		for g := range s.live.eachOpen {
			var empty bool
			if err == nil {
				empty, err = f.Empty(ctx, s.live.properties[g].Goals)
			}
			if empty {
				s.live.decide(outcome{goal: evaluationGoal, verdict: Proved, engine: name})
				s.live.uphold(outcome{goal: g, verdict: Proved, engine: name}, vacuous)
			}
		}
		return s.finished(unlessTooLarge(err))
	}}
}

// unlessTooLarge leaves the goals to the other engines when the diagrams give up.
func unlessTooLarge(err error) error {
	if errors.Is(err, reach.ErrTooLarge) {
		return nil
	}
	return err
}
