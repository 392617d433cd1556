package resolve

import (
	"fmt"
	"maps"
	"slices"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
)

// instantiation is one translation of a module and all that it extends.
type instantiation struct {
	// unit is the INSTANCE statement, and env its surroundings. The root module has none.
	unit *syntax.Unit
	env  env
	// hidden is the pattern for the hidden parameters of each definition.
	hidden []*core.Local
	// let, for an INSTANCE inside a LET, collects the definitions.
	let      *[]*core.Def
	extended map[*syntax.Module]*scope
	// parameters holds the names of the constants and variables that were met.
	parameters map[string]bool
	// variables lists those that stand directly for variables of the module.
	variables []*core.Variable
}

// block is a place for definitions: a module or a LET.
type block struct {
	env
	// pattern is that of the hidden parameters which each definition gets.
	pattern []*core.Local
	// let collects the definitions, if they are inside an expression.
	let *[]*core.Def
	// isLet is set if the names go into env rather than into its scope.
	isLet   bool
	yields  bool
	awaited []*symbol
}

func (b *block) add(sym *symbol, local bool) {
	if sym.yields = b.yields; b.isLet {
		b.locals.let[sym.name] = sym
	} else {
		b.scope.add(sym, local)
	}
}

// inside gives the surroundings of a new definition's body, and its hidden parameters.
func (b *block) inside() (env, []*core.Local) {
	v := b.env
	if b.isLet {
		return v, nil
	}
	v.hidden = freshLocals(b.pattern)
	return v, slices.Clip(v.hidden)
}

func (r *resolver) newDef(name string, pos source.Pos, let *[]*core.Def) *core.Def {
	d := &core.Def{Name: name, Pos: pos, Nested: let != nil, Library: r.library[pos.File]}
	if let != nil {
		*let = append(*let, d)
	}
	r.unfinished = append(r.unfinished, d)
	return d
}

// module finds a module by name, with the scope around it if it is a submodule.
func (r *resolver) module(v env, id syntax.Ident) submodule {
	for s := v.scope; s != nil; s = s.outer {
		if sub, ok := s.submodules[id.Name]; ok {
			return sub
		}
	}
	if r.modules[id.Name] == nil {
		r.missing(id.Name, v.pos(id.Offset))
	}
	return submodule{module: r.modules[id.Name]}
}

func (r *resolver) parameterFree(m *syntax.Module) bool {
	free, known := r.free[m]
	if !known {
		r.free[m] = false
		free = r.modules[m.Name] == m &&
			!slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool { return u.Kind == syntax.Constants || u.Kind == syntax.Variables }) &&
			!slices.ContainsFunc(m.Extends, func(id syntax.Ident) bool {
				return r.modules[id.Name] == nil || !r.parameterFree(r.modules[id.Name])
			})
		r.free[m] = free
	}
	return free
}

// translate gives a module's scope within an instantiation.
func (r *resolver) translate(m *syntax.Module, in *instantiation, outer *scope) *scope {
	if r.parameterFree(m) {
		if r.shared[m] == nil {
			r.shared[m] = r.translateAnew(m, &instantiation{}, nil)
		}
		return r.shared[m]
	}
	if in.extended == nil {
		in.extended = map[*syntax.Module]*scope{}
	}
	if in.extended[m] == nil {
		in.extended[m] = nil // begun
		in.extended[m] = r.translateAnew(m, in, outer)
	}
	return in.extended[m]
}

func (r *resolver) translateAnew(m *syntax.Module, in *instantiation, outer *scope) *scope {
	r.enter(source.Pos{File: m.File, Offset: m.Offset})
	defer r.leave()
	s := &scope{names: map[string]*symbol{}, exported: map[*symbol]bool{}, submodules: map[string]submodule{}, outer: outer}
	if r.first[m.Name] == nil {
		r.first[m.Name] = s
	}
	// A submodule is translated where it is used, when the scope around it has grown.
	b := &block{env: env{scope: s, file: m.File, outside: outer != nil}, pattern: in.hidden, let: in.let}
	b.yields = r.library[m.File] && !slices.Contains(standardModules, m.Name)
	for _, id := range m.Extends {
		sub := r.module(b.env, id)
		if done, begun := in.extended[sub.module]; begun && done == nil {
			fail(b.pos(id.Offset), "module %s may not extend itself", id.Name)
		}
		extended := r.translate(sub.module, in, sub.outer)
		r.spend(len(extended.exports), b.pos(id.Offset))
		for _, sym := range extended.exports {
			s.include(sym, false, b.pos(id.Offset))
		}
		maps.Copy(s.submodules, extended.submodules)
		s.extends = append(s.extends, extended)
		s.replaced = append(s.replaced, extended.replaced...)
	}
	for _, p := range r.primitives[m] {
		d := r.newDef(p.Name, b.pos(m.Offset), nil)
		d.Params = anonymous(p.Params)
		if d.Body = core.New(p.Op, d.Pos, refs(d.Params, d.Pos)...); p.Op == core.Native {
			d.Body.Name = p.Name
		}
		r.inlined[d] = true
		sym := &symbol{name: syntax.Canonical(p.Name), pos: d.Pos, params: p.Params, def: d}
		r.addCopy(sym)
		b.add(sym, false)
	}
	for _, u := range m.Units {
		r.unit(b, u, in)
	}
	b.checkAwaited()
	return s
}

func (r *resolver) unit(b *block, u *syntax.Unit, in *instantiation) {
	switch u.Kind {
	case syntax.Constants, syntax.Variables:
		for _, id := range u.Params {
			b.checkNew(id)
			sym := &symbol{name: id.Name, pos: b.pos(id.Offset), params: make([]int, id.Arity), declared: true}
			b.scope.add(r.declare(sym, u.Kind == syntax.Variables, in), false)
			if u.Kind == syntax.Variables && sym.def != nil {
				b.scope.replaced = append(b.scope.replaced, sym.def)
			}
		}
	case syntax.Recursive:
		for _, id := range u.Params {
			sym := r.newSymbol(b, id, make([]int, id.Arity))
			sym.awaited = true
			b.awaited = append(b.awaited, sym)
			b.add(sym, true)
		}
	case syntax.OperatorDef, syntax.FunctionDef:
		r.define(b, u)
	case syntax.Instance:
		r.instantiate(b, u)
	case syntax.Assumption, syntax.Axiom:
		r.assume(b, u, in)
	case syntax.Theorem:
		r.theorem(b, u)
	case syntax.Submodule:
		b.scope.submodules[u.Module.Name] = submodule{u.Module, b.scope}
	}
}

// declare gives a constant or a variable its meaning. As in TLC, two extended modules may declare the same one.
func (r *resolver) declare(sym *symbol, isVariable bool, in *instantiation) *symbol {
	switch old := r.declared[sym.name]; {
	case in.unit != nil:
		r.substitute(sym, isVariable, in)
		return sym
	case old != nil && (old.variable != nil) == isVariable && len(old.params) == len(sym.params):
		return old
	case old != nil:
		fail(sym.pos, "%s is declared differently at %s", sym.name, old.pos)
	case isVariable:
		sym.variable = r.newVariable(sym)
	default:
		sym.def = r.newDef(sym.name, sym.pos, nil)
		sym.def.Constant, sym.def.Params = true, anonymous(sym.params)
		r.constants = append(r.constants, sym)
	}
	r.declared[sym.name] = sym
	return sym
}

func (r *resolver) newVariable(sym *symbol) *core.Variable {
	v := &core.Variable{Name: sym.name, Index: len(r.model.Variables), Pos: sym.pos}
	r.model.Variables = append(r.model.Variables, v)
	return v
}

func (r *resolver) newSymbol(b *block, id syntax.Ident, params []int) *symbol {
	b.checkNew(id)
	pos := b.pos(id.Offset)
	return &symbol{name: id.Name, pos: pos, params: params, hidden: len(b.pattern), def: r.newDef(id.Name, pos, b.let)}
}

func (b *block) checkAwaited() {
	for _, sym := range b.awaited {
		if sym.awaited {
			fail(sym.pos, "%s is declared RECURSIVE but never defined", sym.name)
		}
	}
}

func (r *resolver) define(b *block, u *syntax.Unit) *symbol {
	sym := b.lookup(u.Name)
	known := sym != nil && sym.awaited && slices.Contains(b.awaited, sym)
	if known {
		if !slices.Equal(sym.params, arities(u.Params)) {
			fail(b.pos(u.Offset), "the parameters of %s differ from its RECURSIVE declaration at %s, which has %s, none an operator",
				u.Name, sym.pos, count(len(sym.params), "parameter"))
		}
		sym.awaited, sym.pos, sym.def.Pos = false, b.pos(u.Offset), b.pos(u.Offset)
	} else {
		sym = r.newSymbol(b, u.Ident, arities(u.Params))
	}
	early := u.Kind == syntax.FunctionDef || known && !b.isLet
	if early {
		b.add(sym, u.Local)
	}
	v, hidden := b.inside()
	sym.unit, sym.env = u, v
	sym.def.Params = append(hidden, v.bind(u.Params)...)
	sym.def.Body = r.expr(v, u.Body)
	if !early && !known {
		b.add(sym, u.Local)
	}
	r.addCopy(sym)
	return sym
}

func (r *resolver) assume(b *block, u *syntax.Unit, in *instantiation) {
	f := core.Formula{Name: u.Name, Pos: b.pos(u.Offset)}
	var d *core.Def
	switch {
	case u.Name != "":
		d = r.define(b, u).def
	case in.unit != nil:
		v, _ := b.inside()
		r.expr(v, u.Body)
		return
	default:
		line, _ := f.Pos.LineColumn()
		f.Name = fmt.Sprintf("ASSUME at line %d", line)
		d = r.newDef(f.Name, f.Pos, nil)
		d.Body = r.expr(b.env, u.Body)
	}
	// TLC checks neither axioms nor the assumptions of an instance.
	if in.unit != nil || u.Kind == syntax.Axiom {
		return
	}
	if d.Body.Level > core.ConstantLevel {
		fail(f.Pos, "an assumption may mention only constants, but this is %s", levelNames[d.Body.Level])
	}
	f.Expr = d.Body
	b.scope.assumptions = append(b.scope.assumptions, f)
}

// theorem defines a named theorem. Its statement belongs to the proofs, so a fault in it counts only on use.
func (r *resolver) theorem(b *block, u *syntax.Unit) {
	if u.Name == "" {
		return
	}
	b.checkNew(u.Ident)
	r.inTheorem = true
	defer func() { r.inTheorem = false }()
	unfinished, depth := len(r.unfinished), r.depth
	var defs []*core.Def
	if b.let != nil {
		defs = *b.let
	}
	if fault := attempt(func() { r.define(b, u) }); fault != nil {
		if r.unfinished, r.depth = r.unfinished[:unfinished], depth; b.let != nil {
			*b.let = defs
		}
		b.add(&symbol{name: u.Name, pos: b.pos(u.Offset), fault: fault}, false)
	}
}

// allAssumptions lists the assumptions of the modules that s extends, then its own.
func (s *scope) allAssumptions(seen map[*scope]bool) (all []core.Formula) {
	if seen[s] {
		return nil
	}
	seen[s] = true
	for _, extended := range s.extends {
		all = append(all, extended.allAssumptions(seen)...)
	}
	return append(all, s.assumptions...)
}
