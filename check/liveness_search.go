package check

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/dustin/go-humanize"

	"induce/explore"
	"induce/liveness"
	"induce/tla/eval"
)

// An unfinished graph is searched for cycles when it has firstLook states, and again each time it
// has grown by lookGrowth, so that a model too large to finish can still show a violation.
const (
	firstLook  = 1024
	lookGrowth = 6
)

// keptGraph lets one search on the evaluator serve both safety and liveness.
type keptGraph = atomic.Pointer[explore.Result[eval.State]]

// cycleSearch looks for fair cycles in the graph of a space.
type cycleSearch[S any] struct {
	*liveTask
	engine     string
	space      explore.Space[S]
	predicates []explore.Predicate
	// refute decides a goal by a lasso in the graph.
	refute func(context.Context, goal, *explore.Graph[S], *liveness.Lasso[explore.ID]) error
	// concrete is set when the space is the evaluator's, which alone heeds the VIEW.
	concrete func(context.Context, *explore.Graph[S]) *concreteGraph

	progress explore.Progress
	// total is the number of states, once they are all known.
	total atomic.Int64
}

func (l *liveTask) onEvaluator() *cycleSearch[eval.State] {
	s := &cycleSearch[eval.State]{liveTask: l, engine: "explore", space: explore.OnEvaluator(l.model, l.program, explore.Goals{})}
	for _, atom := range l.logic.Atoms {
		s.predicates = append(s.predicates, explore.Expr(atom.Expr))
	}
	s.concrete = func(ctx context.Context, g *explore.Graph[eval.State]) *concreteGraph {
		return &concreteGraph{g, replayer{model: l.model, evaluator: l.program.NewEvaluator(ctx)}, l.logic.Atoms}
	}
	s.refute = func(ctx context.Context, at goal, g *explore.Graph[eval.State], found *liveness.Lasso[explore.ID]) error {
		w, err := s.concrete(ctx, g).lassoWitness(found)
		if err == nil {
			l.decide(outcome{goal: at, verdict: Violated, engine: s.engine, witness: w})
		}
		return err
	}
	return s
}

func searchEvaluator(ctx context.Context, s *cycleSearch[eval.State]) error {
	if result := s.keptResult(); result != nil {
		return s.finish(ctx, result)
	}
	failure, err := s.run(ctx)
	if failure != nil {
		o := failureOutcome(*failure, s.engine)
		o.witness.shortest = true
		s.decide(o)
	}
	return err
}

func (l *liveTask) keptResult() *explore.Result[eval.State] {
	if l.kept == nil {
		return nil
	}
	return l.kept.Load()
}

func (s *cycleSearch[S]) describe() string {
	if states := s.total.Load(); states > 0 {
		return "looking for fair cycles among " + humanize.Comma(states) + " states"
	}
	return describeSearch(s.progress.Read())
}

// runner enters the search in a race. Once it is known to end, the other engines are a long shot.
func (s *cycleSearch[S]) runner(weight func(time.Duration) float64) runner {
	return runner{parallel: true, activity: s.describe, weight: func(used time.Duration) float64 {
		switch usual := weight(used); {
		case s.total.Load() > 0:
			return 10
		case s.listed > 0:
			return 10 * usual
		default:
			return usual
		}
	}}
}

// run decides the open goals, unless the search hits one of the space's own targets.
func (s *cycleSearch[S]) run(ctx context.Context) (*explore.Failure[S], error) {
	s.search.Store(&s.progress)
	options := searchOptions(s.options, &s.progress)
	options.All = false
	var lookErr error
	nextLook := firstLook
	result, err := explore.Watch(ctx, s.space, options, func(g *explore.Graph[S]) bool {
		if soonWhole := int64(lookGrowth*g.Len()) > s.listed && s.listed > 0; g.Len() >= nextLook && !soonWhole {
			nextLook = lookGrowth * g.Len()
			lookErr = s.inspect(ctx, g, outcome{verdict: Unknown})
		}
		return lookErr == nil && len(s.open()) > 0
	})
	switch {
	case len(result.Failures) > 0:
		return &result.Failures[0], nil
	case isStop(err) && ctx.Err() == nil:
		for _, g := range s.open() {
			s.decide(outcome{goal: g, verdict: Unknown, engine: s.engine, states: result.States, reason: err.Error()})
		}
		return nil, nil
	case err != nil:
		return nil, err
	case lookErr != nil || len(s.open()) == 0:
		return nil, lookErr
	}
	return nil, s.finish(ctx, result)
}

// finish decides the open goals on a graph that is whole, or whole up to the depth asked for.
func (s *cycleSearch[S]) finish(ctx context.Context, result *explore.Result[S]) error {
	s.total.Store(result.States)
	clean := outcome{goal: evaluationGoal, verdict: Bounded, engine: s.engine, states: result.States, depth: s.options.Depth}
	if result.Complete {
		clean.verdict, clean.depth = Proved, nil
		clean.exhaustive = !s.symmetric && (s.concrete != nil || s.model.View == nil)
	}
	if s.concrete != nil {
		s.noteEquivalences(s.model)
	}
	s.decide(clean)
	return s.inspect(ctx, result.Graph, clean)
}

// inspect looks for a lasso for each open goal. A goal that has none gets the outcome clean.
func (s *cycleSearch[S]) inspect(ctx context.Context, g *explore.Graph[S], clean outcome) error {
	graph := liveness.GraphOf(g, s.predicates)
	if s.concrete != nil && s.model.View != nil {
		graph.Classes, graph.OnSteps = true, s.concrete(ctx, g).onSteps
	}
	searcher := liveness.NewSearcher(ctx, graph, s.logic.Atoms)
	for clean.goal = range s.eachOpen {
		found, err := searcher.Find(s.properties[clean.goal].Goals)
		if failed, ok := errors.AsType[*explore.PredicateError](err); ok && s.concrete != nil {
			var w *witness
			if w, err = s.concrete(ctx, g).faultWitness(failed); err == nil {
				s.decide(outcome{goal: clean.goal, verdict: Violated, engine: s.engine, witness: w})
			}
		} else if found != nil {
			err = s.refute(ctx, clean.goal, g, found)
		} else if err == nil && clean.verdict != Unknown {
			s.uphold(clean, func() (bool, error) {
				fair, err := searcher.Find(s.nothingIsFair.Goals)
				return fair == nil, err
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}
