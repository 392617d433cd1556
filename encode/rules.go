package encode

import (
	"math"
	"slices"

	"induce/term"
	"induce/tla/value"
)

// rule describes a set that is listed only if it must be.
type rule struct {
	size     float64
	contains func(*sym) lit
	list     func() []option
	// pick gives any element, by fresh choices, and says when those are valid.
	pick func() option
	// span holds the ends of a range of integers.
	span []*term.Int

	listing *set
	trouble trouble
}

// fewMembers is the size up to which a set is worked on member by member.
const fewMembers = 256

type guardedSet struct {
	set  *set
	when lit
}

func (r *rule) set() *set { return &set{rule: r, most: r.size} }

// ofKind says that x has the kind of a set's elements. TLC fails on any other but a model value.
func (m *machine) ofKind(x *sym, kind value.Kind) lit {
	m.fail(m.among(x, comparableKinds&^(1<<kind)))
	return m.among(x, 1<<kind)
}

func (m *machine) integers(lo int64) *set {
	return (&rule{
		size: math.Inf(1),
		contains: func(x *sym) lit {
			if isInt := m.ofKind(x, value.IntKind); isInt != no {
				return m.And(isInt, m.AtLeast(x.num, lo))
			}
			return no
		},
		pick: func() option { return m.pickInteger(lo, term.NoUpper) },
	}).set()
}

func (m *machine) strings() *set {
	return (&rule{
		size:     math.Inf(1),
		contains: func(x *sym) lit { return m.ofKind(x, value.StringKind) },
		pick:     m.cannotPick("STRING"),
	}).set()
}

func (m *machine) cannotPick(what string) func() option {
	return func() option {
		m.refuse("a value is taken from " + what + ", which leaves its size open")
		return option{}
	}
}

func (m *machine) integerRange(lo, hi *term.Int) *set {
	r := &rule{size: max(float64(hi.Hi)-float64(lo.Lo)+1, 0), span: []*term.Int{lo, hi}}
	if lo.Lo == term.NoLower || hi.Hi == term.NoUpper {
		r.size = math.Inf(1)
	}
	r.contains = func(x *sym) lit {
		m.under(m.LessEq(lo, hi), func() { m.ofKind(x, value.IntKind) })
		if x.num == nil {
			return no
		}
		return m.And(x.isInt, m.between(x.num, lo, hi))
	}
	r.list = func() (members []option) {
		for n := range int64(r.size) {
			x := m.number(lo.Lo + n)
			members = append(members, option{x, m.between(x.num, lo, hi)})
		}
		return members
	}
	r.pick = func() option {
		var x *term.Int
		switch {
		case r.size <= smallScalar:
			return m.pickMember(r.list())
		case r.size <= mostCases || r.size < 1<<40 && m.prover == nil:
			x = m.Add(term.Unsigned(m.choiceBits(int(r.size))), term.Constant(lo.Lo))
		default:
			x = m.pickInteger(lo.Lo, hi.Hi).value.num
		}
		return option{m.integer(x), m.between(x, lo, hi)}
	}
	s := r.set()
	s.fromOne = lo.IsConstant() && lo.Lo == 1
	return s
}

func (m *machine) powerSet(base *set) *set {
	return (&rule{
		size: math.Exp2(base.size()),
		contains: func(x *sym) lit {
			in := m.ofKind(x, value.SetKind)
			m.under(in, func() { in = m.And(in, m.subset(m.open(x).set, base, m.contains)) })
			return in
		},
		list: func() []option {
			subsets := []guardedSet{{&set{}, yes}}
			for _, o := range m.members(base) {
				for _, s := range subsets {
					more := append(slices.Clip(s.set.members), option{o.value, yes})
					subsets = append(subsets, guardedSet{&set{members: more}, m.And(s.when, o.when)})
				}
			}
			members := make([]option, len(subsets))
			for i, s := range subsets {
				members[i] = option{m.setValue(m.collect(s.set.members)), s.when}
			}
			return members
		},
		pick: func() option {
			if math.IsInf(base.size(), 1) || m.prover != nil && base.size() > mostListed {
				return m.pickFew(base)
			}
			members, valid := slices.Clone(m.members(base)), yes
			for i, o := range members {
				members[i].when = m.choiceBits(2)[0]
				valid = m.And(valid, m.Implies(members[i].when, o.when))
			}
			return option{m.setValue(m.collect(members)), valid}
		},
	}).set()
}

// product is the set of functions that have a key when it is in the domain, with a value from its
// range. Sets of records, of tuples and of functions are all of this form.
func (m *machine) product(domain []option, ranges []*set, sequence bool) *set {
	build := func(values []*sym) *sym {
		entries := make([]entry, len(domain))
		for i, key := range domain {
			entries[i] = entry{key.value, key.when, values[i]}
		}
		return m.functionValue(entries, sequence)
	}
	r := &rule{size: 1}
	for i, s := range ranges {
		if domain[i].when == yes && s.size() == 0 {
			return &set{sorted: true}
		}
		r.size *= max(s.size(), 1)
	}
	r.contains = func(x *sym) lit {
		in := m.ofKind(x, value.FuncKind)
		if in == no {
			return no
		}
		f := m.open(x).fn
		in = m.And(in, m.sameSet(m.domain(f), &set{members: domain, sorted: true}))
		for i, key := range domain {
			if e := f.find(key.value); e.has != no {
				m.under(m.And(in, key.when), func() { in = m.And(in, m.Implies(key.when, m.contains(ranges[i], e.value))) })
			}
		}
		return in
	}
	r.list = func() (members []option) {
		values := make([]*sym, len(domain))
		var fill func(i int, when lit)
		fill = func(i int, when lit) {
			if i == len(domain) {
				members = append(members, option{build(values), when})
				return
			}
			options := m.members(ranges[i])
			if len(options) == 0 {
				options = []option{{undefined, no}}
			}
			for j, o := range options {
				values[i] = o.value
				if j == 0 {
					o.when = m.Implies(domain[i].when, o.when)
				} else {
					o.when = m.And(domain[i].when, o.when)
				}
				m.spend(1)
				fill(i+1, m.And(when, o.when))
			}
		}
		fill(0, yes)
		return members
	}
	r.pick = func() option {
		values, valid := make([]*sym, len(domain)), yes
		for i, key := range domain {
			m.under(key.when, func() {
				o := m.pickAt(key.value, ranges[i])
				values[i], valid = o.value, m.And(valid, m.Implies(key.when, o.when))
			})
		}
		return option{build(values), valid}
	}
	return r.set()
}

func (m *machine) functionSet(domain, into *set) *set {
	keys := m.spelt(domain).members
	return m.product(keys, slices.Repeat([]*set{into}, len(keys)), domain.fromOne)
}

func (m *machine) sequences(of *set) *set {
	return (&rule{
		size: math.Inf(1),
		contains: func(x *sym) lit {
			in := m.ofKind(x, value.FuncKind)
			if in == no {
				return no
			}
			in = m.And(in, m.isSequence(m.open(x).fn))
			for _, e := range x.fn.entries {
				m.under(m.And(in, e.has), func() { in = m.And(in, m.Implies(e.has, m.contains(of, e.value))) })
			}
			return in
		},
		pick: func() option { return m.pickSequence(of) },
	}).set()
}

func (m *machine) unionOf(parts []guardedSet) *set {
	r, ruled, most := &rule{}, false, 0.0
	for _, p := range parts {
		r.size, ruled, most = r.size+p.set.size(), ruled || p.set.rule != nil, most+p.set.most
	}
	r.list = func() (members []option) {
		for _, p := range parts {
			m.under(p.when, func() {
				for _, o := range m.members(p.set) {
					members = append(members, option{o.value, m.And(p.when, o.when)})
				}
			})
		}
		return members
	}
	if !ruled {
		s := m.collect(r.list())
		s.most = min(s.most, most)
		return s
	}
	// A part of another kind fails only if no part has the value.
	r.contains = func(x *sym) lit {
		in := no
		t := m.apart(func() {
			for _, p := range parts {
				m.under(p.when, func() { in = m.Or(in, m.And(p.when, m.contains(p.set, x))) })
			}
		})
		m.raise(yes, trouble{m.And(in.Not(), t.fault), t.cut})
		return in
	}
	r.pick = func() option {
		selectors, valid := m.selectors(len(parts)), no
		values := make([]option, len(parts))
		first, last := m.used, m.used
		for i, p := range parts {
			m.used = first
			m.under(m.And(selectors[i], p.when), func() {
				o := m.pick(p.set)
				values[i], valid = option{o.value, selectors[i]}, m.Or(valid, m.All(selectors[i], p.when, o.when))
			})
			last = max(last, m.used)
		}
		m.used = last
		return option{m.pickOne(values), valid}
	}
	return r.set()
}

// filter gives the elements of s that pass a test, which is put off if s is a large rule.
func (m *machine) filter(s *set, test func(*sym) lit) *set {
	if s.rule == nil || s.size() <= fewMembers {
		return m.keep(s, test)
	}
	then := m.moment
	passes := func(o option) (pass lit) {
		outer := m.moment
		m.moment = then
		m.under(o.when, func() { pass = m.And(o.when, test(o.value)) })
		m.moment = outer
		return pass
	}
	// The test may read either state after the definition that holds this set has been cached.
	m.reads = readsNow | readsNext
	return (&rule{
		size:     s.size(),
		contains: func(x *sym) lit { return passes(option{x, m.contains(s, x)}) },
		list:     func() []option { return m.keep(s, func(x *sym) lit { return passes(option{x, yes}) }).members },
		pick: func() option {
			o := m.pick(s)
			return option{o.value, passes(o)}
		},
	}).set()
}
