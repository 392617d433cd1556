package encode

import (
	"errors"
	"slices"
	"strings"

	"induce/tla/core"
)

// mostBranches is the number of actions past which witnesses are picked by inputs, not one by one.
const mostBranches = 6000

var errBranches = errors.New("the next-state relation splits into too many actions")

// branch is one way through an action: the values given so far, and when it can be taken.
type branch struct {
	// guard is relative to the start of the part that act was called on.
	guard lit
	next  *frame
	used  int

	// The branch is named after the last definition entered while only choosing among actions.
	def     *core.Def
	args    *scope
	split   bool
	settled bool
}

func (m *machine) start() branch {
	n := len(m.model.Variables)
	return branch{guard: yes, next: &frame{make([]*sym, n), n}, used: m.used}
}

func (b branch) name() string {
	if b.def == nil {
		return ""
	}
	var args []string
	for _, param := range b.def.Params {
		if v := b.args.find(param).value; v != nil && v.known != nil {
			args = append(args, v.known.String())
		}
	}
	if len(args) == 0 || len(args) < len(b.def.Params) {
		return b.def.Name
	}
	return b.def.Name + "(" + strings.Join(args, ", ") + ")"
}

// resume makes the machine read the values that b has given.
func (m *machine) resume(b branch) {
	if m.used = b.used; m.initial {
		m.now = b.next
	} else {
		m.next = b.next
	}
}

func guarded(b branch, guard lit) []branch {
	if b.guard = guard; guard == no {
		return nil
	}
	return []branch{b}
}

// act gives the ways in which x extends b, in TLC's reading of an action or an initial predicate.
func (m *machine) act(x *core.Expr, sc *scope, b branch) []branch {
	m.resume(b)
	b.guard = yes
	if level := m.level(x, sc); b.next.missing == 0 || level == core.ConstantLevel || level == core.StateLevel && !m.initial {
		return guarded(b, m.holds(x, sc))
	}
	m.visit(x)
	branches := m.actOn(x, sc, b)
	m.nesting--
	if len(branches) > mostBranches {
		panic(stop{errBranches})
	}
	return branches
}

func (m *machine) actOn(x *core.Expr, sc *scope, b branch) []branch {
	switch x.Op {
	case core.Ref, core.Call:
		return m.actCall(x, sc, b)
	case core.Let:
		return m.act(x.Args[0], sc.withDefs(x.Defs), b)
	case core.And:
		b.settled = b.settled || b.split
		branches := []branch{b}
		for _, part := range x.Args {
			branches = m.then(branches, func(b branch) []branch { return m.act(part, sc, b) })
		}
		return branches
	case core.Or:
		b.split = true
		var branches []branch
		for _, part := range x.Args {
			branches = append(branches, m.act(part, sc, b)...)
		}
		return m.joinIdle(b, branches)
	case core.Exists:
		b.split = true
		return m.joinIdle(b, m.witnesses(x, m.sets(x, sc), sc, b))
	case core.Forall:
		branches := []branch{b}
		var instances []option
		var scopes []*scope
		m.each(x, m.sets(x, sc), sc, yes, func(inner *scope, when lit) {
			instances, scopes = append(instances, option{when: when}), append(scopes, inner)
		})
		for i, o := range instances {
			branches = m.then(branches, func(b branch) []branch { return m.actIf(o.when, x.Args[0], scopes[i], b) })
		}
		return branches
	case core.Implies:
		return m.actIf(m.holds(x.Args[0], sc), x.Args[1], sc, b)
	case core.If, core.Case:
		return m.actArms(x.Args, sc, b)
	case core.Eq, core.In, core.SubsetEq:
		if v := m.target(x.Args[0], sc); v != nil && b.next.values[v.Index] == nil {
			return m.assignment(x, v, sc, b)
		}
	case core.Unchanged:
		return m.keepValues(x.Args[0], sc, b)
	case core.Square:
		return slices.Concat(m.act(x.Args[0], sc, b), m.keepValues(x.Args[1], sc, b))
	case core.Angle:
		return m.then(m.act(x.Args[0], sc, b), func(b branch) []branch {
			m.resume(b)
			return guarded(b, m.unchanged(x.Args[1], sc).Not())
		})
	case core.Compose:
		return m.compose(x, sc, b)
	}
	return guarded(b, m.holds(x, sc))
}

// then continues each branch under its own guard.
func (m *machine) then(branches []branch, next func(branch) []branch) (longer []branch) {
	for _, b := range branches {
		m.under(b.guard, func() {
			for _, c := range next(b) {
				c.settled = c.settled || c.split
				longer = append(longer, guarded(c, m.And(b.guard, c.guard))...)
			}
		})
		if len(longer) > mostBranches {
			panic(stop{errBranches})
		}
	}
	return longer
}

func (m *machine) actCall(x *core.Expr, sc *scope, b branch) (branches []branch) {
	if x.Op == core.Ref && len(x.Args) == 0 {
		if passed := sc.find(x.Local).argument; passed != nil {
			return m.act(passed.expr, passed.scope, b)
		}
		return guarded(b, m.holds(x, sc))
	}
	def, inner, _ := m.enter(x, sc)
	if !b.settled && !def.Nested {
		b.def, b.args = def, inner
	}
	m.descend(def, func() *sym {
		branches = m.act(def.Body, inner, b)
		return undefined
	})
	return branches
}

// joinIdle makes one branch of those that gave no variable a value.
func (m *machine) joinIdle(from branch, branches []branch) []branch {
	from.guard = no
	branches = slices.DeleteFunc(branches, func(b branch) bool {
		if b.next == from.next {
			from.guard, from.used = m.Or(from.guard, b.guard), max(from.used, b.used)
		}
		return b.next == from.next
	})
	return append(branches, guarded(from, from.guard)...)
}

// witnesses makes a branch for each element of a small set, and picks from a large one.
func (m *machine) witnesses(x *core.Expr, sets []*set, sc *scope, b branch) (branches []branch) {
	if len(sets) == 0 {
		return m.act(x.Args[0], sc, b)
	}
	m.resume(b)
	s, most := sets[0], m.mostSplit
	if s.rule != nil || m.initial {
		most = min(most, 16)
	}
	var options []option
	if s.size() > most {
		options = []option{m.pick(s)}
		b.used = m.used
	} else {
		options = m.members(s)
	}
	for _, o := range options {
		b.guard = o.when
		m.under(o.when, func() {
			inner := m.bind(x.Bounds[len(x.Bounds)-len(sets)], o.value, sc)
			for _, c := range m.witnesses(x, sets[1:], inner, b) {
				branches = append(branches, guarded(c, m.And(o.when, c.guard))...)
			}
		})
		if len(branches) > mostBranches {
			panic(stop{errBranches})
		}
	}
	return branches
}

func (m *machine) actIf(c lit, x *core.Expr, sc *scope, b branch) []branch {
	return m.fork(c, b, func(b branch) []branch { return m.act(x, sc, b) }, func(b branch) []branch { return guarded(b, yes) })
}

func (m *machine) actArms(arms []*core.Expr, sc *scope, b branch) []branch {
	m.resume(b)
	switch len(arms) {
	case 0:
		m.fail(yes)
		return nil
	case 1:
		return m.act(arms[0], sc, b)
	}
	return m.fork(m.holds(arms[0], sc), b,
		func(b branch) []branch { return m.act(arms[1], sc, b) },
		func(b branch) []branch { return m.actArms(arms[2:], sc, b) })
}

// fork follows both sides of a condition, and joins them again if each is one branch that gives
// values to the same variables.
func (m *machine) fork(c lit, b branch, then, otherwise func(branch) []branch) []branch {
	var left, right []branch
	m.under(c, func() { left = then(b) })
	m.under(c.Not(), func() { right = otherwise(b) })
	if len(left) == 1 && len(right) == 1 && left[0].def == right[0].def &&
		slices.EqualFunc(left[0].next.values, right[0].next.values, func(x, y *sym) bool { return (x == nil) == (y == nil) }) {
		l, r := left[0], right[0]
		if l.next != r.next {
			l.next = &frame{slices.Clone(l.next.values), l.next.missing}
			for i, v := range l.next.values {
				l.next.values[i] = m.choose(c, v, r.next.values[i])
			}
		}
		l.used = max(l.used, r.used)
		return guarded(l, m.Ite(c, l.guard, r.guard))
	}
	var branches []branch
	for i, b := range slices.Concat(left, right) {
		branches = append(branches, guarded(b, m.And(c.NotIf(i >= len(left)), b.guard))...)
	}
	return branches
}

// target is the variable that x stands for in the state being made, if it does for one.
func (m *machine) target(x *core.Expr, sc *scope) *core.Variable {
	x, sc = m.unfold(x, sc)
	if !m.initial {
		if x.Op != core.Prime {
			return nil
		}
		x, _ = m.unfold(x.Args[0], sc)
	}
	return x.Var
}

func (b branch) with(v *core.Variable, s *sym) branch {
	b.next = &frame{slices.Clone(b.next.values), b.next.missing - 1}
	b.next.values[v.Index] = s
	return b
}

func (m *machine) assignment(x *core.Expr, v *core.Variable, sc *scope, b branch) []branch {
	o := option{m.value(x.Args[1], sc), yes}
	m.at = x.Pos
	switch x.Op {
	case core.In:
		o = m.pickFor(v, m.asSet(o.value))
	case core.SubsetEq:
		o = m.pickFor(v, m.powerSet(m.asSet(o.value)))
	}
	b.used = m.used
	return guarded(b.with(v, o.value), o.when)
}

// keepValues acts as UNCHANGED x.
func (m *machine) keepValues(x *core.Expr, sc *scope, b branch) []branch {
	m.resume(b)
	b.guard = yes
	switch x, sc = m.unfold(x, sc); {
	case x.Op == core.Tuple:
		branches := []branch{b}
		for _, part := range x.Args {
			branches = m.then(branches, func(b branch) []branch { return m.keepValues(part, sc, b) })
		}
		return branches
	case x.Op == core.Var && !m.initial && b.next.values[x.Var.Index] == nil:
		return []branch{b.with(x.Var, m.variable(x.Var))}
	}
	return guarded(b, m.unchanged(x, sc))
}

// compose acts as A \cdot B, through a state that only B sees.
func (m *machine) compose(x *core.Expr, sc *scope, b branch) []branch {
	now, first := m.now, m.start()
	first.def, first.args, first.settled = b.def, b.args, true
	branches := m.then(m.act(x.Args[0], sc, first), func(middle branch) []branch {
		m.now, middle.next = middle.next, b.next
		if m.now.missing > 0 {
			m.fail(yes)
		}
		return m.act(x.Args[1], sc, middle)
	})
	m.now = now
	return branches
}
