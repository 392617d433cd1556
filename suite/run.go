package suite

import (
	"cmp"
	"context"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"induce/check"
)

// Options says how to run a suite.
type Options struct {
	// Shard, unless nil, is the part to run.
	Shard *Shard
	// Jobs is the number of entries that run at a time; 0 means one for each core.
	Jobs int
	// Timeout, unless 0, limits each entry, in place of the suite file's limits.
	Timeout time.Duration
	// Print receives what the specs print, from several goroutines.
	Print io.Writer
	// Progress, unless nil, gets the result so far at the start and then every progressInterval.
	Progress func(*Result)
}

const progressInterval = 500 * time.Millisecond

// Run runs the entries side by side. When ctx ends, it returns the outcomes that it has.
func (s *Suite) Run(ctx context.Context, o Options) *Result {
	start := time.Now()
	var mu sync.Mutex
	mine := s.indexes(o.Shard)
	outcomes := make([]Outcome, len(mine))
	for slot, index := range mine {
		e := s.Entries[index]
		outcomes[slot] = Outcome{Index: index, Name: e.Name, Kind: e.Kind, Status: NotRun, Fault: e.Fault, Breaks: e.Expect.Breaks}
	}
	plan := s.plan()
	snapshot := func() *Result {
		mu.Lock()
		defer mu.Unlock()
		r := &Result{Schema: Schema, Command: Command, Suite: s.Name, Plan: plan, Shard: o.Shard,
			Seconds: time.Since(start).Seconds(), Entries: slices.Clone(outcomes)}
		r.conclude()
		return r
	}

	cores := runtime.GOMAXPROCS(0)
	jobs := max(1, min(cmp.Or(o.Jobs, cores), len(mine)))
	done := make(chan struct{})
	go func() {
		defer close(done)
		var group errgroup.Group
		group.SetLimit(jobs)
		for slot, index := range mine {
			group.Go(func() error {
				e := s.Entries[index]
				e.Options.Workers, e.Options.Print = max(1, cores/jobs), o.Print
				e.Options.Timeout = cmp.Or(o.Timeout, e.Options.Timeout)
				if result := e.runUnlessStopped(ctx); result != nil {
					mu.Lock()
					defer mu.Unlock()
					outcomes[slot].Result = result
					outcomes[slot].Status, outcomes[slot].Detail = e.Expect.judge(result)
				}
				return nil
			})
		}
		_ = group.Wait() // entries return no errors
	}()

	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		if o.Progress != nil {
			o.Progress(snapshot())
		}
		select {
		case <-ticker.C:
		case <-done:
			return snapshot()
		}
	}
}

// runUnlessStopped returns nil for an entry that an interruption may have cut short: a trace that
// was still being shortened, say, must not be judged.
func (e Entry) runUnlessStopped(ctx context.Context) *check.Result {
	if ctx.Err() != nil {
		return nil
	}
	if result := e.run(ctx); ctx.Err() == nil {
		return result
	}
	return nil
}
