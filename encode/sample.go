package encode

import (
	"context"
	"math/rand/v2"
	"slices"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// The sampling is counted in states, not in time, so that a spec always gets the same first encoding.
const (
	// effort is the number of states that a first sampling looks at.
	effort     = 6000
	walkLength = 40
	// mostDepth keeps a value that grows with every step from getting a huge shape before it must.
	mostDepth = 64
	// mostDraws is small because one initial state can cost as much as all of them.
	mostDraws = 2
	// mostSiblings bounds the successors looked at from one state.
	mostSiblings = 64
)

// sampler widens the shapes by looking at reachable states. It first searches breadth first, keeping
// only the states in which some part of a variable has a new value, as Lipovetzky and Geffner's
// width-based search does. Then it takes random walks from those.
type sampler struct {
	absorber
	model     *core.Model
	shapes    []*shape
	random    *rand.Rand
	evaluator *eval.Evaluator
	// group is the SYMMETRY. What one state needs room for, its images do too.
	group []permutation
	// starts holds the states that showed something new, and features what they showed.
	starts   []eval.State
	features map[uint64]bool
	seen     int
}

func newSampler(model *core.Model) *sampler {
	s := &sampler{model: model, features: map[uint64]bool{}, random: rand.New(rand.NewPCG(1, 2))}
	s.fields = map[value.Value]bool{}
	core.Walk(func(x *core.Expr) bool {
		for _, field := range x.Fields {
			s.fields[field] = true
		}
		return true
	}, model.Init, model.Next)
	for range model.Variables {
		s.shapes = append(s.shapes, &shape{})
	}
	return s
}

func (s *sampler) takeInitial(m *machine) {
	m.initial = true
	for _, b := range m.act(s.model.Init, nil, m.start()) {
		for i, v := range b.next.values {
			s.absorbInitial(m, s.shapes[i], either(v, undefined))
		}
	}
}

// take absorbs a state that has something new, and keeps it to go on from. from may be nil.
func (s *sampler) take(from, state eval.State) {
	s.seen++
	changes, novel := s.changes, false
	for i, v := range state {
		var old value.Value
		if from != nil {
			old = from[i]
		}
		if v != old {
			novel = s.isNovel(uint64(i), old, v) || novel
			s.absorbOrbit(s.shapes[i], v)
		}
	}
	novel = novel || s.changes > changes
	if novel && allHold(s.evaluator, s.model.Constraints, state, nil) &&
		(from == nil || allHold(s.evaluator, s.model.ActionConstraints, from, state)) {
		s.starts = append(s.starts, slices.Clone(state))
	}
}

func (s *sampler) absorbOrbit(into *shape, v value.Value) {
	before := s.changes
	if s.absorb(into, v); s.changes > before {
		for _, p := range s.group {
			s.absorb(into, p(v))
		}
	}
}

func (s *sampler) isNovel(variable uint64, old, v value.Value) (novel bool) {
	note := func(place uint64, v value.Value) {
		if feature := value.Combine(value.Combine(variable, place), value.Hash(v)); !s.features[feature] {
			s.features[feature], novel = true, true
		}
	}
	switch v := v.(type) {
	case *value.Func:
		before, _ := old.(*value.Func)
		for i, part := range v.Values() {
			if before == nil || i >= before.Len() || before.Values()[i] != part {
				note(uint64(i), part)
			}
		}
	case *value.Set:
		note(0, value.Int(v.Len()))
	default:
		note(0, v)
	}
	return novel
}

// explore looks at about that many states. Faults are passed over; the engines will find them.
func (s *sampler) explore(ctx context.Context, effort int) {
	s.seen = 0
	for draws := 0; s.round == 0 && draws < mostDraws; draws++ {
		if initial, ok, _ := s.evaluator.RandomInitial(s.random); ok {
			s.take(nil, initial)
		}
	}
	for i, depth, levelEnd := 0, 0, 0; i < len(s.starts) && s.seen < effort*2/3 && depth < mostDepth && ctx.Err() == nil; i++ {
		if i == levelEnd {
			depth, levelEnd = depth+1, len(s.starts)
		}
		s.takeSuccessors(s.starts[i], mostSiblings)
	}
	effort = min(effort, s.seen+s.seen/2)
	for len(s.starts) > 0 && s.seen < effort && ctx.Err() == nil {
		s.walk(s.starts[s.random.IntN(len(s.starts))])
	}
	if err := ctx.Err(); err != nil {
		panic(stop{err})
	}
}

func (s *sampler) walk(state eval.State) {
	for range walkLength {
		s.seen += 2 // a draw costs more than a successor in a list
		next, ok, _ := s.evaluator.RandomSuccessor(state, s.random)
		if !ok {
			return
		}
		next = slices.Clone(next)
		s.take(state, next)
		if !allHold(s.evaluator, s.model.Constraints, next, nil) || !allHold(s.evaluator, s.model.ActionConstraints, state, next) {
			return
		}
		state = next
	}
}

func allHold(e *eval.Evaluator, formulas []core.Formula, now, next eval.State) bool {
	return !slices.ContainsFunc(formulas, func(f core.Formula) bool {
		holds, _ := e.Holds(f.Expr, now, next)
		return !holds
	})
}

func (s *sampler) takeSuccessors(state eval.State, most int) {
	s.seen++
	var successors []eval.State
	_ = s.evaluator.Successors(state, func(next eval.State) bool {
		successors = append(successors, slices.Clone(next))
		return len(successors) < most
	})
	for _, next := range successors {
		s.take(state, next)
	}
}
