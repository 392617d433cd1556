package explore

import (
	"context"
	"math/bits"

	"induce/circuit"
	"induce/internal/pace"
)

// circuitWorker runs a program on a block of states.
type circuitWorker struct {
	*circuitMachine
	ctx context.Context
	// r is for the block. The other registers are for its steps, and for the new states beyond the constraints.
	r, stepRegisters, outsideRegisters registers
	classifier                         *classifier

	task task
	out  sink
	// rows is the block, and starting is set when it only stands for "before Init".
	rows     []uint64
	starting bool
	action   int32
	alive    []plane // by stage

	pending steps
	before  []uint64
	places  [lanes]int32 // by lane, where its new row is in pending
	// tries counts the branches on choices in this block, and work the gates since the last pause.
	tries, fired, work int
}

const (
	// An action is given up when it has tried this many choices in one block, beyond its share for each that fired.
	maxTries, triesPerFiring = 1 << 21, 256
	// Firings in one block of states are limited too, since choices that change nothing would never run out.
	maxFirings = 1 << 22
)

func (m *circuitMachine) newWorker(ctx context.Context) worker[circuit.State] {
	w := &circuitWorker{circuitMachine: m, ctx: ctx, r: make(registers, m.states.registers)}
	if m.steps != nil {
		w.stepRegisters = make(registers, m.steps.registers)
	}
	if m.classes != nil {
		w.classifier = newClassifier(m.classes)
	}
	return w
}

func (w *circuitWorker) initial(t task, out sink) error {
	return w.expand(make([]uint64, lanes*w.Width), t, out, true)
}

func (w *circuitWorker) visit(rows []uint64, t task, out sink) error {
	return w.expand(rows, t, out, false)
}

func (w *circuitWorker) expand(rows []uint64, t task, out sink, starting bool) error {
	w.task, w.out, w.rows, w.starting = t, out, rows, starting
	w.pending.reset()
	if err := w.evaluate(w.states, w.r, rows, nil); err != nil {
		return err
	}
	used := firstLanes(len(rows) / w.Width)
	if t.check && !starting {
		w.inspect(w.r, w.inState, &used, t.depth, func(lane int) hit { return hit{from: int32(lane)} })
	}
	if !t.expand {
		return nil
	}
	actions := w.actions
	if starting {
		actions = w.program.initial
	}
	for i := range actions {
		a := &actions[i]
		w.action, w.tries, w.fired = int32(i), 0, 0
		for len(w.alive) < len(a.stages) {
			w.alive = append(w.alive, plane{})
		}
		var err error
		switch {
		case t.sample != nil:
			err = w.guess(a, used)
		case starting:
			used = firstLanes(1 << min(len(spread), len(a.stages)-1))
			err = w.branch(a, 0, &used)
		default:
			err = w.branch(a, 0, &used)
		}
		if err != nil {
			return err
		}
	}
	return w.flush()
}

func (w *circuitWorker) evaluate(f *formulas, r registers, now, next []uint64) error {
	for _, x := range f.free {
		if w.task.sample == nil {
			return &UnsuitedError{"a target reads an abstracted value"}
		}
		w.randomize(&r[x>>1])
	}
	f.evaluate(r, now, next)
	return nil
}

func (w *circuitWorker) randomize(p *plane) {
	for i := range p {
		p[i] = w.task.sample.random.Uint64()
	}
}

// inspect reports the targets that hold in some lanes, whose states have that depth.
func (w *circuitWorker) inspect(r registers, watches []watch, used *plane, depth int, at func(lane int) hit) {
	var bad plane
	for _, x := range watches {
		if !r.and(&bad, used, x.when) || x.initially && depth > 0 || w.task.settled[x.target] {
			continue
		}
		for lane := range bad.all() {
			h := at(lane)
			h.target, h.rank = x.target, x.target
			if w.out.fail(h); w.task.sample == nil {
				break
			}
		}
	}
}

// spread holds, for each bit of a lane's number, the lanes that have it. With no state to tell lanes
// apart, an initial action gives them the values of its last choices.
var spread = func() (planes [9]plane) {
	for i := range planes {
		for lane := range lanes {
			planes[i][lane/64] |= uint64(lane>>i&1) << (lane % 64)
		}
	}
	return planes
}()

// branch runs an action from a stage on, for every value of the later choices.
func (w *circuitWorker) branch(a *action, depth int, before *plane) error {
	s, alive := &a.stages[depth], &w.alive[depth]
	w.r.run(s.test)
	w.work += len(s.test) + 8
	if !w.r.and(alive, before, s.alive) {
		return nil
	}
	w.r.run(s.rest)
	if w.work += len(s.rest); w.work > 1<<18 {
		w.work = 0
		if err := pace.Check(w.ctx); err != nil {
			return err
		}
	}
	if depth+1 == len(a.stages) {
		return w.fire(a, alive)
	}
	if w.tries += 2; w.tries > maxTries+triesPerFiring*w.fired || w.fired > maxFirings {
		return &UnsuitedError{a.name + " has too many choices"}
	}
	choice := &w.r[a.stages[depth+1].choice>>1]
	if later := len(a.stages) - depth - 2; w.starting && later < len(spread) {
		*choice = spread[later]
		return w.branch(a, depth+1, alive)
	}
	*choice = plane{}
	if err := w.branch(a, depth+1, alive); err != nil {
		return err
	}
	*choice = everyLane
	return w.branch(a, depth+1, alive)
}

var everyLane = firstLanes(lanes)

// guess runs an action with random choices. A lane takes the other value of a choice that dooms it,
// and starts again a few times if both do.
func (w *circuitWorker) guess(a *action, waiting plane) error {
	attempts := 1
	if len(a.stages) > 1 {
		attempts = 3
	}
	for range attempts {
		alive, some := waiting, true
		for i := 0; i < len(a.stages) && some; i++ {
			s := &a.stages[i]
			if i > 0 {
				choice, doomed := &w.r[s.choice>>1], plane{}
				w.randomize(choice)
				w.r.run(s.test)
				w.r.and(&doomed, &alive, s.alive^1)
				choice.flip(&doomed)
			}
			w.r.run(s.test)
			if some = w.r.and(&alive, &alive, s.alive); some {
				w.r.run(s.rest)
			} else if i == 0 {
				return nil
			}
		}
		if some {
			if err := w.fire(a, &alive); err != nil {
				return err
			}
			waiting.flip(&alive)
		}
	}
	return nil
}

func (w *circuitWorker) source(lane int) int32 {
	if w.starting {
		return -1
	}
	return int32(lane)
}

// fire takes an action whose choices are all made.
func (w *circuitWorker) fire(a *action, alive *plane) error {
	var enabled, changed plane
	w.fired++
	if w.r.and(&enabled, alive, a.trouble) {
		w.inspect(w.r, a.faults, alive, 0, func(lane int) hit { return hit{from: w.source(lane), stepped: true, fatal: true} })
		if w.r.and(&enabled, alive, a.malformed) {
			w.malformed.Store(true)
			return errMalformed
		}
	}
	if !w.r.and(&enabled, alive, a.guard) {
		return nil
	}
	p, width, n := &w.pending, w.Width, 0
	for _, word := range enabled {
		n += bits.OnesCount64(word)
	}
	if len(p.from)+n > lanes {
		if err := w.flush(); err != nil {
			return err
		}
	}
	for lane := range enabled.all() {
		w.places[lane] = int32(len(p.rows))
		p.rows = appendRow(p.rows, w.rows[lane*width:(lane+1)*width])
		p.from, p.actions = append(p.from, w.source(lane)), append(p.actions, w.action)
	}
	for _, u := range a.updates {
		if w.r.and(&changed, &enabled, u.changed) {
			rows := p.rows[u.word:]
			for lane := range changed.all() {
				rows[w.places[lane]] ^= u.mask
			}
		}
	}
	w.work += 4*len(a.updates) + 32*n
	return nil
}

// appendRow is append, without a call for a short row.
func appendRow(to, row []uint64) []uint64 {
	switch len(row) {
	case 1:
		return append(to, row[0])
	case 2:
		return append(to, row[0], row[1])
	case 3:
		return append(to, row[0], row[1], row[2])
	}
	return append(to, row...)
}

// flush checks the pending steps, and gives out those that stay within the constraints.
func (w *circuitWorker) flush() error {
	p := &w.pending
	defer p.reset()
	if w.steps != nil && len(p.from) > 0 {
		if err := w.checkSteps(); err != nil {
			return err
		}
	}
	if w.classifier != nil && len(p.from) > 0 {
		p.keys = w.classifier.appendKeys(p.keys, p.rows)
	}
	return w.out.take(p)
}

func (w *circuitWorker) checkSteps() error {
	p, width := &w.pending, w.Width
	w.before = w.before[:0]
	if len(w.steps.now) > 0 && !w.starting {
		for _, from := range p.from {
			w.before = appendRow(w.before, w.rows[int(from)*width:int(from+1)*width])
		}
	}
	if err := w.evaluate(w.steps, w.stepRegisters, w.before, p.rows); err != nil {
		return err
	}
	used := firstLanes(len(p.from))
	step := func(i int) hit { return hit{from: p.from[i], stepped: true, last: p.rows[i*width : (i+1)*width]} }
	if !w.starting {
		w.inspect(w.stepRegisters, w.onStep, &used, 0, step)
	}
	var outside plane
	if !w.stepRegisters.and(&outside, &used, w.steps.outputs[0]^1) {
		return nil
	}
	if w.outside != nil {
		if w.outsideRegisters == nil {
			w.outsideRegisters = make(registers, w.outside.registers)
		}
		if err := w.evaluate(w.outside, w.outsideRegisters, p.rows, nil); err != nil {
			return err
		}
		w.inspect(w.outsideRegisters, w.inOutside, &outside, w.task.depth+1, step)
	}
	used.flip(&outside)
	n := 0
	for i := range used.all() {
		copy(p.rows[n*width:], p.rows[i*width:(i+1)*width])
		p.from[n], p.actions[n] = p.from[i], p.actions[i]
		n++
	}
	p.rows, p.from, p.actions = p.rows[:n*width], p.from[:n], p.actions[:n]
	return nil
}
