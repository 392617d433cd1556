// Package reach computes a system's reachable states as a decision diagram. It suits models of many
// processes that each touch little of the state, whose states are too many to list but regular.
//
// Scalars are packed into binary fields, and fields that are used together are put near each other.
// Each action becomes a relation over the fields that it touches. The reachable set is built by
// saturation, and then handed to a separate checker, which confirms that it is inductive and says
// which targets it meets. Only for a target that is met does a search by depth follow, for a shortest trace.
package reach

import (
	"context"
	"errors"
	"math/big"
	"slices"
	"sync/atomic"

	"induce/circuit"
	"induce/internal/pack"
	"induce/reach/internal/recheck"
)

// ErrTooLarge is wrapped by the error of a computation that was given up.
var ErrTooLarge = errors.New("the decision diagrams are too large")

// Options directs Solve.
type Options struct {
	// Steps limits the work of finding the states; 0 is no limit. A step makes at most one node,
	// and takes about 100 ns and 20 bytes.
	Steps int64
	// Seed varies the order of the variables.
	Seed uint64
	// Memory limits the size of the whole process, in bytes. 0 is the limit that the system sets.
	Memory uint64
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Progress can be read while Solve runs.
type Progress struct{ Steps atomic.Int64 }

// Space is a system's reachable states. It is for one goroutine, and is of no use after an error.
type Space struct {
	// Hit says for each target whether some run hits it. It has been rechecked.
	Hit []bool
	// States is the number of reachable states that are Inside, and Nodes the size of the diagram.
	States *big.Int
	Nodes  int

	*forest
	*functions
	meter      *meter
	original   *circuit.System
	sys        *pack.Binary
	conditions []recheck.Condition

	levels []level
	order  []circuit.Lit
	rank   map[int]int32 // by input node, its variable
	// levelOf holds each variable's level, or -1 for a choice.
	levelOf []int
	gates   []gate
	choices []circuit.Lit

	writes    map[writes]*writes
	relations map[relationKey]*relation
	all       *Steps
	// lastTop is the last level at which one of all starts.
	lastTop                                                int
	chosen, selected, images, closedImages, pairs, sources memo
	lastPair                                               uint32

	origin, initial, reached, inside node
	err                              error
}

// level is some latches of the packed system, most significant first.
type level struct {
	latches   []int
	variables []int32
	draft     draft
}

// Solve finds the reachable states of a system that is not Abstract. Its error is the context's, or
// wraps ErrTooLarge or memory.ErrLimit.
func Solve(ctx context.Context, sys *circuit.System, o Options) (*Space, error) {
	if sys.Abstract {
		return nil, errors.New("reach: the system is abstract")
	}
	s, err := solve(ctx, sys, true, o)
	if err == nil && s.Hit[len(sys.Targets)] {
		s, err = solve(ctx, sys, false, o)
	}
	if err != nil {
		return nil, err
	}
	s.Hit = s.Hit[:len(sys.Targets)]
	return s, nil
}

func solve(ctx context.Context, sys *circuit.System, groups bool, o Options) (s *Space, err error) {
	defer catch(&err)
	m := &meter{ctx: ctx, limit: o.Steps, memory: o.Memory, progress: o.Progress}
	known := memo{meter: m}
	s = &Space{forest: newForest(m), functions: newFunctions(m), meter: m, original: sys, sys: pack.NewLayout(sys, groups).System(sys),
		rank: map[int]int32{}, writes: map[writes]*writes{}, relations: map[relationKey]*relation{},
		chosen: known, selected: known, images: known, closedImages: known, pairs: known, sources: known}
	s.separateChoices()
	s.layOut(arrange(s.sys.System, m, o.Seed))

	s.origin = s.single(make([]uint32, len(s.levels)))
	s.initial = s.post(s.stepsOf(s.sys.Initial, circuit.True), 0, s.origin)
	s.all, s.lastTop = s.stepsOf(s.sys.Actions, circuit.True), -1
	for level, relations := range s.all.at {
		if len(relations) > 0 {
			s.lastTop = level
		}
	}
	s.reached = s.saturate(0, s.initial, map[node]node{})
	s.closedImages, s.unions, m.limit = known, known, 0

	s.conditions = recheck.Conditions(s.sys.System)
	if s.Hit, err = recheck.Check(s.sys.System, s.conditions, s.claim(s.reached), m.pause); err != nil {
		return nil, err
	}
	s.inside = s.where(s.reached, s.sys.Inside)
	s.States, s.Nodes = s.size(s.inside)
	return s, nil
}

// separateChoices gives each action inputs of its own, so that each can have its own place in the order.
func (s *Space) separateChoices() {
	g := s.sys.Graph
	copier := circuit.NewCopier(g, g)
	for _, actions := range [][]circuit.Action{s.sys.Initial, s.sys.Actions} {
		for i, a := range actions {
			if len(a.Choices) > 0 {
				copier.Reset()
				for _, c := range a.Choices {
					copier.Bind(c, g.Input())
				}
				actions[i] = copier.CopyAction(a)
			}
		}
	}
}

// layOut numbers the variables, and joins neighbouring fields into levels of a few bits.
func (s *Space) layOut(fields []int, choices [][]circuit.Lit) {
	const joinedBits = 4
	add := func(level int, inputs ...circuit.Lit) {
		for _, l := range inputs {
			s.rank[l.Node()] = int32(len(s.order))
			s.order, s.levelOf = append(s.order, l), append(s.levelOf, level)
		}
	}
	room := 0
	for at, field := range fields {
		add(-1, choices[at]...)
		latches := s.sys.Groups[field].Latches
		if len(latches) > maxLevelBits {
			must(ErrTooLarge)
		}
		if room -= len(latches); room < 0 {
			s.levels, room = append(s.levels, level{}), joinedBits-len(latches)
		}
		l := &s.levels[len(s.levels)-1]
		for _, latch := range slices.Backward(latches) {
			l.latches, l.variables = append(l.latches, latch), append(l.variables, int32(len(s.order)))
			add(len(s.levels)-1, s.sys.Latches[latch].Now, s.sys.Latches[latch].Next)
		}
		l.draft = draft{children: make([]node, 1<<len(l.latches)), queued: make([]bool, 1<<len(l.latches))}
	}
	add(-1, choices[len(fields)]...)
}

// stepsOf returns the steps of some actions on which also, over Now and Next, holds.
func (s *Space) stepsOf(actions []circuit.Action, also circuit.Lit) *Steps {
	var relations []*relation
	after := circuit.NewCopier(s.sys.Graph, s.sys.Graph)
	for _, a := range actions {
		holds := also
		if also != circuit.True {
			recheck.BindStep(after, s.sys.System, a, false)
			holds = after.Copy(also)
		}
		if r, ok := s.relate(a, holds); ok {
			relations = append(relations, r)
		}
	}
	return s.newSteps(relations)
}

func (s *Space) claim(set node) recheck.Claim {
	c := recheck.Claim{Root: uint32(set), Order: s.order, Edges: func(n uint32) (values, children []uint32) {
		for _, e := range s.edges(node(n)) {
			values, children = append(values, e.value), append(children, uint32(e.child))
		}
		return values, children
	}}
	for _, l := range s.levels {
		c.Levels = append(c.Levels, l.latches)
	}
	return c
}
