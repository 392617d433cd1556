// Package reach computes a system's reachable states as a decision diagram. It suits models of many
// processes that each touch little of the state, whose states are too many to list but regular.
//
// Scalars are packed into binary fields, and fields that are used together are put near each other.
// Each action becomes a relation over the fields that it touches. The reachable set is built by
// saturation or by repeated images (grow.go), and then handed to a separate checker, which confirms that it is inductive and says
// which targets it meets. Only for a target that is met does a search by depth follow, for a shortest trace.
package reach

import (
	"cmp"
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

// PitfallError says that one of Options.Pitfalls is hit.
type PitfallError struct {
	// Ends holds a trace for each action that hits one, with only the reachable state where it is
	// tried, or for an initial action with none.
	Ends []*circuit.Trace
}

func (*PitfallError) Error() string { return "reach: a pitfall is reachable" }

// Options directs Solve.
type Options struct {
	// Steps limits the work of finding the states; 0 is no limit. A step makes at most one node.
	Steps int64
	// Pitfalls lists OnAttempt targets that make the other states of no interest. Once one is seen
	// to be hit, Solve may stop with a *PitfallError.
	Pitfalls []int
	// Seed varies the order of the variables.
	Seed uint64
	// Memory limits the size of the whole process, in bytes. 0 is the limit that the system sets.
	Memory uint64
	// Progress, if set, is kept up to date.
	Progress *Progress

	// firstRound lets a test take a small system through many rounds.
	firstRound int64
}

// Progress can be read while Solve runs.
type Progress struct {
	Steps atomic.Int64
	// States is the most states found in one set so far, up to the greatest int64.
	States atomic.Int64
}

// Space is a system's reachable states. It is for one goroutine, and is of no use after an error.
type Space struct {
	// Hit says for each target whether some run hits it. It has been rechecked.
	Hit []bool
	// States is the number of reachable states that are Inside, and Nodes the size of the diagram.
	States *big.Int
	Nodes  int

	*forest
	*functions
	meter *meter
	*problem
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
	// moves is all without the steps to states that are not Inside.
	all, moves                               *Steps
	chosen, selected, images, pairs, sources memo
	lastPair                                 uint32

	origin, initial, reached, inside node
	err                              error
}

// level is some latches of the packed system, most significant first.
type level struct {
	fields, latches []int
	variables       []int32
	draft           draft
}

// Solve finds the reachable states of a system. Its error is the context's,
// a *PitfallError, or wraps ErrTooLarge or memory.ErrLimit.
func Solve(ctx context.Context, sys *circuit.System, o Options) (*Space, error) {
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
	p := &problem{original: sys, sys: pack.NewLayout(sys, groups).System(sys), work: m, pitfalls: o.Pitfalls}
	p.separateChoices()
	p.findFreeInputs()
	p.structure = analyse(p.sys.System, m)
	s = p.space(p.structure.firstOrder(m, o.Seed)).findStates(cmp.Or(o.firstRound, firstRound))
	s.watchPitfalls(s.reached)
	s.unions, s.images, m.limit = memo{meter: m}, memo{meter: m}, 0

	s.conditions = recheck.Conditions(s.sys.System)
	if s.Hit, err = recheck.Check(s.sys.System, s.conditions, s.claim(s.reached), m.pause); err != nil {
		return nil, err
	}
	s.inside = s.where(s.reached, s.sys.Inside)
	s.States, s.Nodes = s.size(s.inside)
	return s, nil
}

// problem is what does not depend on the order of the fields. A field is a Group of sys.
type problem struct {
	original      *circuit.System
	sys           *pack.Binary
	work          *meter
	structure     *structure
	insideActions []circuit.Action
	pitfalls      []int
	// free lists the inputs that an Abstract system's targets read besides the latches.
	free []circuit.Lit
}

func (p *problem) bitsOf(field int) int { return len(p.sys.Groups[field].Latches) }

// space returns a Space with the fields in that order, which knows only its initial states.
func (p *problem) space(order []int) *Space {
	m := p.work
	known := memo{meter: m}
	s := &Space{problem: p, forest: newForest(m), functions: newFunctions(m), meter: m,
		rank: map[int]int32{}, writes: map[writes]*writes{}, relations: map[relationKey]*relation{},
		chosen: known, selected: known, images: known, pairs: known, sources: known}
	s.layOut(order, p.structure.placeChoices(order))
	s.origin = s.single(make([]uint32, len(s.levels)))
	s.initial = s.post(s.stepsOf(s.sys.Initial, circuit.True), 0, s.origin)
	return s
}

// steps returns all of the system's steps.
func (s *Space) steps() *Steps {
	if s.all == nil {
		s.all = s.stepsOf(s.sys.Actions, circuit.True)
	}
	return s.all
}

// separateChoices gives each action inputs of its own, so that each can have its own place in the order.
func (p *problem) separateChoices() {
	g := p.sys.Graph
	copier := circuit.NewCopier(g, g)
	for _, actions := range [][]circuit.Action{p.sys.Initial, p.sys.Actions} {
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

func (p *problem) findFreeInputs() {
	g := p.sys.Graph
	cone := circuit.NewCone(g)
	for _, l := range p.sys.Latches {
		cone.Add(l.Now, l.Next)
	}
	latches := len(cone.Nodes)
	cone.Add(p.sys.Inside)
	cone.Add(p.sys.Observers...)
	for _, t := range p.sys.Targets {
		cone.Add(t.Bad)
	}
	for _, node := range cone.Nodes[latches:] {
		if _, _, isGate := g.Operands(node); !isGate {
			p.free = append(p.free, circuit.Lit(2*node))
		}
	}
}

// layOut numbers the variables, and joins neighbouring fields into levels of a few bits.
func (s *Space) layOut(fields []int, choices [][]circuit.Lit) {
	const joinedBits = 6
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
		l.fields = append(l.fields, field)
		for _, latch := range slices.Backward(latches) {
			l.latches, l.variables = append(l.latches, latch), append(l.variables, int32(len(s.order)))
			add(len(s.levels)-1, s.sys.Latches[latch].Now, s.sys.Latches[latch].Next)
		}
		l.draft = draft{children: make([]node, 1<<len(l.latches)), queued: make([]bool, 1<<len(l.latches))}
	}
	add(-1, choices[len(fields)]...)
	add(-1, s.free...)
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
