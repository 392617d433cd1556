package resolve

import (
	"maps"
	"slices"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
)

func (r *resolver) instantiate(b *block, u *syntax.Unit) {
	sub := r.module(b.env, u.Of)
	if slices.Contains(r.instantiating, sub.module) {
		fail(b.pos(u.Of.Offset), "module %s may not instantiate itself", u.Of.Name)
	}
	r.instantiating = append(r.instantiating, sub.module)
	defer func() { r.instantiating = r.instantiating[:len(r.instantiating)-1] }()

	v, _ := b.inside()
	in := &instantiation{unit: u, env: v, let: b.let, parameters: map[string]bool{}}
	in.hidden = slices.Concat(v.hidden, v.bind(u.Params))
	s := r.translate(sub.module, in, sub.outer)
	given := map[string]bool{}
	for _, with := range u.With {
		if !in.parameters[with.Name] {
			fail(b.pos(with.Offset), "module %s has no constant or variable %s%s",
				u.Of.Name, with.Name, source.DidYouMean(with.Name, maps.Keys(in.parameters)))
		}
		if given[with.Name] {
			fail(b.pos(with.Offset), "%s is substituted twice", with.Name)
		}
		given[with.Name] = true
	}
	if u.Name != "" {
		b.checkNew(u.Ident)
		s = r.detach(s, b.let, true)
		b.add(&symbol{name: u.Name, pos: b.pos(u.Offset), params: arities(u.Params), hidden: len(in.env.hidden), instance: s, unit: u}, u.Local)
		return
	}
	s = r.detach(s, b.let, u.Local)
	r.spend(len(s.exports), b.pos(u.Offset))
	for _, sym := range s.exports {
		if !sym.declared {
			b.scope.include(sym, u.Local, b.pos(u.Of.Offset))
		}
	}
}

// detach gives what an instance exports. As in TLC, its names are not those of the module itself, so that
// overriding one leaves the other alone: with Op <- New, New can still use I!Op for the old meaning.
// Unless all is set, the names from modules without constants or variables stay the same.
func (r *resolver) detach(s *scope, let *[]*core.Def, all bool) *scope {
	detached := s
	for i, sym := range s.exports {
		if !r.overridden[sym.name] || sym.def == nil || sym.declared || !all && r.isShared(sym) {
			continue
		}
		if detached == s {
			detached = &scope{names: maps.Clone(s.names), exports: slices.Clone(s.exports), exported: maps.Clone(s.exported)}
		}
		alias, into := *sym, let
		if !sym.def.Nested {
			into = nil
		}
		d := r.newDef(sym.def.Name, sym.pos, into)
		d.Params = freshLocals(sym.def.Params)
		d.Body = core.Inline(core.NewCall(sym.def, sym.pos, refs(d.Params, sym.pos)...))
		alias.def, alias.detached, r.inlined[d] = d, true, r.inlined[sym.def]
		r.addCopy(&alias)
		detached.names[sym.name], detached.exports[i], detached.exported[&alias] = &alias, &alias, true
	}
	return detached
}

func (r *resolver) isShared(sym *symbol) bool {
	for _, s := range r.shared {
		if s.exported[sym] {
			return true
		}
	}
	return false
}

// substitute gives a constant or variable of an instantiated module its meaning.
func (r *resolver) substitute(sym *symbol, isVariable bool, in *instantiation) {
	u, v := in.unit, in.env
	in.parameters[sym.name] = true
	n := &syntax.Node{Kind: syntax.Name, Offset: u.Of.Offset, Text: sym.name}
	v.hidden = freshLocals(v.hidden)
	params := slices.Concat(v.hidden, v.bind(u.Params))
	if at := slices.IndexFunc(u.With, func(s syntax.Substitution) bool { return s.Name == sym.name }); at >= 0 {
		n = u.With[at].Value
	} else if v.lookup(sym.name) == nil {
		fail(v.pos(u.Of.Offset), "module %s declares %s, which is not defined here; add WITH %s <- ...", u.Of.Name, sym.name, sym.name)
	}

	e := r.argument(v, n, len(sym.params))
	if len(sym.params) == 0 && e.Level > core.StateLevel && isVariable {
		fail(e.Pos, "the variable %s cannot be replaced by %s", sym.name, levelNames[e.Level])
	}
	// ENABLED must be able to tell the module's variables apart, even if one thing replaces two of them.
	switch {
	case e.Op == core.Var && isVariable && !slices.Contains(in.variables, e.Var):
		sym.variable, in.variables = e.Var, append(in.variables, e.Var)
	case e.Def != nil && !isVariable && len(e.Args) == 0 && e.Def.Name != core.LambdaName:
		sym.def = e.Def
	default:
		own := anonymous(sym.params)
		if e.Op == core.Operator {
			own, e = e.Def.Params, e.Def.Body
		} else if len(own) > 0 {
			e.Args = refs(own, e.Pos)
		}
		sym.def, sym.hidden = r.newDef(sym.name, v.pos(n.Offset), in.let), len(params)
		sym.def.Params, sym.def.Body = append(params, own...), e
	}
}
