package encode

import (
	"slices"

	"induce/term"
	"induce/tla/core"
)

// prefix gives the entries 1, 2, ... of f up to its first gap, and says when f has no others.
func (m *machine) prefix(f *function) (entries []entry, whole lit) {
	if f.sequence {
		return f.entries, yes
	}
	whole, before := yes, yes
	for _, e := range f.entries {
		if e.key != m.number(int64(len(entries)+1)) {
			whole = m.And(whole, e.has.Not())
			continue
		}
		whole, before = m.And(whole, m.Implies(e.has, before)), m.And(before, e.has)
		entries = append(entries, entry{e.key, before, e.value})
	}
	return entries, whole
}

func (m *machine) isSequence(f *function) lit {
	_, whole := m.prefix(f)
	return whole
}

func (m *machine) asSequence(s *sym) []entry {
	entries, whole := m.prefix(m.asFunction(s))
	m.fail(whole.Not())
	return entries
}

func length(entries []entry) *term.Int {
	values, steps := make([]int64, len(entries)+1), make([]lit, len(entries))
	for i, e := range entries {
		values[i+1], steps[i] = int64(i+1), e.has
	}
	return term.Ordered(values, steps)
}

// appendIf adds v at the end when keep holds.
func (m *machine) appendIf(entries []entry, v *sym, keep lit) []entry {
	if keep == no {
		return entries
	}
	longer, before := make([]entry, 0, len(entries)+1), yes
	for _, e := range entries {
		longer = append(longer, entry{e.key, m.Or(e.has, m.And(keep, before)), m.choose(e.has, e.value, v)})
		before = e.has
	}
	m.spend(len(entries))
	return append(longer, entry{m.number(int64(len(entries) + 1)), m.And(keep, before), v})
}

func (m *machine) subSequence(s *sym, from, to *term.Int) *sym {
	var entries []entry
	m.under(m.LessEq(from, to), func() {
		entries = m.asSequence(s)
		m.fail(m.Or(m.AtMost(from, 0), m.Less(length(entries), to)))
	})
	var options []option
	for start := range entries {
		if when := m.Is(from, int64(start+1)); when != no {
			part := make([]entry, len(entries)-start)
			for i := range part {
				part[i] = entry{entries[i].key, m.AtLeast(to, int64(start+i+1)), entries[start+i].value}
			}
			options = append(options, option{m.functionValue(part, true), when})
		}
	}
	return m.pickOne(append(options, option{m.tuple(nil), yes}))
}

func (m *machine) sequenceOp(op core.Op, args []*sym) *sym {
	if op == core.SubSeq {
		return m.subSequence(args[0], m.asInt(args[1]), m.asInt(args[2]))
	}
	entries := m.asSequence(args[0])
	switch op {
	case core.Len:
		return m.integer(length(entries))
	case core.Append:
		entries = m.appendIf(entries, args[1], yes)
	case core.Concat:
		entries = slices.Clone(entries)
		for _, e := range m.asSequence(args[1]) {
			entries = m.appendIf(entries, e.value, e.has)
		}
	default:
		if len(entries) == 0 {
			m.fail(yes)
			return undefined
		}
		if m.fail(entries[0].has.Not()); op == core.Head {
			return entries[0].value
		}
		tail := slices.Clone(entries[1:])
		for i := range tail {
			tail[i].key = entries[i].key
		}
		entries = tail
	}
	return m.functionValue(entries, true)
}

func (m *machine) selectSeq(x *core.Expr, sc *scope) *sym {
	var kept []entry
	for _, e := range m.asSequence(m.value(x.Args[0], sc)) {
		m.under(e.has, func() {
			kept = m.appendIf(kept, e.value, m.And(e.has, m.asBool(m.invoke(x.Args[1], sc, e.value))))
		})
	}
	return m.functionValue(kept, true)
}

func (m *machine) fold(x *core.Expr, sc *scope) *sym {
	total, over := m.value(x.Args[1], sc), m.value(x.Args[2], sc)
	if x.Op == core.FoldSeq {
		for _, e := range m.asSequence(over) {
			m.under(e.has, func() { total = m.choose(e.has, m.invoke(x.Args[0], sc, total, e.value), total) })
		}
		return total
	}
	for _, o := range m.spelt(m.asSet(over)).members {
		m.under(o.when, func() { total = m.choose(o.when, m.invoke(x.Args[0], sc, o.value, total), total) })
	}
	return total
}
