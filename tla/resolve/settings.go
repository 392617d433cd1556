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

// noteSettings comes before the modules are read: the configuration's values rank first.
func (r *resolver) noteSettings(settings []cfg.Setting) {
	note := func(name string) { r.overridden[syntax.Canonical(name[strings.LastIndexByte(name, '!')+1:])] = true }
	for _, s := range settings {
		if r.values(s.Args); s.Value != nil {
			r.value(s.Value)
		}
		note(s.Name.Text)
	}
	for _, setting := range r.options.Consts {
		name, _, _ := strings.Cut(setting, "=")
		note(strings.TrimSpace(name))
	}
}

// applySettings applies OVERRIDE_ definitions, then the configuration, then --const: the last one wins.
func (r *resolver) applySettings(settings []cfg.Setting) {
	for _, sym := range r.root.exports {
		if name, ok := strings.CutPrefix(sym.name, overridePrefix); ok {
			if target := r.root.names[name]; target != nil && target.def != nil && sym.def != nil {
				r.override(r.affected(target, false), replacement(target, sym, source.InSpec, sym.pos))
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
		if len(sym.params) == 0 && sym.def.Recursive {
			failConfig(sym.pos, "the value that %s is given depends on %s itself", sym.name, sym.name)
		}
		if body := sym.def.Body; len(sym.params) == 0 && body.Level > core.ConstantLevel && r.model.Rigid == nil {
			failConfig(body.Pos, "the constant %s cannot be replaced by %s", sym.name, levelNames[body.Level])
		}
	}
}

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
	var body meaning
	switch {
	case target == nil && s.Value != nil && s.Module.Text == "":
		return // as in TLC: "a = a" only declares a model value
	case target == nil:
		failConfig(s.Name.Pos, "%s is not defined in the spec%s", s.Name.Text, source.DidYouMean(s.Name.Text, maps.Keys(in.names)))
	case target.declared && !slices.Contains(r.constants, target) && target.def != nil:
		failConfig(s.Name.Pos, "%s gets its value from an INSTANCE statement, so it cannot be set here", s.Name.Text)
	case target.def == nil:
		failConfig(s.Name.Pos, "%s is not a constant or a definition, so it cannot be set", s.Name.Text)
	case s.Value == nil:
		with := r.root.find(s.Replacement.Text)
		if with == nil || with.def == nil || with.hidden > 0 {
			failConfig(s.Replacement.Pos, "%s is not a definition in the spec%s", s.Replacement.Text,
				source.DidYouMean(s.Replacement.Text, maps.Keys(r.root.names)))
		}
		body = replacement(target, with, source.InConfig, s.Replacement.Pos)
	case s.Args == nil:
		body = func([]*core.Expr) *core.Expr { return core.NewLiteral(r.value(s.Value), s.Value.Pos) }
	case len(s.Args) != len(target.params) || slices.Max(target.params) > 0:
		failConfig(s.Name.Pos, "%s takes %s, but is given %s", s.Name.Text, count(len(target.params), "argument"), count(len(s.Args), "value"))
	default:
		tables[target] = append(tables[target], s)
		body = r.table(tables[target])
	}
	r.override(r.affected(target, s.Module.Text != ""), body)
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

// replacement is the meaning of "target <- with".
func replacement(target, with *symbol, kind source.Kind, pos source.Pos) meaning {
	if !slices.Equal(target.params, with.params) {
		panic(source.Errorf(kind, pos, "%s cannot replace %s: their parameters differ (%d and %d of them)",
			with.name, target.name, len(with.params), len(target.params)))
	}
	if target.def == with.def {
		panic(source.Errorf(kind, pos, "%s cannot replace itself", with.name))
	}
	return func(params []*core.Expr) *core.Expr { return core.NewCall(with.def, pos, params...) }
}

func (r *resolver) addCopy(sym *symbol) { r.copies[sym.origin()] = append(r.copies[sym.origin()], sym) }

// affected lists what a setting of target changes. One that names a module changes every copy of the text.
func (r *resolver) affected(target *symbol, namesModule bool) []*symbol {
	if target.declared || target.detached && !namesModule {
		return []*symbol{target}
	}
	return slices.DeleteFunc(slices.Clone(r.copies[target.origin()]), func(s *symbol) bool { return s.detached && !namesModule })
}

func (r *resolver) override(targets []*symbol, body meaning) {
	for _, sym := range targets {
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
		r.override(r.affected(target, false), replacement(target, with, source.InUsage, source.Pos{File: file}))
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
	r.override(r.affected(target, false), body)
	if alias != nil && alias.def != nil && len(alias.params) == 0 {
		r.override(r.affected(alias, false), body)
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
