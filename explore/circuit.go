package explore

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"induce/circuit"
	"induce/internal/pack"
)

// errMalformed says that a step broke a Group's rule, so that its state could not be packed. The
// space packs nothing from then on, and whoever gets this error starts again.
var errMalformed = errors.New("explore: a state cannot be packed")

// OnCircuit returns the space of a system, which must not change afterwards. It is compiled when first used.
func OnCircuit(sys *circuit.System) *CircuitSpace {
	compiled := func(groups bool) func() *program {
		return sync.OnceValue(func() *program { return compile(sys, pack.NewLayout(sys, groups)) })
	}
	return &CircuitSpace{sys: sys, packed: compiled(true), unpacked: compiled(false)}
}

// CircuitSpace is the Space of all of a system's states.
type CircuitSpace struct {
	sys              *circuit.System
	packed, unpacked func() *program
	malformed        atomic.Bool
}

func (s *CircuitSpace) open() machine[circuit.State] { return s.machine() }

func (s *CircuitSpace) machine() *circuitMachine {
	if s.malformed.Load() {
		return &circuitMachine{CircuitSpace: s, program: s.unpacked()}
	}
	return &circuitMachine{CircuitSpace: s, program: s.packed()}
}

// ByClass is the space with one state for each of the system's Classes. It is for Search without KeepGraph.
func (s *CircuitSpace) ByClass() Space[circuit.State] { return classSpace{s} }

type classSpace struct{ *CircuitSpace }

func (s classSpace) open() machine[circuit.State] {
	m := s.machine()
	if s.sys.Classes != nil {
		m.classes = compileClasses(s.sys, m.Layout)
	}
	return m
}

type circuitMachine struct {
	*CircuitSpace
	*program
	// classes is nil unless states are told apart by their class.
	classes *formulas
}

func (m *circuitMachine) traits() traits {
	t := traits{width: m.Width, keyed: m.classes != nil, repeatable: true, batch: func(int) int { return lanes }}
	for i, target := range m.sys.Targets {
		if target.Moment != circuit.OnAttempt {
			t.goals = append(t.goals, i)
		}
	}
	return t
}

func (m *circuitMachine) decode(row []uint64) circuit.State { return m.Decode(row) }

func (m *circuitMachine) growing() string { return "" }

func (m *circuitMachine) key(state circuit.State) ([]uint64, error) {
	if row := m.Encode(state); slices.Equal(m.decode(row), state) {
		return row, nil
	}
	return nil, nil
}

func (m *circuitMachine) newObserver(_ context.Context, predicates []Predicate) (observer, error) {
	c := newCompiler(m.sys, m.Layout)
	lits := make([]circuit.Lit, len(predicates))
	for i, p := range predicates {
		lits[i] = c.copy(p.lit)
	}
	f := c.formulas(lits)
	if len(f.free) > 0 {
		return nil, &UnsuitedError{"a predicate reads an abstracted value"}
	}
	r := make(registers, f.registers)
	return func(now, next []uint64, out []Bits) error {
		f.evaluate(r, now, next)
		used := firstLanes(len(now) / m.Width)
		var holds plane
		for i, x := range f.outputs {
			r.and(&holds, &used, x)
			copy(out[i], holds[:])
		}
		return nil
	}, nil
}
