package encode

import (
	"context"
	"math/rand/v2"
	"slices"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// The sampling is counted in states, not in time, so that a spec always gets the same encoding.
const (
	walkLength = 40
	// patience is the number of states in a row that must show nothing new.
	patience = 300
	// mostDraws is small because one initial state can cost as much as all of them.
	mostDraws   = 2
	mostSampled = 4000
	// mostSiblings bounds the successors taken in from a state that showed something new.
	mostSiblings = 48
)

// sampler widens the shapes by random walks. As a fuzzer does, it starts again from the states that
// widened them.
type sampler struct {
	absorber
	model  *core.Model
	shapes []*shape
	random *rand.Rand
	novel  []eval.State
	seen   int
	lastAt int
}

func newSampler(model *core.Model) *sampler {
	s := &sampler{model: model, random: rand.New(rand.NewPCG(1, 2))}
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

// take absorbs a state, and reports whether that widened a shape.
func (s *sampler) take(state eval.State) bool {
	before := s.changes
	for i, v := range state {
		s.absorb(s.shapes[i], v)
	}
	if s.seen++; s.changes == before {
		return false
	}
	s.novel, s.lastAt = append(s.novel, slices.Clone(state)), s.seen
	return true
}

// explore walks until nothing new turns up. Faults end a walk; the engines will find them.
func (s *sampler) explore(ctx context.Context, e *eval.Evaluator, patience, most int) error {
	s.seen, s.lastAt = 0, 0
	for walks := 0; s.seen-s.lastAt < patience && s.seen < most && ctx.Err() == nil; walks++ {
		var state eval.State
		if s.seen++; walks%4 == 0 && walks < 4*mostDraws && s.round == 0 || len(s.novel) == 0 {
			initial, ok, _ := e.RandomInitial(s.random)
			if !ok {
				break
			}
			if state = slices.Clone(initial); !s.take(state) {
				s.novel = append(s.novel, state)
			}
		} else {
			recent := s.random.IntN(len(s.novel))
			state = s.novel[max(recent, s.random.IntN(len(s.novel)))]
		}
		s.walk(e, state)
	}
	return ctx.Err()
}

func (s *sampler) walk(e *eval.Evaluator, state eval.State) {
	for range walkLength {
		for _, c := range s.model.Constraints {
			if inside, _ := e.Holds(c.Expr, state, nil); !inside {
				return
			}
		}
		next, ok, _ := e.RandomSuccessor(state, s.random)
		if !ok {
			return
		}
		next = slices.Clone(next)
		if s.take(next) {
			s.takeSuccessors(e, state, mostSiblings)
		}
		for _, c := range s.model.ActionConstraints {
			if inside, _ := e.Holds(c.Expr, state, next); !inside {
				return
			}
		}
		state = next
	}
}

func (s *sampler) takeSuccessors(e *eval.Evaluator, state eval.State, most int) {
	_ = e.Successors(state, func(next eval.State) bool {
		s.take(next)
		most--
		return most > 0
	})
}
