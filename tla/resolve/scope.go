package resolve

import (
	"slices"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
	"induce/tla/value"
)

// symbol is what a name stands for. One field of the second group is set.
type symbol struct {
	name string
	pos  source.Pos
	// params holds the arity of each parameter that a user writes.
	params []int
	// hidden counts the leading parameters of def, or of instance, that come from enclosing instances.
	hidden int

	def      *core.Def
	local    *core.Local
	variable *core.Variable
	literal  value.Value
	builtin  *builtin
	instance *scope
	// fault is why a theorem's statement has no meaning, which matters only if it is used.
	fault *source.Error

	// unit and env are a definition's text and surroundings, for references to its subexpressions.
	unit *syntax.Unit
	env  env
	// declared is set for a module's constants and variables, which an instance does not export.
	declared bool
	// detached is set for an instance's own copy of a name that the configuration overrides.
	detached bool
	// awaited is set between a RECURSIVE declaration and its definition.
	awaited bool
	// yields is set for a library's name that a spec may define for itself: libraries vary by version.
	yields bool
}

// origin identifies a definition's text.
type origin struct {
	name string
	pos  source.Pos
}

func (s *symbol) origin() origin { return origin{s.name, s.pos} }

// scope holds the names of one translation of a module.
type scope struct {
	names map[string]*symbol
	// exports lists, in order, the names that are not LOCAL.
	exports  []*symbol
	exported map[*symbol]bool
	// outer is the scope around a submodule.
	outer       *scope
	submodules  map[string]submodule
	extends     []*scope
	assumptions []core.Formula
	// replaced holds the definitions that an INSTANCE has put in the place of variables.
	replaced []*core.Def
}

type submodule struct {
	module *syntax.Module
	outer  *scope
}

func (s *scope) lookup(name string) *symbol {
	for ; s != nil; s = s.outer {
		if sym := s.names[name]; sym != nil {
			return sym
		}
	}
	return nil
}

func (s *scope) add(sym *symbol, local bool) {
	s.names[sym.name] = sym
	if !local && !s.exported[sym] {
		s.exported[sym] = true
		s.exports = append(s.exports, sym)
	}
}

// include adds a name from another module. Like SANY, it keeps the first of two that are alike.
func (s *scope) include(sym *symbol, local bool, pos source.Pos) {
	if old := s.names[sym.name]; old != nil && old != sym && (!old.yields || sym.yields) {
		if !sym.yields && (old.declared != sym.declared || len(old.params) != len(sym.params)) {
			fail(pos, "this imports %s from %s, but it is already defined at %s", sym.name, sym.pos, old.pos)
		}
		if old.origin() != sym.origin() && !s.exported[old] {
			return
		}
		sym = old
	}
	s.add(sym, local)
}

// env is the surroundings of an expression. It is extended by copying.
type env struct {
	scope  *scope
	file   *source.File
	locals *binding
	// hidden holds the current definition's hidden parameters.
	hidden []*core.Local
	// at is what @ stands for.
	at *core.Local
	// outside is set for text that is not read at its place in a module: its bound names may hide others.
	outside bool
}

// binding holds one local, or the definitions of one LET.
type binding struct {
	local *symbol
	let   map[string]*symbol
	next  *binding
}

func (v env) pos(offset int) source.Pos { return source.Pos{File: v.file, Offset: offset} }

func (v env) lookup(name string) *symbol {
	for b := v.locals; b != nil; b = b.next {
		if b.local != nil && b.local.name == name {
			return b.local
		}
		if sym := b.let[name]; sym != nil {
			return sym
		}
	}
	if sym := v.scope.lookup(name); sym != nil {
		return sym
	}
	return universe[name]
}

// names yields every name in scope.
func (v env) names(yield func(string) bool) {
	tables := []map[string]*symbol{universe}
	for b := v.locals; b != nil; b = b.next {
		if tables = append(tables, b.let); b.local != nil && !yield(b.local.name) {
			return
		}
	}
	for s := v.scope; s != nil; s = s.outer {
		tables = append(tables, s.names)
	}
	for _, table := range tables {
		for name := range table {
			if !yield(name) {
				return
			}
		}
	}
}

// checkNew enforces that TLA+ lets no name hide another.
func (v env) checkNew(id syntax.Ident) {
	switch old := v.lookup(id.Name); {
	case old == nil || old.yields || v.outside:
	case old.pos.File == nil:
		fail(v.pos(id.Offset), "%s is built into TLA+, and cannot be defined again", id.Name)
	default:
		fail(v.pos(id.Offset), "%s is already defined at %s; TLA+ lets no name hide another", id.Name, old.pos)
	}
}

// bind brings new locals into scope.
func (v *env) bind(ids []syntax.Ident) []*core.Local {
	locals := make([]*core.Local, len(ids))
	for i, id := range ids {
		v.checkNew(id)
		locals[i] = &core.Local{Name: id.Name, Arity: id.Arity}
		sym := &symbol{name: id.Name, pos: v.pos(id.Offset), params: make([]int, id.Arity), local: locals[i]}
		v.locals = &binding{local: sym, next: v.locals}
	}
	return locals
}

func arities(ids []syntax.Ident) []int {
	list := make([]int, len(ids))
	for i, id := range ids {
		list[i] = id.Arity
	}
	return list
}

func freshLocals(like []*core.Local) []*core.Local {
	locals := slices.Clone(like)
	for i, l := range locals {
		locals[i] = new(*l)
	}
	return locals
}

// anonymous makes parameters of the given arities.
func anonymous(arities []int) []*core.Local {
	locals := make([]*core.Local, len(arities))
	for i, arity := range arities {
		locals[i] = &core.Local{Name: string(rune('a' + i%26)), Arity: arity}
	}
	return locals
}

func refs(locals []*core.Local, pos source.Pos) []*core.Expr {
	list := make([]*core.Expr, len(locals))
	for i, l := range locals {
		list[i] = &core.Expr{Op: core.Ref, Pos: pos, Local: l}
	}
	return list
}
