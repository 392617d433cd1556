package encode

import (
	"context"

	"induce/circuit"
	"induce/internal/sat"
	"induce/term"
	"induce/tla/eval"
	"induce/tla/value"
)

// attempt keeps the values that an action gives, in case they escape.
type attempt struct {
	initial bool
	action  int
	next    *frame
}

// escapes finds the states that do not fit the shapes, among those that follow the end of a trace.
// It reads them off the symbolic values, since the evaluator may have too many successors to try.
func (s *System) escapes(ctx context.Context, t *circuit.Trace) (states []eval.State, err error) {
	var given []lit
	actions := s.Circuit.Initial
	if len(t.States) > 0 {
		actions = s.Circuit.Actions
		for i, l := range s.Circuit.Latches {
			given = append(given, l.Now.NotIf(!t.States[len(t.States)-1][i]))
		}
	}
	solver := sat.NewGini(s.Circuit.Graph)
	model := valuation{solver.Value, func(x *term.Int) int64 { return max(x.Lo, min(x.Hi, 0)) }}
	for _, a := range s.attempts {
		if a.initial != (len(t.States) == 0) {
			continue
		}
		escapes, err := solver.Solve(ctx, append(given, actions[a.action].Faults[0].When)...)
		if err != nil {
			return nil, err
		}
		if escapes {
			states = append(states, model.state(a.next))
		}
	}
	return states, nil
}

// valuation is a solver's model.
type valuation struct {
	holds func(lit) bool
	// word gives an integer that is beyond the graph its value.
	word func(*term.Int) int64
}

func (v valuation) state(f *frame) eval.State {
	state := make(eval.State, len(f.values))
	for i, s := range f.values {
		state[i] = v.value(s)
	}
	return state
}

// value gives the concrete value of s.
func (v valuation) value(s *sym) value.Value {
	if s.known != nil {
		return s.known
	}
	switch {
	case v.holds(s.isInt) && s.num.Word() != nil:
		return value.Int(v.word(s.num))
	case v.holds(s.isInt):
		return value.Int(s.num.Value(v.holds))
	case v.holds(s.isFunc):
		var keys, values []value.Value
		for _, e := range s.fn.entries {
			if v.holds(e.has) {
				keys, values = append(keys, e.key.known), append(values, v.value(e.value))
			}
		}
		return value.NewFunc(keys, values)
	case v.holds(s.isSet):
		var elems []value.Value
		listed := s.set
		if listed.rule != nil {
			listed = either(listed.rule.listing, &set{})
		}
		for _, o := range listed.members {
			if v.holds(o.when) {
				elems = append(elems, v.value(o.value))
			}
		}
		return value.NewSet(elems)
	}
	for _, a := range s.atoms {
		if v.holds(a.when) {
			return a.value
		}
	}
	return value.Bool(false)
}
