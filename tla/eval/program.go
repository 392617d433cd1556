// Package eval gives the core language its concrete meaning, which is TLC's.
//
// An expression is compiled once into Go closures. Definitions are expanded in place, so a parameter
// is a compile-time binding to its argument (scope.go): it can be primed, assigned to or used as an
// action, and its value is computed when first needed and then kept in a cell. Every bound variable
// and cell has a fixed slot in the Evaluator. Recursive definitions are compiled once, and save their
// slots around each call (recursion.go). An action is compiled together with what follows it, and
// enumerates successors by backtracking (action.go).
//
// Errors travel as panics of type failure, and are returned by the exported methods.
package eval

import (
	"io"
	"os"
	"sync"

	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/value"
)

// State holds a value for each variable, by Variable.Index.
type State []value.Value

// Options sets what evaluation may do outside itself.
type Options struct {
	// Print receives the output of Print and PrintT. The default is standard error.
	Print io.Writer
	// AllowWrites lets the spec write files.
	AllowWrites bool
	// Seed starts RandomElement and its kin.
	Seed uint64
}

// Progress is what a search has done so far, as TLCGet reports it.
type Progress = native.Progress

// Program is a compiled model. It is safe for concurrent use.
type Program struct {
	model *core.Model
	host  *native.Host
	seed  uint64

	mutex    sync.Mutex // guards compiler
	compiler *compiler

	initial, next *routine[step]
	expressions   sync.Map // *core.Expr to *routine[code]
	operations    sync.Map // operation to *routine[code]
	spare         sync.Pool
}

// routine is compiled code with the number of slots that it needs.
type routine[T any] struct {
	run   T
	slots int
}

// Compile prepares a model for evaluation. It evaluates nothing.
func Compile(m *core.Model, o Options) (*Program, error) {
	if o.Print == nil {
		o.Print = os.Stderr
	}
	names := m.Names
	if names == nil {
		names = value.NewTable()
	}
	p := &Program{model: m, seed: o.Seed, host: native.NewHost(names, o.Print, o.AllowWrites, m.CheckDeadlock)}
	p.compiler = newCompiler(p)
	if m.Init == nil || m.Next == nil {
		return p, nil
	}
	return p, catch(func() {
		p.initial = build(p, func(c *compiler) step { return c.behaviour(m.Init, true) })
		p.next = build(p, func(c *compiler) step { return c.behaviour(m.Next, false) })
	})
}

// build runs the compiler, which one goroutine uses at a time.
func build[T any](p *Program, compile func(*compiler) T) *routine[T] {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	c := p.compiler
	finished := false
	defer func() {
		if !finished {
			p.compiler = newCompiler(p) // its tables hold unfinished code
			p.compiler.slots = c.slots
		}
	}()
	c.position = position{unit: &unit{}}
	run := compile(c)
	finished = true
	return &routine[T]{run, c.slots}
}

func (p *Program) expression(x *core.Expr) *routine[code] {
	if r, ok := p.expressions.Load(x); ok {
		return r.(*routine[code])
	}
	r := build(p, func(c *compiler) code {
		c.nodes = 0 // the limits are on one expression
		return c.expr(x, nil).complete()
	})
	p.expressions.Store(x, r)
	return r
}

// Model is the model that was compiled.
func (p *Program) Model() *core.Model { return p.model }

// Impure reports whether x can reach an operator whose value does not follow from the state alone,
// such as TLCGet, TLCSet or RandomElement. Print does not count.
func (p *Program) Impure(x *core.Expr) bool {
	return x != nil && core.Reaches(x, func(x *core.Expr) bool { return effectOf(x) > native.Prints })
}

// SetProgress sets the figures that TLCGet gives.
func (p *Program) SetProgress(progress Progress) { p.host.SetProgress(progress) }

// ExitRequested reports whether the spec has evaluated TLCSet("exit", TRUE).
func (p *Program) ExitRequested() bool { return p.host.ExitRequested() }
