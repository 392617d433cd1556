package resolve

import (
	"fmt"
	"maps"
	"slices"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
	"induce/tla/value"
)

// builtin is an operator of TLA+ itself.
type builtin struct {
	op      core.Op
	negated bool
}

var universe = func() map[string]*symbol {
	names := map[string]*symbol{
		"TRUE":    {literal: value.Bool(true)},
		"FALSE":   {literal: value.Bool(false)},
		"BOOLEAN": {literal: value.NewSet([]value.Value{value.Bool(false), value.Bool(true)})},
		"#":       {params: []int{0, 0}, builtin: &builtin{core.Eq, true}},
		`\notin`:  {params: []int{0, 0}, builtin: &builtin{core.In, true}},
	}
	for arity, ops := range []map[string]core.Op{
		{"STRING": core.StringSet},
		{
			"~": core.Not, "'": core.Prime, "[]": core.Always, "<>": core.Eventually, "ENABLED": core.Enabled,
			"UNCHANGED": core.Unchanged, "SUBSET": core.PowerSet, "UNION": core.BigUnion, "DOMAIN": core.Domain,
		},
		{
			`/\`: core.And, `\/`: core.Or, "=>": core.Implies, "<=>": core.Equiv, "=": core.Eq, `\in`: core.In,
			`\subseteq`: core.SubsetEq, `\cup`: core.Union, `\cap`: core.Intersect, `\`: core.Difference,
			`\X`: core.Product, `\cdot`: core.Compose, "~>": core.LeadsTo, "-+->": core.Unsupported,
		},
	} {
		for name, op := range ops {
			names[name] = &symbol{params: make([]int, arity), builtin: &builtin{op: op}}
		}
	}
	for name, sym := range names {
		sym.name = name
	}
	return names
}()

func count(n int, noun string) string {
	switch n {
	case 0:
		return "no " + noun + "s"
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func (r *resolver) lookup(v env, n *syntax.Node) *symbol {
	if sym := v.lookup(n.Text); sym != nil {
		return sym
	}
	if mv, ok := r.modelValues[n.Text]; ok && v.outside && r.root != nil {
		return &symbol{name: n.Text, literal: mv}
	}
	name := n.Text
	if name == "-." {
		name = "the prefix -"
	}
	fail(v.pos(n.Offset), "%s is not defined%s", name, r.hint(v, n))
	return nil
}

// foreign maps the habits of other languages to TLA+.
var foreign = map[string]string{"&&": `/\`, "||": `\/`, ":=": "x' = ..., to give x its next value", "/": `\div, for integers`}

// hint guesses why a name is not defined.
func (r *resolver) hint(v env, n *syntax.Node) string {
	if r.inTheorem {
		return ""
	}
	for _, m := range r.parsed {
		for i, u := range m.Units {
			switch named := u.Name == n.Text; {
			case m.File != v.file:
				if named && u.Local && !r.library[m.File] {
					return "; it is LOCAL to module " + m.Name
				}
			case named && u.Offset < n.Offset && (i+1 == len(m.Units) || n.Offset < m.Units[i+1].Offset):
				return " yet; to use it in its own definition, declare it RECURSIVE first"
			case u.Offset > n.Offset && (named || u.Kind <= syntax.Variables &&
				slices.ContainsFunc(u.Params, func(id syntax.Ident) bool { return id.Name == n.Text })):
				line, _ := v.pos(u.Offset).LineColumn()
				return fmt.Sprintf(" yet; it comes on line %d, and must come before its use", line)
			}
		}
	}
	if usual, ok := foreign[n.Text]; ok {
		return "; in TLA+ it is " + usual
	}
	similar, module := source.DidYouMean(n.Text, v.names), exporter(n.Text)
	if module != "" && (similar == "" || slices.Contains(standardModules, module)) {
		return "; add " + module + " to EXTENDS"
	}
	return similar
}

// reference reads a name with its arguments and selections.
type reference struct {
	*resolver
	user env
	// asOperator is set where the reference is passed as an operator. Arguments are then left out, and
	// holes collects the parameters that stand for them.
	asOperator bool
	holes      []*core.Local
}

// member finds the symbol of A!B(x)!C. It also gives its hidden arguments, and the rest of the path.
func (r *reference) member(n *syntax.Node) (sym *symbol, hidden []*core.Expr, rest []*syntax.Node) {
	v := r.user
	if rest = n.Args; n.Kind != syntax.Path {
		rest = []*syntax.Node{n}
	}
	sym, hidden = r.lookup(v, rest[0]), refs(v.hidden, v.pos(n.Offset))
	for sym.instance != nil {
		if len(rest) == 1 {
			fail(v.pos(rest[0].Offset), "%s is an instance of a module; write %s!Name for one of its definitions", sym.name, sym.name)
		}
		hidden = slices.Concat(hidden[:sym.hidden], r.arguments(rest[0], sym.params))
		rest = rest[1:]
		next := sym.instance.names[rest[0].Text]
		if next == nil || next.declared || !sym.instance.exported[next] {
			fail(v.pos(rest[0].Offset), "module %s exports no definition %s%s", sym.unit.Of.Name, rest[0].Text,
				source.DidYouMean(rest[0].Text, maps.Keys(sym.instance.names)))
		}
		sym = next
	}
	if sym.fault != nil {
		panic(sym.fault)
	}
	return sym, hidden[:sym.hidden], rest
}

// resolve translates a Name or a Path.
func (r *reference) resolve(n *syntax.Node) *core.Expr {
	sym, hidden, rest := r.member(n)
	if len(rest) > 1 {
		return r.subexpression(sym, hidden, rest)
	}
	e := r.apply(sym, r.user.pos(n.Offset), hidden, r.arguments(rest[0], sym.params))
	if e.Op == core.Enabled {
		e.Replaced = r.user.scope.replaced
	}
	return e
}

func (r *resolver) apply(sym *symbol, pos source.Pos, hidden, args []*core.Expr) *core.Expr {
	switch {
	case sym.variable != nil:
		return core.NewVar(sym.variable, pos)
	case sym.literal != nil:
		return core.NewLiteral(sym.literal, pos)
	case sym.local != nil:
		return (&core.Expr{Op: core.Ref, Pos: pos, Local: sym.local, Args: args}).WithLevel()
	case sym.def != nil:
		return r.checked(core.NewCall(sym.def, pos, slices.Concat(hidden, args)...))
	case sym.builtin.op == core.Unsupported:
		return unsupported(sym.name, core.TemporalLevel, pos)
	}
	op := sym.builtin.op
	// a /\ b /\ c is one conjunction, so that a long one is not deep.
	if (op == core.And || op == core.Or) && args[0].Op == op {
		e := args[0]
		r.checked(core.New(op, pos, args...))
		e.Args, e.Level = append(e.Args, args[1]), max(e.Level, args[1].Level)
		return e
	}
	e := r.checked(core.New(op, pos, args...))
	if sym.builtin.negated {
		return core.New(core.Not, pos, e)
	}
	return e
}

func unsupported(what string, level core.Level, pos source.Pos) *core.Expr {
	return &core.Expr{Op: core.Unsupported, Level: level, Pos: pos, Name: what}
}

func (r *reference) arguments(n *syntax.Node, params []int) []*core.Expr {
	v := r.user
	if r.asOperator && len(n.Args) == 0 {
		holes := anonymous(params)
		r.holes = append(r.holes, holes...)
		return refs(holes, v.pos(n.Offset))
	}
	if len(n.Args) != len(params) {
		hint := ""
		if len(params) == 0 {
			hint = "; a function is applied with square brackets"
		}
		fail(v.pos(n.Offset), "%s takes %s, but is given %d%s", n.Text, count(len(params), "argument"), len(n.Args), hint)
	}
	if len(params) == 0 {
		return nil
	}
	args := make([]*core.Expr, len(params))
	for i, arity := range params {
		args[i] = r.argument(v, n.Args[i], arity)
	}
	return args
}

// argument resolves an expression, or, if arity is above 0, an operator.
func (r *resolver) argument(v env, n *syntax.Node, arity int) *core.Expr {
	if arity == 0 {
		return r.expr(v, n)
	}
	pos := v.pos(n.Offset)
	if n.Kind == syntax.Lambda && len(n.Binder.Params) == arity {
		params := v.bind(n.Binder.Params)
		return r.lambda(pos, params, r.expr(v, n.Args[0]))
	}
	if n.Kind == syntax.Name || n.Kind == syntax.Path {
		ref := reference{resolver: r, user: v, asOperator: true}
		e := ref.resolve(n)
		if len(ref.holes) == arity && !slices.ContainsFunc(ref.holes, func(l *core.Local) bool { return l.Arity > 0 }) {
			return r.operator(ref.holes, e)
		}
	}
	fail(pos, "expected an operator with %s: its bare name, or a LAMBDA", count(arity, "argument"))
	return nil
}

// operator makes an operator of a body. One that only passes its parameters on needs no LAMBDA.
func (r *resolver) operator(params []*core.Local, body *core.Expr) *core.Expr {
	switch passesOn := slices.EqualFunc(body.Args, params, func(arg *core.Expr, l *core.Local) bool { return arg.Local == l }); {
	case passesOn && body.Op == core.Ref:
		return &core.Expr{Op: core.Ref, Pos: body.Pos, Local: body.Local}
	case passesOn && body.Op == core.Call:
		return (&core.Expr{Op: core.Operator, Pos: body.Pos, Def: body.Def}).WithLevel()
	}
	return r.lambda(body.Pos, params, body)
}

func (r *resolver) lambda(pos source.Pos, params []*core.Local, body *core.Expr) *core.Expr {
	d := r.newDef(core.LambdaName, pos, nil)
	d.Nested, d.Params, d.Body = true, params, body
	return (&core.Expr{Op: core.Operator, Pos: pos, Def: d}).WithLevel()
}
