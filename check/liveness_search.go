package check

import (
	"context"
	"errors"
	"sync/atomic"

	"github.com/dustin/go-humanize"

	"induce/explore"
	"induce/liveness"
	"induce/tla/eval"
)

// An unfinished graph is searched for cycles when it has firstLook states, and again each time it
// has grown by lookGrowth, so that a model too large to finish can still show a violation.
const (
	firstLook  = 4096
	lookGrowth = 8
)

// keptGraph lets one search on the evaluator serve both safety and liveness.
type keptGraph = atomic.Pointer[explore.Result[eval.State]]

// cycleSearch looks for fair cycles in the graph of a space.
type cycleSearch[S any] struct {
	*liveTask
	space      explore.Space[S]
	predicates []explore.Predicate
	decode     func(S) eval.State
	// view is set when the graph has one state for each VIEW.
	view     *viewGraph
	progress explore.Progress
}

func (l *liveTask) searchEvaluator(ctx context.Context) error {
	s := &cycleSearch[eval.State]{liveTask: l, space: explore.OnEvaluator(l.model, l.program, explore.Goals{}),
		decode: func(state eval.State) eval.State { return state }}
	for _, atom := range l.logic.Atoms {
		s.predicates = append(s.predicates, explore.Expr(atom.Expr))
	}
	if l.kept != nil && l.kept.Load() != nil {
		return s.finish(ctx, l.kept.Load())
	}
	l.setActivity(func() string { return describeSearch(s.progress.Read()) })
	failure, err := s.run(ctx)
	if failure != nil {
		o := failureOutcome(*failure, "explore")
		o.witness.shortest = true
		l.decide(o)
	}
	return err
}

// run decides the open goals, unless the search hits one of the space's own targets.
func (s *cycleSearch[S]) run(ctx context.Context) (*explore.Failure[S], error) {
	options := searchOptions(s.options, &s.progress)
	options.All = false
	var lookErr error
	nextLook := firstLook
	result, err := explore.Watch(ctx, s.space, options, func(g *explore.Graph[S]) bool {
		if g.Len() >= nextLook {
			nextLook = lookGrowth * g.Len()
			lookErr = s.inspect(ctx, g, outcome{verdict: Unknown})
		}
		return lookErr == nil && len(s.open()) > 0
	})
	switch {
	case len(result.Failures) > 0:
		return &result.Failures[0], nil
	case errors.Is(err, explore.ErrMemory):
		for _, g := range s.open() {
			s.decide(outcome{goal: g, verdict: Unknown, engine: "explore", states: result.States, reason: err.Error()})
		}
		return nil, nil
	case err != nil || lookErr != nil || len(s.open()) == 0:
		return nil, errors.Join(err, lookErr)
	}
	return nil, s.finish(ctx, result)
}

// finish decides the open goals on a graph that is whole, or whole up to the depth asked for.
func (s *cycleSearch[S]) finish(ctx context.Context, result *explore.Result[S]) error {
	s.setActivity(func() string { return "looking for fair cycles among " + humanize.Comma(result.States) + " states" })
	clean := outcome{verdict: Bounded, engine: "explore", states: result.States, depth: s.options.Depth}
	if result.Complete {
		clean.verdict, clean.exhaustive, clean.depth = Proved, true, nil
	}
	s.noteEquivalences(s.model)
	clean.goal = evaluationGoal
	s.decide(clean)
	return s.inspect(ctx, result.Graph, clean)
}

// inspect looks for a lasso for each open goal. A goal that has none gets the outcome clean.
func (s *cycleSearch[S]) inspect(ctx context.Context, g *explore.Graph[S], clean outcome) error {
	graph := liveness.GraphOf(g, s.predicates)
	if concrete, ok := any(g).(*explore.Graph[eval.State]); ok && s.model.View != nil {
		s.view = &viewGraph{Graph: concrete, atoms: s.logic.Atoms, replayer: replayer{model: s.model, evaluator: s.program.NewEvaluator(ctx)}}
		graph.Classes, graph.OnSteps = true, s.view.onSteps
	}
	searcher := liveness.NewSearcher(ctx, graph, s.logic.Atoms)
	var held []goal
	mayBeVacuous := s.nothingIsFair != nil && clean.verdict == Proved && g.Len() > 0
	for _, at := range s.open() {
		if !s.isOpen(at) {
			continue
		}
		found, err := searcher.Find(s.properties[at].Goals)
		w, err := s.witness(g, found, err)
		switch {
		case err != nil:
			return err
		case w != nil:
			s.decide(outcome{goal: at, verdict: Violated, engine: "explore", witness: w})
			mayBeVacuous = false
		case clean.verdict != Unknown && mayBeVacuous && len(held) == 0:
			// The note must be there by the time that the last goal is decided.
			held = append(held, at)
		case clean.verdict != Unknown:
			clean.goal = at
			s.decide(clean)
		}
	}
	if mayBeVacuous {
		if fair, err := searcher.Find(s.nothingIsFair.Goals); fair == nil && err == nil {
			s.noteNothingIsFair()
		}
	}
	for _, clean.goal = range held {
		s.decide(clean)
	}
	return nil
}

// witness turns what a Searcher found, a lasso or an atom that cannot be evaluated, into states.
func (s *cycleSearch[S]) witness(g *explore.Graph[S], found *liveness.Lasso[explore.ID], err error) (*witness, error) {
	w := &witness{}
	if failed, ok := errors.AsType[*explore.PredicateError](err); ok {
		found, w.fault = &liveness.Lasso[explore.ID]{States: g.PathTo(failed.At.From), Rests: true}, failed.Err
		if failed.At.To != failed.At.From {
			found.States = append(found.States, failed.At.To)
		}
	} else if found == nil {
		return nil, err
	} else {
		w.lasso = &lasso{start: found.Loop}
	}
	if s.view != nil {
		return w, s.view.concretise(found, w)
	}
	for _, state := range g.Trace(found.States) {
		w.states = append(w.states, s.decode(state))
	}
	return w, nil
}
