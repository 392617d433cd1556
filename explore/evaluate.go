package explore

import (
	"context"
	"errors"
	"slices"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/tla/value"
)

// snapshot is a state in both of its forms.
type snapshot struct {
	row   []uint64
	state eval.State
}

func (s *snapshot) set(m *evaluatorMachine, row []uint64) *snapshot {
	copy(s.row, row)
	m.decodeInto(s.state, row)
	return s
}

var noState = &snapshot{}

// evaluatorWorker expands states on the evaluator.
type evaluatorWorker struct {
	*evaluatorMachine
	keyed bool
	// mover enumerates successors, and judge evaluates formulas on them meanwhile.
	mover, judge *eval.Evaluator
	verdicts     []verdicts
	highest      []uint32

	task task
	out  sink
	// from is the place in the batch of now, whose successor is next.
	from      int32
	now, next snapshot
	moved     bool
	stop      error
	pending   steps

	ids   []uint32
	words []uint64
}

func (m *evaluatorMachine) worker(ctx context.Context) *evaluatorWorker {
	n := len(m.model.Variables)
	return &evaluatorWorker{evaluatorMachine: m, keyed: m.traits().keyed, mover: m.program.NewEvaluator(ctx), judge: m.program.NewEvaluator(ctx),
		verdicts: make([]verdicts, m.conjuncts), highest: make([]uint32, n),
		now: snapshot{make([]uint64, m.width), make(eval.State, n)}, next: snapshot{make([]uint64, m.width), make(eval.State, n)}}
}

func (m *evaluatorMachine) newWorker(ctx context.Context) worker[eval.State] {
	w := m.worker(ctx)
	m.workers = append(m.workers, w)
	return w
}

// isFault reports whether err is the spec's, and not that of a limit or of the context.
func isFault(err error) bool {
	if err == nil {
		return false
	}
	var placed *source.Error
	return errors.As(err, &placed) && !errors.Is(err, value.ErrLimit)
}

// The ranks of failures at one depth. A check's index is added to its rank.
const (
	rankStepError = iota << 24
	rankOtherError
	rankCheckError
	rankState
	rankStep
	rankDeadlock
)

func (w *evaluatorWorker) start(t task, out sink) {
	w.task, w.out, w.stop = t, out, nil
	w.pending.reset()
	if w.impure {
		w.program.SetProgress(eval.Progress{Generated: t.counts.Steps, Distinct: t.counts.States, Queue: t.counts.Frontier, Diameter: int64(t.depth + 1)})
		w.mover.SetLevel(t.depth + 1)
	}
}

// at makes formulas see the level of a state of that depth.
func (w *evaluatorWorker) at(depth int) {
	if w.impure {
		w.judge.SetLevel(depth + 1)
	}
}

func (w *evaluatorWorker) initial(t task, out sink) error {
	w.start(t, out)
	w.from = -1
	clear(w.now.state)
	if t.sample == nil {
		w.attempt(w.mover.Initial(w.arrive))
	} else {
		w.draw(func() (eval.State, bool, error) { return w.mover.RandomInitial(t.sample.random) })
	}
	return w.finish()
}

func (w *evaluatorWorker) visit(rows []uint64, t task, out sink) error {
	w.start(t, out)
	arrive, deadlock := w.arrive, t.deadlock && w.Deadlock && !t.settled[Deadlock]
	for w.from = 0; int(w.from)*w.width < len(rows) && w.stop == nil; w.from++ {
		w.now.set(w.evaluatorMachine, rows[int(w.from)*w.width:])
		if t.check {
			w.checkState(&w.now, t.depth, hit{from: w.from})
		}
		w.moved = false
		switch {
		case t.expand && t.sample != nil:
			w.draw(func() (eval.State, bool, error) { return w.mover.RandomSuccessor(w.now.state, t.sample.random) })
		case t.expand:
			w.attempt(w.mover.Successors(w.now.state, arrive))
		case deadlock:
			w.attempt(w.mover.Successors(w.now.state, func(eval.State) bool {
				w.moved = true
				return false
			}))
		}
		if deadlock && !w.moved && w.stop == nil {
			w.out.fail(hit{target: Deadlock, rank: rankDeadlock, from: w.from})
		}
	}
	return w.finish()
}

// draw tries a few times for a random state within the constraints.
func (w *evaluatorWorker) draw(random func() (eval.State, bool, error)) {
	for tries, before := 0, len(w.pending.from); tries < 8 && len(w.pending.from) == before; tries++ {
		state, ok, err := random()
		if w.attempt(err); !ok || !w.arrive(state) {
			return
		}
	}
}

// attempt deals with the outcome of Init or Next.
func (w *evaluatorWorker) attempt(err error) {
	if w.fault(err) {
		if w.moved = true; w.task.expand {
			w.out.fail(hit{target: StepError, rank: rankStepError, from: w.from, stepped: true, fatal: true, err: err})
		}
	}
}

// fault reports whether err is the spec's. Any other error stops the worker.
func (w *evaluatorWorker) fault(err error) bool {
	if isFault(err) {
		return true
	}
	if w.stop == nil {
		w.stop = err
	}
	return false
}

func (w *evaluatorWorker) finish() error {
	if w.stop == nil && w.impure && w.program.ExitRequested() {
		return ErrExit
	} else if w.stop != nil {
		return w.stop
	}
	return w.out.take(&w.pending)
}

// arrive deals with one step, as TLC does: a state beyond the constraints is checked, but not kept.
func (w *evaluatorWorker) arrive(state eval.State) bool {
	w.moved = true
	now, next := &w.now, &w.next
	copy(next.row, now.row)
	for i, v := range state {
		if v != now.state[i] {
			id := w.pool.ID(v)
			setID(next.row, i, id)
			v, w.highest[i] = w.pool.Value(id), max(w.highest[i], id)
		}
		next.state[i] = v
	}
	step, p := hit{from: w.from, stepped: true, last: next.row}, &w.pending
	inside, err := w.isInside()
	if inside && w.keyed {
		w.at(w.task.depth + 1)
		p.keys, err = w.appendKey(p.keys, next.state, next.row)
	}
	if err != nil {
		if w.fault(err) {
			step.target, step.rank, step.fatal, step.err = StepError, rankOtherError, true, err
			w.out.fail(step)
		}
		return w.stop == nil
	}
	if !inside {
		w.checkState(next, w.task.depth+1, step)
	}
	if w.from >= 0 && len(w.onSteps) > 0 {
		w.at(w.task.depth)
		w.check(w.onSteps, now, next, w.task.depth+1, step, rankStep)
	}
	if inside {
		p.rows, p.from, p.actions = appendRow(p.rows, next.row), append(p.from, w.from), append(p.actions, 0)
		if len(p.from) == lanes && w.stop == nil {
			w.stop = w.out.take(p)
			p.reset()
		}
	}
	return w.stop == nil
}

func (w *evaluatorWorker) isInside() (bool, error) {
	w.at(w.task.depth + 1)
	inside, err := w.holds(w.constraints, &w.next, noState)
	if !inside || w.from < 0 {
		return inside, err
	}
	w.at(w.task.depth)
	return w.holds(w.actionConstraints, &w.now, &w.next)
}

func (w *evaluatorWorker) checkState(state *snapshot, depth int, h hit) {
	w.at(depth)
	w.check(w.inStates, state, noState, depth, h, rankState)
}

// check evaluates some checks in order. An error that follows a false one ranks after it.
func (w *evaluatorWorker) check(targets []int, now, next *snapshot, depth int, h hit, rank int) {
	errorRank := rankCheckError
	for _, target := range targets {
		if w.task.settled[target] || depth > 0 && w.Checks[target].Kind == core.InInitialStates {
			continue
		}
		holds, err := w.holds(w.checks[target], now, next)
		if holds {
			continue
		}
		h.target, h.rank, h.err = target, rank+target, err
		if err != nil {
			if h.rank = errorRank + target; !w.fault(err) {
				return
			}
		}
		if w.out.fail(h); !w.task.all {
			return
		}
		errorRank = rank
	}
}

// appendKey appends the fingerprint of a state's class under SYMMETRY and VIEW.
func (w *evaluatorWorker) appendKey(keys []uint64, state eval.State, row []uint64) ([]uint64, error) {
	least, err := w.judge.Canonical(state)
	if err != nil {
		return keys, err
	}
	words := w.words[:0]
	if w.model.View == nil {
		words = append(words, row...)
		for i, v := range least {
			if v != state[i] {
				setID(words, i, w.pool.ID(v))
			}
		}
	} else if words, err = w.appendView(words, least); err != nil {
		return keys, err
	}
	w.words = words
	return appendFingerprint(keys, words), nil
}

func (w *evaluatorWorker) appendView(words []uint64, state eval.State) ([]uint64, error) {
	view, err := w.judge.Value(w.model.View, state, nil)
	if err != nil {
		return nil, err
	}
	if view, err = value.Explicit(view); err != nil {
		if !errors.Is(err, value.ErrLimit) && !isFault(err) {
			err = &source.Error{Kind: source.InEvaluation, Pos: w.model.View.Pos, Cause: err.Error()}
		}
		return nil, err
	}
	// A tuple's parts are in the pool already, but the tuple would be new for each state.
	parts := []value.Value{view}
	if tuple, ok := view.(*value.Func); ok && tuple.IsSeq() {
		parts, words = tuple.Values(), append(words, 1<<32)
	}
	words = slices.Grow(words, len(parts))
	for _, part := range parts {
		words = append(words, uint64(w.pool.ID(part)))
	}
	return words, nil
}
