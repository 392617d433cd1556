package encode

import (
	"fmt"
	"slices"

	"induce/tla/value"
)

// shape is the finite set of values that a variable, or a part of one, has room for. It is a guess
// from the states seen so far, and a proof has to show that no step leaves it. The slices of a
// shape are replaced, never changed, since systems that were built from it keep them.
type shape struct {
	atoms []value.Value
	ints  *intShape
	fn    *funcShape
	set   *setShape
	// granted counts the members and keys that no state has been seen to hold.
	granted int
}

type intShape struct {
	lo, hi int64
	// few lists the values seen, until there are too many.
	few    []int64
	growth growth
}

type funcShape struct {
	slots    []slot // by rising key
	sequence bool
	growth   growth
}

// slot is a key that a function may have. Slots that hold like things share their shape.
type slot struct {
	key    value.Value
	always bool
	shape  *shape
}

type setShape struct {
	universe *value.Set
	fresh    []value.Value
	seen     value.Map
}

// mostOrderedLatches is the number of values past which an integer is stored in binary.
const mostOrderedLatches = 33

// mostKeys bounds the domain of a function in the state.
const mostKeys = 1 << 12

// growth counts the rounds of widening that found a bound too tight.
type growth struct{ times, lastRound int }

// slack is the room to add past a value that has just been seen: none at first, since tight bounds
// prove faster, and then a share of the size, so that few rounds reach any bound.
func (g *growth) slack(a *absorber, size int64) int64 {
	if a.round == g.lastRound {
		return 0
	}
	g.lastRound = a.round
	if g.times++; g.times < 3 && !a.generous {
		return 0
	}
	return min(size/2+1, 1<<40)
}

// absorber widens shapes to hold values. Round 0 is the first sampling.
type absorber struct {
	round int
	// generous is set when another round would cost more than room that is never used.
	generous bool
	// fields holds the strings that the spec uses as the fields of records.
	fields  map[value.Value]bool
	changes int
}

func (a *absorber) absorb(s *shape, v value.Value) {
	switch v := v.(type) {
	case value.Int:
		a.absorbInt(s, int64(v))
	case *value.Func:
		a.absorbFunc(s, v)
	case *value.Set:
		if s.set == nil {
			s.set = &setShape{universe: value.Empty}
			a.changes++
		}
		for _, elem := range v.Elems() {
			if s.set.seen.Get(elem) == nil {
				s.set.seen.Put(elem, elem)
				s.set.fresh = append(s.set.fresh, elem)
				a.changes++
			}
		}
	default:
		if !slices.Contains(s.atoms, v) {
			i, _ := slices.BinarySearchFunc(s.atoms, v, value.Compare)
			s.atoms = slices.Insert(slices.Clip(s.atoms), i, v)
			a.changes++
		}
	}
}

func (s *setShape) elements() *value.Set {
	if len(s.fresh) > 0 {
		s.universe, s.fresh = s.universe.Union(value.NewSet(s.fresh)), nil
	}
	return s.universe
}

func (a *absorber) absorbInt(s *shape, n int64) {
	if s.ints == nil {
		s.ints = &intShape{lo: n, hi: n, few: []int64{n}, growth: growth{lastRound: a.round}}
		a.changes++
	}
	r := s.ints
	if i, found := slices.BinarySearch(r.few, n); !found && r.few != nil {
		if r.few = slices.Insert(slices.Clip(r.few), i, n); len(r.few) > mostOrderedLatches {
			r.few = nil
		}
		a.changes++
	}
	if n < r.lo || n > r.hi {
		slack := int64(0)
		if !r.sparse() {
			slack = r.growth.slack(a, r.hi-r.lo)
		}
		if n < r.lo {
			r.lo = n - slack
		} else {
			r.hi = n + slack
		}
		a.changes++
	}
}

func (r *intShape) sparse() bool {
	return r.few != nil && float64(r.few[len(r.few)-1])-float64(r.few[0]) > float64(2*len(r.few)+8)
}

// values lists the integers of an order encoding, or gives nil if binary suits them better.
func (r *intShape) values() (values []int64) {
	if r.sparse() {
		return r.few
	}
	if float64(r.hi)-float64(r.lo) < mostOrderedLatches {
		for n := range r.hi - r.lo + 1 {
			values = append(values, r.lo+n)
		}
	}
	return values
}

func (a *absorber) absorbKeys(s *shape, v *value.Func) {
	if v.Len() > mostKeys {
		panic(stop{&Refusal{Cause: fmt.Sprintf("a variable holds a function or a sequence of more than %d elements", mostKeys)}})
	}
	keys := v.Keys()
	if s.fn == nil {
		s.fn = &funcShape{sequence: v.IsSeq(), growth: growth{lastRound: a.round}}
		for _, key := range keys {
			s.fn.slots = append(s.fn.slots, slot{key, true, &shape{}})
		}
		a.changes++
	}
	f := s.fn
	if !slices.EqualFunc(f.slots, keys, func(s slot, key value.Value) bool { return value.Identical(s.key, key) }) {
		a.absorbDomain(f, v)
	}
}

func (a *absorber) absorbFunc(s *shape, v *value.Func) {
	a.absorbKeys(s, v)
	f, values := s.fn, v.Values()
	for _, s := range f.slots {
		if v.Len() == len(f.slots) {
			a.absorb(s.shape, values[0])
			values = values[1:]
		} else if part, ok := v.Get(s.key); ok {
			a.absorb(s.shape, part)
		}
	}
}

func (a *absorber) absorbDomain(f *funcShape, v *value.Func) {
	if f.sequence && !v.IsSeq() {
		f.sequence = false
		a.changes++
	}
	for i, s := range f.slots {
		if s.always && v.Index(s.key) < 0 {
			f.slots = slices.Clone(f.slots)
			f.slots[i].always = false
			a.changes++
		}
	}
	before := len(f.slots)
	for _, key := range v.Keys() {
		a.slotFor(f, key)
	}
	if f.sequence && len(f.slots) > before {
		for range f.growth.slack(a, int64(before)) {
			a.slotFor(f, value.Int(len(f.slots)+1))
		}
	}
}

// slotFor finds or adds a key. A new one that is no record's field is expected to be like its neighbour.
func (a *absorber) slotFor(f *funcShape, key value.Value) *shape {
	i, found := slices.BinarySearchFunc(f.slots, key, func(s slot, key value.Value) int { return value.Compare(s.key, key) })
	if !found {
		like := &shape{}
		if len(f.slots) > 0 && !a.isField(key) && (a.round > 0 || f.sequence) {
			like = f.slots[max(i-1, 0)].shape
		}
		if i < len(f.slots) {
			f.slots = slices.Clip(f.slots)
		}
		f.slots = slices.Insert(f.slots, i, slot{key, false, like})
		a.changes++
	}
	return f.slots[i].shape
}

func (a *absorber) isField(key value.Value) bool {
	return key.Kind() == value.StringKind && a.fields[key]
}
