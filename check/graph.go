package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"induce/explore"
	"induce/tla/core"
	"induce/tla/eval"
)

// stateGraph is every state of a model, or with a depth those within it.
type stateGraph struct {
	*explore.Graph[eval.State]
	// verdict is Proved when the graph is whole, and otherwise Bounded.
	verdict Verdict
}

// buildGraph refuses more than maxStates. It reports an evaluation error on the way with its run.
func (s *session) buildGraph(ctx context.Context, m *core.Model, p *eval.Program, maxStates int) (*stateGraph, error) {
	progress := s.newSearch()
	s.setActivity(func() string { return describeSearch(progress.Read()) })
	defer s.setActivity(nil)
	options := searchOptions(s.options, progress)
	options.KeepGraph, options.All = true, false
	result, err := explore.Watch(ctx, explore.OnEvaluator(m, p, explore.Goals{}), options,
		func(g *explore.Graph[eval.State]) bool { return g.Len() <= maxStates })
	switch {
	case err != nil:
		return nil, err
	case len(result.Failures) > 0:
		o := failureOutcome(result.Failures[0], "explore")
		o.witness.shortest = true
		f, err := s.confirm(&task{model: m, program: p}, o)
		if err != nil || f.fault == nil {
			return nil, cmp.Or(err, context.Canceled)
		}
		return nil, s.reportFault(f)
	case result.States > int64(maxStates):
		return nil, usageError("the model has more than %d states: make its constants smaller, give a --depth or raise --max-states", maxStates)
	}
	s.noteEquivalences(m)
	if !result.Complete {
		return &stateGraph{result.Graph, Bounded}, nil
	}
	s.update(func(r *Result) { r.DistinctStates = &result.States })
	return &stateGraph{result.Graph, Proved}, nil
}

// askGraph answers an inquiry by looking at every state.
func (q *querier) askGraph(ctx context.Context, in inquiry) (a Answer, err error) {
	if q.graph == nil {
		if q.graph, err = q.buildGraph(ctx, q.model, q.program, math.MaxInt); err != nil {
			return a, err
		}
	}
	g := q.graph
	wanted := in.where
	if in.needsGraph() {
		wanted = operation(core.And, in.where, in.expr)
	}
	members, err := statesWhere(ctx, g.Graph, explore.Expr(wanted))
	if err != nil {
		return a, err
	}
	a = Answer{Verdict: g.verdict, Engine: "explore"}
	var witness []explore.ID
	switch {
	case in.Kind == AlwaysReach && g.verdict != Proved:
		a.Verdict, a.Reason = Unknown, "some states lie beyond the depth"
	case in.needsGraph():
		witness = tally(in.Kind, g.Topology, members, &a)
	case len(members) == 0:
		a = noExtreme(finding{outcome: outcome{verdict: g.verdict, engine: a.Engine}})
	default:
		at, best, err := q.extremeOf(in, g, members)
		if err != nil {
			return a, err
		}
		a.Value, witness = intJSON(best), g.PathTo(at)
	}
	if witness != nil {
		a.Trace, err = q.shortestRun(g.Trace(witness))
	}
	return a, err
}

func statesWhere[S any](ctx context.Context, g *explore.Graph[S], p explore.Predicate) (members []explore.ID, err error) {
	found, err := g.OnAllStates(ctx, []explore.Predicate{p})
	for s := 0; err == nil && s < g.Len(); s++ {
		if found[0].Has(s) {
			members = append(members, explore.ID(s))
		}
	}
	return members, err
}

// tally sets the value of a Count or an AlwaysReach, and returns the path to any witness.
func tally(kind QuestionKind, g *explore.Topology, members []explore.ID, a *Answer) []explore.ID {
	if kind == Count {
		a.Value = intJSON(int64(len(members)))
		return nil
	}
	lost, exists := firstCutOff(g, members)
	if a.Value = boolJSON(!exists); !exists {
		return nil
	}
	return g.PathTo(lost)
}

// extremeOf returns the shallowest of the members with the best value.
func (q *querier) extremeOf(in inquiry, g *stateGraph, members []explore.ID) (at explore.ID, best int64, err error) {
	evaluator := q.program.NewEvaluator(q.ctx)
	for i, s := range members {
		n, err := integerIn(evaluator, in.expr, g.State(s))
		if err != nil {
			return 0, 0, err
		}
		if i == 0 || in.Kind == Max && n > best || in.Kind == Min && n < best {
			at, best = s, n
		}
	}
	return at, best, nil
}

// firstCutOff finds the shallowest state that has no path to any of targets.
func firstCutOff(g *explore.Topology, targets []explore.ID) (explore.ID, bool) {
	// The predecessors of s are sources[ends[s]:ends[s+1]].
	ends, sources := make([]int, g.Len()+1), make([]explore.ID, g.Edges())
	for s := range explore.ID(g.Len()) {
		for _, next := range g.Successors(s) {
			ends[next]++
		}
	}
	for s := range g.Len() {
		ends[s+1] += ends[s]
	}
	for s := range explore.ID(g.Len()) {
		for _, next := range g.Successors(s) {
			ends[next]--
			sources[ends[next]] = s
		}
	}
	reaches := make([]bool, g.Len())
	for _, s := range targets {
		reaches[s] = true
	}
	for pending := slices.Clone(targets); len(pending) > 0; {
		s := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, before := range sources[ends[s]:ends[s+1]] {
			if !reaches[before] {
				reaches[before] = true
				pending = append(pending, before)
			}
		}
	}
	lost := slices.Index(reaches, false)
	return explore.ID(lost), lost >= 0
}
