package encode

import (
	"slices"

	"induce/tla/core"
	"induce/tla/value"
)

// function is a record, a tuple, a sequence or any other function, over keys that are known.
type function struct {
	entries []entry // by rising key
	// sequence says that the keys are 1, 2, ... and that each is there only if the one before is.
	sequence bool
	domain   *set
}

type entry struct {
	key   *sym
	has   lit
	value *sym
}

func compareEntries(a, b entry) int { return compareKnown(a.key, b.key) }

func (f *function) place(key *sym) (int, bool) {
	if len(f.entries) <= 24 {
		i := slices.IndexFunc(f.entries, func(e entry) bool { return e.key == key })
		return i, i >= 0
	}
	return slices.BinarySearchFunc(f.entries, entry{key: key}, compareEntries)
}

// find gives the entry of a known key, or one that is never there.
func (f *function) find(key *sym) entry {
	if i, ok := f.place(key); ok {
		return f.entries[i]
	}
	return entry{key, no, undefined}
}

// functionValue takes over entries, whose keys must be rising.
func (m *machine) functionValue(entries []entry, sequence bool) *sym {
	m.spend(len(entries))
	// What lies past a gap in a sequence is never there, though its guard may not show it.
	for i := 0; sequence && i < len(entries); i++ {
		if entries[i].has == no || entries[i].key.known != value.Int(i+1) {
			entries = entries[:i]
		}
	}
	entries = slices.DeleteFunc(entries, func(e entry) bool { return e.has == no })
	if slices.ContainsFunc(entries, func(e entry) bool { return e.has != yes || e.value.known == nil }) {
		return &sym{isFunc: yes, fn: &function{entries: entries, sequence: sequence}}
	}
	keys, values := make([]value.Value, len(entries)), make([]value.Value, len(entries))
	for i, e := range entries {
		keys[i], values[i] = e.key.known, e.value.known
	}
	return m.known(value.NewFunc(keys, values))
}

func (m *machine) tuple(values []*sym) *sym {
	entries := make([]entry, len(values))
	for i, v := range values {
		entries[i] = entry{m.number(int64(i + 1)), yes, v}
	}
	return m.functionValue(entries, true)
}

func (m *machine) record(fields []value.Value, values []*sym) *sym {
	entries := make([]entry, len(values))
	for i, v := range values {
		entries[i] = entry{m.known(fields[i]), yes, v}
	}
	slices.SortFunc(entries, compareEntries)
	return m.functionValue(entries, false)
}

// productOf is the set of the records or tuples whose parts come from those of a record or tuple of sets.
func (m *machine) productOf(sets *sym) *set {
	f := m.open(sets).fn
	ranges := make([]*set, len(f.entries))
	for i, e := range f.entries {
		ranges[i] = m.asSet(e.value)
	}
	return m.product(m.domain(f).members, ranges, f.sequence)
}

func (m *machine) domain(f *function) *set {
	if f.domain == nil {
		f.domain = &set{sorted: true, most: float64(len(f.entries)), fromOne: f.sequence}
		for _, e := range f.entries {
			f.domain.members = append(f.domain.members, option{e.key, e.has})
		}
	}
	return f.domain
}

func (m *machine) chooseFunction(c lit, f, g *function) *function {
	if f == g {
		return f
	}
	h := &function{sequence: f.sequence && g.sequence, entries: make([]entry, 0, max(len(f.entries), len(g.entries)))}
	merge(f.entries, g.entries, compareEntries, func(x, y entry) {
		v := m.choose(c, either(x.value, undefined), either(y.value, undefined))
		h.entries = append(h.entries, entry{either(x.key, y.key), m.Ite(c, x.has, y.has), v})
	})
	return h
}

// places lists the entries that key may select, and says when it selects none that is there.
func (m *machine) places(f *function, key *sym) (places []int, when []lit, outside lit) {
	if countCases(key) > float64(max(smallScalar, len(f.entries))) || key.known == nil && key.set != nil {
		inside := no
		for i, e := range f.entries {
			if selected := m.identical(key, e.key); selected != no {
				places, when, inside = append(places, i), append(when, selected), m.Or(inside, m.And(selected, e.has))
			}
		}
		return places, when, inside.Not()
	}
	for _, c := range m.cases(key) {
		has := no
		if i, ok := f.place(c.value); ok {
			places, when, has = append(places, i), append(when, c.when), f.entries[i].has
		}
		outside = m.Or(outside, m.And(c.when, has.Not()))
	}
	return places, when, outside
}

func (m *machine) apply(f *function, key *sym) *sym {
	if key.known != nil {
		e := f.find(key)
		m.fail(e.has.Not())
		return e.value
	}
	places, when, outside := m.places(f, key)
	m.fail(outside)
	options := make([]option, len(places))
	for i, place := range places {
		options[i] = option{f.entries[place].value, when[i]}
	}
	return m.pickOne(options)
}

func (m *machine) except(x *core.Expr, sc *scope) *sym {
	result := m.value(x.Args[0], sc)
	for _, u := range x.Updates {
		replace := func(old *sym) *sym { return m.value(u.Value, sc.withValue(u.Old, old)) }
		if !m.summary(u.Value).mentions(u.Old) {
			once := &thunk{expr: u.Value, scope: sc}
			replace = func(*sym) *sym { return m.force(once) }
		}
		result = m.update(result, m.values(u.Path, sc), replace)
	}
	return result
}

// update works on each entry that the path may select, so that what it leaves alone keeps its identity.
func (m *machine) update(old *sym, path []*sym, replace func(old *sym) *sym) *sym {
	if len(path) == 0 {
		return replace(old)
	}
	f := m.asFunction(old)
	entries := slices.Clone(f.entries)
	places, when, _ := m.places(f, path[0])
	for i, place := range places {
		e := f.entries[place]
		m.under(m.And(when[i], e.has), func() {
			entries[place].value = m.choose(when[i], m.update(e.value, path[1:], replace), entries[place].value)
		})
	}
	return m.functionValue(entries, f.sequence)
}

func (m *machine) construct(x *core.Expr, sc *scope) *sym {
	domain := m.boundSet(x.Bounds, sc)
	var entries []entry
	for _, key := range m.spelt(domain).members {
		m.under(key.when, func() {
			entries = append(entries, entry{key.value, key.when, m.value(x.Args[0], m.bindKey(x.Bounds, key.value, sc))})
		})
	}
	return m.functionValue(entries, domain.fromOne)
}

func (m *machine) mapsTo(key, v *sym) *sym {
	var entries []entry
	for _, o := range m.spelt(m.collect([]option{{key, yes}})).members {
		entries = append(entries, entry{o.value, o.when, v})
	}
	return m.functionValue(entries, false)
}

func (m *machine) mergeFunctions(f, g *function) *sym {
	var entries []entry
	merge(f.entries, g.entries, compareEntries, func(x, y entry) {
		v := m.choose(x.has, either(x.value, undefined), either(y.value, undefined))
		entries = append(entries, entry{either(x.key, y.key), m.Or(x.has, y.has), v})
	})
	return m.functionValue(entries, f.sequence && g.sequence)
}
