package check

import (
	"context"
	"errors"

	"induce/circuit"
	"induce/encode"
	"induce/explore"
	"induce/induct"
	"induce/tla/core"
	"induce/tla/eval"
)

// Export encodes a model's safety checks as a circuit, with no abstraction. Its targets are the
// checks, deadlock, evaluation errors, and a value leaving the shape that was guessed for it: if none
// can be hit, the checks are proved. The circuit is nil unless the Result's exit status is 0.
func Export(ctx context.Context, o Options) (*circuit.System, *Result) {
	return produce(ctx, "export", o, func(s *session) (*circuit.System, error) {
		m := s.safetyModel()
		if isImpure(m, s.program) {
			return nil, errors.New("a spec that uses TLC's registers or random choices has no circuit")
		}
		if len(m.Checks) < len(s.model.Checks) {
			s.note("the circuit leaves out the temporal properties")
		}
		s.setActivity(func() string { return "encoding" })
		exact := s.exactEncoding(m, s.program)
		if err := exact.proveShapes(s.ctx); err != nil {
			return nil, err
		}
		return exact.system.Circuit, nil
	})
}

// shapeQueries is IC3's allowance for one proof that no step leaves the shapes: a second or two.
const shapeQueries = 250_000

// proveShapes is fitShapes, and then goes on widening for as long as IC3 finds rarer escapes.
func (s *symbolic) proveShapes(ctx context.Context) error {
	for {
		if err := s.fitShapes(ctx); err != nil {
			return err
		}
		o := induct.Options{MaxQueries: shapeQueries}
		for i, t := range s.system.Targets {
			if t.Kind == encode.Escape {
				o.Targets = append(o.Targets, i)
			}
		}
		result, err := induct.Prove(ctx, s.system.Circuit, o)
		if errors.Is(err, induct.ErrQueries) {
			s.note("no value was seen to outgrow its encoding, but that was not proved, so the circuit may fail where the spec does not")
			return nil
		}
		if err != nil || result.Proved {
			return err
		}
		if err := s.widen(ctx, []*circuit.Trace{result.Trace}); err != nil {
			return err
		}
	}
}

// exactEncoding is for a caller that wants a system, not a verdict.
func (s *session) exactEncoding(m *core.Model, p *eval.Program) *symbolic {
	t := &task{model: m, program: p, options: s.options, monitor: &s.monitor}
	t.options.Engine = BMC // which abstracts nothing, and takes only escapes from a walk
	return newSymbolic(t, nil)
}

const (
	// maxFittings is far more widenings than a finite model needs.
	maxFittings = 40
	// longestFitting is the length of the last walks that must stay within the shapes.
	longestFitting = 16 * glanceLength
)

// fitShapes encodes, and widens the shapes until random walks stay within them.
func (s *symbolic) fitShapes(ctx context.Context) error {
	for length := glanceLength; length <= longestFitting; {
		if s.widenings > maxFittings {
			return &encode.Refusal{Cause: "some value keeps growing; bound it with a CONSTRAINT"}
		}
		if s.system == nil {
			if err := s.encode(ctx); err != nil {
				return err
			}
		}
		escaped, err := s.walk(ctx, explore.OnCircuit(s.system.Circuit), 0, length)
		if escaped != nil {
			err = s.widen(ctx, escaped.traces)
		} else {
			length *= 4
		}
		if err != nil {
			return err
		}
	}
	return nil
}
