package encode

import (
	"slices"

	"induce/term"
	"induce/tla/value"
)

// sym is a symbolic value: one of some atoms, an integer, a function or a set, under guards that
// exclude each other. Where a fault has been raised its content means nothing.
type sym struct {
	// known is the value, if that is the same in every state. Equal known syms are one pointer.
	known value.Value

	atoms  []atom // rising
	isInt  lit
	num    *term.Int
	isFunc lit
	fn     *function
	isSet  lit
	set    *set

	// chosenFrom is the set that CHOOSE took this value from.
	chosenFrom *set
}

// atom is a Boolean, a string or a model value.
type atom struct {
	value value.Value
	when  lit
}

// option is a known value that a sym has when a literal holds.
type option struct {
	value *sym
	when  lit
}

// undefined is the result of what always fails or is never evaluated.
var undefined = &sym{}

func (m *machine) known(v value.Value) *sym {
	hash := value.Hash(v)
	for _, s := range m.interned[hash] {
		if value.Identical(s.known, v) {
			return s
		}
	}
	s := &sym{known: v}
	switch v := v.(type) {
	case value.Int:
		s.isInt, s.num = yes, term.Constant(int64(v))
	case *value.Func:
		s.isFunc = yes
	case *value.Set:
		s.isSet = yes
	default:
		s.atoms = []atom{{v, yes}}
	}
	m.interned[hash] = append(m.interned[hash], s)
	return s
}

// open fills in the parts of a known function or set, which are made when first needed.
func (m *machine) open(s *sym) *sym {
	switch v := s.known.(type) {
	case *value.Func:
		if s.fn == nil {
			s.fn = &function{entries: make([]entry, v.Len()), sequence: v.IsSeq()}
			for i, key := range v.Keys() {
				s.fn.entries[i] = entry{m.known(key), yes, m.known(v.Values()[i])}
			}
			m.spend(v.Len())
		}
	case *value.Set:
		if s.set == nil {
			s.set = m.openSet(v)
		}
	}
	return s
}

func (m *machine) number(n int64) *sym { return m.known(value.Int(n)) }

func (m *machine) integer(x *term.Int) *sym {
	if x.IsConstant() {
		return m.number(x.Lo)
	}
	return &sym{isInt: yes, num: x}
}

func (m *machine) boolean(l lit) *sym {
	if l.IsConstant() {
		return m.truths[l]
	}
	return &sym{atoms: []atom{{value.Bool(false), l.Not()}, {value.Bool(true), l}}}
}

// kinds has a bit for each value.Kind that s may have.
func (s *sym) kinds() (mask uint8) {
	for _, a := range s.atoms {
		mask |= 1 << a.value.Kind()
	}
	for kind, when := range [...]lit{value.IntKind: s.isInt, value.FuncKind: s.isFunc, value.SetKind: s.isSet} {
		if when != no {
			mask |= 1 << kind
		}
	}
	return mask
}

// among says that s has one of the kinds in mask.
func (m *machine) among(s *sym, mask uint8) lit {
	if all := s.kinds(); all&^mask == 0 && all != 0 {
		return yes
	}
	some := no
	for _, a := range s.atoms {
		if mask>>a.value.Kind()&1 == 1 {
			some = m.Or(some, a.when)
		}
	}
	for kind, when := range [...]lit{value.IntKind: s.isInt, value.FuncKind: s.isFunc, value.SetKind: s.isSet} {
		if mask>>kind&1 == 1 {
			some = m.Or(some, when)
		}
	}
	return some
}

func (m *machine) require(s *sym, kind value.Kind) { m.fail(m.among(s, ^uint8(1<<kind))) }

func (m *machine) asBool(s *sym) lit {
	m.require(s, value.BoolKind)
	for _, a := range s.atoms {
		if a.value == value.Bool(true) {
			return a.when
		}
	}
	return no
}

func (m *machine) asInt(s *sym) *term.Int {
	if m.require(s, value.IntKind); s.num == nil {
		return term.Constant(0)
	}
	return s.num
}

func (m *machine) asFunction(s *sym) *function {
	if m.require(s, value.FuncKind); m.open(s).fn == nil {
		return &function{sequence: true}
	}
	return s.fn
}

func (m *machine) asSet(s *sym) *set {
	if m.require(s, value.SetKind); m.open(s).set == nil {
		return &set{sorted: true}
	}
	return s.set
}

// choose is a when c holds, and b otherwise. The parts that they share keep their identity.
func (m *machine) choose(c lit, a, b *sym) *sym {
	switch {
	case c == yes || a == b || b == undefined:
		return a
	case c == no || a == undefined:
		return b
	}
	m.spend(1 + len(a.atoms) + len(b.atoms))
	m.open(a)
	m.open(b)
	s := &sym{isInt: m.Ite(c, a.isInt, b.isInt), isFunc: m.Ite(c, a.isFunc, b.isFunc), isSet: m.Ite(c, a.isSet, b.isSet)}
	merge(a.atoms, b.atoms, func(x, y atom) int { return value.Compare(x.value, y.value) }, func(x, y atom) {
		if when := m.Ite(c, x.when, y.when); when != no {
			s.atoms = append(s.atoms, atom{either(x.value, y.value), when})
		}
	})
	s.num, s.fn, s.set = either(a.num, b.num), either(a.fn, b.fn), either(a.set, b.set)
	if a.num != nil && b.num != nil {
		s.num = m.Choose(c, a.num, b.num)
	}
	if a.fn != nil && b.fn != nil {
		s.fn = m.chooseFunction(c, a.fn, b.fn)
	}
	if a.set != nil && b.set != nil {
		s.set = m.chooseSet(c, a.set, b.set)
	}
	return s
}

func either[T comparable](a, b T) T {
	if none := *new(T); a == none {
		return b
	}
	return a
}

// merge walks two rising lists, and gives both the zero T for an item that one of them lacks.
func merge[T interface{ atom | entry | option }](xs, ys []T, compare func(x, y T) int, both func(x, y T)) {
	var none T
	for len(xs) > 0 || len(ys) > 0 {
		order := len(ys) - len(xs)
		if len(xs) > 0 && len(ys) > 0 {
			order = compare(xs[0], ys[0])
		}
		switch {
		case order < 0:
			both(xs[0], none)
			xs = xs[1:]
		case order > 0:
			both(none, ys[0])
			ys = ys[1:]
		default:
			both(xs[0], ys[0])
			xs, ys = xs[1:], ys[1:]
		}
	}
}

// pickOne is the value of the option that holds, of options that exclude each other.
func (m *machine) pickOne(options []option) *sym {
	result := undefined
	for _, o := range slices.Backward(options) {
		if o.when != no {
			result = m.choose(o.when, o.value, result)
		}
	}
	return result
}

func compareKnown(a, b *sym) int {
	if a == b {
		return 0
	}
	return value.Compare(a.known, b.known)
}

func compareOptions(a, b option) int { return compareKnown(a.value, b.value) }
