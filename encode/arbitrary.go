package encode

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"induce/term"
	"induce/tla/core"
)

const (
	// cappedSize is the size up to which a collection is tried when nothing bounds it.
	cappedSize = 3
	// mostSlots is the largest bound on a collection that is followed.
	mostSlots = 256
)

// prover is a machine that can pick any value that an invariant allows, for an SMT solver to choose.
type prover struct {
	*machine
	// picking is the part that a value is being picked for, if any.
	picking *part
	// aliases gives the paths of the bound variables that stand for such parts.
	aliases   map[*sym][]*sym
	variables map[*core.Expr][]*core.Variable
	// capped names the collections that were only picked up to cappedSize.
	capped []string
}

// attempt runs f apart, and leaves the machine usable if f refuses.
func (p *prover) attempt(f func()) (t trouble, err error) {
	saved, picking := *p.machine, p.picking
	if err = catch(func() { t = p.apart(f) }); err == nil {
		return t, nil
	}
	if _, refused := errors.AsType[*Refusal](err); !refused {
		panic(stop{err})
	}
	p.moment, p.trouble, p.reads, p.initial, p.picking = saved.moment, saved.trouble, saved.reads, saved.initial, picking
	p.recursion, p.guardDepth, p.nesting = saved.recursion, saved.guardDepth, saved.nesting
	return t, err
}

func (p *prover) nameOf(q *part) string {
	if q == nil || q.path[0].known == nil {
		return "the value chosen at " + p.at.String()
	}
	var name strings.Builder
	name.WriteString(p.model.Variables[q.path[0].num.Lo].Name)
	for _, key := range q.path[1:] {
		if key.known == nil {
			return "an element of " + name.String()
		}
		name.WriteString(selector(key.known))
	}
	return name.String()
}

// supply is one way to cover the values of a part.
type supply struct {
	size float64
	pick func() option
}

// give picks any value that the facts allow for a part, and that is in the offered set, if any.
// Of the ways to do so it takes the narrowest that needs no cap and cannot fail.
func (p *prover) give(q *part, offered *set) option {
	outer, capped := p.picking, slices.Clip(p.capped)
	var best option
	var bestTrouble trouble
	var bestCapped []string
	refusal, bestFlaws := error(nil), math.MaxInt
	for _, s := range p.supplies(q, offered) {
		var o option
		p.picking, p.capped = q, capped
		t, err := p.attempt(func() { o = s.pick() })
		flaws := 2 * (len(p.capped) - len(capped))
		if t != (trouble{}) {
			flaws++
		}
		if refusal = cmp.Or(refusal, err); err == nil && flaws < bestFlaws {
			best, bestTrouble, bestCapped, bestFlaws = o, t, p.capped, flaws
		}
		if bestFlaws == 0 {
			break
		}
	}
	if p.picking, p.capped = outer, capped; best.value == nil {
		panic(stop{cmp.Or(refusal, p.untyped(q))})
	}
	p.capped = bestCapped
	p.raise(yes, bestTrouble)
	return best
}

func (p *prover) untyped(q *part) error {
	return &Refusal{Cause: fmt.Sprintf(`the invariant does not say what %s can be: add a conjunct such as %[1]s \in S`, p.nameOf(q))}
}

func (p *prover) supplies(q *part, offered *set) (supplies []supply) {
	add := func(size float64, pick func() option) {
		supplies = append(supplies, supply{size, func() option {
			o := pick()
			if offered != nil {
				p.under(o.when, func() { o.when = p.And(o.when, p.contains(offered, o.value)) })
			}
			return o
		}})
	}
	if offered != nil {
		supplies = append(supplies, supply{offered.size(), func() option { return p.pick(offered) }})
	}
	ordered := false
	for _, f := range q.facts {
		switch {
		case f.of == itself && mirrored[f.relation] != core.Literal && f.relation != core.Eq:
			ordered = true
		case f.of == itsDomain && offered == nil:
			add(math.Inf(1), func() option { return p.pickFunction(q, f) })
		case f.of != itself || !p.ready(f.formulaIn):
		case f.relation == core.Eq:
			add(0, func() option { return option{p.value(f.expr, f.scope), yes} })
		default:
			from := func() *set {
				s := p.asSet(p.value(f.expr, f.scope))
				if f.relation == core.SubsetEq {
					return p.powerSet(s)
				}
				return s
			}
			size := math.Inf(1)
			_, _ = p.attempt(func() { size = from().size() }) // picking meets the same refusal
			add(size, func() option { return p.pick(from()) })
		}
	}
	slices.SortStableFunc(supplies, func(a, b supply) int { return cmp.Compare(a.size, b.size) })
	for _, cases := range q.splits {
		if offered == nil || math.IsInf(offered.size(), 1) {
			add(math.Inf(1), func() option { return p.pickCase(q, cases) })
		}
	}
	if ordered && offered == nil {
		add(math.Inf(1), func() option { return p.pickInteger(term.NoLower, term.NoUpper) })
	}
	return supplies
}

// pickCase covers what each case of a disjunction allows.
func (p *prover) pickCase(q *part, cases []formulaIn) option {
	options, valid := make([]option, len(cases)), no
	for i, selected := range p.selectors(len(cases)) {
		one := q.clone()
		one.splits = nil
		p.gather(cases[i].expr, cases[i].scope, one)
		p.under(selected, func() {
			o := p.give(one, nil)
			options[i], valid = option{o.value, selected}, p.Or(valid, p.And(selected, o.when))
		})
	}
	return option{p.pickOne(options), valid}
}

// pickFor picks a variable's value. The rest of Init may bound what an infinite set leaves open.
func (m *machine) pickFor(v *core.Variable, from *set) option {
	p := m.prover
	if p == nil || !math.IsInf(from.size(), 1) {
		return m.pick(from)
	}
	q := (&part{}).child(m.number(int64(v.Index)))
	if m.initial {
		p.gather(m.model.Init, nil, q)
	}
	return p.give(q, from)
}

// pickAt picks the value that the function being picked has at a key.
func (m *machine) pickAt(key *sym, from *set) option {
	p := m.prover
	if p == nil || p.picking == nil {
		return m.pick(from)
	}
	child := p.picking.child(key).clone()
	for _, f := range p.picking.forAll {
		p.gather(f.expr.Args[0], f.scope.withValue(f.expr.Bounds[0].Locals[0], key), child)
	}
	return p.give(child, from)
}

// pickFunction covers a function of which the invariant gives the domain and the values one by one.
func (p *prover) pickFunction(q *part, domain fact) option {
	if domain.relation == core.Eq && slices.Equal(p.keysOf(domain.expr, domain.scope), q.path) {
		if x, _ := p.unfold(domain.expr, domain.scope); x.Op == core.Range {
			return p.pickSequence(nil)
		}
	}
	if domain.relation != core.Eq && domain.relation != core.SubsetEq || !p.ready(domain.formulaIn) {
		panic(stop{p.untyped(q)})
	}
	keys := p.asSet(p.value(domain.expr, domain.scope))
	var entries []entry
	for _, key := range p.spelt(keys).members {
		if domain.relation == core.SubsetEq {
			key.when = p.And(key.when, p.choiceBits(2)[0])
		}
		entries = append(entries, entry{key: key.value, has: key.when})
	}
	return p.pickEntries(entries, nil, keys.fromOne && domain.relation == core.Eq)
}

func (p *prover) pickEntries(entries []entry, from *set, sequence bool) option {
	valid := yes
	for i, e := range entries {
		p.under(e.has, func() {
			o := p.pickAt(e.key, from)
			entries[i].value, valid = o.value, p.And(valid, p.Implies(e.has, o.when))
		})
	}
	return option{p.functionValue(entries, sequence), valid}
}

// slots gives a literal for each element that the collection being picked may have. Each implies
// the one before.
func (p *prover) slots() []lit {
	most := int64(term.NoUpper)
	if p.picking != nil {
		_, most = p.limits(p.picking, itsSize)
	}
	if most > mostSlots {
		most, p.capped = cappedSize, append(p.capped, p.nameOf(p.picking))
	}
	slots, there := make([]lit, max(most, 0)), yes
	for i := range slots {
		there = p.And(there, p.choiceBits(2)[0])
		slots[i] = there
	}
	return slots
}

func (m *machine) pickSequence(of *set) option {
	if m.prover == nil {
		return m.cannotPick("a set of all sequences")()
	}
	var entries []entry
	for i, there := range m.prover.slots() {
		entries = append(entries, entry{key: m.number(int64(i + 1)), has: there})
	}
	return m.prover.pickEntries(entries, of, true)
}

// pickFew picks a subset of a set that cannot be listed, element by element.
func (m *machine) pickFew(of *set) option {
	p := m.prover
	if p == nil {
		return m.cannotPick("the subsets of an infinite set")()
	}
	var members []option
	slots, valid, outer := p.slots(), yes, p.picking
	if outer != nil {
		p.picking = &part{path: append(slices.Clip(outer.path), &sym{})}
	}
	for _, there := range slots {
		p.under(there, func() {
			o := p.pick(of)
			members, valid = append(members, option{o.value, there}), p.And(valid, p.Implies(there, o.when))
		})
	}
	p.picking = outer
	return option{p.setValue(p.collect(members)), valid}
}

// pickInteger keeps to the bounds in the facts, so that the integer can be listed if they are near.
func (m *machine) pickInteger(lo, hi int64) option {
	if p := m.prover; p != nil && p.picking != nil {
		if least, most := p.limits(p.picking, itself); max(lo, least) <= min(hi, most) {
			lo, hi = max(lo, least), min(hi, most)
		}
	}
	return option{m.integer(m.unknown(lo, hi)), yes}
}

// narrowed makes a pick from the set {x \in S : P} use the facts in P, such as a bound on a length.
func (m *machine) narrowed(s *set, filter *core.Expr, sc *scope) *set {
	p := m.prover
	if p == nil || s.rule == nil || filter.Bounds[0].Tuple {
		return s
	}
	pick, then := s.rule.pick, m.moment
	s.rule.pick = func() option {
		outer, now, element := p.picking, m.moment, &sym{}
		p.picking, m.moment = cmp.Or(outer, &part{path: []*sym{element}}).clone(), then
		p.aliases[element] = p.picking.path
		p.gather(filter.Args[0], sc.withValue(filter.Bounds[0].Locals[0], element), p.picking)
		o := pick()
		p.picking, m.moment = outer, now
		return o
	}
	return s
}
