package circuit

// System is a finite transition system as guarded actions. A run starts with one of Initial, and
// each step takes one of Actions, with any values for its Choices that make its Guard true.
// Nothing stutters unless an action says so.
type System struct {
	Graph   *Graph
	Latches []Latch
	// Groups lists the latches that together hold one scalar.
	Groups []Group
	// WellFormed holds clauses over the latches' Now that the encoder expects of every reachable
	// state. An engine may assume them while it searches; a proof must establish them.
	WellFormed [][]Lit
	// Initial actions read no latch, and a latch that they do not update is false.
	Initial []Action
	Actions []Action
	// Inside, over Now, is false in states beyond the user's constraints. Such a state is checked
	// against the targets, but is not counted and is on no behaviour. Every Guard implies Inside.
	Inside Lit
	// Targets are the failures to look for. Of those at the least depth, the first one wins.
	Targets []Target
	// Observers are the predicates that the caller asked for, over Now and Next.
	Observers []Lit
	// Classes, unless nil, says which states the user takes to be alike.
	Classes *Classes
	// Abstract is set when the system has more behaviours than the spec. Only then may a Target or
	// an Observer read inputs other than latches; they are free in every step.
	Abstract bool
}

// Classes makes two states alike if they agree on some latches, or do so after a symmetry.
type Classes struct {
	Latches []int
	// Symmetries are a group without its identity. Each has no choices, and a Guard that is false
	// where the latches have no room for the result.
	Symmetries []Action
}

// Latch is one bit of state. Now and Next are inputs of the graph: the bit before and after a step.
type Latch struct {
	Now, Next Lit
	// Name is a TLA+ predicate that is true exactly when the bit is. It is the same in every
	// encoding of one spec.
	Name string
}

// GroupKind says how a Group's latches hold their value.
type GroupKind uint8

// The kinds of Group.
const (
	OneHot  GroupKind = iota // at most one is true
	Ordered                  // each implies the one before it
	Binary                   // least significant first
)

// Group is the latches of one scalar, by index.
type Group struct {
	Kind    GroupKind
	Latches []int
}

// Action is one guarded command. Its literals read the latches' Now and its own Choices, which
// other actions may use as well. A latch without an Update keeps its value.
type Action struct {
	Name    string
	Choices []Lit
	Guard   Lit
	Updates []Update
	Faults  []Fault
}

// Update gives the next value of the latch with that index.
type Update struct {
	Latch int
	Value Lit
}

// Fault says that trying the action hits the OnAttempt target with that index, for any values of
// its Choices that make When true. The Guard need not hold.
type Fault struct {
	Target int
	When   Lit
}

// Moment says where a Target is looked for. A run's depth is its number of steps.
type Moment uint8

// The moments.
const (
	InState   Moment = iota // Bad, over Now, in a reachable state
	Initially               // Bad, over Now, in an initial state
	OnStep                  // Bad, over Now and Next, on a step; the depth counts that step
	OnAttempt               // a Fault of an action; the depth counts the attempt, and is 0 for Initial
)

// Target is a failure to find or to rule out.
type Target struct {
	Name   string
	Moment Moment
	Bad    Lit
}

// State holds a value for each latch.
type State []bool

// Trace is a run from an initial state that hits a target. For OnAttempt it ends in the state
// where the attempt is made, and is empty when an Initial action faults.
type Trace struct {
	Target int
	States []State
}
