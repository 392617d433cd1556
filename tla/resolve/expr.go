package resolve

import (
	"strconv"
	"strings"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
	"induce/tla/value"
)

const (
	// maxDepth limits the height of an expression, where a + b + c has three levels.
	maxDepth = 20_000
	// maxSize limits the nodes and names of a spec with its instances copied out.
	maxSize = 2_000_000
)

func (r *resolver) enter(pos source.Pos) {
	if r.depth++; r.depth > maxDepth {
		fail(pos, "this expression is deeper than the limit of %d levels", maxDepth)
	}
	r.spend(1, pos)
}

func (r *resolver) leave() { r.depth-- }

func (r *resolver) spend(size int, pos source.Pos) {
	if r.size += size; r.size > maxSize {
		fail(pos, "the spec, with its instances copied out, is larger than the limit of %d nodes", maxSize)
	}
}

// ops maps the kinds of node that have one Op.
var ops = [...]core.Op{
	syntax.If: core.If, syntax.Case: core.Case, syntax.SetOf: core.SetOf, syntax.SetFilter: core.SetFilter,
	syntax.SetMap: core.SetMap, syntax.Product: core.Product, syntax.Function: core.Function,
	syntax.FunctionSet: core.FunctionSet, syntax.Record: core.Record, syntax.RecordSet: core.RecordSet,
	syntax.Tuple: core.Tuple, syntax.Apply: core.Apply, syntax.Square: core.Square, syntax.Angle: core.Angle,
}

// opsByText maps the others.
var opsByText = map[string]core.Op{
	`/\`: core.And, `\/`: core.Or, `\A`: core.Forall, `\E`: core.Exists, "CHOOSE": core.Choose,
	"WF_": core.WeakFair, "SF_": core.StrongFair,
}

func (r *resolver) expr(v env, n *syntax.Node) *core.Expr {
	pos := v.pos(n.Offset)
	r.enter(pos)
	defer r.leave()
	switch n.Kind {
	case syntax.Name, syntax.Path:
		return (&reference{resolver: r, user: v}).resolve(n)
	case syntax.Number:
		return number(n.Text, pos)
	case syntax.Decimal:
		return unsupported("the real number "+n.Text, core.ConstantLevel, pos)
	case syntax.String:
		if v.outside {
			return core.NewLiteral(r.model.Names.Computed(n.Text), pos)
		}
		return core.NewLiteral(r.model.Names.String(n.Text), pos)
	case syntax.At:
		if v.at == nil {
			fail(pos, "@ has a meaning only in the new value of an EXCEPT")
		}
		return &core.Expr{Op: core.Ref, Pos: pos, Local: v.at}
	case syntax.List:
		return r.checked(core.New(opsByText[n.Text], pos, r.exprs(v, n.Args)...))
	case syntax.Fairness:
		e := core.New(opsByText[n.Text], pos, r.expr(v, n.Args[1]), r.expr(v, n.Args[0]))
		e.Replaced = v.scope.replaced
		return r.checked(e)
	case syntax.Let:
		v, defs := r.let(v, n)
		return let(defs, r.expr(v, n.Args[0]), pos)
	case syntax.Quantifier:
		if op, ok := opsByText[n.Text]; ok {
			return r.binder(v, n, op)
		}
		r.binder(v, n, core.Exists) // for its faults
		return unsupported(n.Text, core.TemporalLevel, pos)
	case syntax.SetFilter, syntax.SetMap, syntax.Function:
		return r.binder(v, n, ops[n.Kind])
	case syntax.Label:
		return r.expr(v, n.Args[0])
	case syntax.Record, syntax.RecordSet:
		return r.record(v, n)
	case syntax.Except:
		return r.except(v, n)
	case syntax.Sequent:
		return unsupported("ASSUME ... PROVE", core.ConstantLevel, pos)
	case syntax.Lambda:
		fail(pos, "a LAMBDA may only be the argument for an operator parameter")
	}
	return r.checked(core.New(ops[n.Kind], pos, r.exprs(v, n.Args)...))
}

func (r *resolver) exprs(v env, nodes []*syntax.Node) []*core.Expr {
	list := make([]*core.Expr, len(nodes))
	for i, n := range nodes {
		list[i] = r.expr(v, n)
	}
	return list
}

func number(text string, pos source.Pos) *core.Expr {
	digits, base := text, 10
	if text[0] == '\\' {
		digits, base = text[2:], map[string]int{"b": 2, "o": 8, "h": 16}[strings.ToLower(text[1:2])]
	}
	n, err := strconv.ParseInt(digits, base, 64)
	if err != nil {
		return unsupported("a number that does not fit in 64 bits", core.ConstantLevel, pos)
	}
	return core.NewLiteral(value.Int(n), pos)
}

// let translates the definitions of a LET, and gives the surroundings of its body.
func (r *resolver) let(v env, n *syntax.Node) (env, []*core.Def) {
	var defs []*core.Def
	v.locals = &binding{let: map[string]*symbol{}, next: v.locals}
	b := &block{env: v, let: &defs, isLet: true}
	for _, u := range n.Binder.Defs {
		r.unit(b, u, nil)
	}
	b.checkAwaited()
	return b.env, defs
}

func let(defs []*core.Def, body *core.Expr, pos source.Pos) *core.Expr {
	if len(defs) == 0 {
		return body
	}
	return &core.Expr{Op: core.Let, Level: body.Level, Pos: pos, Defs: defs, Args: []*core.Expr{body}}
}

func (r *resolver) binder(v env, n *syntax.Node, op core.Op) *core.Expr {
	e, inner := &core.Expr{Op: op, Pos: v.pos(n.Offset)}, v
	for _, b := range n.Binder.Bounds {
		var set *core.Expr
		if b.Set != nil {
			set = r.expr(v, b.Set)
		}
		locals := inner.bind(b.Names)
		if b.Tuple {
			e.Bounds = append(e.Bounds, core.Bound{Locals: locals, Tuple: true, Set: set})
			continue
		}
		for _, l := range locals {
			e.Bounds = append(e.Bounds, core.Bound{Locals: []*core.Local{l}, Set: set})
		}
	}
	e.Args = []*core.Expr{r.expr(inner, n.Args[0])}
	return r.checked(e.WithLevel())
}

func (r *resolver) record(v env, n *syntax.Node) *core.Expr {
	e := &core.Expr{Op: ops[n.Kind], Pos: v.pos(n.Offset)}
	seen := map[string]bool{}
	for i := 0; i < len(n.Args); i += 2 {
		field := n.Args[i]
		if seen[field.Text] {
			fail(v.pos(field.Offset), "the field %s is given twice", field.Text)
		}
		seen[field.Text] = true
		e.Fields = append(e.Fields, r.expr(v, field).Value)
		e.Args = append(e.Args, r.expr(v, n.Args[i+1]))
	}
	return r.checked(e.WithLevel())
}

func (r *resolver) except(v env, n *syntax.Node) *core.Expr {
	e := &core.Expr{Op: core.Except, Pos: v.pos(n.Offset), Args: r.exprs(v, n.Args[:1])}
	for _, update := range n.Args[1:] {
		inner, last := v, len(update.Args)-1
		inner.at = &core.Local{Name: "@"}
		e.Updates = append(e.Updates, core.Update{Path: r.exprs(v, update.Args[:last]), Old: inner.at, Value: r.expr(inner, update.Args[last])})
	}
	return r.checked(e.WithLevel())
}
