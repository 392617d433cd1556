package check

import (
	"fmt"
	"slices"
	"strings"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
	"induce/trace"
)

const (
	// maxCompared bounds the steps that are looked at to explain a rejection.
	maxCompared = 20_000
	maxListed   = 8
)

// explain says why no candidate meets a demand, from the one that comes nearest.
func (m *matcher) explain(frontier []*candidate, d *demand) (*candidate, string) {
	from := frontier[0]
	if !d.isStep() {
		return from, d.Formula + " does not hold" + m.falseGuard(d.formula, from.state)
	}
	var (
		nearest  []func() string
		label    string
		possible []string
		compared int
	)
	for _, c := range frontier {
		// An error here has been met by advance already, or lies beyond what the recording asks for.
		_ = m.steps(c.now(), func(state eval.State, l eval.Label) bool {
			if m.fitsAction(d, l, c.now(), state) {
				if misfits := m.misfits(d, state, len(d.observed)); nearest == nil || len(misfits) < len(nearest) {
					from, nearest, label = c, misfits, l.String()
				}
			} else if text := l.String(); len(possible) <= maxListed && !slices.Contains(possible, text) {
				possible = append(possible, text)
			}
			compared++
			return compared < maxCompared
		})
		if compared >= maxCompared {
			break
		}
	}
	if nearest != nil {
		var parts []string
		for _, describe := range nearest[:min(len(nearest), 3)] {
			parts = append(parts, describe())
		}
		if from == nil {
			return nil, "it is no initial state; in the nearest one, " + strings.Join(parts, ", and ")
		}
		return from, fmt.Sprintf("no action leads there; after the nearest, %s, %s", label, strings.Join(parts, ", and "))
	}
	if from == nil {
		return nil, "the spec has no initial state"
	}
	if len(possible) == 0 {
		return from, "no action is possible after the step before"
	}
	if len(possible) > maxListed {
		possible[maxListed] = "..."
	}
	return from, fmt.Sprintf("%s cannot be taken%s; possible here: %s", m.actionText(d), m.falseGuard(d.formula, from.state), strings.Join(possible, ", "))
}

func joined(items []*trace.Pattern) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

// actionText is the action as the recording gives it.
func (m *matcher) actionText(d *demand) string {
	if arguments := trace.ExactAll(d.Arguments, m.words); arguments != nil {
		return d.Formula + eval.Label{Name: d.Action, Args: arguments}.String()
	}
	return d.Action + "(" + joined(d.Arguments) + ")"
}

// falseGuard points at the first conjunct of x that is false in a state, whatever the next one.
func (m *matcher) falseGuard(x *core.Expr, state eval.State) string {
	if x == nil {
		return ""
	}
	if x.Level <= core.StateLevel && x.Op != core.And {
		if holds, err := m.evaluator.Holds(x, state, nil); err != nil {
			return fmt.Sprintf(" (%v)", err)
		} else if holds {
			return ""
		}
	}
	for _, conjunct := range conjunctsOf(x) {
		if conjunct.Level > core.StateLevel {
			continue
		}
		if holds, err := m.evaluator.Holds(conjunct, state, nil); err != nil {
			return fmt.Sprintf(" (%v)", err)
		} else if !holds && conjunct != x {
			return fmt.Sprintf(", because of %s: %s", conjunct.Pos, strings.TrimSpace(conjunct.Pos.LineText()))
		}
	}
	return ""
}

// conjunctsOf splits x, through calls, into closed expressions that have their conjunct's place.
func conjunctsOf(x *core.Expr) []*core.Expr {
	var conjuncts []*core.Expr
	switch {
	case x.Op == core.And:
		for _, arg := range x.Args {
			conjuncts = append(conjuncts, conjunctsOf(arg)...)
		}
	case x.Op == core.Call && !x.Def.Recursive && x.Level == core.ActionLevel:
		for _, part := range conjunctsOf(x.Def.Body) {
			conjuncts = append(conjuncts, callWithBody(x, part))
		}
	default:
		conjuncts = append(conjuncts, x)
	}
	return conjuncts
}

// callWithBody is a call like x, of a definition that has another body.
func callWithBody(x, body *core.Expr) *core.Expr {
	def := *x.Def
	def.Body = body
	return core.NewCall(&def, body.Pos, x.Args...)
}

// describeMisfit names the smallest part that differs, if the recording's value can be told.
func (m *matcher) describeMisfit(o trace.Observation, v value.Value) string {
	if recorded := o.Value.Exact(m.words); recorded != nil {
		d := differ{}
		if d.compare(o.Name, v, recorded); len(d.changes) > 0 && d.changes[0].Old != "" && d.changes[0].New != "" {
			return fmt.Sprintf("%s is %s where the trace has %s", d.changes[0].Path, d.changes[0].Old, d.changes[0].New)
		}
		return fmt.Sprintf("%s is %s where the trace has %s", o.Name, value.Brief(v), value.Brief(recorded))
	}
	return fmt.Sprintf("%s is %s where the trace has %.200s", o.Name, value.Brief(v), o.Value)
}
