package eval

import (
	"induce/tla/source"
	"induce/tla/value"
)

type (
	valueFunc  = func(*Evaluator) value.Value
	testFunc   = func(*Evaluator) bool
	numberFunc = func(*Evaluator) int64
)

// code is a compiled expression. At least one of its functions is set: formulas and arithmetic
// need not box their results.
type code struct {
	value   valueFunc
	test    testFunc
	number  numberFunc
	literal value.Value // the value, if it is known already
	slot    int         // with inSlot, where the value is unless its evaluation failed
	inSlot  bool
	pos     source.Pos
}

func literal(v value.Value) code {
	k := code{literal: v, value: func(*Evaluator) value.Value { return v }}
	switch v := v.(type) {
	case value.Bool:
		k.test = func(*Evaluator) bool { return bool(v) }
	case value.Int:
		k.number = func(*Evaluator) int64 { return int64(v) }
	}
	return k
}

// failing is code that raises an error if it is ever reached.
func failing(pos source.Pos, cause string) code {
	return code{value: func(*Evaluator) value.Value {
		failf(pos, "%s", cause)
		return nil
	}}
}

func (k code) asValue() valueFunc {
	switch test, number := k.test, k.number; {
	case k.value != nil:
		return k.value
	case test != nil:
		return func(e *Evaluator) value.Value { return value.Bool(test(e)) }
	default:
		return func(e *Evaluator) value.Value { return value.Box(number(e)) }
	}
}

func (k code) asTest() testFunc {
	if k.test != nil {
		return k.test
	}
	run, pos := k.asValue(), k.pos
	return func(e *Evaluator) bool {
		v := run(e)
		b, ok := v.(value.Bool)
		if !ok {
			fail(pos, value.Mismatch("TRUE or FALSE", v))
		}
		return bool(b)
	}
}

func (k code) asNumber() numberFunc {
	if k.number != nil {
		return k.number
	}
	run, pos := k.asValue(), k.pos
	return func(e *Evaluator) int64 {
		v := run(e)
		n, ok := v.(value.Int)
		if !ok {
			fail(pos, value.Mismatch("an integer", v))
		}
		return int64(n)
	}
}

// complete sets both value and test.
func (k code) complete() code {
	k.value, k.test = k.asValue(), k.asTest()
	return k
}

// after is k, with prepare run first.
func (k code) after(prepare func(*Evaluator)) code {
	return code{value: runAfter(prepare, k.value), test: runAfter(prepare, k.test), number: runAfter(prepare, k.number), pos: k.pos}
}

func runAfter[T any](prepare func(*Evaluator), run func(*Evaluator) T) func(*Evaluator) T {
	if run == nil {
		return nil
	}
	return func(e *Evaluator) T {
		prepare(e)
		return run(e)
	}
}

// choice is IF test THEN a ELSE b.
func choice(test testFunc, a, b code) code {
	k := code{value: branch(test, a.asValue(), b.asValue())}
	if a.test != nil || b.test != nil {
		k.test = branch(test, a.asTest(), b.asTest())
	}
	if a.number != nil || b.number != nil {
		k.number = branch(test, a.asNumber(), b.asNumber())
	}
	return k
}

func branch[T any](test testFunc, a, b func(*Evaluator) T) func(*Evaluator) T {
	return func(e *Evaluator) T {
		if test(e) {
			return a(e)
		}
		return b(e)
	}
}
