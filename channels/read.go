package channels

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"induce/tla/source"
)

// slots is an immutable vector of small numbers that can be a map's key.
type slots string

const slotBytes = 4

func zeros(n int) slots { return slots(make([]byte, n*slotBytes)) }

func (s slots) get(i int) int {
	return int(int32(binary.LittleEndian.Uint32([]byte(s[i*slotBytes : (i+1)*slotBytes]))))
}

func (s slots) with(i, value int) slots {
	if s.get(i) == value {
		return s
	}
	b := []byte(s)
	binary.LittleEndian.PutUint32(b[i*slotBytes:], uint32(value))
	return slots(b)
}

// only zeroes the slots that are not live.
func (s slots) only(live uint64) slots {
	for i := range len(s) / slotBytes {
		if live&(1<<i) == 0 {
			s = s.with(i, 0)
		}
	}
	return s
}

// A balance is followed this far either way. Past that it is lost for good.
const (
	maxBalance  = 2
	lostBalance = maxBalance + 1
)

// place is everything that decides what a task can do next.
type place struct {
	frame     *frame
	stack     *stack
	node      *node
	locals    slots
	knowledge slots // a slot for each handle, then one for each balance
}

// stack is the calls under way, when calls are inlined.
type stack struct {
	caller *stack
	resume *node
	locals slots
}

// frame is a procedure read from one entry state. It serves every call that enters it so.
type frame struct {
	configs []*config // the entry first
	exits   []*config
	callers []*config
}

// config is a place that the task can reach when it is read alone.
type config struct {
	place
	index  int // in its frame
	edges  []edge
	arms   []*arm // those whose guards hold
	blocks bool   // the task may have to wait here
	callee *frame
	misuse string // the rule of its handles that the task breaks here
}

type stepKind uint8

const (
	stepSilent stepKind = iota
	stepSend
	stepRecv
	stepEnd
	stepClose
	stepDefault
)

type edge struct {
	to     *config
	kind   stepKind
	handle *handle
	pos    source.Pos
	free   bool // no other task can keep it from being taken
}

// reading is one task's states, against a world that allows every step that the task's own
// knowledge does.
type reading struct {
	task     *task
	frames   []*frame // the task's body first
	balances map[*task]int
}

// finished reports whether the task has ended at c.
func (r *reading) finished(c *config) bool {
	return c.node.op == opReturn && c.frame == r.frames[0] && c.stack == nil
}

// spent reports whether h has nothing more to give or take at p.
func (p place) spent(h *handle) bool { return p.knowledge.get(h.slot) == h.limit() }

// reader reads tasks, within one allowance of memory for all of them.
type reader struct {
	inline bool // read a call again at each place that makes it
	// forRule keeps what only the rule needs: balances, and the ends that the code never asks about.
	forRule bool
	// endsAfter gives, for a stream, its receiver's handles that must be closed before it can end.
	endsAfter map[*channel][]*handle
	bytes     int

	*reading
	seen    map[place]*config
	entered map[place]*frame
	stacks  map[stack]*stack
	queue   []*config
}

// halt is the reason to stop reading, if there is one.
func (r *reader) halt(ctx context.Context) error {
	if r.bytes > maxReadBytes {
		return source.Errorf(source.InSpec, r.task.pos,
			"reading task %s passes the limit of %d MiB: use fewer booleans or shorter counted loops",
			r.task.name, maxReadBytes>>20)
	}
	return ctx.Err()
}

func (r *reader) read(ctx context.Context, t *task) (*reading, error) {
	r.reading = &reading{task: t}
	r.seen, r.entered, r.stacks = map[place]*config{}, map[place]*frame{}, map[stack]*stack{}
	if r.forRule {
		r.balances = balanceSlots(t)
	}
	r.enter(place{node: t.main.entry, locals: zeros(t.main.locals), knowledge: zeros(len(t.handles) + len(r.balances))})
	for len(r.queue) > 0 {
		c := r.queue[0]
		r.queue = r.queue[1:]
		r.expand(c)
		if err := r.halt(ctx); err != nil {
			return nil, err
		}
	}
	return r.reading, nil
}

// balanceSlots gives a slot to each peer with which t has channels of their own both ways.
func balanceSlots(t *task) map[*task]int {
	sendsTo, balances := map[*task]bool{}, map[*task]int{}
	for _, h := range t.handles {
		if h.sends && h.peer() != nil {
			sendsTo[h.peer()] = true
		}
	}
	for _, h := range t.handles {
		if _, has := balances[h.peer()]; !has && !h.sends && sendsTo[h.peer()] {
			balances[h.peer()] = len(t.handles) + len(balances)
		}
	}
	return balances
}

func (r *reader) enter(p place) *frame {
	p.locals = p.locals.only(p.node.live)
	f := r.entered[p]
	if f == nil {
		f = &frame{}
		r.entered[p], r.frames = f, append(r.frames, f)
		p.frame = f
		r.reach(p, p.node)
	}
	return f
}

// reach goes on from p to n, and through every instruction that has only one outcome.
func (r *reader) reach(p place, n *node) *config {
	for n.op == opJump || n.op >= opSet && n.op <= opCompare {
		holds := true
		switch n.op {
		case opSet:
			p.locals = p.locals.with(n.local, n.number)
		case opTest, opCountDown:
			value := p.locals.get(n.local)
			if holds = value != 0; holds && n.op == opCountDown {
				p.locals = p.locals.with(n.local, value-1)
			}
		case opCompare:
			holds = n.compare(n.handle.limit()-p.knowledge.get(n.handle.slot), n.number)
		}
		if holds {
			n = n.next
		} else {
			n = n.other
		}
	}
	p.node, p.locals = n, p.locals.only(n.live)
	c := r.seen[p]
	if c == nil {
		c = &config{place: p, index: len(p.frame.configs)}
		r.seen[p], r.queue, p.frame.configs = c, append(r.queue, c), append(p.frame.configs, c)
		r.bytes += configBytes + len(p.locals) + len(p.knowledge)
	}
	return c
}

// What a config and an edge cost, with their share of maps and slack.
const configBytes, edgeBytes = 400, 80

func (r *reader) connect(c *config, e edge, p place, n *node) {
	e.to = r.reach(p, n)
	c.edges = append(c.edges, e)
	r.bytes += edgeBytes
}

func (r *reader) expand(c *config) {
	n, p := c.node, c.place
	switch n.op {
	case opLoop, opChoose:
		for _, next := range n.successors() {
			r.connect(c, edge{free: true}, p, next)
		}
	case opWait:
		r.wait(c)
	case opClose:
		if c.spent(n.handle) {
			c.misuse = "closes " + n.handle.name + " a second time"
			return
		}
		p.knowledge = p.knowledge.with(n.handle.slot, 1)
		r.connect(c, edge{kind: stepClose, handle: n.handle, pos: n.pos, free: true}, p, n.next)
	case opCall:
		r.call(c)
	case opReturn:
		if s := c.stack; s != nil {
			p.stack, p.locals = s.caller, s.locals
			r.connect(c, edge{free: true}, p, s.resume)
			return
		}
		c.frame.exits = append(c.frame.exits, c)
		for _, caller := range c.frame.callers {
			r.resume(caller, c)
		}
	}
}

func (r *reader) call(c *config) {
	n := c.node
	p := place{node: n.callee.entry, locals: zeros(n.callee.locals), knowledge: c.knowledge}
	for i, local := range n.args {
		p.locals = p.locals.with(i, c.locals.get(local))
	}
	if r.inline {
		s := stack{c.stack, n.next, c.locals.only(n.next.live)}
		if r.stacks[s] == nil {
			r.stacks[s] = &s
		}
		p.frame, p.stack = c.frame, r.stacks[s]
		r.connect(c, edge{free: true}, p, p.node)
		return
	}
	c.callee = r.enter(p)
	c.callee.callers = append(c.callee.callers, c)
	for _, exit := range c.callee.exits {
		r.resume(c, exit)
	}
}

func (r *reader) resume(caller, exit *config) {
	p := caller.place
	p.knowledge = exit.knowledge
	r.connect(caller, edge{}, p, p.node.next)
}

func (r *reader) wait(c *config) {
	for _, a := range c.node.arms {
		if a.guard != noGuard && c.locals.get(a.guard) == 0 {
			continue
		}
		c.arms = append(c.arms, a)
		switch {
		case a.kind == counted && c.spent(a.handle):
			c.misuse = fmt.Sprintf("goes past the count of %s", a.name)
		case a.kind == stream && a.isSend && c.spent(a.handle):
			c.misuse = fmt.Sprintf("sends on %s after closing it", a.name)
		}
	}
	if c.misuse != "" {
		return
	}
	for _, a := range c.arms {
		if r.bytes > maxReadBytes {
			return // one wide select can pass the limit
		}
		ended := !a.isSend && c.spent(a.handle)
		e := edge{kind: stepRecv, handle: a.handle, pos: a.pos, free: a.outside() || ended}
		if a.isSend {
			e.kind = stepSend
		}
		if !ended {
			r.connect(c, e, r.afterMessage(c.place, a), a.next)
		}
		if a.onEnd != nil && !slices.ContainsFunc(r.endsAfter[a.channel], func(h *handle) bool { return !c.spent(h) }) {
			e.kind = stepEnd
			r.connect(c, e, r.afterEnd(c.place, a), a.onEnd)
		}
	}
	c.blocks = c.node.other == nil && !slices.ContainsFunc(c.edges, func(e edge) bool { return e.free })
	if c.node.other != nil {
		r.connect(c, edge{kind: stepDefault, pos: c.node.pos}, c.place, c.node.other)
	}
}

func (r *reader) afterMessage(p place, a *arm) place {
	if a.kind == counted {
		p.knowledge = p.knowledge.with(a.slot, p.knowledge.get(a.slot)+1)
	}
	if slot, kept := r.balances[a.peer()]; kept && p.knowledge.get(slot) != lostBalance {
		balance := p.knowledge.get(slot) - 1
		if a.isSend {
			balance += 2
		}
		if balance < -maxBalance || balance > maxBalance {
			balance = lostBalance
		}
		p.knowledge = p.knowledge.with(slot, balance)
	}
	return p
}

func (r *reader) afterEnd(p place, a *arm) place {
	if a.kind == device || a.kind == stream && (r.forRule || a.tested) {
		p.knowledge = p.knowledge.with(a.slot, 1)
	}
	// Draining a peer's last stream leaves any balance. Kept, those of several peers would multiply.
	if slot, kept := r.balances[a.peer()]; kept &&
		!slices.ContainsFunc(r.task.handles, func(h *handle) bool { return h.peer() == a.peer() && !p.spent(h) }) {
		p.knowledge = p.knowledge.with(slot, lostBalance)
	}
	return p
}
