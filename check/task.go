package check

import (
	"context"

	"induce/encode"
	"induce/tla/core"
	"induce/tla/eval"
)

// A decider is an engine, or several side by side. It reports an outcome for each goal that it
// decides, from any goroutine, and returns when
//   - every goal has one, or
//   - it has reported a failure, which must be the shallowest: it is called again for the goals
//     that are still open if the user wants them all, or
//   - ctx ends. It should then report what it knows, such as the depth that it cleared.
//
// A later outcome for a goal replaces an Unknown one. An error means that it cannot run at all.
type decider func(ctx context.Context, t *task, report func(outcome)) error

// task is what a decider is asked.
type task struct {
	// model has only the open goals in its Checks and CheckDeadlock.
	model   *core.Model
	program *eval.Program
	// options has its Engine and Workers filled in.
	options Options
	// monitor takes the decider's notes and its activity.
	*monitor
	// kept, unless nil, takes the graph of a finished search, for the temporal properties that follow.
	kept *keptGraph
	// listed is the number of states, if the search for safety failures went through them one by one.
	listed int64
	// diagramsSuit is set if decision diagrams were the first to rule those failures out.
	diagramsSuit bool
	// encoder, unless nil, knows the shapes that earlier tasks on this program came to need.
	encoder *encode.Encoder
}

// goal is an index in a model's Checks, or one of the two goals that have no Check.
type goal int

const (
	// deadlockGoal is open when the model has CheckDeadlock.
	deadlockGoal goal = -1
	// evaluationGoal, that nothing reachable hits an error or a false Assert, is part of every task.
	evaluationGoal goal = -2
)

// goalsOf lists a model's goals in the order of the report.
func goalsOf(m *core.Model) []goal {
	var goals []goal
	for i := range m.Checks {
		goals = append(goals, goal(i))
	}
	if m.CheckDeadlock {
		goals = append(goals, deadlockGoal)
	}
	return append(goals, evaluationGoal)
}

// outcome is a decider's answer for one goal.
type outcome struct {
	goal goal
	// verdict is Proved, Bounded, Unknown, or Violated with a witness.
	verdict Verdict
	engine  string
	reason  string
	// lemmas is the size of the proof.
	lemmas int
	// discovery is the proof itself, if IC3 found it.
	discovery *discovery
	// states counts the distinct states that a search saw, and exhaustive says that it saw all.
	states     int64
	exhaustive bool
	// depth, unless nil, is a number of steps within which the goal holds.
	depth   *int
	witness *witness
}

// witness is a counterexample that has yet to be replayed.
type witness struct {
	// states is a run from an initial state. For an error in Next it ends in the state where the
	// step is tried, and for an error in Init it is empty.
	states   []eval.State
	shortest bool
	// fault is set when the run ends in an error that the concrete evaluator itself met.
	fault error
	// lasso is set when the goal is a temporal property.
	lasso *lasso
}

// lasso closes a witness into an endless behaviour.
type lasso struct {
	// start is the index of the state that follows the last. If it is the last, the run stutters.
	start int
	// back, unless nil, is the last state's real successor, which has the same VIEW as start's.
	back eval.State
}
