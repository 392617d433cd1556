package encode

import (
	"slices"

	"induce/tla/core"
)

// hypothesis is a symbolic state that covers every state in which some conjuncts hold.
type hypothesis struct {
	state *frame
	// holds says that they do. undefined says that none is false, but that one cannot be evaluated.
	holds, undefined lit
	// dropped is why some conjunct is left out, which only adds states.
	dropped error
}

// suppose gives the variables values in an order that suits the conjuncts, whatever theirs is.
func (p *prover) suppose(conjuncts []*core.Expr) hypothesis {
	n := len(p.model.Variables)
	h := hypothesis{state: &frame{values: make([]*sym, n)}}
	p.moment = moment{now: h.state}
	root := &part{}
	for _, c := range conjuncts {
		p.gather(c, nil, root)
	}
	possible, troubled := yes, no
	waiting := slices.Clone(conjuncts)
	evaluate := func(c *core.Expr) (done bool) {
		if !p.ready(formulaIn{c, nil}) {
			return false
		}
		var holds lit
		if t, err := p.attempt(func() { holds = p.holds(c, nil) }); err != nil {
			h.dropped = err
		} else {
			possible, troubled = p.And(possible, p.Or(holds, p.any(t))), p.Or(troubled, p.any(t))
		}
		return true
	}
	for range n {
		waiting = slices.DeleteFunc(waiting, evaluate)
		v, o, t := p.nextVariable(root)
		h.undefined = p.Or(h.undefined, p.And(possible, p.any(t)))
		h.state.values[v.Index], possible = o.value, p.All(possible, o.when, p.any(t).Not())
	}
	for _, c := range waiting {
		evaluate(c)
	}
	h.holds, h.undefined = p.And(possible, troubled.Not()), p.Or(h.undefined, p.And(possible, troubled))
	return h
}

func (m *machine) any(t trouble) lit { return m.Or(t.fault, t.cut) }

// nextVariable prefers one whose facts can all be used already, and takes one with a cap last.
func (p *prover) nextVariable(root *part) (chosen *core.Variable, o option, t trouble) {
	var settled, others []*core.Variable
	for _, v := range p.model.Variables {
		switch {
		case !p.isMissing(v):
		case p.awaitsOthers(v, root.child(p.number(int64(v.Index)))):
			others = append(others, v)
		default:
			settled = append(settled, v)
		}
	}
	var refusal error
	before := slices.Clip(p.capped)
	for _, mayCap := range []bool{false, true} {
		for _, v := range slices.Concat(settled, others) {
			p.capped = before
			t, err := p.attempt(func() { o = p.give(root.child(p.number(int64(v.Index))), nil) })
			if err == nil && (mayCap || len(p.capped) == len(before)) {
				return v, o, t
			}
			if refusal == nil {
				refusal = err
			}
		}
	}
	panic(stop{refusal})
}

func (p *prover) awaitsOthers(v *core.Variable, q *part) (awaits bool) {
	q.walk(func(q *part) bool {
		awaits = awaits || slices.ContainsFunc(q.facts, func(f fact) bool {
			return p.needs(f.formulaIn, func(other *core.Variable) bool { return other != v && p.isMissing(other) })
		})
		return !awaits
	})
	return awaits
}
