package channels

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"induce/tla/source"
)

// meaning is what a name stands for: one of the pointers, or else a local or a number.
type meaning struct {
	channel  *channel
	bundle   *bundle
	function *declaration
	task     *task
	isLocal  bool
	number   int // the number itself, or which local
}

type bundle struct{ fields map[string]meaning }

func (m meaning) isNumber() bool { return m == meaning{number: m.number} }

// key tells apart the arguments that make different procedures of one function.
func (m meaning) key() string {
	if m.isLocal {
		return " bool"
	}
	return fmt.Sprintf(" %p %p %d", m.channel, m.bundle, m.number)
}

type scope struct {
	names map[string]meaning
	outer *scope
}

func (s *scope) define(name token, m meaning) {
	if _, taken := s.names[name.text]; taken {
		refuse(name.pos, "%s is declared twice", name.text)
	}
	if s.names == nil {
		s.names = map[string]meaning{}
	}
	s.names[name.text] = m
}

func (s *scope) find(name token) meaning {
	for at := s; at != nil; at = at.outer {
		if m, ok := at.names[name.text]; ok {
			return m
		}
	}
	var known []string
	for at := s; at != nil; at = at.outer {
		known = slices.AppendSeq(known, maps.Keys(at.names))
	}
	slices.Sort(known)
	refuse(name.pos, "%s is not declared%s", name.text, source.DidYouMean(name.text, slices.Values(known)))
	return meaning{}
}

func (s *scope) resolve(x *expr) meaning {
	if x.path[0].isNumber() {
		return meaning{number: x.path[0].number(0)}
	}
	m := s.find(x.path[0])
	for i, field := range x.path[1:] {
		if m.bundle == nil {
			refuse(x.path[i].pos, "%s is not a bundle", x.path[i].text)
		}
		var ok bool
		if m, ok = m.bundle.fields[field.text]; !ok {
			refuse(field.pos, "%s has no field %s", x.path[i].text, field.text)
		}
	}
	return m
}

// linker holds what the procedures of a file share, and what those of the current task do.
type linker struct {
	globals    scope
	nodes      int
	task       *task
	handles    map[*channel]*handle
	procedures map[string]*procedure
	calling    map[*declaration]bool
	counts     []*node // the tests of remaining(c)
}

func link(file *source.File, declarations []*declaration) *System {
	s := &System{file: file}
	l := &linker{calling: map[*declaration]bool{}}
	for _, d := range declarations {
		var m meaning
		switch d.keyword {
		case "func":
			m.function = d
		case "bundle":
			m.bundle = &bundle{}
		case "task":
			m.task = &task{name: d.name.text, pos: d.name.pos, index: len(s.tasks)}
			s.tasks = append(s.tasks, m.task)
		default:
			m.channel = newChannel(d)
			if !m.channel.outside() {
				s.channels = append(s.channels, m.channel)
			}
		}
		l.globals.define(d.name, m)
	}
	for _, d := range declarations {
		if b := l.globals.find(d.name).bundle; b != nil {
			var fields scope
			for i, name := range d.names {
				fields.define(name, l.globals.resolve(d.members[i]))
			}
			b.fields = fields.names
		}
	}
	for _, d := range declarations {
		if l.task = l.globals.find(d.name).task; l.task != nil {
			l.handles, l.procedures = map[*channel]*handle{}, map[string]*procedure{}
			l.task.main = l.compile(d, nil)
		}
	}
	if len(s.tasks) == 0 {
		refuse(source.Pos{File: file}, "the file declares no task")
	}
	for _, n := range l.counts {
		if h := n.handle; !h.sends && h.receiver != h {
			refuse(n.pos, "task %s neither sends on %s nor receives from it", h.task.name, h.name)
		}
	}
	for _, c := range s.channels {
		if len(c.senders) == 0 {
			refuse(c.pos, "no task sends on %s or closes it", c.name)
		}
		if c.receiver == nil {
			refuse(c.pos, "no task receives from %s", c.name)
		}
	}
	return s
}

func newChannel(d *declaration) *channel {
	c := &channel{name: d.name.text, pos: d.name.pos, depth: d.depth, count: d.count}
	switch {
	case d.keyword == "device":
		c.kind = device
	case d.keyword == "service":
		c.kind = service
	case d.count > 0:
		c.kind = counted
	}
	return c
}

// instance is the current task's procedure for a function and its arguments.
func (l *linker) instance(call *stmt, d *declaration, args []meaning) *procedure {
	if l.calling[d] {
		refuse(call.pos, "%s calls itself: write a loop", d.name.text)
	}
	if len(l.calling) >= maxNesting {
		refuse(call.pos, "calls are nested more than %d deep", maxNesting)
	}
	key := strconv.Itoa(d.name.pos.Offset)
	for _, m := range args {
		key += m.key()
	}
	if l.procedures[key] == nil {
		l.calling[d] = true
		l.procedures[key] = l.compile(d, args)
		delete(l.calling, d)
	}
	return l.procedures[key]
}

// handleOf is the current task's end of c.
func (l *linker) handleOf(c *channel) *handle {
	if l.handles[c] == nil {
		l.handles[c] = &handle{channel: c, task: l.task, slot: len(l.task.handles)}
		l.task.handles = append(l.task.handles, l.handles[c])
	}
	return l.handles[c]
}

// use records that the task sends on h or receives from it, which makes it that end's holder.
func (h *handle) use(pos source.Pos, sends bool) {
	switch {
	case h.outside():
	case sends && h.receiver == h, !sends && h.sends:
		refuse(pos, "task %s both sends on %s and receives from it", h.task.name, h.name)
	case sends && !h.sends:
		h.sends, h.senders = true, append(h.senders, h)
	case !sends && h.receiver == nil:
		h.receiver = h
	case !sends && h.receiver != h:
		refuse(pos, "%s has two receivers, %s and %s: a channel has one", h.name, h.receiver.task.name, h.task.name)
	}
}
