package check

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/tla/eval"
)

// symbolic decides a task's safety goals on the encoded system. It works in rounds: each encodes the
// model and races the engines, and ends with an answer, or with a reason to encode again.
type symbolic struct {
	*task
	race    *race
	encoder *encode.Encoder
	request encode.Request

	// exact is the latest system without abstraction, and system the one being worked on.
	exact, system *encode.System
	// mayAbstract is cleared once a real failure is in sight, since a trace needs every value.
	mayAbstract bool
	// needed holds the counters that a property has been seen to depend on.
	needed    encode.Counters
	widenings int
	// listed counts the states of the search that met the latest escape, if one did.
	listed     int64
	encodeTime time.Duration
	// lemmas carries what IC3 has learnt from one round to the next.
	lemmas []circuit.NamedClause
	// invariant is IC3's proof of system, once there is one.
	invariant []circuit.Clause
	// ladder is nil for a model with no size to reduce. In a smaller instance, rung is its size.
	ladder *ladder
	rung   int
	// cleared is a depth within which nothing fails, or -1.
	cleared atomic.Int64
	// found is a real failure that may not be the shallowest.
	found  *outcome
	rivals rivals
	// diagramLead is the most states that a diagram has held in any round, once one was far ahead of the listing.
	diagramLead atomic.Int64
	// The time that these parts have had in all rounds.
	inIC3, inDiagrams, inBMC, inWalks, inSteps time.Duration
	// temporalEngines, unless nil, takes the place of the engines for safety.
	temporalEngines func(space *explore.CircuitSpace, escapes bool) []*engine
}

// dearSearch is the number of states past which a search should not have to start again.
const dearSearch = 50_000

// answer is what an engine makes of a system: a proof, a bound, or runs that hit targets.
type answer struct {
	engine string
	// verdict is Proved, Bounded or Violated.
	verdict Verdict
	proof   []circuit.Clause
	lemmas  int
	// states is the number of reachable states, if they were counted.
	states  int64
	counted bool
	traces  []*circuit.Trace
	// shortest says that the first trace hits the first of the shallowest targets.
	shortest bool
}

func newSymbolic(t *task, r *race) *symbolic {
	s := &symbolic{task: t, race: r, encoder: cmp.Or(t.encoder, encode.New(t.program)), needed: encode.Counters{}}
	s.request = encode.Request{Checks: t.model.Checks, Deadlock: t.model.CheckDeadlock}
	s.mayAbstract = t.options.Engine != BMC && t.options.Engine != Explore && t.options.Depth == nil
	s.cleared.Store(-1)
	return s
}

// decide returns final outcomes, or with an error, those that it has so far.
func (s *symbolic) decide(ctx context.Context) ([]outcome, error) {
	for {
		outcomes, err := s.round(ctx)
		if err != nil {
			return s.soFar(), err
		}
		if outcomes != nil {
			return outcomes, nil
		}
	}
}

func (s *symbolic) soFar() []outcome {
	if s.found != nil {
		return []outcome{*s.found}
	}
	if depth := int(s.cleared.Load()); depth >= 0 {
		return s.forAll(outcome{verdict: Unknown, depth: &depth})
	}
	return nil
}

func (s *symbolic) forAll(o outcome) (outcomes []outcome) {
	for _, o.goal = range goalsOf(s.model) {
		outcomes = append(outcomes, o)
	}
	return outcomes
}

// step runs a part of the work that is no engine, as one runner in the race.
func (s *symbolic) step(ctx context.Context, activity string, work func(ctx context.Context) error) error {
	var err error
	who := &runner{weight: fading(500*time.Millisecond, 0.3), used: &s.inSteps, activity: func() string { return activity }}
	s.race.enter(who)
	s.race.run(ctx, who, func(ctx context.Context) { err = work(ctx) })
	if err == nil {
		return ctx.Err()
	}
	return err
}

func (s *symbolic) encode(ctx context.Context) (err error) {
	start := time.Now()
	defer func() { s.listed, s.encodeTime = 0, time.Since(start) }()
	s.request.Abstract = nil
	if s.exact == nil {
		if s.exact, err = s.encoder.Encode(ctx, s.request); err != nil {
			return err
		}
	}
	if s.system = s.exact; !s.mayAbstract {
		return nil
	}
	request := s.request
	if request.Abstract = s.exact.Abstractable(s.needed); len(request.Abstract) == 0 {
		return nil
	}
	abstract, err := s.encoder.Encode(ctx, request)
	if err == nil && abstract.Faithful() {
		s.system, s.request = abstract, request
	}
	return ctx.Err()
}

// round gives no outcomes if another is needed.
func (s *symbolic) round(ctx context.Context) ([]outcome, error) {
	if s.system == nil {
		if err := s.step(ctx, "encoding", s.encode); err != nil {
			return nil, err
		}
	}
	a, err := s.compete(ctx)
	switch {
	case err != nil:
		return nil, err
	case a.verdict != Violated && s.found != nil:
		return s.soFar(), nil // an invalid SYMMETRY or VIEW hid the failure from the search
	case a.verdict == Proved:
		if names := s.system.Abstracted(); len(names) > 0 {
			s.note("the proof holds whatever the counters in " + strings.Join(names, ", ") + " come to")
		}
		o := outcome{verdict: Proved, engine: a.engine, lemmas: a.lemmas, states: a.states, exhaustive: a.counted}
		if a.engine == string(IC3) {
			o.discovery = &discovery{s.system, a.proof}
		}
		return s.forAll(o), nil
	case a.verdict == Bounded:
		return s.forAll(outcome{verdict: Bounded, engine: a.engine, depth: s.options.Depth}), nil
	}
	if s.refine(a.traces) {
		s.system = nil
		return nil, nil
	}
	escapes := slices.DeleteFunc(slices.Clone(a.traces), func(t *circuit.Trace) bool { return !s.isEscape(t) })
	if at := slices.IndexFunc(a.traces, func(t *circuit.Trace) bool { return !s.isEscape(t) }); at >= 0 {
		if len(s.request.Abstract) > 0 {
			s.request.Abstract, s.mayAbstract, s.system = nil, false, nil
			return nil, nil
		}
		o, err := s.failure(ctx, a.engine, a.traces[at])
		if o.witness.shortest = a.shortest; err != nil || a.shortest {
			return []outcome{o}, err
		}
		s.found = &o
	}
	if len(escapes) == 0 {
		return nil, nil
	}
	return nil, s.step(ctx, "widening the shapes", func(ctx context.Context) error { return s.widen(ctx, escapes) })
}

func (s *symbolic) isEscape(t *circuit.Trace) bool {
	return s.system.Targets[t.Target].Kind == encode.Escape
}

// refine gives latches back to the counters that the targets of these traces depend on.
func (s *symbolic) refine(traces []*circuit.Trace) (refined bool) {
	if len(s.request.Abstract) == 0 {
		return false
	}
	tried := map[int]bool{}
	for _, t := range traces {
		if !tried[t.Target] {
			tried[t.Target] = true
			refined = s.system.Refine(s.needed, t.Target, s.exact) || refined
		}
	}
	return refined
}

func (s *symbolic) widen(ctx context.Context, escapes []*circuit.Trace) error {
	generous := s.listed > dearSearch || s.widenings >= 2*eagerWidenings
	wider, err := s.encoder.Widen(ctx, s.system, escapes, generous)
	if err == nil && !wider {
		if len(s.request.Abstract) == 0 {
			return &encode.Refusal{Cause: "a value does not fit any finite shape"}
		}
		s.request.Abstract, s.mayAbstract = nil, false
	}
	s.exact, s.system = nil, nil
	s.widenings++
	return err
}

// failure turns a trace of the exact system into a witness. The encoder may suspect an error or a
// deadlock where there is none; then it cannot decide the model.
func (s *symbolic) failure(ctx context.Context, engine string, t *circuit.Trace) (outcome, error) {
	w := &witness{}
	for _, state := range t.States {
		w.states = append(w.states, s.system.Decode(state))
	}
	o := outcome{goal: evaluationGoal, verdict: Violated, engine: engine, witness: w}
	evaluator, doubt := s.program.NewEvaluator(ctx), ""
	switch target := s.system.Targets[t.Target]; target.Kind {
	case encode.Violation:
		o.goal = goal(target.Check)
	case encode.Deadlock:
		o.goal = deadlockGoal
		if target.Doubtful {
			_ = evaluator.Successors(w.states[len(w.states)-1], func(eval.State) bool {
				doubt = "it cannot be told when an action with so many choices is enabled"
				return false
			})
		}
	default:
		r := &replayer{model: s.model, evaluator: evaluator}
		if _, _, err := r.findFault(w.states); err != nil {
			doubt = "it cannot be told whether an expression has a value: " + err.Error()
		}
	}
	switch {
	case ctx.Err() != nil:
		return o, ctx.Err()
	case doubt != "":
		return o, &encode.Refusal{Cause: doubt}
	}
	return o, nil
}
