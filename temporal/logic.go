package temporal

import (
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

// Atom is a closed predicate.
type Atom struct {
	Expr *core.Expr
	// Step is set for <<A>>_v, which is false on a stutter. Any other atom reads one state.
	Step bool
}

// Condition is one conjunct of the fairness.
type Condition struct {
	Name string
	Pos  source.Pos
	// Strong is set for SF.
	Strong bool

	formula *Formula
	// taken and disabled are set for WF and SF.
	taken, disabled *Formula
}

// Logic holds one model's fairness and the atoms of the properties added so far. Once they all
// are, it may be read by many goroutines.
type Logic struct {
	Atoms      []Atom
	Conditions []Condition

	constant func(*core.Expr) (value.Value, error)
	fs       formulas
	atomOf   map[*core.Expr]int
	fairness *Formula
}

// Property is a temporal property under the fairness. It holds if none of its Goals has a behaviour.
type Property struct {
	Goals   []*Goal
	formula *Formula
}

// New expands a model's fairness. The function evaluates closed constant expressions. An error is an
// *UnsupportedError, or one of evaluation.
func New(fairness []*core.Expr, constant func(*core.Expr) (value.Value, error)) (*Logic, error) {
	l := &Logic{constant: constant, fs: formulas{}, atomOf: map[*core.Expr]int{}}
	l.fairness = l.fs.and()
	for _, x := range fairness {
		f, known, err := l.translate(x)
		if err != nil {
			return nil, err
		}
		for _, conjunct := range operands(f, And) {
			c, ok := known[conjunct]
			if !ok {
				c = Condition{Name: describe(x), Pos: x.Pos}
			}
			if c.Name == elided {
				c.Name = "the formula at " + c.Pos.String()
			}
			c.formula = conjunct
			l.Conditions = append(l.Conditions, c)
		}
		l.fairness = l.fs.and(l.fairness, f)
	}
	return l, nil
}

// Property adds a closed temporal expression. Its errors are those of New.
func (l *Logic) Property(x *core.Expr) (*Property, error) {
	f, _, err := l.translate(x)
	if err != nil {
		return nil, err
	}
	goals, err := l.goals(l.fs.not(f), x.Pos)
	return &Property{Goals: goals, formula: f}, err
}

// NothingIsFair is the property FALSE: any fair behaviour violates it, and if it holds, all do.
func (l *Logic) NothingIsFair() (*Property, error) {
	var pos source.Pos
	if len(l.Conditions) > 0 {
		pos = l.Conditions[0].Pos
	}
	return l.Property(core.NewLiteral(value.Bool(false), pos))
}

func (l *Logic) translate(x *core.Expr) (*Formula, map[*Formula]Condition, error) {
	e := expander{Logic: l, conditions: map[*Formula]Condition{}}
	f := e.expand(x)
	if atom := l.misplaced(f, Literal); atom != nil {
		e.refuse(atom, misplacedAction)
	}
	return f, e.conditions, e.err
}

// misplaced finds a step atom that would let a stutter change the value of f. The nearest temporal
// operator around <<A>>_v must be <>, and around its negation [].
func (l *Logic) misplaced(f *Formula, nearest Op) *core.Expr {
	switch f.Op {
	case Literal:
		if atom := l.Atoms[f.Atom]; atom.Step && (f.Negated && nearest != Always || !f.Negated && nearest != Eventually) {
			return atom.Expr
		}
	case Always, Eventually:
		nearest = f.Op
	}
	for _, arg := range f.Args {
		if atom := l.misplaced(arg, nearest); atom != nil {
			return atom
		}
	}
	return nil
}
