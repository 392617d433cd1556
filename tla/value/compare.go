package value

import (
	"cmp"
	"fmt"
	"unsafe"
)

// Compare is a total order on explicit values: TLC's, where TLC has one. Sets and functions go by
// size first. A lazy value counts as its explicit form, or goes by its text when it has none.
func Compare(a, b Value) int {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return cmp.Compare(a, b)
		}
	case *Str:
		if b, ok := b.(*Str); ok {
			if a == b {
				return 0
			}
			return a.compare(&b.name)
		}
	case *ModelValue:
		if b, ok := b.(*ModelValue); ok {
			if a == b {
				return 0
			}
			return a.compare(&b.name)
		}
	case Bool:
		if b, ok := b.(Bool); ok {
			return a.rank() - b.rank()
		}
	case *Set:
		if b, ok := b.(*Set); ok {
			return compareSets(a, b)
		}
	case *Func:
		if b, ok := b.(*Func); ok {
			if a == b {
				return 0
			}
			if order := compareDomains(a, b); order != 0 {
				return order
			}
			return compareLists(a.vals, b.vals)
		}
	}
	return compareUnlike(a, b)
}

func (b Bool) rank() int {
	if b {
		return 1
	}
	return 0
}

func compareUnlike(a, b Value) int {
	if a.Kind() != b.Kind() {
		return cmp.Compare(a.Kind(), b.Kind())
	}
	x, errX := Explicit(a)
	y, errY := Explicit(b)
	switch {
	case errX == nil && errY == nil:
		return Compare(x, y)
	case errX == nil:
		return -1
	case errY == nil:
		return 1
	}
	return cmp.Compare(a.String(), b.String())
}

func compareSets(a, b *Set) int {
	if a == b {
		return 0
	}
	return compareLists(a.elems, b.elems)
}

func compareDomains(a, b *Func) int {
	if a.domain == b.domain || len(a.vals) != len(b.vals) {
		return len(a.vals) - len(b.vals)
	}
	return compareLists(a.Keys(), b.Keys())
}

func compareLists(a, b []Value) int {
	if len(a) != len(b) {
		return len(a) - len(b)
	}
	for i, x := range a {
		if Same(x, b[i]) {
			continue
		}
		if order := Compare(x, b[i]); order != 0 {
			return order
		}
	}
	return 0
}

// Same reports whether a and b are the very same object, which implies that they are identical.
// Unlike "a == b", it needs no call.
func Same(a, b Value) bool {
	return *(*[2]uintptr)(unsafe.Pointer(&a)) == *(*[2]uintptr)(unsafe.Pointer(&b))
}

// Identical reports whether Compare(a, b) is 0.
func Identical(a, b Value) bool {
	switch a := a.(type) {
	case Int:
		b, ok := b.(Int)
		return ok && a == b
	case *Str:
		b, ok := b.(*Str)
		return ok && (a == b || a.hash == b.hash && a.text == b.text)
	case *ModelValue:
		b, ok := b.(*ModelValue)
		return ok && (a == b || a.hash == b.hash && a.text == b.text)
	case Bool:
		b, ok := b.(Bool)
		return ok && a == b
	case *Set:
		if b, ok := b.(*Set); ok {
			return a == b || !a.differs(&b.header) && identicalLists(a.elems, b.elems)
		}
	case *Func:
		if b, ok := b.(*Func); ok {
			return a == b || !a.differs(&b.header) && sameDomain(a, b) && identicalLists(a.vals, b.vals)
		}
	}
	return compareUnlike(a, b) == 0
}

func sameDomain(a, b *Func) bool {
	if a.domain == b.domain {
		return len(a.vals) == len(b.vals)
	}
	return a.domain != nil && b.domain != nil && identicalLists(a.domain.elems, b.domain.elems)
}

func identicalLists(a, b []Value) bool {
	if len(a) != len(b) {
		return false
	}
	for i, x := range a {
		if !Same(x, b[i]) && !Identical(x, b[i]) {
			return false
		}
	}
	return true
}

// Equal is TLA+'s "=". Values of different kinds cannot be compared, unless one is a model value.
// Functions compare their domains, then their values in key order up to the first difference.
func Equal(a, b Value) (bool, error) {
	switch a := a.(type) {
	case Int:
		if b, ok := b.(Int); ok {
			return a == b, nil
		}
	case *Str:
		if b, ok := b.(*Str); ok {
			return a == b || a.hash == b.hash && a.text == b.text, nil
		}
	case *ModelValue:
		return Identical(a, b), nil
	case Bool:
		if b, ok := b.(Bool); ok {
			return a == b, nil
		}
	case *Set:
		if b, ok := b.(*Set); ok {
			return a == b || !a.differs(&b.header) && identicalLists(a.elems, b.elems), nil
		}
	case *Func:
		if b, ok := b.(*Func); ok {
			return equalFuncs(a, b)
		}
	}
	return equalUnlike(a, b)
}

func equalFuncs(a, b *Func) (bool, error) {
	if a == b {
		return true, nil
	}
	if !sameDomain(a, b) {
		return false, nil
	}
	for i, x := range a.vals {
		if Same(x, b.vals[i]) {
			continue
		}
		if equal, err := Equal(x, b.vals[i]); !equal {
			return false, err
		}
	}
	return true, nil
}

func equalUnlike(a, b Value) (bool, error) {
	switch {
	case b.Kind() == ModelKind:
		return false, nil
	case a.Kind() != b.Kind():
		return false, incomparable(a, b)
	case a.Kind() == SetKind:
		if equal, known := equalUnlisted(a, b); known {
			return equal, nil
		}
	}
	x, err := Explicit(a)
	if err != nil {
		return false, err
	}
	y, err := Explicit(b)
	if err != nil {
		return false, err
	}
	return Equal(x, y)
}

func incomparable(a, b Value) error {
	return fmt.Errorf("cannot compare %s, %s, with %s, %s", Brief(a), a.Kind(), Brief(b), b.Kind())
}
