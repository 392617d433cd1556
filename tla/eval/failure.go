package eval

import (
	"context"
	"errors"
	"fmt"

	"induce/tla/source"
	"induce/tla/value"
)

// failure is the panic that carries an error out of compiled code.
type failure struct{ err error }

// limitError is a *source.Error that also matches value.ErrLimit.
type limitError struct{ cause *source.Error }

func (e limitError) Error() string   { return e.cause.Error() }
func (e limitError) Unwrap() []error { return []error{e.cause, value.ErrLimit} }

// fail raises err at pos, unless it has a place already or comes from the context.
func fail(pos source.Pos, err error) {
	var placed *source.Error
	if errors.As(err, &placed) || interrupted(err) {
		panic(failure{err})
	}
	placed = &source.Error{Kind: source.InEvaluation, Pos: pos, Cause: err.Error()}
	if errors.Is(err, value.ErrLimit) {
		panic(failure{limitError{placed}})
	}
	panic(failure{placed})
}

func failf(pos source.Pos, format string, args ...any) { fail(pos, fmt.Errorf(format, args...)) }

func check(pos source.Pos, err error) {
	if err != nil {
		fail(pos, err)
	}
}

func interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// errorOf turns what recover gave into an error. Any other panic is a bug, and goes on.
func errorOf(recovered any) error {
	if recovered == nil {
		return nil
	}
	f, ok := recovered.(failure)
	if !ok {
		panic(recovered)
	}
	return f.err
}

func catch(run func()) (err error) {
	defer func() { err = errorOf(recover()) }()
	run()
	return nil
}

// attempt evaluates an expression whose failure is not final, and puts the evaluator back in order
// after one.
func (e *Evaluator) attempt(run valueFunc) (v value.Value, err error) {
	saved, scratch, depth, states := len(e.saved), len(e.scratch), e.depth, e.states
	defer func() {
		if v == nil {
			err = errorOf(recover())
			e.restore(saved)
			e.scratch, e.depth, e.states = e.scratch[:scratch], depth, states
		}
	}()
	return run(e), nil
}

func explicit(pos source.Pos, v value.Value) value.Value {
	if value.IsExplicit(v) {
		return v
	}
	v, err := value.Explicit(v)
	check(pos, err)
	return v
}

func asSet(pos source.Pos, v value.Value) *value.Set {
	if s, ok := v.(*value.Set); ok {
		return s
	}
	s, err := value.AsSet(v)
	check(pos, err)
	return s
}

func asFunc(pos source.Pos, v value.Value, wanted string) *value.Func {
	if f, ok := v.(*value.Func); ok {
		return f
	}
	if v.Kind() != value.FuncKind {
		fail(pos, value.Mismatch(wanted, v))
	}
	return explicit(pos, v).(*value.Func)
}

func asSeq(pos source.Pos, v value.Value) *value.Func {
	f := asFunc(pos, v, "a sequence")
	if !f.IsSeq() {
		fail(pos, value.Mismatch("a sequence", v))
	}
	return f
}

func equal(pos source.Pos, a, b value.Value) bool {
	same, err := value.Equal(a, b)
	check(pos, err)
	return same
}

func contains(pos source.Pos, set, v value.Value) bool {
	in, err := value.Contains(set, v)
	check(pos, err)
	return in
}
