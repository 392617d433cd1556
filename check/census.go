package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"induce/circuit"
	"induce/encode"
	"induce/reach"
	"induce/tla/core"
	"induce/tla/eval"
)

// headStart lets the search finish a small model before anything is encoded.
const headStart = 30 * time.Millisecond

// census answers an inquiry about all states, from the state graph or from decision diagrams,
// whichever is ready first.
func (q *querier) census(in inquiry) (Answer, error) {
	switch engine := q.options.Engine; {
	case engine == Symbolic && q.options.Depth == nil && !isImpure(q.model, q.program) && q.model.View == nil:
		return q.askDiagrams(q.ctx, in)
	case engine != Auto && engine != Explore:
		return Answer{}, usageError("%s needs every state, which the engine %s cannot give here; use auto or explore", in.Kind, engine)
	case engine == Explore || q.graph != nil || q.options.Depth != nil || isImpure(q.model, q.program) || q.model.View != nil:
		return q.askGraph(q.ctx, in)
	}
	ctx, cancel := context.WithCancel(q.ctx)
	defer cancel()
	r := newRace(ctx, q.options.Workers)
	var symbolic *Answer
	r.running.Go(func() {
		select {
		case <-time.After(headStart):
		case <-ctx.Done():
		}
		r.run(ctx, &runner{weight: steady(1)}, func(ctx context.Context) {
			// Where this fails, the search has the last word.
			if a, err := q.askDiagrams(ctx, in); err == nil {
				symbolic = &a
				cancel()
			}
		})
	})
	a, err := Answer{}, context.Canceled
	r.run(ctx, &runner{weight: steady(1)}, func(ctx context.Context) { a, err = q.askGraph(ctx, in) })
	if !isStop(err) {
		cancel()
	}
	if r.running.Wait(); isStop(err) && symbolic != nil {
		return *symbolic, nil
	}
	return a, err
}

func (q *querier) askDiagrams(ctx context.Context, in inquiry) (Answer, error) {
	exact := q.exactEncoding(q.model, q.program)
	exact.request.Observers = []*core.Expr{operation(core.And, in.where, in.expr)}
	space, err := exact.reachable(ctx)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Verdict: Proved, Engine: "diagrams"}
	var path []circuit.State
	err = space.Compute(ctx, func() {
		all := space.Reachable()
		wanted := space.Where(all, exact.system.Circuit.Observers[0])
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
	if err != nil || path == nil {
		return a, err
	}
	var states []eval.State
	for _, state := range path {
		states = append(states, exact.system.Decode(state))
	}
	a.Trace, err = q.shortestRun(states)
	return a, err
}

// reachable widens the shapes until they hold every reachable state.
func (s *symbolic) reachable(ctx context.Context) (*reach.Space, error) {
	for {
		if err := s.fitShapes(ctx); err != nil {
			return nil, err
		}
		space, err := reach.Solve(ctx, s.system.Circuit, reach.Options{Memory: s.options.Memory})
		if err != nil || !slices.Contains(space.Hit, true) {
			return space, err
		}
		hit, err := space.Trace(ctx, nil)
		if err != nil {
			return nil, err
		}
		if s.system.Targets[hit.Target].Kind != encode.Escape {
			return nil, errors.New("evaluation may fail in a reachable state; the engine explore can show where")
		}
		if err := s.widen(ctx, []*circuit.Trace{hit}); err != nil {
			return nil, err
		}
	}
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
