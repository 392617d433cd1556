package induct

import (
	"cmp"
	"slices"

	"induce/circuit"
)

const (
	// maxDepth bounds how deeply generalizing one lemma may set off the learning of others, and
	// maxBlocked how many others one bit may set off.
	maxDepth, maxBlocked = 1, 3
	// activityGrowth makes recent lemmas count for more.
	activityGrowth = 1.03
	// repeatsBeforeWidening is the number of lemmas that must differ from a new one in a one-hot
	// scalar alone before that scalar is widened, which takes a query for each value.
	repeatsBeforeWidening = 3
)

// byUse puts first the bits that lemmas have needed most. Cores favour them, and they are dropped last.
func (p *prover) byUse(c cube) {
	slices.SortFunc(c, func(a, b bit) int { return cmp.Or(cmp.Compare(p.activity[b], p.activity[a]), cmp.Compare(a, b)) })
}

func without(c cube, i int) cube { return slices.Delete(slices.Clone(c), i, i+1) }

// learn generalizes a cube that a covers, and adds the lemma at the highest level where it holds.
func (p *prover) learn(a *argument, c cube, depth int) *lemma {
	c = p.generalize(a, c, depth)
	for _, b := range c {
		p.activity[b] += p.activityStep
	}
	if p.activityStep *= activityGrowth; p.activityStep > 1e100 {
		for b := range p.activity {
			p.activity[b] /= 1e100
		}
		p.activityStep /= 1e100
	}
	l := p.add(c, a.frame+1)
	l.support, l.supported = p.supportOf(a, c), true
	for l.level < p.top && p.push(l, depth) {
	}
	p.retireWeaker(l)
	return l
}

// generalize drops and weakens bits of c for as long as no step enters it.
func (p *prover) generalize(a *argument, c cube, depth int) cube {
	c = p.dropFree(a, c)
	order := p.scalars.among(c)
	slices.Reverse(order)
	for _, first := range order {
		if _, rest := p.scalars.split(c, first); p.down(a, rest, depth) {
			c = rest
		}
	}
	kept, repeats := p.scalars.among(c), p.variedScalars(c)
	for _, first := range order {
		if g := p.scalars.places[first].group; g != nil && slices.Contains(kept, first) && (g.Kind == circuit.Ordered || repeats[first] >= repeatsBeforeWidening) {
			c = p.widen(a, c, g)
		}
	}
	return c
}

// dropFree drops the bits that a covers c without, which takes no query.
func (p *prover) dropFree(a *argument, c cube) cube {
	drop := func(allowed func(cube) bool) cube {
		kept := slices.Clone(c)
		for i := len(kept) - 1; i >= 0; i-- {
			p.trial = append(append(p.trial[:0], kept[:i]...), kept[i+1:]...)
			if len(p.gaps(a, p.trial)) == 0 && allowed(p.trial) {
				kept = slices.Delete(kept, i, i+1)
			}
		}
		return kept
	}
	if kept := drop(func(c cube) bool { return p.initialIn(c) < 0 }); p.plausible(kept) {
		return kept
	}
	return drop(p.plausible)
}

// down makes a cover c if it can. A state from which a step enters c is first ruled out, if that
// takes one lemma: these are Hassan, Bradley and Somenzi's counterexamples to generalization.
func (p *prover) down(a *argument, c cube, depth int) bool {
	if !p.plausible(c) {
		return false
	}
	for blocked := 0; !p.extend(a, c); blocked++ {
		if depth == maxDepth || blocked == maxBlocked || a.frame == 0 {
			return false
		}
		before, _ := p.lift(p.assumed)
		p.byUse(before)
		inner := p.newArgument(a.frame-1, depth+1)
		if !p.plausible(before) || !p.extend(inner, before) {
			return false
		}
		p.learn(inner, before, depth+1)
	}
	return true
}

// widen lets a scalar take as many values as it can. It frees the scalar, and then shuts out each
// value with which the cube is found to be entered. Adding values one at a time would miss those
// that lead to each other.
func (p *prover) widen(a *argument, c cube, g *circuit.Group) cube {
	own, wider := p.scalars.split(c, g.Latches[0])
	// A one-hot scalar gains nothing unless fewer values are shut out than before.
	most := len(c) - 1
	if g.Kind == circuit.Ordered {
		most = len(wider) + len(g.Latches)
	} else if slices.ContainsFunc(own, bit.Value) {
		most = len(wider) + len(g.Latches) - 2
	}
	for len(wider) <= most {
		var holds func(bit) bool
		if sample := p.samples.find(wider); sample >= 0 {
			holds = func(b bit) bool { return p.samples.holds(sample, b) }
		} else if start := p.initialIn(wider); start >= 0 {
			holds = func(b bit) bool { return p.startSolver.Evaluate(p.initial.effect(b).after[start]) }
		} else if !p.extend(a, wider) {
			holds = func(b bit) bool { return p.solver.Evaluate(p.steps.effect(b).after[p.entered]) }
		} else {
			return p.scalars.tidy(wider)
		}
		b, found := fence(g, own, holds)
		if !found {
			break
		}
		wider = append(wider, b)
	}
	return c
}
