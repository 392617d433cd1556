package resolve

import (
	"maps"
	"slices"
	"strings"

	"induce/tla/cfg"
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
	"induce/tla/value"
)

// overridePrefix marks Apalache's definitions that replace a constant or another definition.
const overridePrefix = "OVERRIDE_"

// meaning makes a definition's new body from the parameters that a user writes.
type meaning func(params []*core.Expr) *core.Expr

func (r *resolver) value(v *cfg.Value) value.Value {
	switch v.Kind {
	case cfg.Int:
		return value.Int(v.Int)
	case cfg.Bool:
		return value.Bool(v.Int != 0)
	case cfg.String:
		return r.model.Names.String(v.Text)
	case cfg.ModelValue:
		r.modelValues[v.Text] = r.model.Names.ModelValue(v.Text)
		return r.modelValues[v.Text]
	}
	return value.NewSet(r.values(v.Elems))
}

func (r *resolver) values(list []*cfg.Value) []value.Value {
	values := make([]value.Value, len(list))
	for i, v := range list {
		values[i] = r.value(v)
	}
	return values
}

// applySettings applies OVERRIDE_ definitions, then the configuration, then --const: the last one wins.
func (r *resolver) applySettings(settings []cfg.Setting) {
	for _, sym := range r.root.exports {
		if name, ok := strings.CutPrefix(sym.name, overridePrefix); ok {
			if target := r.root.names[name]; target != nil && target.def != nil && sym.def != nil {
				r.replace(target, sym, source.InSpec, sym.pos)
			}
		}
	}
	tables := map[*symbol][]cfg.Setting{}
	for _, s := range settings {
		r.applySetting(s, tables)
	}
	for _, text := range r.options.Consts {
		r.applyConst(text)
	}
	if r.options.CInit != "" {
		r.applyCInit()
	}
	for _, sym := range r.constants {
		if sym.def.Body == nil {
			failConfig(sym.pos, "the constant %s has no value; give it one in the configuration (CONSTANT %s = ...) or with --const %s=...%s",
				sym.name, sym.name, sym.name, unusedSetting(sym.name, settings))
		}
	}
	r.finish()
	for _, sym := range r.constants {
		if d := sym.def; len(d.Params) == 0 && !r.inlined[d] && d.Recursive && d.Body.Op == core.Call && !r.recursiveAsWritten(d.Body.Def) {
			failConfig(d.Body.Pos, "the value of %s depends on %s itself", sym.name, sym.name)
		}
	}
}

// recursiveAsWritten reports whether d is a function definition, which may rightly reach itself.
func (r *resolver) recursiveAsWritten(d *core.Def) bool { return d.Body.Op == core.Function }

func unusedSetting(name string, settings []cfg.Setting) string {
	for _, s := range settings {
		if source.DidYouMean(s.Name.Text, slices.Values([]string{name})) != "" {
			return " (the configuration sets " + s.Name.Text + ")"
		}
	}
	return ""
}

// find looks up Name or Instance!Name. It gives nil if there is none.
func (s *scope) find(name string) *symbol {
	first, rest, qualified := strings.Cut(name, "!")
	sym := s.lookup(syntax.Canonical(first))
	switch {
	case !qualified:
		return sym
	case sym == nil || sym.instance == nil:
		return nil
	}
	return sym.instance.find(rest)
}

func (r *resolver) applySetting(s cfg.Setting, tables map[*symbol][]cfg.Setting) {
	in := r.root
	if s.Module.Text != "" {
		if in = r.first[s.Module.Text]; in == nil {
			failConfig(s.Module.Pos, "the spec uses no module %s%s", s.Module.Text, source.DidYouMean(s.Module.Text, maps.Keys(r.first)))
		}
	}
	target := in.find(s.Name.Text)
	if target == nil {
		target = r.primitive(s.Name.Text)
	}
	switch {
	case target == nil && s.Value != nil && s.Module.Text == "":
		return // as in TLC: "a = a" only declares a model value
	case target == nil:
		failConfig(s.Name.Pos, "%s is not defined in the spec%s", s.Name.Text, source.DidYouMean(s.Name.Text, maps.Keys(in.names)))
	case target.def == nil:
		failConfig(s.Name.Pos, "%s is not a constant or a definition, so it cannot be set", s.Name.Text)
	case s.Value == nil:
		with := r.root.find(s.Replacement.Text)
		if with == nil || with.def == nil || with.hidden > 0 {
			failConfig(s.Replacement.Pos, "%s is not a definition in the spec%s", s.Replacement.Text,
				source.DidYouMean(s.Replacement.Text, maps.Keys(r.root.names)))
		}
		r.replace(target, with, source.InConfig, s.Replacement.Pos)
	case s.Args == nil:
		r.override(target, func([]*core.Expr) *core.Expr { return core.NewLiteral(r.value(s.Value), s.Value.Pos) })
	case len(s.Args) != len(target.params) || slices.Max(target.params) > 0:
		failConfig(s.Name.Pos, "%s takes %s, but is given %s", s.Name.Text, count(len(target.params), "argument"), count(len(s.Args), "value"))
	default:
		tables[target] = append(tables[target], s)
		r.override(target, r.table(tables[target]))
	}
}

// primitive finds an operator of a standard module that the root module does not import; TLC knows those anyway.
func (r *resolver) primitive(name string) *symbol {
	for _, module := range standardModules {
		if s := r.first[module]; s != nil && s.names[name] != nil {
			return s.names[name]
		}
	}
	return nil
}

// table is the meaning of an operator that is given point by point, as in F(1) = 2.
func (r *resolver) table(rows []cfg.Setting) meaning {
	return func(params []*core.Expr) *core.Expr {
		var arms []*core.Expr
		for _, row := range rows {
			pos := row.Name.Pos
			point := core.NewLiteral(value.NewTuple(r.values(row.Args)), pos)
			arms = append(arms, core.New(core.Eq, pos, core.New(core.Tuple, pos, params...), point), core.NewLiteral(r.value(row.Value), pos))
		}
		return core.New(core.Case, rows[0].Name.Pos, arms...)
	}
}

func (r *resolver) replace(target, with *symbol, kind source.Kind, pos source.Pos) {
	if !slices.Equal(target.params, with.params) {
		panic(source.Errorf(kind, pos, "%s cannot replace %s: their parameters differ (%d and %d of them)",
			with.name, target.name, len(with.params), len(target.params)))
	}
	if target.def != with.def {
		r.override(target, func(params []*core.Expr) *core.Expr { return core.NewCall(with.def, pos, params...) })
	}
}

// override changes a constant, or every instance's copy of a definition.
func (r *resolver) override(target *symbol, body meaning) {
	copies := r.copies[target.unit]
	if copies == nil {
		copies = []*symbol{target}
	}
	for _, sym := range copies {
		d := sym.def
		delete(r.inlined, d)
		d.Body, d.Library = body(refs(d.Params[sym.hidden:], d.Pos)), false
	}
}

func (r *resolver) applyConst(setting string) {
	name, text, ok := strings.Cut(setting, "=")
	if name = strings.TrimSpace(name); !ok {
		panic(source.Errorf(source.InUsage, source.Pos{}, "--const %s: expected NAME=EXPR", setting))
	}
	file := &source.File{Name: "--const " + name, Text: text}
	target, alias := r.root.find(name), r.root.find(overridePrefix+name)
	if target == nil {
		target = alias
	}
	if target == nil || target.def == nil {
		panic(source.Errorf(source.InUsage, source.Pos{}, "--const %s: the spec has no constant or definition of that name%s",
			name, source.DidYouMean(name, maps.Keys(r.root.names))))
	}
	if len(target.params) > 0 {
		with := r.root.find(strings.TrimSpace(text))
		if with == nil || with.def == nil || with.hidden > 0 {
			panic(source.Errorf(source.InUsage, source.Pos{File: file}, "%s takes arguments, so its value must be the name of a definition", name))
		}
		r.replace(target, with, source.InUsage, source.Pos{File: file})
		return
	}
	if _, words, err := syntax.ParseExpr(file); err == nil {
		r.rank(words)
	}
	v, err := cfg.ParseValue(file)
	body := func([]*core.Expr) *core.Expr { return r.text(file, source.InUsage, source.Pos{}) }
	if err == nil && r.onlyNewNames(v, name) {
		body = func([]*core.Expr) *core.Expr { return core.NewLiteral(r.value(v), v.Pos) }
	}
	r.override(target, body)
	if alias != nil && alias.def != nil && len(alias.params) == 0 {
		r.override(alias, body)
	}
}

// onlyNewNames reports whether v, the value for a constant, is made of model values that the spec does not define.
func (r *resolver) onlyNewNames(v *cfg.Value, constant string) bool {
	switch v.Kind {
	case cfg.String:
		return !strings.Contains(v.Text, `\`)
	case cfg.ModelValue:
		return v.Text == constant || env{scope: r.root}.lookup(v.Text) == nil && !strings.Contains(v.Text, "!")
	}
	return !slices.ContainsFunc(v.Elems, func(e *cfg.Value) bool { return !r.onlyNewNames(e, constant) })
}

// applyCInit fixes the constants that --cinit equates with a value, and makes variables of the others.
func (r *resolver) applyCInit() {
	unset := func(e *core.Expr) bool { return e.Def != nil && e.Def.Constant && e.Def.Body == nil }
	predicate := r.option("--cinit", r.options.CInit)
	var open []*core.Expr
	for _, part := range conjuncts(predicate.Expr) {
		if part.Op == core.Eq && unset(part.Args[0]) && len(part.Args[0].Args) == 0 && !core.Reaches(part.Args[1], unset) && part.Level == core.ConstantLevel {
			part.Args[0].Def.Body = part.Args[1]
		} else if part.Level > core.ConstantLevel {
			fail(part.Pos, "--cinit may mention only constants, but this is %s", levelNames[part.Level])
		} else {
			open = append(open, part)
		}
	}
	var constraints []*core.Expr
	for _, part := range open {
		if core.Reaches(part, unset) {
			constraints = append(constraints, part)
		} else if part.Op != core.Literal || part.Value != value.Bool(true) {
			r.model.Assumptions = append(r.model.Assumptions, core.Formula{Name: predicate.Name, Pos: part.Pos, Expr: part})
		}
	}
	for _, sym := range r.constants {
		if d := sym.def; d.Body == nil && len(d.Params) == 0 && core.Reaches(predicate.Expr, func(e *core.Expr) bool { return e.Def == d }) {
			v := r.newVariable(sym)
			r.model.Rigid = append(r.model.Rigid, v)
			d.Body, r.inlined[d] = core.NewVar(v, sym.pos), true
		}
	}
	if len(constraints) > 0 {
		r.model.ConstInit = core.Conjoin(constraints...)
		r.newDef(predicate.Name, predicate.Pos, nil).Body = r.model.ConstInit
	}
}

// conjuncts flattens conjunctions, looking through definitions that have no parameters.
func conjuncts(e *core.Expr) (parts []*core.Expr) {
	seen := map[*core.Def]bool{}
	core.Inspect(e, func(e *core.Expr) bool { return flatten(e, seen, &parts) })
	return parts
}

func flatten(e *core.Expr, seen map[*core.Def]bool, parts *[]*core.Expr) bool {
	switch {
	case e.Op == core.And:
		return true
	case e.Op == core.Call && len(e.Args) == 0 && e.Def.Body != nil && !seen[e.Def]:
		seen[e.Def] = true
		core.Inspect(e.Def.Body, func(e *core.Expr) bool { return flatten(e, seen, parts) })
	default:
		*parts = append(*parts, e)
	}
	return false
}
