// Package channels proves that tasks which talk over bounded channels cannot deadlock, and can
// always finish. docs/channels.md describes the language and argues that the rule is sound.
//
// A file is parsed (parse.go) and compiled to a flow graph for each task (compile.go). Each task
// is read alone, against a world that allows every channel step (read.go). The wait rule works on
// those readings (rule.go, ends.go). What it cannot decide is translated to TLA+ (translate.go)
// and given to package check (check.go).
package channels

import "induce/tla/source"

// Limits on a file, all far above real use.
const (
	maxNesting   = 200       // of statements and conditions, and of calls
	maxNumber    = 10_000    // a depth, a count, the rounds of a loop
	maxLocals    = 64        // booleans and loop counters in scope at once
	maxNodes     = 1_000_000 // in the flow graphs of all tasks
	maxReadBytes = 256 << 20 // the estimated memory of all the tasks' readings
	maxSpecBytes = 64 << 20  // of the translation
)

// System is a compiled file of tasks and channels.
type System struct {
	file     *source.File
	channels []*channel // those between tasks, without devices and services
	tasks    []*task
}

type channelKind uint8

const (
	stream channelKind = iota
	counted
	device  // outside the system; its end is final
	service // outside the system; after one client's end another may come
)

type channel struct {
	name         string
	pos          source.Pos
	kind         channelKind
	depth, count int
	senders      []*handle
	receiver     *handle
}

func (c *channel) outside() bool { return c.kind >= device }

// handle is one task's end of a channel.
type handle struct {
	*channel
	task   *task
	slot   int // in the task's handles and in its knowledge
	sends  bool
	tested bool // the code asks whether it has ended
}

// limit is the value of the handle's slot once it has no more to give or take: a stream's slot
// is 1 when closed or seen to end, and a counted channel's is the number of messages so far.
func (h *handle) limit() int {
	switch {
	case h.kind != counted:
		return 1
	case h.sends:
		return h.count
	}
	return h.count * len(h.senders)
}

// peer is the task at the other end, if there is exactly one sender.
func (h *handle) peer() *task {
	switch {
	case h.outside() || len(h.senders) != 1:
		return nil
	case h.sends:
		return h.receiver.task
	}
	return h.senders[0].task
}

type task struct {
	name    string
	pos     source.Pos
	index   int
	main    *procedure
	handles []*handle
}

// procedure is a task's body, or a function with its channels and numbers filled in.
type procedure struct {
	entry  *node
	locals int
}

type opcode uint8

const (
	opJump      opcode = iota
	opLoop             // a jump that the reader remembers, so that it stops going round
	opSet              // local = number
	opTest             // local != 0
	opCountDown        // local != 0, and then one less
	opCompare          // compare(what the handle has left, number)
	opChoose
	opWait
	opClose
	opCall
	opReturn
)

// node is one instruction of a flow graph. A test goes to next when true and to other when false.
type node struct {
	op            opcode
	pos           source.Pos
	next, other   *node // a wait's other is its default
	local, number int
	compare       func(a, b int) bool
	handle        *handle
	arms          []*arm
	callee        *procedure
	args          []int  // the locals that become the callee's first ones
	live          uint64 // the locals that may be read before they are next set
}

// arm is one way out of a wait.
type arm struct {
	*handle
	pos         source.Pos
	isSend      bool
	guard       int // a local, or noGuard
	next, onEnd *node
}

const noGuard = -1

// Parse compiles the text of a tasks file. Its errors are *source.Error.
func Parse(file *source.File) (system *System, err error) {
	defer source.Catch(&err)
	return link(file, parse(file)), nil
}
