package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"induce/bmc"
	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/induct"
)

// engine works on one system. It gives no answer, and no error, if it is of no use there.
type engine struct {
	runner
	run func(ctx context.Context) (*answer, error)
}

const (
	// glanceLength is the length of the walks that are taken before any other engine starts.
	glanceLength = 64
	// glancePatience ends them sooner in a small model.
	glancePatience = 2
	// mostEscapes is the number of failed walks that one widening learns from.
	mostEscapes = 64
	// eagerWidenings is the number of rounds after which a shape may be growing without end, so
	// that a shallow failure must get its chance before each further one.
	eagerWidenings = 6
)

// compete gives the first answer of any engine on the current system.
func (s *symbolic) compete(ctx context.Context) (answer, error) {
	space := explore.OnCircuit(s.system.Circuit)
	var glance *answer
	if s.found == nil {
		err := s.step(ctx, "simulating", func(ctx context.Context) (err error) {
			glance, err = s.walk(ctx, space, 0, glanceLength)
			return err
		})
		if err != nil {
			return answer{}, err
		}
	}
	if glance != nil && (s.widenings < eagerWidenings || !s.isEscape(glance.traces[0])) {
		return *glance, nil
	}
	engines, patient := s.engines(space, glance != nil), ctx
	if glance != nil {
		var cancel context.CancelFunc
		patient, cancel = context.WithTimeout(ctx, 2*s.encodeTime)
		defer cancel()
	}
	a, err := s.first(patient, engines)
	switch {
	case glance != nil && ctx.Err() == nil && (a == nil || a.verdict == Violated && s.isEscape(a.traces[0])):
		return *glance, nil
	case a != nil:
		return *a, nil
	case err == nil:
		err = &encode.Refusal{Cause: "no engine could finish on the encoded system"}
	}
	return answer{}, err
}

// first runs engines side by side until one has an answer.
func (s *symbolic) first(ctx context.Context, engines []*engine) (first *answer, err error) {
	racing, cancel := context.WithCancel(ctx)
	defer cancel()
	var mu sync.Mutex
	var running sync.WaitGroup
	runners := make([]*runner, len(engines))
	for i, e := range engines {
		runners[i] = &e.runner
	}
	s.race.enter(runners...)
	for _, e := range engines {
		running.Go(func() {
			s.race.run(racing, &e.runner, func(ctx context.Context) {
				a, failure := e.run(ctx)
				mu.Lock()
				defer mu.Unlock()
				if a != nil && first == nil {
					first = a
					cancel()
				}
				if _, unsuited := errors.AsType[*explore.UnsuitedError](failure); failure != nil && !unsuited && !isStop(failure) {
					err = failure
					cancel()
				}
			})
		})
	}
	running.Wait()
	if err != nil {
		return nil, err
	}
	return first, ctx.Err()
}

// engines picks those that the user allows and that can still tell something new. The first starts first.
func (s *symbolic) engines(space *explore.CircuitSpace, escapes bool) []*engine {
	choice, shortening := s.options.Engine, s.found != nil || escapes
	switch {
	case s.temporalEngines != nil && s.found == nil:
		return s.temporalEngines(space, escapes)
	case choice == BMC:
		return []*engine{s.unrolling()}
	case choice == Explore:
		return []*engine{s.listing(space)}
	case shortening || s.options.Depth != nil:
		return []*engine{s.listing(space), s.unrolling()}
	case choice == IC3:
		return []*engine{s.induction()}
	}
	listing, diagrams := s.gathering(space)
	return []*engine{listing, s.induction(), diagrams, s.unrolling(), s.walking(space)}
}

func (s *symbolic) clear(depth int) {
	for old := s.cleared.Load(); int64(depth) > old && !s.cleared.CompareAndSwap(old, int64(depth)); {
		old = s.cleared.Load()
	}
}

func (s *symbolic) induction() *engine {
	progress := new(induct.Progress)
	e := &engine{runner: runner{weight: proving, used: &s.inIC3}}
	e.activity = func() string {
		return fmt.Sprintf("ic3 frame %d, %d lemmas", progress.Frames.Load(), progress.Lemmas.Load())
	}
	e.run = func(ctx context.Context) (*answer, error) {
		result, err := s.prove(ctx, progress)
		switch {
		case result.Proved:
			return &answer{engine: "ic3", verdict: Proved, proof: result.Invariant, lemmas: len(result.Invariant)}, nil
		case result.Trace != nil:
			return &answer{engine: "ic3", verdict: Violated, traces: []*circuit.Trace{result.Trace}}, nil
		}
		return nil, err
	}
	return e
}

func (s *symbolic) unrolling() *engine {
	options := bmc.Options{MaxDepth: bmc.Unbounded, From: int(s.cleared.Load()) + 1, Progress: new(bmc.Progress)}
	if s.options.Depth != nil {
		options.MaxDepth = *s.options.Depth
	}
	e := &engine{runner: runner{weight: fading(20*time.Millisecond, 0.04), used: &s.inBMC}}
	if s.found != nil || s.options.Depth != nil {
		e.weight = steady(1)
	}
	e.activity = func() string { return fmt.Sprintf("bmc depth %d", options.Progress.Depth.Load()) }
	e.run = func(ctx context.Context) (*answer, error) {
		result, err := bmc.Search(ctx, s.system.Circuit, options)
		s.clear(result.Cleared)
		switch {
		case result.Trace != nil:
			return &answer{engine: "bmc", verdict: Violated, traces: []*circuit.Trace{result.Trace}, shortest: true}, nil
		case err != nil:
			return nil, err
		case result.Exhausted:
			return &answer{engine: "bmc", verdict: Proved}, nil
		}
		return &answer{engine: "bmc", verdict: Bounded}, nil
	}
	return e
}

func (s *symbolic) listing(space *explore.CircuitSpace) *engine {
	return s.watchedListing(space, new(explore.Progress))
}

func (s *symbolic) watchedListing(space *explore.CircuitSpace, progress *explore.Progress) *engine {
	const name = "explore (circuit)"
	options := searchOptions(s.options, progress)
	options.All = false
	weight, leave := s.rivals.circuitWeight(progress)
	e := &engine{runner: runner{weight: weight, parallel: true, activity: func() string { return describeSearch(progress.Read()) }}}
	e.run = func(ctx context.Context) (*answer, error) {
		defer leave()
		result, err := explore.Search(ctx, space.ByClass(), options)
		if s.system.Circuit.Classes != nil && len(result.Failures) == 0 && err == nil {
			s.noteEquivalences(s.model)
		}
		s.clear(result.Cleared - len(result.Failures))
		switch {
		case len(result.Failures) > 0 && result.Failures[0].Depth <= result.Cleared+1 && err == nil:
			s.listed = result.States
			return &answer{engine: name, verdict: Violated, traces: tracesOf(result.Failures), shortest: true}, nil
		case result.Complete && len(result.Failures) == 0:
			a := &answer{engine: name, verdict: Proved}
			if len(s.request.Abstract) == 0 && s.model.Symmetry == nil && s.model.View == nil {
				a.states, a.counted = result.States, true
			}
			return a, nil
		case err == nil && options.Bounded:
			return &answer{engine: name, verdict: Bounded}, nil
		}
		return nil, err
	}
	return e
}

// walking takes ever longer random walks, which find deep failures and escapes first.
func (s *symbolic) walking(space *explore.CircuitSpace) *engine {
	return &engine{runner{weight: fading(5*time.Millisecond, 0.02), used: &s.inWalks}, func(ctx context.Context) (*answer, error) {
		for seed := uint64(1); ; seed++ {
			if a, err := s.walk(ctx, space, seed, glanceLength<<min(seed%8, seed/4)); a != nil || err != nil {
				return a, err
			}
		}
	}}
}

func (s *symbolic) walk(ctx context.Context, space *explore.CircuitSpace, seed uint64, length int) (*answer, error) {
	if s.options.Depth != nil {
		length = min(length, *s.options.Depth)
	}
	walks := explore.Walks{Seed: seed + uint64(s.widenings)<<32, Length: length, Count: 512, Failures: mostEscapes}
	if seed == 0 && length <= glanceLength {
		walks.Patience = glancePatience
	}
	sample, err := explore.Simulate(ctx, space, walks, nil)
	if _, unsuited := errors.AsType[*explore.UnsuitedError](err); unsuited && seed == 0 {
		return nil, nil
	}
	failures := slices.DeleteFunc(sample.Failures, func(f explore.Failure[circuit.State]) bool {
		onlyShapes := s.options.Engine == BMC || s.options.Engine == Explore || s.options.Engine == IC3 && len(s.request.Abstract) == 0
		return s.options.Depth != nil && f.Depth > *s.options.Depth || onlyShapes && s.system.Targets[f.Target].Kind != encode.Escape
	})
	if len(failures) == 0 {
		return nil, err
	}
	return &answer{engine: "simulation", verdict: Violated, traces: tracesOf(failures)}, nil
}

func tracesOf(failures []explore.Failure[circuit.State]) (traces []*circuit.Trace) {
	for _, f := range failures {
		traces = append(traces, &circuit.Trace{Target: f.Target, States: f.Trace})
	}
	return traces
}
