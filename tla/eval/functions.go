package eval

import (
	"slices"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

func (c *compiler) function(x *core.Expr, sc *scope) code {
	pos := x.Pos
	switch x.Op {
	case core.Function:
		return code{value: c.mapping(x, sc)}
	case core.Record:
		return code{value: c.record(x, sc)}
	case core.Tuple:
		if len(x.Args) == 0 {
			return literal(value.EmptyTuple)
		}
		return code{value: listing(nil, c.values(x.Args, sc), nil)}
	case core.Apply:
		return code{value: c.application(x, sc)}
	case core.Except:
		return code{value: c.except(x, sc)}
	case core.Domain:
		f := c.value(x.Args[0], sc)
		return code{value: func(e *Evaluator) value.Value {
			v := f(e)
			if lazy, ok := v.(*lazyFunc); ok {
				return lazy.domain
			}
			return asFunc(pos, v, "a function").Domain()
		}}
	}
	a, b := c.value(x.Args[0], sc), c.value(x.Args[1], sc)
	if x.Op == core.MapsTo {
		return code{value: func(e *Evaluator) value.Value {
			f, vals := value.Blank(value.Empty.With(explicit(pos, a(e))), 1)
			vals[0] = b(e)
			return f.Seal()
		}}
	}
	return code{value: func(e *Evaluator) value.Value {
		return e.built(asFunc(pos, a(e), "a function").Merge(asFunc(pos, b(e), "a function")))
	}}
}

// listing builds a record, whose values go to the given places, or with neither domain nor places a tuple.
func listing(domain *value.Set, parts []valueFunc, places []int) valueFunc {
	if places == nil {
		for i := range parts {
			places = append(places, i)
		}
	}
	return func(e *Evaluator) value.Value {
		f, vals := value.Blank(domain, len(parts))
		for i, part := range parts {
			vals[places[i]] = part(e)
		}
		return f.Seal()
	}
}

func (c *compiler) record(x *core.Expr, sc *scope) valueFunc {
	domain := value.NewSet(slices.Clone(x.Fields))
	if domain.Len() < len(x.Fields) {
		return failing(x.Pos, "this record names a field twice").value
	}
	// Records with the same fields share a domain, which makes them quick to compare.
	if known, ok := c.fieldSets[domain.String()]; ok {
		domain = known
	}
	c.fieldSets[domain.String()] = domain
	places := make([]int, len(x.Fields))
	for i, field := range x.Fields {
		places[i] = domain.Index(field)
	}
	return listing(domain, c.values(x.Args, sc), places)
}

func (c *compiler) mapping(x *core.Expr, sc *scope) valueFunc {
	domain := c.domain(x, sc)
	bind, inner := c.keyPattern(x, sc)
	body := c.value(x.Args[0], inner)
	at := func(e *Evaluator, key value.Value) value.Value {
		bind(e, key)
		return body(e)
	}
	recursive := c.uses.pending
	return func(e *Evaluator) value.Value {
		if recursive && e.lazily {
			return e.lazyFunc(x.Pos, domain(e), at)
		}
		return e.tabulate(x.Pos, domain(e), at)
	}
}

// pointFunc gives a function's value at a key that is known to be in its domain.
type pointFunc = func(e *Evaluator, key value.Value) value.Value

// tabulate lists a function, unless its domain is too large for that.
func (e *Evaluator) tabulate(pos source.Pos, domain value.Value, at pointFunc) value.Value {
	if !value.IsExplicit(domain) && domain.Kind() == value.SetKind && value.SizeBound(domain) > value.MaxElements {
		return e.lazyFunc(pos, domain, at)
	}
	keys := asSet(pos, domain)
	f, vals := value.Blank(keys, keys.Len())
	for i, key := range keys.Elems() {
		e.tick()
		vals[i] = at(e, key)
	}
	return f.Seal()
}

func (c *compiler) application(x *core.Expr, sc *scope) valueFunc {
	if run := c.applyDefinition(x, sc); run != nil {
		return run
	}
	pos, head, arg := x.Pos, c.expr(x.Args[0], sc), c.expr(x.Args[1], sc)
	f := head.asValue()
	if field, ok := arg.literal.(*value.Str); ok {
		if slot := head.slot; head.inSlot {
			return func(e *Evaluator) value.Value {
				if record, ok := e.slots[slot].value.(*value.Func); ok {
					if found := record.Field(field); found != nil {
						return found
					}
				}
				return applyTo(pos, f(e), field)
			}
		}
		return func(e *Evaluator) value.Value {
			v := f(e)
			if record, ok := v.(*value.Func); ok {
				if found := record.Field(field); found != nil {
					return found
				}
			}
			return applyTo(pos, v, field)
		}
	}
	key := arg.asValue()
	return func(e *Evaluator) value.Value {
		v, k := f(e), key(e)
		if listed, ok := v.(*value.Func); ok {
			if i := listed.Index(k); i >= 0 {
				return listed.Values()[i]
			}
		}
		return applyTo(pos, v, k)
	}
}

func applyTo(pos source.Pos, f, key value.Value) value.Value {
	key = explicit(pos, key)
	if lazy, ok := f.(*lazyFunc); ok {
		if !contains(pos, lazy.domain, key) {
			outsideDomain(pos, key, lazy.domain)
		}
		v, err := lazy.at(key)
		check(pos, err)
		return v
	}
	listed := asFunc(pos, f, "a function or a record")
	v, ok := listed.Get(key)
	if !ok {
		if key.Kind() == value.StringKind && listed.IsRecord() {
			// The values stay out of the message, since the record may be the environment.
			failf(pos, "the record has no field %s; its fields are %s", key, value.Brief(listed.Domain()))
		}
		failf(pos, "%s is not in the domain of %s", value.Brief(key), value.Brief(f))
	}
	return v
}

func outsideDomain(pos source.Pos, key, domain value.Value) {
	failf(pos, "%s is not in the function's domain, %s", value.Brief(key), value.Brief(domain))
}

// update is one "![a].b = value" of an EXCEPT.
type update struct {
	pos   source.Pos
	path  []valueFunc
	old   int
	value valueFunc
}

func (c *compiler) except(x *core.Expr, sc *scope) valueFunc {
	f := c.value(x.Args[0], sc)
	updates := make([]update, len(x.Updates))
	for i, u := range x.Updates {
		old := c.variable()
		inner := sc
		if u.Old != nil {
			inner = sc.withLocal(u.Old, old)
		}
		updates[i] = update{x.Pos, c.values(u.Path, sc), old.slot, c.value(u.Value, inner)}
	}
	return func(e *Evaluator) value.Value {
		v := f(e)
		for i := range updates {
			var buffer [4]value.Value
			keys := buffer[:0]
			for _, key := range updates[i].path {
				keys = append(keys, explicit(x.Pos, key(e)))
			}
			v = updates[i].apply(e, v, keys)
		}
		return v
	}
}

// apply leaves v as it is when a key is outside its domain.
func (u *update) apply(e *Evaluator, v value.Value, keys []value.Value) value.Value {
	if len(keys) == 0 {
		e.slots[u.old].value = v
		return u.value(e)
	}
	if lazy, ok := v.(*lazyFunc); ok {
		if !contains(u.pos, lazy.domain, keys[0]) {
			return v
		}
		return lazy.with(keys[0], u.apply(e, applyTo(u.pos, v, keys[0]), keys[1:]))
	}
	f := asFunc(u.pos, v, "a function or a record to apply EXCEPT to")
	i := f.Index(keys[0])
	if i < 0 {
		return f
	}
	old := f.Values()[i]
	if changed := u.apply(e, old, keys[1:]); changed != old {
		e.copied(f.Len())
		return f.Replace(i, changed)
	}
	return f
}
