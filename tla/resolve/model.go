package resolve

import (
	"cmp"
	"slices"
	"strings"

	"induce/tla/cfg"
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
)

// request is a formula that the user asked for. Faults in the asking are of its kind, at its place.
type request struct {
	core.Formula
	role string
	kind source.Kind
	at   source.Pos
}

func (q request) fail(format string, args ...any) {
	err := source.Errorf(q.kind, cmp.Or(q.at, q.Pos), format, args...)
	err.Cause = q.role + " " + q.Name + " " + err.Cause
	panic(err)
}

func (q request) atMost(level core.Level) request {
	if q.Expr.Level > level {
		q.fail("cannot be %s", levelNames[q.Expr.Level])
	}
	return q
}

// option resolves a formula on the command line, which may be any expression.
func (r *resolver) option(flag, text string) request {
	q := request{role: flag, kind: source.InUsage}
	q.Name, q.Expr = text, r.text(&source.File{Name: flag, Text: text}, q.kind, source.Pos{})
	if q.Pos = q.Expr.Pos; q.Expr.Op == core.Call && len(q.Expr.Args) == 0 {
		q.Pos = q.Expr.Def.Pos
	}
	return q
}

// request resolves a name in the configuration, or on the command line if it has no Pos.
func (r *resolver) request(role string, name cfg.Name) request {
	if name.Pos.File == nil {
		q := r.option("--"+strings.ToLower(role), name.Text)
		r.closed(q.Expr)
		return q
	}
	if hint := cfg.DidYouMeanKeyword(name.Text); hint != "" && r.root.find(name.Text) == nil {
		failConfig(name.Pos, "%s is neither a keyword nor a definition%s", name.Text, hint)
	}
	q := request{role: role, kind: source.InConfig, at: name.Pos}
	q.Name, q.Expr = name.Text, r.closed(r.text(&source.File{Text: name.Text}, q.kind, name.Pos))
	if q.Pos = name.Pos; q.Expr.Op == core.Call {
		q.Pos = q.Expr.Def.Pos
	}
	q.Expr.Pos = q.Pos
	return q
}

func (r *resolver) formulas(role string, names []cfg.Name, level core.Level) (list []core.Formula) {
	for _, name := range names {
		list = append(list, r.request(role, name).atMost(level).Formula)
	}
	return list
}

func (r *resolver) optional(role string, name cfg.Name, level core.Level) *core.Expr {
	if name.Text == "" {
		return nil
	}
	return r.request(role, name).atMost(level).Expr
}

func names(texts []string) (list []cfg.Name) {
	for _, text := range texts {
		list = append(list, cfg.Name{Text: text})
	}
	return list
}

// distinct drops repeated names.
func distinct(list []cfg.Name) []cfg.Name {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(n cfg.Name) bool {
		defer func() { seen[n.Text] = true }()
		return seen[n.Text]
	})
}

func (r *resolver) buildModel(c *cfg.Config, hasFile bool) {
	m, o := r.model, r.options
	if len(o.Invariants)+len(o.Properties) > 0 {
		c.Invariants, c.Properties, c.Possible = names(o.Invariants), names(o.Properties), nil
	}
	r.behaviour(c, hasFile)
	for _, f := range r.root.allAssumptions(map[*scope]bool{}) {
		r.addAssumption(f)
	}
	for _, name := range distinct(c.Invariants) {
		r.addInvariant(r.request("INVARIANT", name))
	}
	for _, name := range distinct(c.Properties) {
		r.addProperty(r.request("PROPERTY", name))
	}
	m.Possible = r.formulas("_POSSIBLE", c.Possible, core.ActionLevel)
	m.CheckDeadlock = !c.NoDeadlock && !o.NoDeadlock && m.Next != nil
	m.Constraints = r.formulas("CONSTRAINT", c.Constraints, core.StateLevel)
	m.ActionConstraints = r.formulas("ACTION_CONSTRAINT", c.ActionConstraints, core.ActionLevel)
	m.Postconditions = r.formulas("POSTCONDITION", c.Postconditions, core.StateLevel)
	m.Symmetry = r.optional("SYMMETRY", c.Symmetry, core.ConstantLevel)
	m.View = r.optional("VIEW", c.View, core.StateLevel)
	m.Alias = r.optional("ALIAS", c.Alias, core.ActionLevel)
}

// addAssumption checks in the initial states an assumption about constants that --cinit leaves open.
func (r *resolver) addAssumption(f core.Formula) {
	if f.Expr.Level > core.ConstantLevel {
		r.model.Checks = append(r.model.Checks, core.Check{Formula: f, Kind: core.InInitialStates})
	} else {
		r.model.Assumptions = append(r.model.Assumptions, f)
	}
}

// behaviour sets Init, Next and Fairness.
func (r *resolver) behaviour(c *cfg.Config, hasFile bool) {
	m, o := r.model, r.options
	if c.Specification.Text != "" && c.Init.Text+c.Next.Text != "" {
		failConfig(c.Specification.Pos, "give either SPECIFICATION, or INIT and NEXT, but not both")
	}
	if c.Specification.Text != "" && (o.Init == "" || o.Next == "") {
		r.splitSpecification(r.request("SPECIFICATION", c.Specification))
	}
	if o.Init != "" {
		c.Init = cfg.Name{Text: o.Init}
	}
	if o.Next != "" {
		c.Next, m.Fairness = cfg.Name{Text: o.Next}, nil
	}
	m.Init = cmp.Or(r.optional("INIT", c.Init, core.StateLevel), m.Init)
	m.Next = cmp.Or(r.optional("NEXT", c.Next, core.ActionLevel), m.Next)

	hasVariables := len(m.Variables) > 0
	asked := m.Init != nil || m.Next != nil || len(c.Invariants)+len(c.Properties) > 0
	if !asked && (!hasVariables || hasFile && (r.root.find("Init") == nil || r.root.find("Next") == nil)) {
		return
	}
	if m.Init == nil {
		m.Init = r.byDefault("Init", core.StateLevel, hasFile)
	}
	if m.Next == nil {
		m.Next = r.byDefault("Next", core.ActionLevel, hasFile)
	}
	if m.ConstInit != nil {
		var rigid []*core.Expr
		for _, v := range m.Rigid {
			rigid = append(rigid, core.NewVar(v, v.Pos))
		}
		pos := m.Next.Pos
		m.Init = core.Conjoin(m.ConstInit, m.Init)
		m.Next = core.Conjoin(core.New(core.Unchanged, pos, core.New(core.Tuple, pos, rigid...)), m.Next)
	}
}

func (r *resolver) byDefault(name string, level core.Level, hasFile bool) *core.Expr {
	root, role := r.parsed[0], strings.ToUpper(name)
	pos := source.Pos{File: root.File, Offset: root.Offset}
	switch {
	case r.root.find(name) != nil:
	case hasFile:
		failConfig(pos, "the configuration has neither SPECIFICATION nor %s, and the spec defines no %s", role, name)
	default:
		failConfig(pos, "there is no configuration file beside the spec, and the spec defines no %s; give --config, or --init and --next", name)
	}
	return r.optional(role, cfg.Name{Text: name, Pos: pos}, level)
}

// refuseUntranslated explains a spec whose behaviour exists only as PlusCal.
func (r *resolver) refuseUntranslated() {
	declares := func(m *syntax.Module) bool {
		return slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool { return u.Kind == syntax.Variables })
	}
	if slices.ContainsFunc(r.parsed, declares) {
		return
	}
	for _, m := range r.parsed {
		if m.Algorithm > 0 {
			fail(source.Pos{File: m.File, Offset: m.Algorithm},
				"this PlusCal algorithm has not been translated to TLA+; run the translator (pcal.trans) on the file first")
		}
	}
}
