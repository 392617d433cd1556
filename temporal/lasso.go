package temporal

import (
	"errors"
	"fmt"
)

// Lasso is a behaviour of Len states, after the last of which it returns to the one at Loop.
type Lasso struct {
	Len, Loop int
	// Holds evaluates an atom in a state, or on the step that leaves it.
	Holds func(atom Atom, position int) (bool, error)
}

// How says in what way a loop meets a Condition.
type How uint8

// The ways.
const (
	Taken        How = iota // the step that leaves Position is the action
	Disabled                // WF: the action is disabled at Position
	NeverEnabled            // the action is disabled all through the loop
	Satisfied               // the condition is neither WF nor SF
)

// Account says how a lasso meets one Condition.
type Account struct {
	Condition *Condition
	How       How
	Position  int
}

// ErrSpurious is wrapped by Confirm's error for a lasso that is no counterexample.
var ErrSpurious = errors.New("the lasso is no counterexample")

// Confirm checks that a lasso is fair and violates p, and accounts for each fairness condition.
func (l *Logic) Confirm(p *Property, lasso Lasso) ([]Account, error) {
	r := reader{Lasso: lasso, atoms: l.Atoms, known: map[*Formula][]answer{}}
	var accounts []Account
	var spurious error
	for i := range l.Conditions {
		c := &l.Conditions[i]
		if !r.holds(c.formula, 0) {
			spurious = fmt.Errorf("%w: it violates %s", ErrSpurious, c.Name)
			break
		}
		accounts = append(accounts, r.account(c))
	}
	if spurious == nil && r.holds(p.formula, 0) {
		spurious = fmt.Errorf("%w: it satisfies the property", ErrSpurious)
	}
	if r.err != nil {
		return nil, r.err
	}
	return accounts, spurious
}

type answer struct{ known, value bool }

// reader evaluates formulas on a lasso by the definitions of their operators.
type reader struct {
	Lasso
	atoms []Atom
	known map[*Formula][]answer
	err   error
}

func (r *reader) account(c *Condition) Account {
	if c.taken == nil {
		return Account{Condition: c, How: Satisfied}
	}
	account := Account{Condition: c, How: NeverEnabled}
	for at := r.Len - 1; at >= r.Loop; at-- {
		switch {
		case r.holds(c.disabled, at):
			account.Position = at
		case r.holds(c.taken, at):
			return Account{Condition: c, How: Taken, Position: at}
		default:
			account.How = Disabled
		}
	}
	return account
}

func (r *reader) holds(f *Formula, at int) bool {
	if r.known[f] == nil {
		r.known[f] = make([]answer, r.Len)
	}
	answers := r.known[f]
	if !answers[at].known && r.err == nil {
		answers[at] = answer{true, r.evaluate(f, at, answers)}
	}
	return answers[at].value
}

func (r *reader) evaluate(f *Formula, at int, answers []answer) bool {
	decisive := f.Op == Or || f.Op == Eventually
	switch f.Op {
	case Literal:
		var holds bool
		holds, r.err = r.Holds(r.atoms[f.Atom], at)
		return holds != f.Negated
	case And, Or:
		for _, arg := range f.Args {
			if r.holds(arg, at) == decisive {
				return decisive
			}
		}
		return !decisive
	}
	// All positions that the scan passes share its result, which keeps nested operators linear.
	from, to, result := min(at, r.Loop), r.Len-1, !decisive
	for i := from; i < r.Len; i++ {
		if r.holds(f.Args[0], i) == decisive {
			result = decisive
			if i < r.Loop {
				to = i
			}
			break
		}
	}
	for i := from; i <= to; i++ {
		answers[i] = answer{true, result}
	}
	return result
}
