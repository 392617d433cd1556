package eval

import (
	"context"
	"math/rand/v2"
	"slices"

	"induce/internal/pace"
	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/value"
)

// Evaluator runs a Program on one goroutine. Its methods may be called again from a yield function.
// A lazy value that it returns may call back into it, so belongs to the same goroutine.
type Evaluator struct {
	program   *Program
	ctx       context.Context
	ticks     uint64 // loop turns and calls so far
	nextCheck uint64
	busy      bool
	inner     *Evaluator // serves calls made from a yield function

	states
	blank, assigned State
	clock           uint64 // the last stamp given out

	slots    []slot
	saved    []savedSlot
	scratch  []value.Value
	operands []value.Value
	depth    int

	private   map[*constant]value.Value // constants that hold a snapshot
	snapshots int
	recalled  int // values held by caches of results

	site     *site
	yield    func(State) bool
	level    int
	call     native.Call
	symmetry *symmetry
	compiled map[*core.Expr]*routine[code]
}

// states is the step being evaluated. A stamp changes whenever the states that it covers do.
type states struct {
	now, next State
	nowStamp  uint64
	nextStamp uint64 // covers both
	missing   int    // the number of variables that next lacks
	initial   bool   // next is an initial state, and there is no now
	lazily    bool   // recursive function constructors are not to be listed
	goal      State  // when set, the only next state that is wanted
	random    *rand.Rand
}

// slot holds a bound variable, or with its stamp a cell.
type slot struct {
	value value.Value
	stamp uint64
}

// The stamps that the clock never gives.
const (
	emptyStamp = iota
	timelessStamp
)

// NewEvaluator returns an Evaluator that waits at the context's gate, and gives up with the context's
// error soon after it ends.
func (p *Program) NewEvaluator(ctx context.Context) *Evaluator {
	n := len(p.model.Variables)
	return &Evaluator{
		program: p, ctx: ctx, nextCheck: ticksPerCheck, clock: timelessStamp,
		blank: make(State, n), assigned: make(State, n),
		compiled: map[*core.Expr]*routine[code]{},
		call:     native.Call{Host: p.host, Random: rand.New(rand.NewPCG(p.seed, 0))},
	}
}

// SetLevel sets what TLCGet("level") gives in the current state: 1 for an initial state, and so on.
func (e *Evaluator) SetLevel(level int) { e.idle().level = level }

// ticksPerCheck is about a millisecond's worth of loop turns and calls.
const ticksPerCheck = 1 << 13

func (e *Evaluator) tick() {
	if e.ticks++; e.ticks >= e.nextCheck {
		e.checkPace()
	}
}

// copied counts the work of building a value from this many parts, so that a loop which builds large
// values is as quick to stop as any other.
func (e *Evaluator) copied(parts int) { e.ticks += uint64(parts) / 8 }

func (e *Evaluator) built(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.Set:
		e.copied(v.Len())
	case *value.Str:
		e.copied(len(v.Text()) / 16)
	case *value.Func:
		e.copied(v.Len())
	}
	return v
}

func (e *Evaluator) checkPace() {
	e.nextCheck = e.ticks + ticksPerCheck
	if err := pace.Check(e.ctx); err != nil {
		panic(failure{err})
	}
}

func (e *Evaluator) stamp() uint64 {
	e.clock++
	return e.clock
}

func (e *Evaluator) reserve(slots int) {
	if missing := slots - len(e.slots); missing > 0 {
		e.slots = append(e.slots, make([]slot, missing)...)
	}
}

// idle is e, or a helper if e is in the middle of something.
func (e *Evaluator) idle() *Evaluator {
	for e.busy {
		if e.inner == nil {
			e.inner = e.program.NewEvaluator(e.ctx)
			e.inner.level = e.level
		}
		e = e.inner
	}
	return e
}

func (e *Evaluator) enter(now, next State) {
	e.busy = true
	if now == nil {
		now = e.blank
	}
	e.missing = 0
	if next == nil {
		next, e.missing = e.blank, len(e.blank)
	}
	e.now, e.next, e.nowStamp, e.nextStamp = now, next, e.stamp(), e.stamp()
	e.initial, e.lazily, e.goal, e.random = false, false, nil, nil
}

// leave must be deferred itself, so that it can recover.
func (e *Evaluator) leave(err *error) {
	e.busy = false
	if e.inner != nil {
		e.inner.level = e.level
	}
	if recovered := recover(); recovered != nil {
		*err = errorOf(recovered)
		e.restore(0)
		e.scratch, e.depth = e.scratch[:0], 0
	}
}

func (e *Evaluator) code(x *core.Expr) *code {
	r := e.compiled[x]
	if r == nil {
		r = e.program.expression(x)
		e.compiled[x] = r
		e.reserve(r.slots)
	}
	return &r.run
}

// Value evaluates a closed expression. Either state may be nil. The result may be lazy.
func (e *Evaluator) Value(x *core.Expr, now, next State) (v value.Value, err error) {
	e = e.idle()
	defer e.leave(&err)
	e.enter(now, next)
	return e.code(x).value(e), nil
}

// Holds evaluates a closed formula. Either state may be nil.
func (e *Evaluator) Holds(x *core.Expr, now, next State) (holds bool, err error) {
	e = e.idle()
	defer e.leave(&err)
	e.enter(now, next)
	return e.code(x).test(e), nil
}

// search runs Init, or Next from now. It reports whether yield stopped it.
func (e *Evaluator) search(initial bool, now, goal State, random *rand.Rand, yield func(State) bool) (stopped bool, err error) {
	r := e.program.next
	if initial {
		r = e.program.initial
	}
	if r == nil {
		return false, nil
	}
	defer e.leave(&err)
	e.enter(now, nil)
	e.reserve(r.slots)
	clear(e.assigned)
	e.next, e.initial, e.goal, e.random, e.yield = e.assigned, initial, goal, random, yield
	return !r.run(e), nil
}

// Initial yields the initial states, perhaps with repeats. The State is reused: clone it to keep it.
func (e *Evaluator) Initial(yield func(State) bool) error {
	_, err := e.idle().search(true, nil, nil, nil, yield)
	return err
}

// Successors yields the states that Next leads to, perhaps with repeats. The State is reused.
func (e *Evaluator) Successors(now State, yield func(State) bool) error {
	_, err := e.idle().search(false, now, nil, nil, yield)
	return err
}

// Steps is Successors with the action that takes each step.
func (e *Evaluator) Steps(now State, yield func(State, Label) bool) error {
	e = e.idle()
	_, err := e.search(false, now, nil, nil, func(next State) bool { return yield(next, e.label()) })
	return err
}

// Explain finds the first action that leads from now to next, if there is one.
func (e *Evaluator) Explain(now, next State) (label Label, found bool, err error) {
	e = e.idle()
	found, err = e.search(false, now, next, nil, func(State) bool {
		label = e.label()
		return false
	})
	return label, found, err
}

// IsInitial reports whether Initial would yield s.
func (e *Evaluator) IsInitial(s State) (bool, error) {
	return e.idle().search(true, nil, s, nil, func(State) bool { return false })
}

// RandomInitial draws an initial state, if there is one. Each has some chance, but not the same.
func (e *Evaluator) RandomInitial(r *rand.Rand) (State, bool, error) { return e.draw(true, nil, r) }

// RandomSuccessor draws a successor, if there is one. Each has some chance, but not the same.
func (e *Evaluator) RandomSuccessor(now State, r *rand.Rand) (State, bool, error) {
	return e.draw(false, now, r)
}

func (e *Evaluator) draw(initial bool, now State, r *rand.Rand) (drawn State, found bool, err error) {
	found, err = e.idle().search(initial, now, nil, r, func(s State) bool {
		drawn = slices.Clone(s)
		return false
	})
	return drawn, found, err
}
