package value

import (
	"slices"
	"sync/atomic"
)

// Func is a function with a listed domain: a tuple, a sequence, a record or any other.
type Func struct {
	domain *Set // nil exactly when the domain is 1..len(vals)
	vals   []Value
	header
	// extended is set once a longer sequence has taken over the spare capacity of vals.
	extended atomic.Bool
}

// EmptyTuple is <<>>.
var EmptyTuple = &Func{}

// NewTuple takes over vals.
func NewTuple(vals []Value) *Func { return (&Func{vals: slices.Clip(vals)}).Seal() }

// NewFunc maps each of the explicit keys, in any order, to the value at its place. Of equal keys the
// first counts. It may keep both slices, and changes neither.
func NewFunc(keys, vals []Value) *Func {
	for i := 1; i < len(keys); i++ {
		if Compare(keys[i-1], keys[i]) >= 0 {
			keys, vals = sortPairs(keys, vals)
			break
		}
	}
	return FuncOn(SortedSet(keys), vals)
}

func sortPairs(keys, vals []Value) (sortedKeys, sortedVals []Value) {
	order := make([]int, len(keys))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return Compare(keys[i], keys[j]) })
	order = slices.CompactFunc(order, func(i, j int) bool { return Identical(keys[i], keys[j]) })
	sortedKeys, sortedVals = make([]Value, len(order)), make([]Value, len(order))
	for i, from := range order {
		sortedKeys[i], sortedVals[i] = keys[from], vals[from]
	}
	return sortedKeys, sortedVals
}

// FuncOn maps the elements of domain to vals, which it takes over.
func FuncOn(domain *Set, vals []Value) *Func {
	if domain.isSeqDomain() {
		domain = nil
	}
	return (&Func{domain: domain, vals: slices.Clip(vals)}).Seal()
}

// Blank starts a function on a domain of n elements, or with a nil domain a tuple. The caller fills
// in the values, and then calls Seal unless all of them are explicit.
func Blank(domain *Set, n int) (*Func, []Value) {
	f, vals := withValues[Func](n)
	if domain != nil && !domain.isSeqDomain() {
		f.domain = domain
	}
	f.vals = vals
	return f, vals
}

// Seal finishes a function that Blank started.
func (f *Func) Seal() *Func {
	for _, v := range f.vals {
		if !IsExplicit(v) {
			f.lazy = true
		}
	}
	return f
}

// Kind is FuncKind.
func (*Func) Kind() Kind { return FuncKind }

// Len is the size of the domain.
func (f *Func) Len() int { return len(f.vals) }

// IsSeq reports whether the domain is 1..n for some n, 0 included.
func (f *Func) IsSeq() bool { return f.domain == nil }

// IsRecord reports whether the domain is a set of strings, and not empty.
func (f *Func) IsRecord() bool {
	return f.domain != nil && f.domain.elems[0].Kind() == StringKind && f.domain.elems[len(f.vals)-1].Kind() == StringKind
}

// Domain is DOMAIN f.
func (f *Func) Domain() *Set {
	if f.domain == nil {
		return listRange(1, len(f.vals))
	}
	return f.domain
}

// Keys lists the domain in rising order. The caller must not change the slice.
func (f *Func) Keys() []Value { return f.Domain().elems }

// Values lists the values in the order of Keys. The caller must not change the slice.
func (f *Func) Values() []Value { return slices.Clip(f.vals) }

// Index is the place of the explicit value key in Keys, or -1.
func (f *Func) Index(key Value) int {
	if f.domain != nil {
		return f.domain.Index(key)
	}
	if i, ok := key.(Int); ok && uint64(i-1) < uint64(len(f.vals)) {
		return int(i - 1)
	}
	return -1
}

// Get is f[key], if the explicit value key is in the domain.
func (f *Func) Get(key Value) (Value, bool) {
	if i := f.Index(key); i >= 0 {
		return f.vals[i], true
	}
	return nil, false
}

// Replace is f with v at place i of Values.
func (f *Func) Replace(i int, v Value) *Func {
	changed, vals := withValues[Func](len(f.vals))
	copy(vals, f.vals)
	vals[i] = v
	changed.domain, changed.vals = f.domain, vals
	if f.lazy || !IsExplicit(v) {
		changed.Seal()
	}
	return changed
}

// Slice is the sequence of Values()[from:to].
func (f *Func) Slice(from, to int) *Func {
	part := &Func{vals: f.vals[from:to:to]}
	if f.lazy {
		part.Seal()
	}
	return part
}

// longSequence is the length from which sequences leave room to grow, so that building one is not quadratic.
const longSequence = 64

// Concat is the sequence of the values of f, then more.
func (f *Func) Concat(more ...Value) *Func {
	var joined *Func
	switch n := len(f.vals) + len(more); {
	case n < longSequence:
		var vals []Value
		joined, vals = Blank(nil, n)
		copy(vals[copy(vals, f.vals):], more)
	case n <= cap(f.vals) && f.extended.CompareAndSwap(false, true):
		joined = &Func{vals: append(f.vals, more...)}
	default:
		joined = &Func{vals: append(slices.Clip(f.vals), more...)}
	}
	joined.lazy = f.lazy
	for _, v := range more {
		joined.lazy = joined.lazy || !IsExplicit(v)
	}
	return joined
}

// Merge is f @@ g: where both are defined, f wins.
func (f *Func) Merge(g *Func) *Func {
	first, second := f.Domain(), g.Domain()
	domain := first.Union(second)
	if domain.Len() == first.Len() {
		return f
	}
	merged, vals := Blank(domain, domain.Len())
	i, j := 0, 0
	for at, key := range domain.elems {
		if j < len(g.vals) && Identical(key, second.elems[j]) {
			vals[at] = g.vals[j]
			j++
		}
		if i < len(f.vals) && Identical(key, first.elems[i]) {
			vals[at] = f.vals[i]
			i++
		}
	}
	if f.lazy || g.lazy {
		merged.Seal()
	}
	return merged
}

// Field is f.name, or nil.
func (f *Func) Field(name *Str) Value {
	if f.domain == nil {
		return nil
	}
	if len(f.vals) > shortScan {
		v, _ := f.Get(name)
		return v
	}
	for i, key := range f.domain.elems {
		if key, ok := key.(*Str); ok && key == name {
			return f.vals[i]
		}
	}
	return nil
}
