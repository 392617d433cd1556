package encode

import (
	"context"
	"errors"
	"fmt"

	"induce/circuit"
	"induce/internal/pace"
	"induce/term"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/tla/value"
)

type lit = circuit.Lit

const (
	yes = circuit.True
	no  = circuit.False
)

// Limits past which a spec is better served by explicit search.
const (
	mostGates   = 4_000_000
	mostWork    = 60_000_000
	mostListed  = 1 << 16
	mostCases   = 1 << 12
	mostNesting = 4000
)

// Refusal says why a spec has no encoding of a useful size.
type Refusal struct {
	Pos   source.Pos
	Cause string
}

func (r *Refusal) Error() string {
	return (&source.Error{Pos: r.Pos, Cause: r.Cause}).Error()
}

// stop unwinds the symbolic evaluation with an error.
type stop struct{ err error }

// trouble says when an evaluation does not give a value.
type trouble struct {
	// fault holds when the concrete evaluator may fail.
	fault lit
	// cut holds when a recursion goes deeper than it was unrolled.
	cut lit
}

// frame holds a symbolic state. One that is being assigned is copied at each assignment.
type frame struct {
	values  []*sym
	missing int
}

// moment is the pair of states that an expression is read in.
type moment struct {
	now, next *frame
	primed    bool
}

// machine evaluates core expressions on symbolic values.
//
// It computes no path condition. Trouble is relative to the expression at hand being evaluated, and
// under conjoins the guards on the way out, so a cached result is good under any guard.
type machine struct {
	*term.Builder
	ctx       context.Context
	model     *core.Model
	program   *eval.Program
	evaluator *eval.Evaluator

	moment
	trouble
	reads   reads
	initial bool
	// prover is nil unless the terms are for an SMT solver.
	prover *prover

	interned  map[uint64][]*sym
	sameness  map[[2]*sym]lit
	calls     map[callKey]*thunk
	summaries map[*core.Expr]summary
	truths    [2]*sym

	choices    []lit
	used       int
	unknowns   int
	mostSplit  float64
	recursion  recursion
	guardDepth int

	at            source.Pos
	work, nesting int
}

func newMachine(ctx context.Context, program *eval.Program, unrollings int) *machine {
	m := &machine{
		Builder: term.NewBuilder(), ctx: ctx, model: program.Model(), program: program,
		evaluator: program.NewEvaluator(ctx),
		interned:  map[uint64][]*sym{}, sameness: map[[2]*sym]lit{},
		calls: map[callKey]*thunk{}, summaries: map[*core.Expr]summary{},
		mostSplit: 512, recursion: recursion{left: unrollings},
	}
	m.truths = [2]*sym{m.known(value.Bool(false)), m.known(value.Bool(true))}
	return m
}

// catch runs f and returns the error that stopped it, if any.
func catch(f func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stop:
			err = r.err
		default:
			panic(r)
		}
	}()
	f()
	return nil
}

func (m *machine) refuse(cause string) {
	panic(stop{&Refusal{m.at, cause}})
}

// spend counts work, and is where the machine pauses or gives up.
func (m *machine) spend(work int) {
	before := m.work
	if m.work += work; m.work>>12 == before>>12 {
		return
	}
	if err := pace.Check(m.ctx); err != nil {
		panic(stop{err})
	}
	if m.Len() > mostGates {
		m.refuse(fmt.Sprintf("the encoding passes %d gates", mostGates))
	}
	if m.work > mostWork {
		m.refuse("unrolling the spec takes too many steps")
	}
}

func (m *machine) fail(when lit) { m.fault = m.Or(m.fault, when) }

func (m *machine) raise(guard lit, t trouble) {
	m.fault, m.cut = m.Or(m.fault, m.And(guard, t.fault)), m.Or(m.cut, m.And(guard, t.cut))
}

// apart runs f and returns its trouble instead of raising it.
func (m *machine) apart(f func()) trouble {
	outer := m.trouble
	m.trouble = trouble{}
	f()
	inner := m.trouble
	m.trouble = outer
	return inner
}

// under runs f as what the concrete evaluator does only when guard holds. It skips f if that is never.
func (m *machine) under(guard lit, f func()) {
	switch guard {
	case no:
	case yes:
		f()
	default:
		m.guardDepth++
		m.raise(guard, m.apart(f))
		m.guardDepth--
	}
}

// concrete takes in an answer of the concrete evaluator, and gives nil for a value that is not spelt out.
func (m *machine) concrete(v value.Value, err error) *sym {
	switch {
	case m.ctx.Err() != nil:
		panic(stop{m.ctx.Err()})
	case errors.Is(err, value.ErrLimit):
		m.refuse(err.Error())
	case err != nil:
		m.fail(yes)
		return undefined
	case !value.IsExplicit(v):
		return nil
	}
	return m.known(v)
}
