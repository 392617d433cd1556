package core

import (
	"induce/tla/source"
	"induce/tla/value"
)

// New makes a node that has only Args, with its Level.
func New(op Op, pos source.Pos, args ...*Expr) *Expr {
	return (&Expr{Op: op, Pos: pos, Args: args}).WithLevel()
}

// NewCall makes a Call, with its Level.
func NewCall(def *Def, pos source.Pos, args ...*Expr) *Expr {
	return (&Expr{Op: Call, Pos: pos, Def: def, Args: args}).WithLevel()
}

// NewLiteral makes a Literal.
func NewLiteral(v value.Value, pos source.Pos) *Expr { return &Expr{Op: Literal, Pos: pos, Value: v} }

// NewVar makes a Var.
func NewVar(v *Variable, pos source.Pos) *Expr {
	return &Expr{Op: Var, Level: StateLevel, Pos: pos, Var: v}
}

// Conjoin makes the conjunction of parts; a single part is returned as it is.
func Conjoin(parts ...*Expr) *Expr {
	switch len(parts) {
	case 0:
		return NewLiteral(value.Bool(true), source.Pos{})
	case 1:
		return parts[0]
	}
	return New(And, parts[0].Pos, parts...)
}

// WithLevel sets e's Level from those of its operands and its Def, and returns e.
func (e *Expr) WithLevel() *Expr {
	switch e.Op {
	case Var, Enabled:
		e.Level = StateLevel
	case Prime, Unchanged, Square, Angle, Compose:
		e.Level = ActionLevel
	case Always, Eventually, LeadsTo, WeakFair, StrongFair:
		e.Level = TemporalLevel
	case Call, Operator:
		level := ConstantLevel
		if e.Def.Body != nil {
			level = e.Def.Body.Level
		}
		for i, arg := range e.Args {
			if arg.Level == ActionLevel && level < ActionLevel && !e.Def.exposes(i, map[*Local]bool{}) {
				level = StateLevel
			} else {
				level = max(level, arg.Level)
			}
		}
		e.Level = level
	case Unsupported: // whoever made it knows
	default:
		level := ConstantLevel
		e.Children(func(operand *Expr) { level = max(level, operand.Level) })
		e.Level = level
	}
	return e
}

// exposes reports whether parameter i may be used outside every ENABLED.
func (d *Def) exposes(i int, seen map[*Local]bool) bool {
	if d.Body == nil {
		return true
	}
	param := d.Params[i]
	if seen[param] {
		return false
	}
	seen[param] = true
	found, entered := false, map[*Def]bool{}
	var visit func(*Expr) bool
	visit = func(e *Expr) bool {
		if found = found || e.Local == param; found || e.Op == Enabled {
			return false
		}
		if e.Def == nil {
			return true
		}
		if e.Def.Nested && !entered[e.Def] {
			entered[e.Def] = true
			Inspect(e.Def.Body, visit)
		}
		for j, arg := range e.Args {
			if found {
				break
			}
			if Inspect(arg, visit); found && !e.Def.exposes(j, seen) {
				found = false
				clear(entered)
			}
		}
		return false
	}
	Inspect(d.Body, visit)
	return found
}
