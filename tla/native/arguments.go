package native

import (
	"fmt"

	"induce/tla/value"
)

// refusal is the panic that carries an error to Operator.Run.
type refusal struct{ err error }

func refusef(format string, args ...any) { panic(refusal{fmt.Errorf(format, args...)}) }

func check(err error) {
	if err != nil {
		panic(refusal{err})
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// arguments gives each value as the kind that an operator needs, or refuses it.
type arguments []value.Value

func as[T value.Value](v value.Value, wanted string) T {
	typed, ok := must(value.Explicit(v)).(T)
	if !ok {
		check(value.Mismatch(wanted, v))
	}
	return typed
}

func (a arguments) explicit(i int) value.Value { return must(value.Explicit(a[i])) }
func (a arguments) set(i int) *value.Set       { return must(value.AsSet(a[i])) }
func (a arguments) text(i int) string          { return as[*value.Str](a[i], "a string").Text() }
func (a arguments) boolean(i int) bool         { return bool(as[value.Bool](a[i], "TRUE or FALSE")) }

func (c *Call) record(fields map[string]value.Value) *value.Func {
	var keys, vals []value.Value
	for name, v := range fields {
		keys, vals = append(keys, c.Names.Computed(name)), append(vals, v)
	}
	return value.NewFunc(keys, vals)
}
