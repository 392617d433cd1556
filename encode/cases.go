package encode

import (
	"math"
	"slices"

	"induce/tla/core"
	"induce/tla/value"
)

// countCases bounds the number of values that s may have.
func countCases(s *sym) float64 {
	if s.known != nil {
		return 1
	}
	count := float64(len(s.atoms))
	if s.num != nil {
		count += s.num.Count()
	}
	if s.fn != nil {
		product, shorter := 1.0, 0.0
		for _, e := range s.fn.entries {
			n := countCases(e.value)
			switch {
			case e.has == yes:
			case s.fn.sequence:
				shorter += product
			default:
				n++
			}
			product *= max(n, 1)
		}
		count += product + shorter
	}
	if s.set != nil {
		if s.set.rule != nil {
			return math.Inf(1)
		}
		product := 1.0
		for _, o := range s.set.members {
			if n := countCases(o.value); o.when == yes {
				product *= max(n, 1)
			} else {
				product *= n + 1
			}
		}
		count += product
	}
	return count
}

// partial is a function or a set of which some parts have been decided.
type partial struct {
	keys, values []value.Value
	when         lit
}

// cases splits s into the known values that it may have.
func (m *machine) cases(s *sym) []option {
	if s.known != nil {
		return []option{{s, yes}}
	}
	var options []option
	add := func(v value.Value, when lit) {
		if when != no {
			options = append(options, option{m.known(v), when})
		}
	}
	for _, a := range s.atoms {
		add(a.value, a.when)
	}
	if s.num != nil {
		if s.num.Count() > mostCases {
			m.refuse("an integer with too many possible values is used where each must be listed")
		}
		for _, c := range m.Cases(s.num) {
			add(value.Int(c.Value), m.And(s.isInt, c.When))
		}
	}
	if s.fn != nil {
		partials := []partial{{when: s.isFunc}}
		for i, e := range s.fn.entries {
			partials = m.extend(partials, e.key.known, option{e.value, e.has})
			if s.fn.sequence {
				partials = slices.DeleteFunc(partials, func(p partial) bool {
					return len(p.keys) > 0 && len(p.keys) <= i && p.keys[len(p.keys)-1] == e.key.known
				})
			}
		}
		for _, p := range partials {
			add(value.NewFunc(p.keys, p.values), p.when)
		}
	}
	if s.set != nil {
		partials := []partial{{when: s.isSet}}
		for _, o := range m.members(s.set) {
			partials = m.extend(partials, nil, o)
		}
		for _, p := range partials {
			add(value.NewSet(slices.Clone(p.values)), p.when)
		}
	}
	return options
}

// extend decides one more part, which may be absent.
func (m *machine) extend(partials []partial, key value.Value, part option) (longer []partial) {
	options := m.cases(part.value)
	m.spend(len(partials) * len(options))
	for _, p := range partials {
		if when := m.And(p.when, part.when.Not()); when != no {
			longer = append(longer, partial{p.keys, p.values, when})
		}
		for _, o := range options {
			if when := m.All(p.when, part.when, o.when); when != no {
				longer = append(longer, partial{append(slices.Clip(p.keys), key), append(slices.Clip(p.values), o.value.known), when})
			}
		}
		if len(longer) > mostCases {
			m.refuse("a value with too many possible forms is used where each must be listed")
		}
	}
	return longer
}

// byCases has the concrete evaluator apply x's operator to each combination of argument values.
func (m *machine) byCases(x *core.Expr, args []*sym) *sym {
	partials := []partial{{when: yes}}
	for _, arg := range args {
		partials = m.extend(partials, nil, option{arg, yes})
	}
	results := make([]option, len(partials))
	for i, p := range partials {
		m.under(p.when, func() {
			v, err := m.program.Apply(x.Op, x.Name, p.values)
			if err == nil {
				v, err = value.Explicit(v)
			}
			results[i] = option{m.concrete(v, err), p.when}
		})
	}
	return m.pickOne(results)
}
