package channels

import (
	"slices"

	"induce/tla/source"
)

// compiler turns one body into a flow graph. Its methods fill in the node at, which their
// caller has made, and lead from there to next.
type compiler struct {
	*linker
	scope     *scope
	procedure *procedure
	all       []*node
	locals    int // in use
	exits     []exit
}

// exit is an enclosing loop or select; a select has no again.
type exit struct {
	label        string
	leave, again *node
}

func (l *linker) compile(d *declaration, args []meaning) *procedure {
	c := &compiler{linker: l, scope: &scope{outer: &l.globals}, procedure: &procedure{}}
	for i, m := range args {
		if m.isLocal {
			m.number = c.newLocal(d.names[i].pos)
		}
		c.scope.define(d.names[i], m)
	}
	c.procedure.entry = c.node(d.name.pos)
	end := c.node(d.end)
	end.op = opReturn
	c.block(d.body, c.procedure.entry, end)
	markLive(c.all)
	return c.procedure
}

func (c *compiler) node(pos source.Pos) *node {
	if c.nodes++; c.nodes > maxNodes {
		refuse(pos, "the tasks and the functions that they call come to more than %d instructions", maxNodes)
	}
	n := &node{pos: pos}
	c.all = append(c.all, n)
	return n
}

func (c *compiler) newLocal(pos source.Pos) int {
	if c.locals == maxLocals {
		refuse(pos, "more than %d booleans, guards and loop counters are in scope", maxLocals)
	}
	c.locals++
	c.procedure.locals = max(c.procedure.locals, c.locals)
	return c.locals - 1
}

// nested opens a scope, and returns what closes it and frees its locals.
func (c *compiler) nested() (leave func()) {
	outer, locals, exits := c.scope, c.locals, c.exits
	c.scope = &scope{outer: outer}
	return func() { c.scope, c.locals, c.exits = outer, locals, exits }
}

func (c *compiler) handle(x *expr) *handle {
	m := c.scope.resolve(x)
	if m.channel == nil {
		refuse(x.pos, "%s is not a channel", x.path[len(x.path)-1].text)
	}
	return c.handleOf(m.channel)
}

func (c *compiler) local(x *expr) int {
	m := c.scope.resolve(x)
	if !m.isLocal {
		refuse(x.pos, "%s is not a boolean", x.path[len(x.path)-1].text)
	}
	return m.number
}

func (c *compiler) block(body []*stmt, at, next *node) {
	defer c.nested()()
	for _, s := range body {
		after := c.node(s.pos)
		at.pos = s.pos
		c.statement(s, at, after)
		at = after
	}
	at.next = next
}

func (c *compiler) statement(s *stmt, at, next *node) {
	switch s.text {
	case "send", "recv":
		at.op, at.arms = opWait, []*arm{c.arm(s.pos, s.x, s.text == "send", next, nil)}
	case "close":
		h := c.handle(s.x)
		if h.kind != stream {
			refuse(s.pos, "%s cannot be closed: only a stream between tasks can", h.name)
		}
		h.use(s.pos, true)
		at.op, at.handle, at.next = opClose, h, next
	case "return":
		at.op = opReturn
	case "break", "continue":
		at.next = c.target(s)
	case ":=":
		local := c.newLocal(s.pos)
		c.assign(local, s.x, at, next)
		c.scope.define(s.name, meaning{isLocal: true, number: local})
	case "=":
		c.assign(c.local(&expr{pos: s.pos, path: []token{s.name}}), s.x, at, next)
	case "if":
		yes, no := c.node(s.pos), c.node(s.pos)
		c.branch(s.x, at, yes, no)
		c.block(s.body, yes, next)
		c.block(s.rest, no, next)
	case "for", "range":
		c.loop(s, at, next)
	case "select":
		c.selection(s, at, next)
	case "call":
		c.call(s, at, next)
	}
}

func (c *compiler) arm(pos source.Pos, x *expr, isSend bool, next, onEnd *node) *arm {
	h := c.handle(x)
	h.use(pos, isSend)
	if onEnd != nil && h.kind == counted {
		refuse(pos, "%s is counted, so it has no end to wait for: test remaining(%[1]s) > 0", h.name)
	}
	return &arm{handle: h, pos: pos, isSend: isSend, guard: noGuard, next: next, onEnd: onEnd}
}

func (c *compiler) target(s *stmt) *node {
	for _, e := range slices.Backward(c.exits) {
		switch {
		case s.name.text != "" && s.name.text != e.label:
		case s.text == "break":
			return e.leave
		case e.again != nil:
			return e.again
		}
	}
	if s.name.text != "" {
		refuse(s.name.pos, "no enclosing loop is labelled %s", s.name.text)
	}
	refuse(s.pos, "%s is not in a loop", s.text)
	return nil
}

func (c *compiler) set(pos source.Pos, local, number int, next *node) *node {
	n := c.node(pos)
	n.op, n.local, n.number, n.next = opSet, local, number, next
	return n
}

func (c *compiler) assign(local int, x *expr, at, next *node) {
	c.branch(x, at, c.set(x.pos, local, 1, next), c.set(x.pos, local, 0, next))
}

// temporary puts x in a new local, and returns the node that follows, for the caller to fill in.
func (c *compiler) temporary(x *expr, at *node) (local int, after *node) {
	local, after = c.newLocal(x.pos), c.node(at.pos)
	c.assign(local, x, at, after)
	return local, after
}

func (c *compiler) branch(x *expr, at, yes, no *node) {
	at.next, at.other = yes, no
	switch x.op {
	case "true":
		at.other = nil
	case "false":
		at.next, at.other = no, nil
	case "any":
		at.op, at.pos = opChoose, x.pos
	case "!":
		c.branch(x.x, at, no, yes)
	case "&&", "||":
		second := c.node(x.pos)
		if x.op == "&&" {
			c.branch(x.x, at, second, no)
		} else {
			c.branch(x.x, at, yes, second)
		}
		c.branch(x.y, second, yes, no)
	case "recv":
		*at = node{op: opWait, pos: x.pos, arms: []*arm{c.arm(x.pos, x.x, false, yes, no)}}
	case "ended":
		h := c.handle(x.x)
		if h.kind != stream && h.kind != device {
			refuse(x.pos, "ended takes a stream or a device, and %s is neither", h.name)
		}
		h.use(x.pos, false)
		h.tested = true
		at.op, at.handle, at.compare = opCompare, h, comparisons["=="]
	case "":
		at.op, at.local = opTest, c.local(x)
	default:
		h, bound := c.handle(x.x), c.scope.resolve(x.y)
		if h.kind != counted || !bound.isNumber() {
			refuse(x.pos, "remaining takes a counted channel, and is compared with a number")
		}
		at.op, at.handle, at.compare, at.number = opCompare, h, comparisons[x.op], bound.number
		c.counts = append(c.counts, at)
	}
}

func (c *compiler) loop(s *stmt, at, next *node) {
	defer c.nested()()
	head, test, body := c.node(s.pos), c.node(s.pos), c.node(s.pos)
	at.next, head.op, head.next = head, opLoop, test
	switch {
	case s.x == nil:
		test.next = body
	case s.text == "for":
		c.branch(s.x, test, body, next)
	case c.scope.resolve(s.x).isNumber():
		counter := c.newLocal(s.pos)
		at.next = c.set(s.pos, counter, c.scope.resolve(s.x).number, head)
		test.op, test.local, test.next, test.other = opCountDown, counter, body, next
	default:
		c.branch(&expr{op: "recv", pos: s.pos, x: s.x}, test, body, next)
	}
	c.exits = append(c.exits, exit{s.name.text, next, head})
	c.block(s.body, body, head)
}

func (c *compiler) selection(s *stmt, at, next *node) {
	defer c.nested()()
	c.exits = append(c.exits, exit{leave: next})
	guards := make([]int, len(s.body))
	for i, option := range s.body {
		if guards[i] = noGuard; option.guard != nil {
			guards[i], at = c.temporary(option.guard, at)
		}
	}
	at.op = opWait
	for i, option := range s.body {
		leave, body := c.nested(), c.node(option.pos)
		if option.text == "default" {
			if at.other != nil {
				refuse(option.pos, "the select has two defaults")
			}
			at.other = body
		} else {
			onMessage, onEnd := body, (*node)(nil)
			if option.name.text != "" {
				ok := c.newLocal(option.pos)
				c.scope.define(option.name, meaning{isLocal: true, number: ok})
				onMessage, onEnd = c.set(option.pos, ok, 1, body), c.set(option.pos, ok, 0, body)
			}
			a := c.arm(option.x.pos, option.x.x, option.x.op == "send", onMessage, onEnd)
			a.guard = guards[i]
			at.arms = append(at.arms, a)
		}
		c.block(option.body, body, next)
		leave()
	}
}

func (c *compiler) call(s *stmt, at, next *node) {
	defer c.nested()()
	d := c.scope.find(s.name).function
	if d == nil {
		refuse(s.pos, "%s is not a function", s.name.text)
	}
	if len(s.args) != len(d.names) {
		refuse(s.pos, "%s takes %d arguments, not %d", s.name.text, len(d.names), len(s.args))
	}
	var args []meaning
	var locals []int
	for _, x := range s.args {
		m := meaning{isLocal: true}
		if x.op == "" {
			m = c.scope.resolve(x)
		} else {
			m.number, at = c.temporary(x, at)
		}
		if m.function != nil || m.task != nil {
			refuse(x.pos, "an argument is a channel, a bundle, a number or a boolean")
		}
		if args = append(args, m); m.isLocal {
			locals = append(locals, m.number)
		}
	}
	at.op, at.callee, at.args, at.next = opCall, c.instance(s, d, args), locals, next
}

// markLive finds the locals that matter at each node. The reader forgets the others, so that a
// stale flag does not tell two states apart.
func markLive(all []*node) {
	before := map[*node][]*node{}
	for _, n := range all {
		for _, next := range n.successors() {
			before[next] = append(before[next], n)
		}
	}
	for work := slices.Clone(all); len(work) > 0; {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		if live := n.needs(); live != n.live {
			n.live = live
			work = append(work, before[n]...)
		}
	}
}

func (n *node) successors() []*node {
	all := []*node{n.next, n.other}
	for _, a := range n.arms {
		all = append(all, a.next, a.onEnd)
	}
	return slices.DeleteFunc(all, func(n *node) bool { return n == nil })
}

func (n *node) needs() (live uint64) {
	for _, next := range n.successors() {
		live |= next.live
	}
	switch n.op {
	case opSet:
		live &^= 1 << n.local
	case opTest, opCountDown:
		live |= 1 << n.local
	}
	for _, local := range n.args {
		live |= 1 << local
	}
	for _, a := range n.arms {
		if a.guard != noGuard {
			live |= 1 << a.guard
		}
	}
	return live
}
