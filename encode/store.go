package encode

import (
	"slices"

	"induce/circuit"
	"induce/term"
	"induce/tla/value"
)

// side picks a latch's literal before or after a step.
type side bool

const (
	before side = false
	after  side = true
)

func (l *layout) literal(latch int, s side) lit {
	switch {
	case latch == none:
		return yes
	case s == after:
		return l.system.Latches[latch].Next
	}
	return l.bit(latch)
}

func (l *layout) literals(latches []int, s side) []lit {
	lits := make([]lit, len(latches))
	for i, latch := range latches {
		lits[i] = l.literal(latch, s)
	}
	return lits
}

func (l *layout) state(s side) *frame {
	f := &frame{}
	for _, c := range l.cells {
		f.values = append(f.values, l.load(c, s, yes))
	}
	return f
}

// load gives the value that a cell's latches hold.
func (l *layout) load(c *cell, s side, present lit) *sym {
	tags := l.literals(c.tags, s)
	for i, v := range c.possible() {
		if v == nil {
			tags[i] = no
		} else if c.tags[i] == none && c.choices == 2 {
			tags[i] = l.literal(slices.Max(c.tags), s).Not()
		}
	}
	n := len(c.atoms)
	v := &sym{isInt: tags[n], isFunc: tags[n+1], isSet: tags[n+2]}
	for i, a := range c.atoms {
		v.atoms = append(v.atoms, atom{a, tags[i]})
	}
	if c.ints != nil {
		v.num = l.loadInt(c, s)
	}
	if c.hasFunc {
		v.fn = &function{sequence: c.sequence}
		for i, part := range c.parts {
			has := l.literal(c.has[i], s)
			v.fn.entries = append(v.fn.entries, entry{l.known(c.slots[i].key), has, l.load(part, s, l.And(l.And(present, v.isFunc), has))})
		}
	}
	if c.universe != nil {
		v.set = &set{sorted: true, most: float64(len(c.members))}
		for i, elem := range c.universe.Elems() {
			v.set.members = append(v.set.members, option{l.known(elem), l.literal(c.members[i], s)})
		}
	}
	if c.choices <= 1 {
		v = l.simplest(v)
	}
	if s == before {
		c.now, c.present = v, present
	}
	return v
}

// simplest gives a value of one kind as a known one, if it is.
func (l *layout) simplest(v *sym) *sym {
	switch {
	case v.num != nil:
		return l.integer(v.num)
	case v.fn != nil:
		return l.functionValue(v.fn.entries, v.fn.sequence)
	case v.set != nil:
		return l.setValue(v.set)
	case v.atoms != nil:
		return l.known(v.atoms[0].value)
	}
	return undefined
}

func (l *layout) loadInt(c *cell, s side) *term.Int {
	switch digits := l.literals(c.digits, s); {
	case c.unknown != nil && s == after:
		return l.Unknown(c.unknown.Word().Name+"'", c.unknown.Lo, c.unknown.Hi)
	case c.unknown != nil:
		return c.unknown
	case c.values != nil:
		return term.Ordered(c.values, digits)
	case c.signed:
		return term.Signed(digits)
	default:
		return term.Unsigned(digits)
	}
}

// writer turns the values that one action gives into updates of latches.
type writer struct {
	*layout
	updates []circuit.Update
	// escape holds when some value does not fit its shape.
	escape lit
}

func (w *writer) leave(present, when lit) { w.escape = w.Or(w.escape, w.And(present, when)) }

func (w *writer) store(c *cell, v *sym, present lit) {
	if v == c.now && present == c.present && !w.initial {
		return
	}
	w.spend(1 + len(c.tags))
	if present == no {
		v = undefined
	}
	w.open(v)
	// put sets a latch that is true only under a guard; one that it reads from itself needs no update.
	put := func(latch int, guard, to lit) {
		if latch == none || to == w.bit(latch) && present == c.present && v.sameKind(c.now) {
			return
		}
		if to = w.And(guard, to); to != w.bit(latch) && (to != no || !w.initial) {
			w.updates = append(w.updates, circuit.Update{Latch: latch, Value: to})
		}
	}
	i := 0
	merge(v.atoms, asAtoms(c.atoms), func(x, y atom) int { return value.Compare(x.value, y.value) }, func(x, y atom) {
		if y.value == nil {
			w.leave(present, x.when)
			w.wish(c).atoms = append(w.wish(c).atoms, x.value)
			return
		}
		put(c.tags[i], present, x.when)
		i++
	})
	for k, kind := range [...]struct {
		when  lit
		room  bool
		store func(*cell, *sym, lit, func(int, lit, lit))
	}{{v.isInt, c.ints != nil, w.storeInt}, {v.isFunc, c.hasFunc, w.storeFunction}, {v.isSet, c.universe != nil, w.storeSet}} {
		if !kind.room {
			w.leave(present, kind.when)
			continue
		}
		put(c.tags[i+k], present, kind.when)
		kind.store(c, v, w.And(present, kind.when), put)
	}
}

func (v *sym) sameKind(u *sym) bool {
	return v.isInt == u.isInt && v.isFunc == u.isFunc && v.isSet == u.isSet
}

func asAtoms(values []value.Value) []atom {
	atoms := make([]atom, len(values))
	for i, v := range values {
		atoms[i].value = v
	}
	return atoms
}

func (w *writer) storeInt(c *cell, v *sym, present lit, put func(int, lit, lit)) {
	x := either(v.num, term.Constant(0))
	if c.unknown != nil {
		w.leave(present, w.AtLeast(x, c.unknown.Lo).Not())
		return
	}
	room := w.loadInt(c, before)
	outside := w.between(x, term.Constant(room.Lo), term.Constant(room.Hi)).Not()
	switch {
	case c.values != nil:
		for i, n := range c.values[1:] {
			put(c.digits[i], present, w.AtLeast(x, n))
			outside = w.Or(outside, w.And(w.AtLeast(x, c.values[i]+1), w.AtMost(x, n-1)))
		}
	case x.Word() != nil:
		w.refuse("an integer without bounds is stored in a variable")
	default:
		for i, bit := range w.Bits(x, len(c.digits)) {
			put(c.digits[i], present, bit)
		}
	}
	w.leave(present, outside)
	if w.And(present, outside) != no {
		w.counters[c.ints].grows = true
	}
}

func (w *writer) storeFunction(c *cell, v *sym, present lit, put func(int, lit, lit)) {
	f := either(v.fn, &function{sequence: true})
	if c.sequence {
		w.leave(present, w.isSequence(f).Not())
	}
	slots := make([]entry, len(c.slots))
	for i, s := range c.slots {
		slots[i].key = w.known(s.key)
	}
	i := 0
	merge(f.entries, slots, compareEntries, func(x, y entry) {
		if y.key == nil {
			w.leave(present, x.has)
			w.wish(c).keys = append(w.wish(c).keys, x.key.known)
			return
		}
		if put(c.has[i], present, x.has); c.has[i] == none {
			w.leave(present, x.has.Not())
		}
		w.store(c.parts[i], either(x.value, undefined), w.And(present, x.has))
		i++
	})
}

func (w *writer) storeSet(c *cell, v *sym, present lit, put func(int, lit, lit)) {
	room := w.open(w.known(c.universe)).set
	in := make([]lit, len(c.members))
	var members []option
	w.under(present, func() { members = w.members(either(v.set, &set{})) })
	w.spend(len(members) + len(in))
	next := 0
	for _, o := range members {
		if next < len(in) && o.value == room.members[next].value {
			in[next] = w.Or(in[next], o.when)
			next++
			continue
		}
		if countCases(o.value) > float64(max(len(in), fewMembers)) {
			for i, elem := range room.members {
				in[i] = w.Or(in[i], w.And(o.when, w.identical(o.value, elem.value)))
			}
			w.leave(present, w.And(o.when, w.has(room, o.value).Not()))
			continue
		}
		for _, form := range w.cases(o.value) {
			when := w.And(o.when, form.when)
			if i := c.universe.Index(form.value.known); i >= 0 {
				in[i], next = w.Or(in[i], when), i+1
			} else {
				w.leave(present, when)
				w.wish(c).members = append(w.wish(c).members, form.value.known)
			}
		}
	}
	for i, latch := range c.members {
		put(latch, present, in[i])
	}
}

// decode gives the value that a cell holds in a state. An abstracted counter has its least value.
func (c *cell) decode(state circuit.State) value.Value {
	tag := -1
	for i, v := range c.possible() {
		if v != nil && (tag < 0 || c.tags[i] != none && state[c.tags[i]]) {
			tag = i
		}
	}
	switch tag - len(c.atoms) {
	case 0:
		return value.Int(c.decodeInt(state))
	case 1:
		var keys, values []value.Value
		for i, part := range c.parts {
			if c.has[i] == none || state[c.has[i]] {
				keys, values = append(keys, c.slots[i].key), append(values, part.decode(state))
			}
		}
		return value.NewFunc(keys, values)
	case 2:
		var elems []value.Value
		for i, latch := range c.members {
			if state[latch] {
				elems = append(elems, c.universe.Elems()[i])
			}
		}
		return value.SortedSet(elems)
	}
	if tag < 0 {
		return value.Bool(false)
	}
	return c.atoms[tag]
}

func (c *cell) decodeInt(state circuit.State) (n int64) {
	if c.unknown != nil {
		return c.unknown.Lo
	}
	for i, latch := range c.digits {
		switch {
		case !state[latch]:
		case c.values != nil:
			n++
		case c.signed && i == len(c.digits)-1:
			n -= 1 << i
		default:
			n += 1 << i
		}
	}
	if c.values != nil {
		return c.values[n]
	}
	return n
}
