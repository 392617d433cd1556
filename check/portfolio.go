package check

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"induce/encode"
)

// firstRefusal is how long the evaluator may answer first, so that a small model gets the same
// trace and the same evidence in every run.
const firstRefusal = 8 * time.Millisecond

// portfolio decides safety goals with the engines that the user allows. With Auto and Explore, the
// search on the evaluator runs beside the symbolic engines, and whichever has a final answer first gives it.
func portfolio(ctx context.Context, t *task, report func(outcome)) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	r := newRace(ctx, t.options.Workers)
	t.setActivity(r.describe)
	s := newSymbolic(t, r)
	s.request.Classes = t.model.Symmetry != nil || t.model.View != nil
	if t.options.Engine != Auto && t.options.Engine != Explore {
		outcomes, err := s.decide(ctx)
		for _, o := range outcomes {
			report(o)
		}
		return err
	}

	start := time.Now()
	var mu sync.Mutex
	var final, partial []outcome
	var failure error
	finish := func(outcomes []outcome, err error) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case final != nil || failure != nil:
		case err != nil && !isStop(err):
			failure = err
			cancel()
		case len(outcomes) > 0 && isFinal(outcomes[0]):
			final = outcomes
			cancel()
		default:
			partial = append(partial, outcomes...)
		}
	}
	progress := t.newSearch()
	searcher := &runner{weight: s.rivals.evaluatorWeight(progress), parallel: true, activity: func() string { return describeSearch(progress.Read()) }}
	var searchNotes monitor
	var searched atomic.Bool
	r.start(ctx, searcher, func(ctx context.Context) {
		var outcomes []outcome
		quiet := *t
		quiet.monitor = &searchNotes
		err := searchWith(ctx, &quiet, progress, func(o outcome) { outcomes = append(outcomes, o) })
		searched.Store(ctx.Err() == nil && len(outcomes) > 0 && isFinal(outcomes[0]))
		finish(outcomes, err)
	})
	outcomes, err := s.decide(ctx)
	if refusal, refused := errors.AsType[*encode.Refusal](err); refused {
		t.note("the states were searched one by one, since the spec has no useful encoding: " + refusal.Error())
		err = nil
	}
	if len(outcomes) > 0 {
		select {
		case <-time.After(firstRefusal - time.Since(start)):
		case <-ctx.Done():
		}
	}
	finish(outcomes, err)
	r.running.Wait()
	if final == nil || searched.Load() {
		for _, note := range searchNotes.allNotes() {
			t.note(note)
		}
	}
	if s.found != nil && final != nil && final[0].verdict != Violated {
		final = s.soFar() // an invalid SYMMETRY or VIEW hid the failure from the search
	}
	if final == nil {
		final = partial
	}
	for _, o := range final {
		report(o)
	}
	return failure
}

// isFinal reports whether no other engine could improve on an outcome.
func isFinal(o outcome) bool {
	return o.verdict != Unknown && (o.witness == nil || o.witness.shortest)
}
