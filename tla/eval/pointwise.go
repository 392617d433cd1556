package eval

import (
	"slices"

	"induce/tla/core"
	"induce/tla/native"
	"induce/tla/source"
	"induce/tla/value"
)

// A function that has a name is applied as in TLC: only the points that are asked for are computed,
// each once. That is also what gives a recursive function its meaning.

// memo is a function's known points. It lives in a cell.
type memo struct {
	value.Value // the domain
	listed      []value.Value
	hashed      value.Map
}

const (
	maxListedMemo = 1 << 10
	maxHashedMemo = 1 << 21
)

// applyDefinition compiles f[a] where f is, or names, a function constructor. Otherwise it gives nil.
func (c *compiler) applyDefinition(x *core.Expr, sc *scope) valueFunc {
	b, _ := c.argument(x.Args[0], sc)
	for b.expr != nil && (b.expr.Op == core.Ref || b.expr.Op == core.Call) && len(b.expr.Args) == 0 {
		b = c.lookup(b.expr, b.scope)
	}
	if b.expr == nil || b.expr.Op != core.Function {
		return nil
	}
	arg := c.value(x.Args[1], sc)
	var at pointFunc
	if b.cells > 0 {
		_, at = c.memoised(b, x.Pos)
	} else {
		at = c.singlePoint(b, x.Pos)
	}
	pointwise := func(e *Evaluator) value.Value { return at(e, explicit(x.Pos, arg(e))) }
	if !b.global || b.def.Recursive || b.expr.Level != core.ConstantLevel {
		return pointwise
	}
	// A small constant function is best kept as a table, if all of it can be evaluated.
	var table valueFunc
	if u := c.measure(func() { table = c.table(b) }); !u.nothing() {
		return pointwise
	}
	return func(e *Evaluator) value.Value {
		if f, ok := table(e).(*value.Func); ok {
			return applyTo(x.Pos, f, arg(e))
		}
		return pointwise(e)
	}
}

// table gives the constant function b, or FALSE if it is large or fails somewhere.
func (c *compiler) table(b *binding) valueFunc {
	whole, domain := c.use(b).asValue(), c.domain(b.expr, nil)
	return once(code{value: func(e *Evaluator) value.Value {
		v, err := e.attempt(func(e *Evaluator) value.Value {
			if keys := domain(e); keys.Kind() != value.SetKind || value.SizeBound(keys) > maxListedMemo {
				return value.Bool(false)
			}
			return whole(e)
		})
		if interrupted(err) {
			panic(failure{err})
		} else if err != nil {
			return value.Bool(false)
		}
		return v
	}}).value
}

func (c *compiler) singlePoint(b *binding, pos source.Pos) pointFunc {
	domain := c.domain(b.expr, b.scope)
	bind, inner := c.keyPattern(b.expr, b.scope)
	body := c.value(b.expr.Args[0], inner)
	return func(e *Evaluator, key value.Value) value.Value {
		if keys := domain(e); !contains(pos, keys, key) {
			outsideDomain(pos, key, keys)
		}
		bind(e, key)
		return body(e)
	}
}

// memoised gives the domain of the function b, and its value at any explicit key.
func (c *compiler) memoised(b *binding, pos source.Pos) (domain valueFunc, at pointFunc) {
	in := c.pointwiseInstance(b)
	c.useInstance(in, b.level())
	cell := c.cell(b, 1)
	current := func(e *Evaluator) *memo {
		stamp := e.stampFor(&in.uses)
		if s := &e.slots[cell]; s.stamp == stamp {
			return s.value.(*memo)
		}
		mark := e.push(&in.unit, pos)
		m := &memo{Value: in.domain(e)}
		e.pop(&in.unit, mark)
		if keys, ok := m.Value.(*value.Set); ok && keys.Len() <= maxListedMemo {
			m.listed = make([]value.Value, keys.Len())
		}
		e.slots[cell] = slot{m, stamp}
		return m
	}
	keeps := !b.global || !core.Reaches(b.expr, func(x *core.Expr) bool { return effectOf(x) != native.Pure })
	curried := b.def != nil && b.def.Recursive && givesFunction(b.expr.Args[0])
	return func(e *Evaluator) value.Value { return current(e).Value }, func(e *Evaluator, key value.Value) value.Value {
		m := current(e)
		known, index := m.get(key)
		if known != nil && known != underWay {
			return e.reused(known)
		}
		if index < 0 && !contains(pos, m.Value, key) {
			outsideDomain(pos, key, m.Value)
		}
		if curried {
			m.put(key, index, underWay)
		}
		mark, lazily := e.push(&in.unit, pos), e.lazily
		e.lazily = known != nil
		in.bind(e, key)
		v := in.body(e)
		e.lazily = lazily
		e.pop(&in.unit, mark)
		if keeps {
			m.put(key, index, v)
		}
		return v
	}
}

// underWay marks a point that is being computed. If its value is a function that refers to itself,
// as in f[i \in S] == [j \in T |-> f[i][j - 1]], that reference gets a lazy copy of it.
var underWay value.Value = &poison{}

func givesFunction(x *core.Expr) (found bool) {
	throughNested(x, func(x *core.Expr) bool {
		found = found || x.Op == core.Function
		return true
	})
	return found
}

// get also gives the key's place in listed, or -1.
func (m *memo) get(key value.Value) (known value.Value, index int) {
	if m.listed == nil {
		return m.hashed.Get(key), -1
	}
	if index = m.Value.(*value.Set).Index(key); index < 0 {
		return nil, -1
	}
	return m.listed[index], index
}

func (m *memo) put(key value.Value, index int, v value.Value) {
	if index >= 0 {
		m.listed[index] = v
	} else if m.hashed.Len() < maxHashedMemo {
		m.hashed.Put(key, v)
	}
}

// reused notes that v, which was kept from earlier, may hold a snapshot.
func (e *Evaluator) reused(v value.Value) value.Value {
	if !value.IsExplicit(v) {
		e.snapshots++
	}
	return v
}

func (c *compiler) pointwiseInstance(b *binding) *instance {
	// An argument has no definition, so the binding itself tells the instances apart.
	key, self := &binding{def: b.def, scope: b.scope}, []*binding{b}
	if in := c.findInstance(key, self); in != nil {
		return in
	}
	return c.newInstance(key, self, func(in *instance) valueFunc {
		var inner *scope
		in.domain = c.domain(b.expr, b.scope)
		in.bind, inner = c.keyPattern(b.expr, b.scope)
		outer := b.compiling
		b.compiling = b.def != nil && c.facts.recursive(b.def)
		body := c.value(b.expr.Args[0], inner)
		b.compiling = outer
		return body
	})
}

// recursiveFunction is the whole of a function that is defined in terms of itself.
func (c *compiler) recursiveFunction(b *binding) code {
	pos := b.expr.Pos
	domain, at := c.memoised(b, pos)
	return code{pos: pos, value: func(e *Evaluator) value.Value { return e.tabulate(pos, domain(e), at) }}
}

// selfReference is a recursive function as a value inside its own definition.
func (c *compiler) selfReference(b *binding) code {
	pos := b.expr.Pos
	domain, at := c.memoised(b, pos)
	return code{pos: pos, value: func(e *Evaluator) value.Value { return e.lazyFunc(pos, domain(e), at) }}
}

// lazyFunc is a function that is not listed, mostly because its domain is infinite.
type lazyFunc struct {
	domain value.Value
	pos    source.Pos
	rule   func(key value.Value) (value.Value, error)
	except *value.Func
}

func (e *Evaluator) lazyFunc(pos source.Pos, domain value.Value, at pointFunc) *lazyFunc {
	around := e.snapshot()
	var known memo
	return &lazyFunc{domain, pos, func(key value.Value) (value.Value, error) {
		if v, _ := known.get(key); v != nil {
			return v, nil
		}
		v, err := around.run(pos, func(e *Evaluator) value.Value { return at(e, key) })
		if err == nil {
			known.put(key, -1, v)
		}
		return v, err
	}, value.EmptyTuple}
}

func (*lazyFunc) Kind() value.Kind { return value.FuncKind }

func (f *lazyFunc) String() string {
	return `[x \in ` + f.domain.String() + " |-> the expression at " + f.pos.String() + "]"
}

func (f *lazyFunc) at(key value.Value) (value.Value, error) {
	if v, ok := f.except.Get(key); ok {
		return v, nil
	}
	return f.rule(key)
}

func (f *lazyFunc) with(key, v value.Value) *lazyFunc {
	changed := *f
	changed.except = value.NewFunc([]value.Value{key}, []value.Value{v}).Merge(f.except)
	return &changed
}

func (f *lazyFunc) Force() (value.Value, error) {
	keys, err := value.AsSet(f.domain)
	if err != nil {
		return nil, err
	}
	vals := slices.Clone(keys.Elems())
	for i, key := range vals {
		if vals[i], err = f.at(key); err != nil {
			return nil, err
		}
	}
	return value.Explicit(value.FuncOn(keys, vals))
}
