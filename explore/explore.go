// Package explore lists a model's states: breadth first, or along seeded random walks.
//
// The search and the simulation are written once, over a Space. OnEvaluator makes one from a
// compiled spec, and OnCircuit from an encoded one. Either way a state is a row of machine words of
// a fixed width, in memory that the collector never scans.
//
// Workers expand batches of one level at the same time, and drop the successors that the table
// already has. What is left enters the table in the order of the batches. So states get the same
// numbers, and failures the same traces, whatever the number of workers.
package explore

import (
	"context"
	"slices"

	"induce/circuit"
	"induce/internal/memory"
	"induce/tla/core"
)

// ErrMemory is wrapped by the error of a search that stopped at the memory limit.
var ErrMemory = memory.ErrLimit

// UnsuitedError says why a circuit cannot be searched well. The evaluator may still do.
type UnsuitedError struct{ Reason string }

func (e *UnsuitedError) Error() string { return "the circuit cannot be searched: " + e.Reason }

// Options directs Search. The zero value searches everything with one worker, up to the first failure.
type Options struct {
	Workers int
	// With Bounded, only failures within Depth steps are looked for.
	Bounded bool
	Depth   int
	// All goes on after a failure, until every target has failed. A failed attempt at a step (an
	// error in Init or Next, or a circuit's OnAttempt target) still ends the search.
	All bool
	// KeepGraph keeps the states and edges. With All, it goes on even when every target has failed.
	KeepGraph bool
	// NoEdges makes KeepGraph keep the states alone.
	NoEdges bool
	// Memory limits the size of the whole process, in bytes. 0 is the limit that the system sets.
	Memory uint64
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Result is what a search found.
type Result[S any] struct {
	// Failures has the worst first: by depth, then by the order of targets. It has at most one,
	// or with Options.All one for each target.
	Failures []Failure[S]
	// Complete is set when every reachable state was expanded, so that targets without a failure hold.
	Complete bool
	// States counts the distinct states found within the constraints, and Steps the steps to them.
	States, Steps int64
	// Depth is the greatest depth of a state.
	Depth int
	// Cleared is the depth up to which every failure is known, or -1. A failure beyond it, which
	// comes only with an error, is real but may not be the worst or the shallowest.
	Cleared int
	// Graph is set with Options.KeepGraph, when the search is Complete or stopped at Options.Depth.
	Graph *Graph[S]
}

// Failure is a run that hits a target.
type Failure[S any] struct {
	// Target is an index in the circuit's Targets or in Goals.Checks, or Deadlock or StepError.
	Target int
	Depth  int
	// Trace starts in an initial state. For a failed attempt it ends where the attempt is made, and
	// is empty if that is Init.
	Trace []S
	// Err is set when the failure is an error of the evaluator. With the Target of a check, it was
	// met while evaluating that check.
	Err error
}

// The targets on the evaluator that are no checks.
const (
	Deadlock  = -1
	StepError = -2 // in Init or Next; or in a constraint, VIEW or SYMMETRY, and then Trace ends in the new state
)

// Predicate is something to evaluate on a Graph.
type Predicate struct {
	expr *core.Expr
	lit  circuit.Lit
}

// Expr is a closed expression as a Predicate, for a space from OnEvaluator.
func Expr(x *core.Expr) Predicate { return Predicate{expr: x} }

// Lit is a literal over Now and Next, such as one of Observers, for a space from OnCircuit.
func Lit(l circuit.Lit) Predicate { return Predicate{lit: l} }

// Space is a model's states, of type S, with its steps and targets. It can be used many times, and
// by many goroutines.
type Space[S any] interface {
	open() machine[S]
}

// machine is a Space for the length of one search. Its rows mean nothing to another machine.
type machine[S any] interface {
	traits() traits
	newWorker(ctx context.Context) worker[S]
	decode(row []uint64) S
	// key returns what stands for a state in the table, or nil if no row can hold it.
	key(state S) ([]uint64, error)
	// newObserver returns a function, for one goroutine, that sets out[p][i] to predicate p on the
	// i-th of up to `lanes` rows of now and next. next is nil for state predicates.
	newObserver(ctx context.Context, predicates []Predicate) (observer, error)
	// growing names a variable that keeps taking new values. It is called once after each level.
	growing() string
}

type observer func(now, next []uint64, out []Bits) error

type traits struct {
	width int // words in a row
	// keyed is set when workers give each row a fingerprint that stands for it.
	keyed bool
	// repeatable is set when a state always has the same successors, so that a trace can be found again.
	repeatable bool
	// checksApart is set when checking a level before expanding it costs no more than doing both at once.
	checksApart bool
	serial      bool
	// batch is the number of states in a batch, for a level of that size.
	batch func(level int) int
	// goals lists the targets that must fail before Options.All stops.
	goals []int
}

// worker expands states for one goroutine.
type worker[S any] interface {
	// initial gives out the initial states, as the steps from state -1.
	initial(t task, out sink) error
	visit(rows []uint64, t task, out sink) error
}

// task says what to do with a batch of states.
type task struct {
	depth    int
	check    bool // look for failures in the states
	deadlock bool
	expand   bool
	all      bool // go on past a state's first failure
	// counts is set for a serial machine.
	counts Counts
	// settled holds the targets to look for no more.
	settled map[int]bool
	// sample, if set, asks for some random successors in place of all. For initial, it asks for walks of them.
	sample *sampler
}

// sink takes what a worker finds. It copies what it keeps.
type sink interface {
	take(s *steps) error
	fail(h hit)
}

// steps is a run of up to `lanes` successors within the constraints.
type steps struct {
	rows, keys []uint64
	from       []int32 // places in the batch
	actions    []int32
}

func (s *steps) reset() {
	s.rows, s.keys, s.from, s.actions = s.rows[:0], s.keys[:0], s.from[:0], s.actions[:0]
}

// fingerprints returns the keys, which are those of the rows unless the worker gave others.
func (s *steps) fingerprints(width int) []uint64 {
	if len(s.keys) == 0 {
		for row := range slices.Chunk(s.rows, width) {
			s.keys = appendFingerprint(s.keys, row)
		}
	}
	return s.keys
}

// hit is a failure as a worker sees it.
type hit struct {
	target  int
	rank    int   // orders failures of one depth
	from    int32 // the place in the batch
	stepped bool  // the failure is one step deeper than the batch
	fatal   bool  // nothing deeper can be known
	last    []uint64
	err     error
}

func (h hit) worse(other hit) bool {
	if h.stepped != other.stepped {
		return other.stepped
	}
	return h.rank < other.rank
}
