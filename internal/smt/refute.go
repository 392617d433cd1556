package smt

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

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

// patience is how long a query may hold up those after it, before it is put off.
const patience = 5 * time.Second

var errPutOff = errors.New("the query was put off")

// job is some of the literals of one query.
type job struct {
	query int
	open  []int
}

// Refute decides a batch with up to one process for each worker. Once ctx ends it gives no answers.
//
// The literals of a query are asked about together. If Z3 gives up on them or is slow, they are asked
// about one by one after all the others, and those that are still slow get all the time that is left.
func Refute(ctx context.Context, program string, workers int, b Batch) {
	var roots []term.Lit
	var jobs []job
	for index, q := range b.Queries {
		roots = append(append(roots, q.Given, q.When), q.Bad...)
		j := job{query: index}
		for i, bad := range q.Bad {
			if slices.Contains([]term.Lit{q.Given, q.When, bad}, circuit.False) {
				b.Answer(index, i, nil, nil)
			} else {
				j.open = append(j.open, i)
			}
		}
		if j.open != nil {
			jobs = append(jobs, j)
		}
	}
	terms := NewTerms(b.Terms.Graph, b.Terms.AtomOf, roots)
	team := make([]worker, workers)
	for i := range team {
		team[i] = worker{Batch: b, program: program, terms: terms}
		defer team[i].dismiss()
	}
	for round, limit := range []time.Duration{patience, patience, math.MaxInt64} {
		var next atomic.Int64
		var running sync.WaitGroup
		later, needed := make([][]job, len(jobs)), len(jobs)
		if round == 0 {
			needed = 1 + len(jobs)/queriesPerWorker
		}
		for w := range min(workers, needed) {
			running.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(jobs) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					later[i] = team[w].decide(ctx, jobs[i], limit)
				}
			})
		}
		running.Wait()
		jobs = slices.Concat(later...)
	}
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

// decide gives the jobs that it puts off.
func (w *worker) decide(ctx context.Context, j job, limit time.Duration) (later []job) {
	q := w.Queries[j.query]
	open := slices.DeleteFunc(j.open, func(i int) bool { return !w.Wanted(j.query, i) })
	for len(open) > 0 {
		model, err := w.solve(ctx, q, open, limit)
		if ctx.Err() != nil {
			return nil
		}
		if errors.Is(err, errPutOff) || errors.Is(err, ErrUndecided) && len(open) > 1 {
			for _, i := range open {
				later = append(later, job{j.query, []int{i}})
			}
			return later
		}
		if model != nil && !slices.ContainsFunc(open, func(i int) bool { return model.Holds(q.Bad[i]) }) {
			model, err = nil, errors.New("the model from Z3 does not satisfy the query")
		}
		open = slices.DeleteFunc(open, func(i int) bool {
			if model != nil && !model.Holds(q.Bad[i]) {
				return false
			}
			w.Answer(j.query, i, model, err)
			return true
		})
	}
	return nil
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
func (w *worker) solve(ctx context.Context, q Query, open []int, limit time.Duration) (model *Model, err error) {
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
	if model, err = w.check(limit); model != nil {
		model = w.shrink(model)
	}
	if w.solver.ctx.Err() != nil || err != nil && !errors.Is(err, ErrUndecided) {
		w.dismiss()
	}
	return model, err
}

// check ends the process at the limit, which works whatever Z3 is doing.
func (w *worker) check(limit time.Duration) (*Model, error) {
	solver := w.solver
	defer time.AfterFunc(limit, func() { solver.stop(errPutOff) }).Stop()
	if satisfiable, err := solver.Satisfiable(w.script.Take() + checkSat); !satisfiable {
		return nil, err
	}
	return w.script.model(solver)
}

// shrink looks for a model with smaller integers, which is easier to read.
func (w *worker) shrink(model *Model) *Model {
	s := w.script
	for bits := 2; bits < min(model.largest, 62); bits *= 2 {
		s.Push()
		for _, v := range s.variables {
			s.Printf("(assert (< (- %d) %s %[1]d))\n", int64(1)<<bits, s.wordName(v))
		}
		smaller, _ := w.check(patience) // the model at hand will do
		if s.Pop(); smaller != nil {
			return smaller
		}
	}
	return model
}
