package reach

import (
	"cmp"
	"fmt"
	"slices"

	"induce/circuit"
)

// The steps that one gate may take. A predicate past its budget is taken apart; a relation is given up.
const (
	predicateBudget = 1 << 12
	relationBudget  = 1 << 20
)

var errRelation = fmt.Errorf("%w: the relation", ErrTooLarge)

// function returns the diagram of l, which may be hard.
func (s *Space) function(l circuit.Lit, budget int64) bdd {
	n := l.Node()
	for len(s.gates) <= n {
		s.gates = append(s.gates, gate{})
	}
	if known := s.gates[n]; known.budget == 0 || known.f.isHard() && known.budget < budget {
		f := never
		if a, b, isGate := s.sys.Graph.Operands(n); isGate {
			if f = s.function(a, budget); f != never {
				f = s.tryAnd(f, s.function(b, budget), budget)
			}
		} else if n > 0 {
			f = s.decide(s.rank[n], never, always)
		}
		s.gates[n] = gate{f, budget}
	}
	return s.gates[n].f ^ bdd(l&1)
}

type gate struct {
	f      bdd
	budget int64
}

// choose quantifies the choices in f.
func (s *Space) choose(f bdd) bdd {
	if f <= always {
		return f
	}
	if r, ok := s.chosen.get(uint32(f), 0); ok {
		return bdd(r)
	}
	v := s.top(f)
	low, high := s.split(f, v)
	r := s.choose(low)
	if s.levelOf[v] >= 0 {
		r = s.decide(v, r, s.choose(high))
	} else if r != always {
		r = s.or(r, s.choose(high))
	}
	s.chosen.put(uint32(f), 0, uint32(r))
	return r
}

// writes lists the bits that a relation writes, by rising level. Equal lists are one pointer.
type writes struct {
	level int
	mask  uint32
	rest  *writes
}

// relation is a function of the bits before a step and the written bits after it. The other bits
// keep their values. It is unfolded a level at a time, and only for the values that are met.
type relation struct {
	relationKey
	id uint32
	// level is the first that it reads or writes.
	level int
	moves [][]move // by value; nil where not yet known
}

type relationKey struct {
	f       bdd
	written *writes
}

// move is a level's new value, with what the levels below must do; nil is to stay as they are.
type move struct {
	to   uint32
	rest *relation
}

func (s *Space) relation(f bdd, written *writes) *relation {
	if f == always && written == nil {
		return nil
	}
	key := relationKey{f, written}
	r := s.relations[key]
	if r == nil {
		r = &relation{relationKey: key, id: uint32(len(s.relations)), level: len(s.levels)}
		if f != always {
			r.level = s.levelOf[s.top(f)]
		}
		if written != nil {
			r.level = min(r.level, written.level)
		}
		s.relations[key] = r
	}
	return r
}

func (s *Space) movesOf(r *relation, value uint32) []move {
	if int(value) < len(r.moves) && r.moves[value] != nil {
		return r.moves[value]
	}
	if missing := int(value) + 1 - len(r.moves); missing > 0 {
		r.moves = append(r.moves, make([][]move, missing)...)
	}
	mask, rest := uint32(0), r.written
	if rest != nil && rest.level == r.level {
		mask, rest = rest.mask, rest.rest
	}
	moves := []move{}
	var spell func(f bdd, variables []int32, to uint32)
	spell = func(f bdd, variables []int32, to uint32) {
		if f == never {
			return
		} else if len(variables) == 0 {
			moves = append(moves, move{to, s.relation(f, rest)})
			return
		}
		bit := uint32(1) << (len(variables) - 1)
		f, high := s.split(f, variables[0])
		if value&bit != 0 {
			f = high
		}
		if mask&bit == 0 {
			spell(f, variables[1:], to|value&bit)
			return
		}
		low, high := s.split(f, variables[0]+1)
		spell(low, variables[1:], to)
		spell(high, variables[1:], to|bit)
	}
	spell(r.f, s.levels[r.level].variables, 0)
	s.meter.step()
	r.moves[value] = moves
	return moves
}

// relate returns the steps of an action where also holds, or false if there are none.
func (s *Space) relate(a circuit.Action, also circuit.Lit) (*relation, bool) {
	var parts []bdd
	for _, l := range s.sys.Graph.Conjuncts(s.sys.Graph.And(a.Guard, also)) {
		if parts = append(parts, s.function(l, relationBudget)); parts[len(parts)-1] == never {
			return nil, false
		}
	}
	updates := slices.SortedFunc(slices.Values(a.Updates), func(x, y circuit.Update) int { return cmp.Compare(s.now(y.Latch), s.now(x.Latch)) })
	var written *writes
	for _, u := range updates {
		v := s.now(u.Latch)
		value, next := s.function(u.Value, relationBudget), s.decide(v+1, never, always)
		if value == s.decide(v, never, always) {
			continue
		}
		parts = append(parts, s.or(s.and(value, next), s.and(value^1, next^1)))
		w := writes{level: s.levelOf[v], rest: written}
		variables := s.levels[w.level].variables
		w.mask = 1 << (len(variables) - 1 - slices.Index(variables, v))
		if written != nil && written.level == w.level {
			w.mask, w.rest = w.mask|written.mask, written.rest
		}
		if s.writes[w] == nil {
			s.writes[w] = &w
		}
		written = s.writes[w]
	}
	f := s.conjoin(parts)
	if f.isHard() {
		must(fmt.Errorf("%w of %s", errRelation, a.Name))
	}
	if f == never {
		return nil, false
	}
	return s.relation(s.choose(f), written), true
}

// conjoin works from the last variable up, so that each part meets only the top of the others.
func (s *Space) conjoin(parts []bdd) bdd {
	if slices.ContainsFunc(parts, bdd.isHard) {
		return hard
	}
	slices.SortStableFunc(parts, func(f, g bdd) int { return cmp.Compare(s.top(g), s.top(f)) })
	all := always
	for _, f := range parts {
		all = s.tryAnd(all, f, relationBudget)
	}
	return all
}

func (s *Space) now(latch int) int32 { return s.rank[s.sys.Latches[latch].Now.Node()] }

// where returns the states of a set in which l holds for some values of the choices that it reads.
func (s *Space) where(set node, l circuit.Lit) node {
	if set == empty {
		return empty
	}
	if f := s.function(l, predicateBudget); !f.isHard() {
		if f = s.choose(f); f == never {
			return empty
		}
		return s.image(0, set, s.relation(f, nil), nil)
	}
	if r, ok := s.selected.get(uint32(set), uint32(l)); ok {
		return node(r)
	}
	g := s.sys.Graph
	var r node
	switch a, b, _ := g.Operands(l.Node()); {
	case l.Negated():
		r = s.union(s.where(set, a.Not()), s.where(set, b.Not()))
	case s.choiceIn(a) == circuit.False || s.choiceIn(b) == circuit.False:
		r = s.where(s.where(set, a), b)
	default:
		for _, value := range []circuit.Lit{circuit.False, circuit.True} {
			fixed := circuit.NewCopier(g, g)
			fixed.Bind(s.choiceIn(a), value)
			r = s.union(r, s.where(set, fixed.Copy(l)))
		}
	}
	s.selected.put(uint32(set), uint32(l), uint32(r))
	return r
}

// choiceIn returns a choice that l reads, or False.
func (s *Space) choiceIn(l circuit.Lit) circuit.Lit {
	for n := len(s.choices); n <= l.Node(); n++ {
		choice := circuit.False
		if a, b, isGate := s.sys.Graph.Operands(n); isGate {
			choice = max(s.choices[a.Node()], s.choices[b.Node()])
		} else if v, ok := s.rank[n]; ok && s.levelOf[v] < 0 {
			choice = circuit.Lit(2 * n)
		}
		s.choices = append(s.choices, choice)
	}
	return s.choices[l.Node()]
}
