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

func (a arguments) integer(i int) int64 { return int64(as[value.Int](a[i], "an integer")) }

func (a arguments) natural(i int) int64 {
	n := a.integer(i)
	if n < 0 {
		check(value.Mismatch("a natural number", a[i]))
	}
	return n
}

// count is a natural number that says how much to build.
func (a arguments) count(i int) int {
	n := a.natural(i)
	if n > value.MaxElements {
		check(value.Limitf("%d is too many: the limit is %d", n, value.MaxElements))
	}
	return int(n)
}

func (a arguments) sequence(i int) arguments {
	f := as[*value.Func](a[i], "a sequence")
	if !f.IsSeq() {
		check(value.Mismatch("a sequence", f))
	}
	return f.Values()
}

// field gives a record's field as a list of one argument, or nil.
func (c *Call) field(record value.Value, name string) arguments {
	if v := as[*value.Func](record, "a record").Field(c.Names.Computed(name)); v != nil {
		return arguments{v}
	}
	return nil
}

func (c *Call) requiredField(record value.Value, name string) arguments {
	field := c.field(record, name)
	if field == nil {
		refusef("the record %s has no field %q", value.Brief(record), name)
	}
	return field
}

// plain is a string's content, or any other value in TLA+ syntax.
func plain(v value.Value) string {
	if s, ok := v.(*value.Str); ok {
		return s.Text()
	}
	return show(v)
}
