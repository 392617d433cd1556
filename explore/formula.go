package explore

import (
	"slices"

	"induce/tla/core"
)

// formula is a conjunction, in the order of evaluation.
type formula []conjunct

// conjunct is part of a formula. Most read few variables, whose values come up again and again in
// other states, so its verdicts are remembered by the numbers of those values.
type conjunct struct {
	expr   *core.Expr
	number int
	reads  []int
	cached bool
}

func (s *evaluatorSpace) split(x *core.Expr) (f formula) {
	switch {
	case x.Op == core.And:
		for _, arg := range x.Args {
			f = append(f, s.split(arg)...)
		}
		return f
	case x.Op == core.Call && len(x.Args) == 0 && !x.Def.Nested && !x.Def.Recursive:
		return s.split(x.Def.Body)
	}
	reads, prints := variablesOf(x)
	impure := s.program.Impure(x)
	s.impure = s.impure || impure
	s.conjuncts++
	return formula{{x, s.conjuncts - 1, reads, !impure && !prints && len(reads) < len(s.model.Variables)}}
}

func variablesOf(x *core.Expr) (variables []int, prints bool) {
	core.Walk(func(x *core.Expr) bool {
		if x.Op == core.Var && !slices.Contains(variables, x.Var.Index) {
			variables = append(variables, x.Var.Index)
		}
		prints = prints || x.Op == core.Native && (x.Name == "Print" || x.Name == "PrintT")
		return true
	}, x)
	return variables, prints
}

// verdicts is a cache that keeps one entry for each hash. An entry is a key, then 1 for false or 2 for true.
type verdicts struct {
	entries []uint32
	bits    uint
	misses  int
}

// entry returns the place for a key. The cache doubles, and starts again, when it has missed enough to be full.
func (v *verdicts) entry(key []uint32) []uint32 {
	const firstBits, lastBits = 4, 18
	size := len(key) + 1
	if v.entries == nil || v.misses > 1<<v.bits && v.bits < lastBits {
		v.bits = max(firstBits, v.bits+2)
		v.entries, v.misses = make([]uint32, size<<v.bits), 0
	}
	var hash uint64
	for _, id := range key {
		hash = (hash>>32 ^ hash + uint64(id)) * 0x9e3779b97f4a7c15
	}
	return v.entries[int(hash>>(64-v.bits))*size:][:size]
}

// holds evaluates a formula on a state, or with next's row on a step.
func (w *evaluatorWorker) holds(f formula, now, next *snapshot) (bool, error) {
	for _, c := range f {
		var entry []uint32
		key := w.ids[:0]
		if c.cached {
			for _, variable := range c.reads {
				if key = append(key, idAt(now.row, variable)); next.row != nil && c.expr.Level >= core.ActionLevel {
					key = append(key, idAt(next.row, variable))
				}
			}
			w.ids, entry = key, w.verdicts[c.number].entry(key)
			if verdict := entry[len(key)]; verdict != 0 && slices.Equal(entry[:len(key)], key) {
				if verdict == 1 {
					return false, nil
				}
				continue
			}
			w.verdicts[c.number].misses++
		}
		holds, err := w.judge.Holds(c.expr, now.state, next.state)
		if err == nil && c.cached {
			if entry[copy(entry, key)] = 1; holds {
				entry[len(key)] = 2
			}
		}
		if !holds || err != nil {
			return false, err
		}
	}
	return true, nil
}
