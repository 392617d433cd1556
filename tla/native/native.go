// Package native holds the operators of the built-in modules that are written in Go.
package native

import (
	"io"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"induce/tla/source"
	"induce/tla/value"
)

// Effect says how far an operator is from being a function of its arguments.
type Effect uint8

// The effects, in rising order.
const (
	Pure     Effect = iota
	Prints          // it writes something out, and gives the same value each time
	Draws           // its value is random
	Volatile        // it reads or changes the state of the search
)

// Operator is a first-order operator on values.
type Operator struct {
	Effect Effect
	run    func(c *Call, args arguments) value.Value
}

var operators = merged(tlcOperators, mathOperators, jsonOperators, fileOperators, svgOperators)

func merged(tables ...map[string]Operator) map[string]Operator {
	all := map[string]Operator{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}

// Lookup finds an operator by its name in TLA+.
func Lookup(name string) (Operator, bool) {
	operator, ok := operators[name]
	return operator, ok
}

// Run applies the operator.
func (o Operator) Run(c *Call, args []value.Value) (v value.Value, err error) {
	defer func() {
		if recovered := recover(); recovered != nil {
			r, ok := recovered.(refusal)
			if !ok {
				panic(recovered)
			}
			err = r.err
		}
	}()
	return o.run(c, args), nil
}

// Host is what the operators of one model share. It is safe for concurrent use.
type Host struct {
	Names *value.Table

	allowWrites, checkDeadlock bool
	started                    time.Time
	exit                       atomic.Bool

	mutex     sync.Mutex
	output    io.Writer
	registers value.Map
	progress  Progress
	unwritten map[string]bool // the files that the spec was not allowed to write
}

// Progress is what a search has done so far.
type Progress struct {
	Generated, Distinct, Queue, Diameter int64
}

// NewHost returns a Host that prints to output.
func NewHost(names *value.Table, output io.Writer, allowWrites, checkDeadlock bool) *Host {
	return &Host{Names: names, output: output, allowWrites: allowWrites, checkDeadlock: checkDeadlock, started: time.Now(),
		unwritten: map[string]bool{}}
}

// SetProgress sets the figures that TLCGet gives.
func (h *Host) SetProgress(progress Progress) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.progress = progress
}

// ExitRequested reports whether TLCSet("exit", TRUE) has been evaluated.
func (h *Host) ExitRequested() bool { return h.exit.Load() }

// Call is the surroundings of one application.
type Call struct {
	*Host
	Pos    source.Pos
	Level  int
	Random *rand.Rand
}
