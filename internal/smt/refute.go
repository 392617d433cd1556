package smt

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"induce/circuit"
	"induce/term"
)

// Query asks, for each of Bad, whether it can hold together with Given and When. A worker sends
// Given only when it differs from that of its last query.
type Query struct {
	Given, When term.Lit
	Bad         []term.Lit
}

// Batch is the queries over one builder, which nobody may add to while they are decided.
type Batch struct {
	Terms   *term.Builder
	Queries []Query
	// Wanted says whether an answer is still of use.
	Wanted func(query, bad int) bool
	// Answer gets a model if the literal can hold, an error if Z3 cannot tell, and otherwise neither.
	// Like Wanted, it is called from several goroutines.
	Answer func(query, bad int, model *Model, err error)
}

// queriesPerWorker is about the number of easy queries that take as long as starting a process.
const queriesPerWorker = 8

// Refute decides a batch with up to one process for each worker. Once ctx ends it gives no answers.
func Refute(ctx context.Context, program string, workers int, b Batch) {
	var roots []term.Lit
	for _, q := range b.Queries {
		roots = append(append(roots, q.Given, q.When), q.Bad...)
	}
	terms := NewTerms(b.Terms.Graph, b.Terms.AtomOf, roots)
	var next atomic.Int64
	var running sync.WaitGroup
	for range min(workers, 1+len(b.Queries)/queriesPerWorker) {
		running.Go(func() {
			w := &worker{Batch: b, program: program, terms: terms}
			defer w.dismiss()
			for i := int(next.Add(1)) - 1; i < len(b.Queries) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				w.decide(ctx, i)
			}
		})
	}
	running.Wait()
}

type worker struct {
	Batch
	program string
	terms   *Terms
	solver  *Solver
	script  *Script
	given   term.Lit
}

func (w *worker) dismiss() {
	if w.solver != nil {
		w.solver.Close()
		w.solver = nil
	}
}

func (w *worker) decide(ctx context.Context, index int) {
	q := w.Queries[index]
	var open []int
	for i, bad := range q.Bad {
		if slices.Contains([]term.Lit{q.Given, q.When, bad}, circuit.False) {
			w.Answer(index, i, nil, nil)
		} else if w.Wanted(index, i) {
			open = append(open, i)
		}
	}
	for len(open) > 0 {
		model, err := w.solve(ctx, q, open)
		if ctx.Err() != nil {
			return
		}
		before := len(open)
		open = slices.DeleteFunc(open, func(i int) bool {
			if model != nil && !model.Holds(q.Bad[i]) {
				return false
			}
			w.Answer(index, i, model, err)
			return true
		})
		if len(open) == before {
			for _, i := range open {
				w.Answer(index, i, nil, errors.New("the model from Z3 does not satisfy the query"))
			}
			return
		}
	}
}

// prepare leaves a process in which given is asserted.
func (w *worker) prepare(ctx context.Context, given term.Lit) (err error) {
	switch {
	case w.solver == nil:
		if w.solver, err = Start(ctx, w.program); err != nil {
			return err
		}
		w.script = w.terms.NewScript()
		w.script.Printf("(set-option :produce-models true)\n")
		if !w.Terms.HasAtoms() {
			w.script.Printf("(set-logic QF_FD)\n") // Z3's name for its SAT solver
		}
	case w.given == given:
		return nil
	default:
		w.script.Pop()
	}
	w.given = given
	w.script.Push()
	w.script.Assert(given)
	return nil
}

// solve gives a nil model if none of the open literals can hold.
func (w *worker) solve(ctx context.Context, q Query, open []int) (model *Model, err error) {
	if err := w.prepare(ctx, q.Given); err != nil {
		return nil, err
	}
	s := w.script
	s.Push()
	defer s.Pop()
	s.Assert(q.When)
	some := make([]string, len(open))
	for i, bad := range open {
		some[i] = s.Term(q.Bad[bad])
	}
	s.Printf("(assert (or false %s))\n", strings.Join(some, " "))
	if model, err = w.check(); model != nil {
		model, err = w.shrink(model)
	}
	if err != nil && !errors.Is(err, ErrUndecided) {
		w.dismiss()
	}
	return model, err
}

func (w *worker) check() (*Model, error) {
	if satisfiable, err := w.solver.Satisfiable(w.script.Take() + "(check-sat)\n"); !satisfiable {
		return nil, err
	}
	return w.script.model(w.solver)
}

// shrink looks for a model with smaller integers, which is easier to read.
func (w *worker) shrink(model *Model) (*Model, error) {
	s := w.script
	for bits := 2; bits < min(model.largest, 62); bits *= 2 {
		s.Push()
		for _, v := range s.variables {
			s.Printf("(assert (< (- %d) %s %[1]d))\n", int64(1)<<bits, s.wordName(v))
		}
		smaller, err := w.check()
		if s.Pop(); smaller != nil {
			return smaller, nil
		} else if err != nil && !errors.Is(err, ErrUndecided) {
			return nil, err
		}
	}
	return model, nil
}
