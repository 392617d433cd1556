package encode

import (
	"slices"

	"induce/tla/core"
)

// scope binds one local or one nested definition, inside an outer scope. The nil scope is empty.
type scope struct {
	outer *scope
	local *core.Local
	defs  []*core.Def
	value *sym
	// argument is what a parameter stands for: an expression, or an Operator.
	argument *thunk
	// level is the highest of the arguments here and further out.
	level core.Level
}

// reads says which states an evaluation looked at.
type reads uint8

const (
	readsNow reads = 1 << iota
	readsNext
)

// thunk is an expression that is evaluated when needed, once for the states that it reads.
type thunk struct {
	expr    *core.Expr
	scope   *scope
	results [2]result // unprimed and primed
}

type result struct {
	value     *sym
	trouble   trouble
	reads     reads
	now, next *frame
}

// callKey names a call whose arguments are all values.
type callKey struct {
	def  *core.Def
	home *scope
	args [5]*sym
}

// recursion limits how deep calls are unrolled where it takes the state to end them.
type recursion struct {
	left, guardDepth int
}

func (sc *scope) highest() core.Level {
	if sc == nil {
		return core.ConstantLevel
	}
	return sc.level
}

func (sc *scope) withValue(local *core.Local, v *sym) *scope {
	return &scope{outer: sc, local: local, value: v, level: sc.highest()}
}

func (sc *scope) withDefs(defs []*core.Def) *scope {
	return &scope{outer: sc, defs: defs, level: sc.highest()}
}

func (sc *scope) find(local *core.Local) *scope {
	for sc != nil && sc.local != local {
		sc = sc.outer
	}
	return sc
}

// home is the scope that a definition's body is read in.
func (sc *scope) home(def *core.Def) *scope {
	if !def.Nested {
		return nil
	}
	for s := sc; s != nil; s = s.outer {
		if slices.Contains(s.defs, def) {
			return s
		}
	}
	return sc
}

// callee finds the definition that a Call, an Operator or an operator parameter stands for.
func callee(x *core.Expr, sc *scope) (*core.Def, *scope) {
	for x.Op == core.Ref {
		passed := sc.find(x.Local).argument
		x, sc = passed.expr, passed.scope
	}
	return x.Def, sc.home(x.Def)
}

// enter binds a call's arguments by name. The key is nil unless they are all values already.
func (m *machine) enter(x *core.Expr, sc *scope) (def *core.Def, inner *scope, key *callKey) {
	def, inner = callee(x, sc)
	key = &callKey{def: def, home: inner}
	for i, arg := range x.Args {
		bound := &scope{outer: inner, local: def.Params[i], level: inner.highest()}
		switch {
		case arg.Op == core.Literal:
			bound.value = m.value(arg, sc)
		case arg.Op == core.Ref && len(arg.Args) == 0:
			passed := sc.find(arg.Local)
			bound.value, bound.argument = passed.value, passed.argument
		default:
			bound.argument = &thunk{expr: arg, scope: sc}
		}
		if bound.argument != nil {
			bound.level = max(bound.level, m.level(bound.argument.expr, bound.argument.scope))
		}
		if key != nil && bound.value != nil && i < len(key.args) {
			key.args[i] = bound.value
		} else {
			key = nil
		}
		inner = bound
	}
	return def, inner, key
}

func (m *machine) call(x *core.Expr, sc *scope) *sym {
	def, inner, key := m.enter(x, sc)
	if key == nil {
		return m.descend(def, func() *sym { return m.value(def.Body, inner) })
	}
	t := m.calls[*key]
	if t == nil {
		t = &thunk{expr: def.Body, scope: inner}
		m.calls[*key] = t
		if inner == nil && x.Level == core.ConstantLevel {
			r := &t.results[0]
			r.trouble = m.apart(func() { r.value = m.concrete(m.evaluator.Value(x, nil, nil)) })
			t.results[1] = *r
		}
	}
	return m.descend(def, func() *sym { return m.force(t) })
}

// descend evaluates a definition's body, unless that takes a recursion deeper than it is unrolled.
func (m *machine) descend(def *core.Def, body func() *sym) *sym {
	if !def.Recursive {
		return body()
	}
	if m.fault == yes {
		// What follows a sure fault is never evaluated, and may well have no end.
		return undefined
	}
	outer := m.recursion
	if m.guardDepth > outer.guardDepth {
		if outer.left == 0 {
			m.cut = yes
			return undefined
		}
		m.recursion = recursion{outer.left - 1, m.guardDepth}
	}
	v := body()
	m.recursion = outer
	return v
}

func (m *machine) force(t *thunk) *sym {
	r := &t.results[0]
	if m.primed {
		r = &t.results[1]
	}
	stale := r.value == nil || r.reads&readsNow != 0 && r.now != m.now || r.reads&readsNext != 0 && r.next != m.next
	if stale {
		fresh, outer := result{now: m.now, next: m.next}, m.reads
		m.reads = 0
		fresh.trouble = m.apart(func() { fresh.value = m.value(t.expr, t.scope) })
		fresh.reads, m.reads = m.reads, outer
		*r = fresh
	}
	m.reads |= r.reads
	m.raise(yes, r.trouble)
	return r.value
}

// invoke applies an operator that was passed as an argument.
func (m *machine) invoke(operator *core.Expr, sc *scope, args ...*sym) *sym {
	def, inner := callee(operator, sc)
	for i, arg := range args {
		inner = inner.withValue(def.Params[i], arg)
	}
	return m.descend(def, func() *sym { return m.value(def.Body, inner) })
}

// unfold looks through the parameters and definitions at the top of x, up to a recursive one.
func (m *machine) unfold(x *core.Expr, sc *scope) (*core.Expr, *scope) {
	for {
		switch {
		case x.Op == core.Ref && len(x.Args) == 0:
			passed := sc.find(x.Local).argument
			if passed == nil {
				return x, sc
			}
			x, sc = passed.expr, passed.scope
		case x.Op == core.Ref || x.Op == core.Call:
			def, inner, _ := m.enter(x, sc)
			if def.Recursive {
				return x, sc
			}
			x, sc = def.Body, inner
		case x.Op == core.Let:
			x, sc = x.Args[0], sc.withDefs(x.Defs)
		default:
			return x, sc
		}
	}
}

// ruleOf finds the definition f[x \in S] == e that f names, if f is better applied than listed.
func (m *machine) ruleOf(f *core.Expr, sc *scope) (*core.Def, *scope) {
	for f.Op == core.Ref && len(f.Args) == 0 && sc.find(f.Local).argument != nil {
		passed := sc.find(f.Local).argument
		f, sc = passed.expr, passed.scope
	}
	if f.Op != core.Call || len(f.Args) > 0 || f.Def.Body.Op != core.Function {
		return nil, nil
	}
	home, large := sc.home(f.Def), false
	m.apart(func() { large = f.Def.Recursive || m.boundSet(f.Def.Body.Bounds, home).size() > fewMembers })
	if !large {
		return nil, nil
	}
	return f.Def, home
}

func (m *machine) applyRule(def *core.Def, home *scope, key *sym) *sym {
	m.fail(m.contains(m.boundSet(def.Body.Bounds, home), key).Not())
	options := []option{{key, yes}}
	if key.set == nil && countCases(key) <= smallScalar {
		options = m.cases(key)
	}
	for i, o := range options {
		m.under(o.when, func() {
			at := callKey{def, home, [5]*sym{o.value}}
			if m.calls[at] == nil {
				m.calls[at] = &thunk{expr: def.Body.Args[0], scope: m.bindKey(def.Body.Bounds, o.value, home)}
			}
			options[i].value = m.descend(def, func() *sym { return m.force(m.calls[at]) })
		})
	}
	return m.pickOne(options)
}

// summary holds what an expression can reach, through definitions too.
type summary struct {
	primes bool
	locals map[*core.Local]bool
}

func (s summary) mentions(local *core.Local) bool { return s.locals[local] }

func (m *machine) summary(x *core.Expr) summary {
	s, ok := m.summaries[x]
	if !ok {
		s.locals = map[*core.Local]bool{}
		core.Walk(func(e *core.Expr) bool {
			if e.Op == core.Ref {
				s.locals[e.Local] = true
			}
			return true
		}, x)
		core.Walk(func(e *core.Expr) bool {
			s.primes = s.primes || e.Op == core.Prime || e.Op == core.Unchanged || e.Op == core.Square || e.Op == core.Angle
			return e.Op != core.Enabled && !s.primes
		}, x)
		m.summaries[x] = s
	}
	return s
}

// level is that of x with the arguments in place of its parameters, or higher.
func (m *machine) level(x *core.Expr, sc *scope) core.Level {
	level := x.Level
	if level >= core.ActionLevel || sc.highest() == core.ConstantLevel {
		return level
	}
	s := m.summary(x)
	if s.primes {
		return core.ActionLevel
	}
	for ; sc != nil && sc.level > level; sc = sc.outer {
		if sc.argument != nil && s.mentions(sc.local) {
			level = max(level, m.level(sc.argument.expr, sc.argument.scope))
		}
	}
	return level
}
