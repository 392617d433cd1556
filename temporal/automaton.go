package temporal

import (
	"fmt"
	"slices"

	"induce/tla/source"
)

const maxMoves = 200_000

// tableau builds a generalised Büchi automaton with acceptance on its transitions, after Couvreur.
// A phase is the set of formulas that the rest of the behaviour must satisfy.
type tableau struct {
	*Logic
	duties   [][]*Formula
	phaseOf  map[string]int
	promises map[*Formula]int
	moves    []Move
	budget   int
}

// branch is one way to meet a phase's duties, as far as it has been worked out.
type branch struct {
	now, later, seen []*Formula
	postpones        []int
}

func (l *Logic) buildAutomaton(goal *Goal, duties []*Formula, pos source.Pos) error {
	t := tableau{Logic: l, phaseOf: map[string]int{}, promises: map[*Formula]int{}, budget: maxMoves}
	met := make([]*Formula, len(goal.Pairs))
	for i, pair := range goal.Pairs {
		met[i] = l.atRest(l.fs.or(l.fs.not(pair.Trigger), pair.Response))
	}
	fairRest := l.fs.and(met...)
	t.phase(duties)
	for i := 0; i < len(t.duties); i++ {
		t.moves = nil
		t.work(t.duties[i], branch{})
		if t.budget < 0 {
			return &UnsupportedError{Pos: pos, Cause: fmt.Sprintf("the formula's automaton has more than %d transitions", maxMoves)}
		}
		goal.Phases = append(goal.Phases, Phase{
			Moves:     t.moves,
			Rest:      l.fs.and(l.atRest(l.fs.and(t.duties[i]...)), fairRest),
			Recurrent: recurrent(t.duties[i]),
		})
	}
	goal.Promises = len(t.promises)
	return nil
}

// recurrent reports whether every duty is part of some []f. Any other is met once, and is then gone.
func recurrent(duties []*Formula) bool {
	return !slices.ContainsFunc(duties, func(duty *Formula) bool {
		return !slices.ContainsFunc(duties, func(f *Formula) bool { return f.Op == Always && f.contains(duty) })
	})
}

func (t *tableau) phase(duties []*Formula) int {
	sorted := slices.SortedFunc(slices.Values(duties), func(a, b *Formula) int { return a.id - b.id })
	key := string(appendIDs(nil, sorted))
	if _, ok := t.phaseOf[key]; !ok {
		t.phaseOf[key] = len(t.duties)
		t.duties = append(t.duties, slices.Clone(duties))
	}
	return t.phaseOf[key]
}

func (t *tableau) work(todo []*Formula, b branch) {
	if t.budget < 0 {
		return
	}
	if len(todo) == 0 {
		t.budget--
		if guard := t.fs.and(b.now...); !guard.IsFalse() {
			t.moves = append(t.moves, Move{Guard: guard, To: t.phase(b.later), Postpones: slices.Clone(b.postpones)})
		}
		return
	}
	f, todo := todo[0], todo[1:]
	with := func(first ...*Formula) []*Formula { return slices.Concat(first, todo) }
	if slices.Contains(b.seen, f) {
		t.work(todo, b)
		return
	}
	b.seen = append(b.seen, f)
	switch {
	case !f.temporal:
		b.now = append(b.now, f)
		t.work(todo, b)
	case f.Op == And:
		t.work(with(f.Args...), b)
	case f.Op == Or:
		// A temporal disjunct is taken on only when the present does not already settle the matter.
		temporal, plain := partition(f.Args, isTemporal)
		for _, choice := range temporal {
			if slices.Contains(b.seen, choice) || slices.Contains(todo, choice) {
				t.work(todo, b)
				return
			}
			if choice.Op == Eventually && !choice.Args[0].temporal {
				plain = append(plain, choice.Args[0])
			}
		}
		settled := t.fs.or(plain...)
		if len(plain) > 0 {
			t.work(with(settled), b)
		}
		for _, choice := range temporal {
			t.work(with(t.fs.not(settled), choice), b)
		}
	case f.Op == Always:
		b.later = append(b.later, f)
		t.work(with(f.Args[0]), b)
	default:
		t.work(with(f.Args[0]), b)
		if _, ok := t.promises[f]; !ok {
			t.promises[f] = len(t.promises)
		}
		b.later, b.postpones = append(b.later, f), append(b.postpones, t.promises[f])
		if !f.Args[0].temporal {
			todo = with(t.fs.not(f.Args[0]))
		}
		t.work(todo, b)
	}
}
