package resolve

import (
	"slices"
	"strconv"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
)

// selection follows a reference such as Op(a)!2!label(b) into a definition's text. The part that it
// reaches is translated again, as the body of a new definition whose parameters are the names bound on the way.
type selection struct {
	*reference
	// env surrounds node.
	env    env
	node   *syntax.Node
	params []*core.Local
	args   []*core.Expr
	defs   []*core.Def
	// inLet is set while node is a LET whose definitions are already in env.
	inLet bool
}

func (r *reference) subexpression(sym *symbol, hidden []*core.Expr, path []*syntax.Node) *core.Expr {
	pos := r.user.pos(path[0].Offset)
	if sym.unit == nil || sym.def.Body == nil {
		fail(pos, "%s is neither an instance nor a finished definition, so \"!\" cannot follow it", sym.name)
	}
	s := &selection{reference: r, env: sym.env, node: sym.unit.Body, args: slices.Clone(hidden)}
	s.env.outside = true
	if sym.hidden > 0 {
		s.env.hidden = freshLocals(s.env.hidden)
		s.params = slices.Clone(s.env.hidden)
	}
	s.bind(sym.unit.Params, path[0])
	for _, step := range path[1:] {
		s.follow(step)
	}
	body := let(s.defs, r.expr(s.env, s.node), pos)
	var around []*core.Def
	into := &around
	if !sym.def.Nested {
		into = nil
	}
	d := r.newDef(sym.name, sym.pos, into)
	for _, step := range path[1:] {
		d.Name += "!" + step.Text
	}
	d.Params, d.Body = s.params, body
	return let(around, core.NewCall(d, pos, s.args...), pos)
}

// bind gives names the arguments of a step.
func (s *selection) bind(names []syntax.Ident, step *syntax.Node) {
	s.args = append(s.args, s.arguments(step, arities(names))...)
	s.params = append(s.params, s.env.bind(names)...)
}

func (s *selection) openLet() {
	if !s.inLet {
		var defs []*core.Def
		s.env, defs = s.let(s.env, s.node)
		s.defs, s.inLet = append(s.defs, defs...), true
	}
}

func (s *selection) moveTo(n *syntax.Node) { s.node, s.inLet = n, false }

func boundNames(n *syntax.Node) (names []syntax.Ident) {
	if n.Binder == nil || n.Kind == syntax.Label {
		return nil
	}
	for _, b := range n.Binder.Bounds {
		names = append(names, b.Names...)
	}
	return append(names, n.Binder.Params...)
}

func (s *selection) follow(step *syntax.Node) {
	pos := s.user.pos(step.Offset)
	if step.Kind == syntax.Name {
		s.followName(step, pos)
		return
	}
	for s.node.Kind == syntax.Label {
		s.moveTo(s.node.Args[0])
	}
	operands := s.operands()
	index, _ := strconv.Atoi(step.Text)
	switch step.Text {
	case ":":
		return
	case "(", "@":
		if len(boundNames(s.node)) == 0 {
			fail(pos, "the expression at %s binds no names", s.env.pos(s.node.Offset))
		}
		s.bind(boundNames(s.node), step)
		s.moveTo(s.node.Args[0])
		return
	case "<<":
		index = 1
	case ">>":
		index = 2
	}
	if index < 1 || index > len(operands) {
		fail(pos, "!%s selects nothing: the expression at %s has %s", step.Text, s.env.pos(s.node.Offset), count(len(operands), "operand"))
	}
	if s.node.Kind == syntax.Let {
		s.openLet()
	}
	s.moveTo(operands[index-1])
}

// operands lists what the positions 1, 2 ... select.
func (s *selection) operands() (list []*syntax.Node) {
	switch n := s.node; n.Kind {
	case syntax.Quantifier, syntax.SetFilter, syntax.SetMap, syntax.Function:
		for _, b := range n.Binder.Bounds {
			if b.Set != nil {
				list = append(list, b.Set)
			}
		}
	case syntax.Record, syntax.RecordSet:
		for i := 1; i < len(n.Args); i += 2 {
			list = append(list, n.Args[i])
		}
	case syntax.Case:
		for arm := range slices.Chunk(n.Args, 2) {
			if len(arm) == 1 {
				arm = []*syntax.Node{{Kind: syntax.Name, Offset: n.Offset, Text: "TRUE"}, arm[0]}
			}
			list = append(list, &syntax.Node{Kind: syntax.Tuple, Offset: n.Offset, Args: arm})
		}
	case syntax.Except:
		list = append(list, n.Args[0])
		for _, update := range n.Args[1:] {
			list = append(list, update.Args[len(update.Args)-1])
		}
	case syntax.Path:
		for _, part := range n.Args {
			list = append(list, part.Args...)
		}
	case syntax.Lambda:
	default:
		list = n.Args
	}
	return list
}

// followName selects a definition of the LET at hand, or a label.
func (s *selection) followName(step *syntax.Node, pos source.Pos) {
	inner := s.node
	for inner.Kind == syntax.Label && inner.Text != step.Text {
		inner = inner.Args[0]
	}
	if inner.Kind == syntax.Let {
		for _, u := range inner.Binder.Defs {
			if u.Name == step.Text && u.Body != nil {
				s.node = inner
				s.openLet()
				s.bind(u.Params, step)
				s.moveTo(u.Body)
				return
			}
		}
	}
	route := routeToLabel(s.node, step.Text)
	if route == nil {
		fail(pos, "the expression at %s has no label or LET definition %s", s.env.pos(s.node.Offset), step.Text)
	}
	for _, n := range slices.Backward(route[1:]) {
		if s.moveTo(n); n.Kind == syntax.Let {
			s.openLet()
		}
	}
	s.bind(route[0].Binder.Params, step)
	s.moveTo(route[0].Args[0])
}

// routeToLabel lists a label, then the nodes around it, up to n. It does not look inside other labels.
func routeToLabel(n *syntax.Node, name string) []*syntax.Node {
	if n.Kind == syntax.Label && n.Text == name {
		return []*syntax.Node{n}
	}
	if n.Kind == syntax.Label {
		return nil
	}
	children := slices.Clip(n.Args)
	if n.Binder != nil {
		for _, b := range n.Binder.Bounds {
			if b.Set != nil {
				children = append(children, b.Set)
			}
		}
	}
	for _, child := range children {
		if route := routeToLabel(child, name); route != nil {
			return append(route, n)
		}
	}
	return nil
}
