package temporal

import (
	"slices"

	"induce/tla/source"
)

// Goal describes the behaviours on which an automaton has a run that starts in Phases[0] and puts
// off no promise for ever, and which satisfy all Pairs. Its formulas have no temporal operator, and
// read a state and the step that leaves it.
type Goal struct {
	Phases []Phase
	// Promises is the number of formulas <>f that the automaton can put off.
	Promises int
	Pairs    []Pair
}

// Pair says that if Trigger holds infinitely often, so does Response.
type Pair struct{ Trigger, Response *Formula }

// Phase is a state of the automaton.
type Phase struct {
	Moves []Move
	// Rest, which has no step atom, says that stuttering for ever from here meets the Goal.
	Rest *Formula
	// Recurrent is false for a phase that no accepted run visits infinitely often.
	Recurrent bool
}

// Move is a transition of the automaton.
type Move struct {
	Guard *Formula
	To    int
	// Postpones lists the promises that the move puts off.
	Postpones []int
}

// maxCases limits how far a conjunction of disjunctions is multiplied out. The automaton takes the rest.
const maxCases = 64

func (l *Logic) goals(violation *Formula, pos source.Pos) ([]*Goal, error) {
	var goals []*Goal
	for _, way := range operands(violation, Or) {
		for _, conjunction := range l.cases(l.fs.and(way, l.fairness)) {
			goal := &Goal{}
			var rest []*Formula
			for _, conjunct := range operands(conjunction, And) {
				if pair, ok := l.pair(conjunct); ok {
					goal.Pairs = append(goal.Pairs, pair)
				} else {
					rest = append(rest, conjunct)
				}
			}
			if err := l.buildAutomaton(goal, rest, pos); err != nil {
				return nil, err
			}
			goals = append(goals, goal)
		}
	}
	return goals, nil
}

// cases splits f at the temporal disjunctions among its conjuncts that are no Streett pair.
func (l *Logic) cases(f *Formula) []*Formula {
	var done []*Formula
	for todo := []*Formula{f}; len(todo) > 0; todo = todo[1:] {
		conjuncts := operands(todo[0], And)
		at := slices.IndexFunc(conjuncts, func(c *Formula) bool {
			_, isPair := l.pair(c)
			return c.Op == Or && c.temporal && !isPair && len(done)+len(todo)+len(c.Args) <= maxCases
		})
		if at < 0 {
			if !todo[0].IsFalse() {
				done = append(done, todo[0])
			}
			continue
		}
		for _, choice := range conjuncts[at].Args {
			chosen := slices.Clone(conjuncts)
			chosen[at] = choice
			todo = append(todo, l.fs.and(chosen...))
		}
	}
	return done
}

// pair recognises a disjunction of formulas []<>q and at most one <>[]p.
func (l *Logic) pair(f *Formula) (Pair, bool) {
	pair := Pair{Trigger: l.fs.and(), Response: l.fs.or()}
	for _, part := range operands(f, Or) {
		if !part.isLimit() || part.Args[0].Args[0].temporal {
			return pair, false
		}
		switch inner := part.Args[0].Args[0]; {
		case part.Op == Always:
			pair.Response = l.fs.or(pair.Response, inner)
		case pair.Trigger.IsTrue():
			pair.Trigger = l.fs.not(inner)
		default:
			return pair, false
		}
	}
	return pair, true
}

// atRest is the value of f on a behaviour that only stutters.
func (l *Logic) atRest(f *Formula) *Formula {
	switch {
	case f.Op == And || f.Op == Or:
		return l.fs.join(f.Op, mapped(f.Args, l.atRest))
	case f.Op != Literal:
		return l.atRest(f.Args[0])
	case l.Atoms[f.Atom].Step:
		return l.fs.constant(f.Negated)
	}
	return f
}
