package induct

import (
	"slices"

	"induce/circuit"
	"induce/internal/sat"
)

// Levels that are not frames.
const (
	retired   = -1
	tentative = forever - 1 // a candidate on trial
	forever   = 1 << 30
)

// lemma says that no state of its cube is reached in level steps or fewer.
type lemma struct {
	cube  cube
	level int
	ref   sat.Ref
	// signature has a bit for each scalar that the cube mentions.
	signature uint64
	// support holds lemmas under which no step enters the cube, if supported is set. While they
	// stay level with this one it moves up without a query.
	support   []prop
	supported bool
	// replacement is the stronger lemma for which this one was retired.
	replacement *lemma
	// obstacle is a state of this lemma's frame that steps into the cube. It has been checked
	// against the history up to obstacleAge.
	obstacle    bitset
	obstacleAge int
	mark        int
}

// current follows replacements.
func (l *lemma) current() *lemma {
	for l.replacement != nil {
		l = l.replacement
	}
	return l
}

// frames holds the lemmas. Frame k is those of level k or more; frame 0 holds in every initial
// state, but need not be exact.
type frames struct {
	solver  *sat.Solver
	scalars *scalars
	all     []*lemma // by their tag in the solver
	live    []*lemma // not retired, as of the last sweep
	history []*lemma // each lemma whenever it was added or moved up
	marks   int
}

func (f *frames) add(c cube, level int) *lemma {
	l := &lemma{cube: c, level: level, signature: f.scalars.signature(c)}
	l.ref = f.solver.Add(appendClause(nil, c), level, len(f.all))
	f.all, f.live, f.history = append(f.all, l), append(f.live, l), append(f.history, l)
	return l
}

func appendClause(out []lit, c cube) []lit {
	for _, b := range c {
		out = append(out, litOf(b).Not())
	}
	return out
}

func (f *frames) setLevel(l *lemma, level int) {
	l.level, l.obstacle = level, nil
	if level == retired {
		f.solver.Remove(l.ref)
		return
	}
	f.solver.SetRank(l.ref, level)
	f.history = append(f.history, l)
}

// retireWeaker retires the lemmas that l makes redundant.
func (f *frames) retireWeaker(l *lemma) {
	for _, other := range f.live {
		if l.signature&^other.signature == 0 && other != l && other.level != retired && other.level <= l.level &&
			other.level < forever && f.scalars.within(other.cube, l.cube) {
			other.replacement = l
			f.setLevel(other, retired)
		}
	}
}

// coverOf returns the highest lemma, of that level or more, that plainly rules out all of c; or nil.
func (f *frames) coverOf(c cube, level int) (best *lemma) {
	signature := f.scalars.signature(c)
	f.scalars.markImplied(c)
	for _, l := range f.live {
		if l.signature&^signature == 0 && l.level >= level && f.scalars.allMarked(l.cube) {
			best, level = l, l.level+1
		}
	}
	return best
}

func (f *frames) sweep() {
	f.live = slices.DeleteFunc(f.live, func(l *lemma) bool { return l.level == retired })
}

// appendProps appends the lemmas with those tags, once each.
func (f *frames) appendProps(support []prop, action int, tags []int) []prop {
	f.marks++
	for _, tag := range tags {
		if l := f.all[tag]; l.mark != f.marks {
			l.mark = f.marks
			support = append(support, prop{l, action})
		}
	}
	return support
}

// prop is a lemma that helps to refute one action.
type prop struct {
	*lemma
	action int
}

func allAtLeast(support []prop, level int) bool {
	for _, l := range support {
		if l.current().level < level {
			return false
		}
	}
	return true
}

// stillObstructed reports whether l's obstacle is still in its frame.
func (f *frames) stillObstructed(l *lemma) bool {
	if l.obstacle == nil {
		return false
	}
	for _, newer := range f.history[l.obstacleAge:] {
		if newer.level >= l.level && newer.cube.holds(l.obstacle) {
			return false
		}
	}
	l.obstacleAge = len(f.history)
	return true
}

func (c cube) holds(state bitset) bool {
	for _, b := range c {
		if state.has(b.Latch()) != b.Value() {
			return false
		}
	}
	return true
}

// promoteClosed finds the greatest set of lemmas that holds its own supports. Such a set is
// inductive, whatever the levels of its members.
func (f *frames) promoteClosed() {
	f.sweep()
	f.marks++
	closed := slices.DeleteFunc(slices.Clone(f.live), func(l *lemma) bool { return !l.supported || l.level == forever })
	for _, l := range closed {
		l.mark = f.marks
	}
	outside := func(p prop) bool {
		l := p.current()
		return l.level != forever && l.mark != f.marks
	}
	for before := -1; before != len(closed); {
		before = len(closed)
		closed = slices.DeleteFunc(closed, func(l *lemma) bool {
			if slices.ContainsFunc(l.support, outside) {
				l.mark = 0
			}
			return l.mark == 0
		})
	}
	for _, l := range closed {
		f.setLevel(l, forever)
	}
}

func clausesOf(lemmas []*lemma) []circuit.Clause {
	clauses := make([]circuit.Clause, len(lemmas))
	for i, l := range lemmas {
		clauses[i] = l.cube.negated()
	}
	return clauses
}

// variedScalars counts, for each scalar, the lemmas that would cover c but for that scalar alone.
func (f *frames) variedScalars(c cube) map[int]int {
	varied := map[int]int{}
	signature := f.scalars.signature(c)
	f.scalars.markImplied(c)
next:
	for _, l := range f.live {
		if l.signature != signature || l.level == retired {
			continue
		}
		odd := -1
		for _, b := range l.cube {
			if !f.scalars.marked.has(int(b)) {
				if odd >= 0 && odd != f.scalars.first(b) {
					continue next
				}
				odd = f.scalars.first(b)
			}
		}
		if odd >= 0 {
			varied[odd]++
		}
	}
	return varied
}
