// Package value holds TLA+ values.
//
// A value is explicit when all of it is spelt out: a Bool, an Int, a *Str, a *ModelValue, a *Set, or
// a *Func of explicit values. States, set elements and function keys are always explicit. The other
// values are Lazy: they describe a set or a function that may be too large to list.
package value

import (
	"errors"
	"fmt"
)

// Value is an immutable TLA+ value. String gives it in TLA+ syntax.
type Value interface {
	Kind() Kind
	String() string
}

// Kind is the sort of a Value. Tuples, sequences and records are functions.
type Kind uint8

// The kinds, in the order that Compare gives them.
const (
	ModelKind Kind = iota
	BoolKind
	IntKind
	StringKind
	SetKind
	FuncKind
)

// String names the kind, with its article.
func (k Kind) String() string {
	return [...]string{"a model value", "a Boolean", "an integer", "a string", "a set", "a function"}[k]
}

// Bool is TRUE or FALSE.
type Bool bool

// Kind is BoolKind.
func (Bool) Kind() Kind { return BoolKind }

// Int is an integer.
type Int int64

// Kind is IntKind.
func (Int) Kind() Kind { return IntKind }

const lowestBoxed, boxedCount = -128, 4096

// boxedInts spares an allocation for common integers, and is the backing store of short ranges.
var boxedInts = func() (boxed [boxedCount]Value) {
	for i := range boxed {
		boxed[i] = Int(i + lowestBoxed)
	}
	return boxed
}()

// Box is Int(n), without an allocation for small n.
func Box(n int64) Value {
	if i := uint64(n - lowestBoxed); i < boxedCount {
		return boxedInts[i]
	}
	return Int(n)
}

// Lazy is a set or a function that is not spelt out.
type Lazy interface {
	Value
	// Force gives the explicit form.
	Force() (Value, error)
}

// IsExplicit reports whether v has no lazy part.
func IsExplicit(v Value) bool {
	switch v := v.(type) {
	case Bool, Int, *Str, *ModelValue, *Set:
		return true
	case *Func:
		return !v.lazy
	}
	return false
}

// Explicit spells out v at every depth.
func Explicit(v Value) (Value, error) {
	if IsExplicit(v) {
		return v, nil
	}
	f, ok := v.(*Func)
	if !ok {
		return v.(Lazy).Force()
	}
	forced, vals := Blank(f.domain, len(f.vals))
	for i, val := range f.vals {
		var err error
		if vals[i], err = Explicit(val); err != nil {
			return nil, err
		}
	}
	return forced, nil
}

// Limits on the size of values.
const (
	// MaxElements is the most elements that an explicit set or function may have.
	MaxElements = 1 << 22
	// MaxText is the most bytes in a computed string.
	MaxText = 1 << 24
	// MaxVisited is the size of the largest set whose elements are visited one by one.
	MaxVisited = 1 << 32
	// maxScanned is MaxVisited for the loops in this package, which nothing can interrupt.
	maxScanned = 1 << 24
	// maxCells bounds the memory of a listed set of functions or subsets: elements times their width.
	maxCells = 1 << 25
)

// ErrLimit matches the errors that come from a limit of the checker, not from a fault in the spec.
var ErrLimit = errors.New("past a limit")

type limitError string

func (e limitError) Error() string      { return string(e) }
func (limitError) Is(target error) bool { return target == ErrLimit }

// Limitf makes an error that matches ErrLimit.
func Limitf(format string, args ...any) error {
	return limitError(fmt.Sprintf(format, args...))
}

// Mismatch is the error for v standing where another sort of value is wanted.
func Mismatch(wanted string, v Value) error {
	return fmt.Errorf("expected %s, but found %s", wanted, Brief(v))
}
