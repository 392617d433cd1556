package core

import (
	"maps"
	"slices"

	"induce/tla/value"
)

// maxEnabledParts limits the rewriting of one ENABLED, which repeats what follows a disjunction.
const maxEnabledParts = 200_000

// NewEnabled makes ENABLED action, as it stands in a module whose variables have been replaced by
// the definitions in replaced.
//
// ENABLED asks for next values of that module's own variables, whatever replaces them. So where the
// action says v' = e or v' \in S of such a variable, a bound variable takes the place of v'.
func NewEnabled(action *Expr, replaced []*Def) *Expr {
	r := &rebinder{replaced: replaced, reaches: map[*Def]bool{}, budget: maxEnabledParts}
	if r.mentions(action) {
		done := func(given) *Expr { return NewLiteral(value.Bool(true), action.Pos) }
		if rewritten := r.action(action, nil, done); r.budget >= 0 {
			action = rewritten
		} else {
			action = unsupported(action, "ENABLED of so large an action, over a variable that an INSTANCE replaces,")
		}
	}
	return New(Enabled, action.Pos, action)
}

// given holds the locals that stand for the next values of replaced variables.
type given map[*Def]*Local

type rebinder struct {
	replaced []*Def
	reaches  map[*Def]bool
	budget   int
}

func unsupported(at *Expr, what string) *Expr {
	return &Expr{Op: Unsupported, Level: StateLevel, Pos: at.Pos, Name: what}
}

func (r *rebinder) isReplaced(e *Expr) bool {
	return e.Op == Call && slices.Contains(r.replaced, e.Def)
}

func (r *rebinder) mentions(e *Expr) (found bool) {
	Inspect(e, func(e *Expr) bool {
		found = found || e.Def != nil && r.defMentions(e.Def)
		return !found
	})
	return found
}

func (r *rebinder) defMentions(d *Def) bool {
	if _, ok := r.reaches[d]; !ok {
		r.reaches[d] = slices.Contains(r.replaced, d) || Reaches(d.Body, r.isReplaced)
	}
	return r.reaches[d]
}

// unfold looks through the definitions at the top of e.
func (r *rebinder) unfold(e *Expr) *Expr {
	for e.Op == Call && !e.Def.Recursive && !r.isReplaced(e) {
		e = Inline(e)
	}
	return e
}

// action rewrites e, followed by what then makes of the values that e has given.
func (r *rebinder) action(e *Expr, g given, then func(given) *Expr) *Expr {
	if r.budget--; r.budget < 0 {
		return e
	}
	if e.Level < ActionLevel || !r.mentions(e) {
		return New(And, e.Pos, e, then(g))
	}
	switch e = r.unfold(e); e.Op {
	case And:
		return r.conjunction(e.Args, g, then)
	case Or:
		return New(Or, e.Pos, mapped(e.Args, func(arg *Expr) *Expr { return r.action(arg, g, then) })...)
	case Implies:
		return New(If, e.Pos, r.value(e.Args[0], g, false), r.action(e.Args[1], g, then), then(g))
	case If, Case:
		args := make([]*Expr, len(e.Args))
		for i, arg := range e.Args {
			if i%2 == 0 && i < len(args)-1 {
				args[i] = r.value(arg, g, false)
			} else {
				args[i] = r.action(arg, g, then)
			}
		}
		return New(e.Op, e.Pos, args...)
	case Exists, Let:
		e = Substitute(e, nil)
		for i, b := range e.Bounds {
			e.Bounds[i].Set = r.value(b.Set, g, false)
		}
		e.Args[0] = r.action(e.Args[0], g, then)
		return e.WithLevel()
	case Angle:
		return r.action(e.Args[0], g, func(g given) *Expr {
			return New(And, e.Pos, New(Not, e.Pos, r.value(r.unchanged(e.Args[1]), g, false)), then(g))
		})
	case Square:
		return r.action(New(Or, e.Pos, e.Args[0], r.unchanged(e.Args[1])), g, then)
	case Unchanged:
		return r.action(r.unchanged(e.Args[0]), g, then)
	case Eq, In:
		if left := r.unfold(e.Args[0]); left.Op == Prime {
			if v := r.unfold(left.Args[0]); r.isReplaced(v) && g[v.Def] == nil {
				return r.choose(e, v.Def, g, then)
			}
		}
	}
	return New(And, e.Pos, r.value(e, g, false), then(g))
}

func (r *rebinder) conjunction(parts []*Expr, g given, then func(given) *Expr) *Expr {
	if len(parts) == 0 {
		return then(g)
	}
	return r.action(parts[0], g, func(g given) *Expr { return r.conjunction(parts[1:], g, then) })
}

// choose rewrites v' = x or v' \in x.
func (r *rebinder) choose(e *Expr, v *Def, g given, then func(given) *Expr) *Expr {
	set := r.value(e.Args[1], g, false)
	if e.Op == Eq {
		set = New(SetOf, e.Pos, set)
	}
	more := given{v: {Name: v.Name + "'"}}
	maps.Copy(more, g)
	return (&Expr{Op: Exists, Pos: e.Pos, Bounds: []Bound{{Locals: []*Local{more[v]}, Set: set}}, Args: []*Expr{then(more)}}).WithLevel()
}

// unchanged spells out UNCHANGED e, one component at a time.
func (r *rebinder) unchanged(e *Expr) *Expr {
	if tuple := r.unfold(e); tuple.Op == Tuple {
		return New(And, e.Pos, mapped(tuple.Args, r.unchanged)...)
	}
	return New(Eq, e.Pos, New(Prime, e.Pos, e), e)
}

// value puts the given locals in place of the replaced variables that e reads in the next state.
func (r *rebinder) value(e *Expr, g given, primed bool) *Expr {
	if r.budget--; r.budget < 0 || e == nil || !primed && e.Level < ActionLevel || !r.mentions(e) {
		return e
	}
	switch {
	case r.isReplaced(e) && g[e.Def] != nil:
		return &Expr{Op: Ref, Pos: e.Pos, Local: g[e.Def]}
	case r.isReplaced(e):
		return unsupported(e, "reading "+e.Def.Name+"' inside ENABLED, before it is given a value,")
	case e.Op == Call && !e.Def.Recursive:
		return r.value(Inline(e), g, primed)
	case e.Op == Unchanged:
		return r.value(r.unchanged(e.Args[0]), g, primed)
	case e.Op == Square:
		return r.value(New(Or, e.Pos, e.Args[0], r.unchanged(e.Args[1])), g, primed)
	case e.Op == Angle:
		return r.value(New(And, e.Pos, e.Args[0], New(Not, e.Pos, r.unchanged(e.Args[1]))), g, primed)
	case e.Op == Operator && e.Def.Name == LambdaName:
		lambda := *e.Def
		lambda.Body = r.value(lambda.Body, g, primed)
		return (&Expr{Op: Operator, Pos: e.Pos, Def: &lambda}).WithLevel()
	case e.Op == Enabled || e.Op == Compose,
		e.Def != nil && (primed && r.defMentions(e.Def) || e.Def.Body.Level >= ActionLevel):
		return unsupported(e, "this use, inside ENABLED, of a variable that an INSTANCE replaces")
	}
	visit := func(part *Expr) *Expr { return r.value(part, g, primed || e.Op == Prime) }
	copied := *e
	copied.Args = mapped(e.Args, visit)
	copied.Bounds = mapped(e.Bounds, func(b Bound) Bound { return Bound{b.Locals, b.Tuple, visit(b.Set)} })
	copied.Updates = mapped(e.Updates, func(u Update) Update { return Update{mapped(u.Path, visit), u.Old, visit(u.Value)} })
	return copied.WithLevel()
}
