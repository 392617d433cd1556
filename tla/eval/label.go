package eval

import (
	"strings"

	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

// Label says which action took a step: the innermost definition that Next reaches through
// disjunctions and existential quantifiers.
type Label struct {
	Name string
	// Args is empty if an argument has no value, as an operator or an action has none.
	Args []value.Value
	// Pos is that of the definition, or of the disjunct if that has no name of its own.
	Pos source.Pos
	// Def is nil when the action is in no definition.
	Def *core.Def
}

func (l Label) String() string {
	if len(l.Args) == 0 {
		return l.Name
	}
	args := make([]string, len(l.Args))
	for i, arg := range l.Args {
		args[i] = arg.String()
	}
	return l.Name + "(" + strings.Join(args, ", ") + ")"
}

// site is a Label at compile time. The methods that derive one site from another keep nil as nil.
type site struct {
	name     string
	def      *core.Def
	pos      source.Pos
	args     valueFunc
	branched bool // some disjunction has been passed
}

func (s *site) branch(pos source.Pos) *site {
	if s == nil {
		return nil
	}
	inner := *s
	inner.pos, inner.branched = pos, true
	return &inner
}

func (s *site) named(c *compiler, def *core.Def, args []*binding) *site {
	if s == nil || def == nil || def.Library || def.Name == "" || def.Name == "LAMBDA" {
		return s
	}
	inner := &site{name: def.Name, def: def, pos: def.Pos, branched: s.branched}
	for _, arg := range args {
		if arg.expr == nil && arg.def != nil || arg.level() >= core.ActionLevel {
			return inner
		}
	}
	if len(args) > 0 {
		inner.args = later(c, def.Pos, func(c *compiler) valueFunc {
			parts := make([]valueFunc, len(args))
			for i, arg := range args {
				parts[i] = c.use(arg).asValue()
			}
			return listing(nil, parts, nil)
		})
	}
	return inner
}

// before notes the site as the action that is being taken, and goes on.
func (s *site) before(then step) step {
	if s == nil {
		return then
	}
	return func(e *Evaluator) bool {
		e.site = s
		return then(e)
	}
}

// namingAction compiles the forms that may hold a better name for the action. Otherwise it gives nil.
func (c *compiler) namingAction(x *core.Expr, sc *scope, at *site, then step) step {
	if !c.assigns(x, sc) {
		return nil
	}
	switch x.Op {
	case core.Ref, core.Call:
		return c.callAction(x, sc, at, then)
	case core.Let:
		return c.letAction(x, sc, at, then)
	case core.Or:
		return c.disjunction(x, sc, at, then)
	case core.Exists:
		return c.witnesses(x, sc, at, then)
	case core.And:
		// In "Next == (A \/ B) /\ Ghost" and "Next == guard /\ A", it is A and B that say what happened.
		main := -1
		for i, part := range x.Args {
			if !c.assigns(part, sc) {
				continue
			}
			if main >= 0 && (at.branched || !c.offersChoice(x.Args[main], sc)) {
				return nil
			} else if main >= 0 {
				break
			}
			main = i
		}
		if main >= 0 && (len(x.Args) == 1 || !at.branched) {
			rest := c.conjunction(x.Args[main+1:], sc, then)
			return c.conjunction(x.Args[:main], sc, c.action(x.Args[main], sc, at, rest))
		}
	}
	return nil
}

func (c *compiler) offersChoice(x *core.Expr, sc *scope) bool {
	x, _ = c.unfold(x, sc)
	return x.Op == core.Or || x.Op == core.Exists
}

func (e *Evaluator) label() Label {
	l := Label{Name: e.site.name, Pos: e.site.pos, Def: e.site.def}
	if e.site.args != nil {
		if args, err := e.attempt(e.site.args); err == nil {
			l.Args = args.(*value.Func).Values()
		}
	}
	return l
}

func (e *Evaluator) incomplete() {
	var names []string
	for i, v := range e.next {
		if v == nil {
			names = append(names, e.program.model.Variables[i].Name)
		}
	}
	l := e.label()
	if e.initial {
		failf(l.Pos, "the initial predicate %s leaves %s unassigned", l, strings.Join(names, ", "))
	}
	failf(l.Pos, "the action %s leaves %s' unassigned; give each variable a value, or list it in UNCHANGED", l, strings.Join(names, "', "))
}
