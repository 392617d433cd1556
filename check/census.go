package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"induce/circuit"
	"induce/explore"
	"induce/reach"
	"induce/tla/core"
	"induce/tla/eval"
)

// headStart lets the search finish a small model before anything is encoded.
const headStart = 30 * time.Millisecond

// census answers an inquiry about all states by the first to finish of three methods: listing them
// on the evaluator, listing them on the circuit, and decision diagrams.
func (q *querier) census(in inquiry) (Answer, error) {
	engine := q.options.Engine
	encodable := q.options.Depth == nil && q.model.View == nil && !isImpure(q.model, q.program)
	switch {
	case engine == Explore || engine == Auto && (q.graph != nil || !encodable):
		return q.askGraph(q.ctx, in)
	case engine != Auto && (engine != Symbolic || !encodable):
		return Answer{}, usageError("%s needs every state, which the engine %s cannot give here; use auto or explore", in.Kind, engine)
	}
	ctx, cancel := context.WithCancel(q.ctx)
	defer cancel()
	r := newRace(ctx, q.options.Workers)
	answers, errs := make([]Answer, 3), make([]error, 3)
	enter := func(place int, delay time.Duration, who *runner, ask func(context.Context, inquiry) (Answer, error)) {
		errs[place] = context.Canceled
		r.running.Go(func() {
			select {
			case <-time.After(delay):
			case <-ctx.Done():
			}
			r.enter(who)
			r.run(ctx, who, func(ctx context.Context) {
				answers[place], errs[place] = ask(ctx, in)
				// The first entrant has the last word on errors.
				if errs[place] == nil || place == 0 && !isStop(errs[place]) && engine == Auto {
					cancel()
				}
			})
		})
	}
	first, delay := 0, time.Duration(0)
	if engine == Auto {
		enter(0, 0, &runner{weight: fading(100*time.Millisecond, 0.03), parallel: true}, q.askGraph)
		first, delay = 1, headStart
	}
	enter(first, delay, &runner{weight: steady(1), parallel: true}, q.askCircuit)
	enter(first+1, delay, &runner{weight: fading(time.Second, 0.5)}, q.askDiagrams)
	r.running.Wait()
	if winner := slices.Index(errs[:first+2], nil); winner >= 0 && (errs[0] == nil || isStop(errs[0]) || engine != Auto) {
		return answers[winner], nil
	}
	return Answer{}, errs[0]
}

// onEncoding calls ask on ever wider encodings, until it meets no escape. ask returns the run to
// a target if it meets one, and otherwise its answer with the path to any witness.
func (q *querier) onEncoding(ctx context.Context, in inquiry, ask func(*circuit.System) (hit *circuit.Trace, a Answer, path []circuit.State, err error)) (Answer, error) {
	s := q.exactEncoding(q.model, q.program)
	s.request.Observers = []*core.Expr{operation(core.And, in.where, in.expr)}
	for {
		if err := s.fitShapes(ctx); err != nil {
			return Answer{}, err
		}
		hit, a, path, err := ask(s.system.Circuit)
		switch {
		case err != nil || hit == nil && path == nil:
			return a, err
		case hit == nil:
			var states []eval.State
			for _, state := range path {
				states = append(states, s.system.Decode(state))
			}
			a.Trace, err = q.shortestRun(states)
			return a, err
		case !s.isEscape(hit):
			return a, errors.New("evaluation may fail in a reachable state; the engine explore can show where")
		}
		if err := s.widen(ctx, []*circuit.Trace{hit}); err != nil {
			return a, err
		}
	}
}

func (q *querier) askCircuit(ctx context.Context, in inquiry) (Answer, error) {
	return q.onEncoding(ctx, in, func(system *circuit.System) (hit *circuit.Trace, a Answer, path []circuit.State, err error) {
		options := searchOptions(q.options, new(explore.Progress))
		options.KeepGraph, options.NoEdges, options.All = true, in.Kind == Count, false
		q.setActivity(func() string { return describeSearch(options.Progress.Read()) })
		result, err := explore.Search(ctx, explore.OnCircuit(system), options)
		if err != nil {
			return nil, a, nil, err
		}
		if len(result.Failures) > 0 {
			return tracesOf(result.Failures)[0], a, nil, nil
		}
		members, err := statesWhere(ctx, result.Graph, explore.Lit(system.Observers[0]))
		a = Answer{Verdict: Proved, Engine: "explore (circuit)"}
		if witness := tally(in.Kind, result.Graph.Topology, members, &a); witness != nil {
			path = result.Graph.Trace(witness)
		}
		return nil, a, path, err
	})
}

func (q *querier) askDiagrams(ctx context.Context, in inquiry) (Answer, error) {
	return q.onEncoding(ctx, in, func(system *circuit.System) (hit *circuit.Trace, a Answer, path []circuit.State, err error) {
		space, err := reach.Solve(ctx, system, reach.Options{Memory: q.options.Memory})
		if err != nil {
			return nil, a, nil, err
		}
		if slices.Contains(space.Hit, true) {
			hit, err = space.Trace(ctx, nil)
			return hit, a, nil, err
		}
		a = Answer{Verdict: Proved, Engine: "diagrams"}
		err = space.Compute(ctx, func() {
			all := space.Reachable()
			wanted := space.Where(all, system.Observers[0])
			if in.Kind == Count {
				a.Value = space.Count(wanted).Append(nil, 10)
				return
			}
			steps := space.Steps(circuit.True)
			lost := space.Difference(all, space.Reaching(steps, all, wanted))
			if a.Value = boolJSON(lost.IsEmpty()); !lost.IsEmpty() {
				path, _ = space.Path(steps, all, space.Initial(), lost)
			}
		})
		return nil, a, path, err
	})
}

// shortestRun replays and describes a witness.
func (q *querier) shortestRun(states []eval.State) (*Trace, error) {
	trace, err := q.newReplayer(q.model, q.program).follow(states)
	if err != nil {
		return nil, q.unreplayed(fmt.Errorf("a query's witness does not replay: %w", err), q.model, states)
	}
	trace.Shortest = true
	return trace, nil
}
