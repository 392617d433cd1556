package encode

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"induce/circuit"
	"induce/internal/sat"
	"induce/tla/core"
	"induce/tla/value"
)

// Wording is what it takes to write TLA+ in the scope of a spec.
type Wording struct {
	// ModelValue gives the identifier that stands for a model value.
	ModelValue func(*value.ModelValue) string
	// Fresh turns a name into one that the spec does not use.
	Fresh func(string) string
	// Replaced reports whether the configuration gives Nat, Int or Seq another meaning.
	Replaced func(string) bool
}

// Phrasing is an invariant of a system, in TLA+.
type Phrasing struct {
	// Types says that each variable has its shape. Where that holds, Lemmas say what the clauses do.
	Types, Lemmas []string
	// Modules names the standard modules that they use.
	Modules []string
}

// Phrase leaves out the clauses that follow from the types alone, and takes every step to be within
// the action constraints. Its error is a *Refusal if TLC could not evaluate the result.
func (s *System) Phrase(ctx context.Context, variables []*core.Variable, invariant []circuit.Clause, w Wording) (Phrasing, error) {
	p := &phraser{Wording: w, tests: make([]latchTest, len(s.Circuit.Latches))}
	err := catch(func() {
		for i, c := range s.cells {
			p.describe(c, variables[i].Name, nil)
			p.Types = append(p.Types, p.typing(c, variables[i].Name, 0)...)
		}
	})
	if err != nil {
		return Phrasing{}, err
	}
	solver := sat.NewGini(s.Circuit.Graph)
	for _, clause := range s.Circuit.WellFormed {
		solver.Require(clause...)
	}
	for _, clause := range invariant {
		var falsified []lit
		for _, b := range clause {
			falsified = append(falsified, s.Circuit.Latches[b.Latch()].Now.NotIf(b.Value()))
			if s.Meanings[b.Latch()].Test == Outside {
				falsified = append(falsified, s.Circuit.Latches[b.Latch()].Now.Not())
			}
		}
		if says, err := solver.Solve(ctx, falsified...); err != nil {
			return Phrasing{}, err
		} else if says {
			p.Lemmas = append(p.Lemmas, p.lemma(clause))
		}
	}
	slices.Sort(p.Lemmas)
	slices.Sort(p.Modules)
	p.Lemmas = slices.Compact(p.Lemmas)
	return p.Phrasing, nil
}

type phraser struct {
	Wording
	Phrasing
	tests []latchTest
}

// predicate is a formula and its negation.
type predicate struct{ yes, no string }

// latchTest is what a latch says: that the guards hold, which make the test safe to evaluate, and it does.
type latchTest struct {
	guards []predicate
	predicate
	// part and equals are set when the test is "part = equals".
	part, equals string
}

func relation(left, holds, fails, right string) predicate {
	return predicate{left + " " + holds + " " + right, left + " " + fails + " " + right}
}

func (p *phraser) uses(module string) {
	if !slices.Contains(p.Modules, module) {
		p.Modules = append(p.Modules, module)
	}
}

func (p *phraser) spellAll(values []value.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = p.spell(v)
	}
	return texts
}

func (p *phraser) spellSet(elems []value.Value) string {
	return "{" + strings.Join(p.spellAll(elems), ", ") + "}"
}

func isField(key value.Value) bool { return selector(key)[0] == '.' }

func (p *phraser) spell(v value.Value) string {
	switch v := v.(type) {
	case value.Int:
		if v < 0 {
			p.uses("Integers")
		}
	case *value.ModelValue:
		return p.ModelValue(v)
	case *value.Set:
		return p.spellSet(v.Elems())
	case *value.Func:
		parts := p.spellAll(v.Values())
		if v.IsSeq() {
			return "<<" + strings.Join(parts, ", ") + ">>"
		}
		if !slices.ContainsFunc(v.Keys(), func(key value.Value) bool { return !isField(key) }) {
			for i, key := range v.Keys() {
				parts[i] = selector(key)[1:] + " |-> " + parts[i]
			}
			return "[" + strings.Join(parts, ", ") + "]"
		}
		p.uses("TLC")
		for i, key := range v.Keys() {
			parts[i] = p.spell(key) + " :> " + parts[i]
		}
		return "(" + strings.Join(parts, " @@ ") + ")"
	}
	return v.String()
}

func (p *phraser) selected(text string, key value.Value) string {
	if isField(key) {
		return text + selector(key)
	}
	return text + "[" + p.spell(key) + "]"
}

// describe finds the tests of a cell's latches.
func (p *phraser) describe(c *cell, text string, guards []predicate) {
	kinds := map[value.Kind]bool{}
	for _, v := range c.possible() {
		if v != nil && v.Kind() != value.ModelKind {
			kinds[v.Kind()] = true
		}
	}
	if len(kinds) > 1 {
		panic(stop{&Refusal{Cause: text + " holds values of different kinds, which TLC cannot tell apart"}})
	}
	say := func(latch int, test predicate) {
		if latch != none {
			p.tests[latch] = latchTest{guards: guards, predicate: test}
		}
	}
	for i, a := range c.atoms {
		if a == value.Bool(true) && len(c.atoms) == 2 && c.atoms[0] == value.Bool(false) {
			say(c.tags[i], predicate{text, "~" + text})
		} else if c.tags[i] != none {
			p.tests[c.tags[i]] = latchTest{guards, relation(text, "=", "#", p.spell(a)), text, p.spell(a)}
		}
	}
	if len(c.atoms) > 0 && len(c.atoms) < c.choices {
		compound := relation(text, `\notin`, `\in`, p.spellSet(c.atoms))
		if len(c.atoms) == 1 {
			compound = relation(text, "#", "=", p.spell(c.atoms[0]))
		}
		say(slices.Max(c.tags[len(c.atoms):]), compound)
		guards = append(slices.Clip(guards), compound)
	}
	for i, latch := range c.digits {
		switch {
		case c.values != nil:
			say(latch, relation(text, ">=", "<", p.spell(value.Int(c.values[i+1]))))
		case c.signed && i == len(c.digits)-1:
			say(latch, relation(text, "<", ">=", "0"))
		default:
			say(latch, relation(fmt.Sprintf(`(%s \div %d) %% 2`, text, int64(1)<<i), "=", "#", "1"))
		}
	}
	for i, latch := range c.members {
		say(latch, relation(p.spell(c.universe.Elems()[i]), `\in`, `\notin`, text))
	}
	for i, s := range c.slots {
		inner := guards
		if c.has[i] != none {
			there := relation(p.spell(s.key), `\in`, `\notin`, "DOMAIN "+text)
			if c.sequence {
				there = relation("Len("+text+")", ">=", "<", p.spell(s.key))
			}
			say(c.has[i], there)
			inner = append(slices.Clip(guards), there)
		}
		p.describe(c.parts[i], p.selected(text, s.key), inner)
	}
}

// lemma writes a clause as an implication from its negated latches to the others.
func (p *phraser) lemma(clause circuit.Clause) string {
	var premises []predicate
	var conclusions []latchTest
	for _, b := range slices.Sorted(slices.Values(clause)) {
		switch t := p.tests[b.Latch()]; {
		case t.yes == "": // the latch of the action constraints
		case b.Value():
			conclusions = append(conclusions, t)
		default:
			for _, premise := range append(slices.Clip(t.guards), t.predicate) {
				if !slices.Contains(premises, premise) {
					premises = append(premises, premise)
				}
			}
		}
	}
	cases := casesOf(conclusions, premises)
	if last := len(premises) - 1; len(cases) == 0 && last >= 0 {
		premises, cases = premises[:last], []string{premises[last].no}
	}
	conclusion := strings.Join(cases, ` \/ `)
	if len(premises) == 0 {
		return either(conclusion, "FALSE")
	}
	return conjunction(premises) + " => " + conclusion
}

func conjunction(predicates []predicate) string {
	texts := make([]string, len(predicates))
	for i, p := range predicates {
		texts[i] = p.yes
	}
	return strings.Join(texts, ` /\ `)
}

// casesOf joins the values of one part in a set, and leaves out the guards that are premises.
func casesOf(tests []latchTest, premises []predicate) (cases []string) {
	for len(tests) > 0 {
		t, values := tests[0], []string{tests[0].equals}
		for tests = tests[1:]; len(tests) > 0 && t.part != "" && tests[0].part == t.part; tests = tests[1:] {
			values = append(values, tests[0].equals)
			t.yes = t.part + ` \in {` + strings.Join(values, ", ") + "}"
		}
		guards := slices.DeleteFunc(slices.Clone(t.guards), func(g predicate) bool { return slices.Contains(premises, g) })
		if len(guards) > 0 {
			t.yes = "(" + conjunction(append(guards, t.predicate)) + ")"
		}
		cases = append(cases, t.yes)
	}
	return cases
}
