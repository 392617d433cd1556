package induct

import (
	"cmp"
	"slices"

	"induce/circuit"
)

// maxDepth bounds how deeply generalizing one lemma may set off the learning of others.
const maxDepth = 3

// byUse puts first the bits that lemmas have needed most. Cores favour them, and they are dropped last.
func (p *prover) byUse(c cube) {
	slices.SortFunc(c, func(a, b bit) int { return cmp.Or(cmp.Compare(p.activity[b], p.activity[a]), cmp.Compare(a, b)) })
}

func without(c cube, i int) cube { return slices.Delete(slices.Clone(c), i, i+1) }

// learn generalizes a cube that a covers, and adds the lemma at the highest level where it holds.
func (p *prover) learn(a *argument, c cube, depth int) *lemma {
	c = p.generalize(a, c, depth)
	St[1]++
	St[2] += len(c)
	for _, b := range c {
		p.activity[b] += p.activityStep
	}
	if p.activityStep *= 1 + float64(K[1])/1000; p.activityStep > 1e100 {
		for b := range p.activity {
			p.activity[b] /= 1e100
		}
		p.activityStep /= 1e100
	}
	l := p.add(c, a.frame+1)
	l.support, l.supported = p.supportOf(a, c), true
	for l.level <= p.top-K[2] && p.push(l, depth) {
	}
	p.retireWeaker(l)
	return l
}

// generalize drops and weakens bits of c for as long as no step enters it.
func (p *prover) generalize(a *argument, c cube, depth int) cube {
	c = slices.Clone(c)
	for i := len(c) - 1; i >= 0 && K[3] > 0; i-- {
		p.trial = append(append(p.trial[:0], c[:i]...), c[i+1:]...)
		if len(p.gaps(a, p.trial)) == 0 && p.plausible(p.trial) {
			c = slices.Delete(c, i, i+1)
		}
	}
	var needed cube
	if K[14] > 0 {
		slices.Reverse(c)
	}
	order := p.scalars.among(c)
	if K[14] > 0 {
		slices.Reverse(c)
	} else {
		slices.Reverse(order)
	}
	for _, latch := range order {
		own, rest := p.scalars.split(c, latch)
		if len(own) == 0 {
			continue
		}
		if K[4] == 2 && p.scalars.places[latch].group != nil {
			c = p.widen(a, c, latch, depth)
		} else if smaller := p.down(a, rest, needed, depth); smaller != nil {
			c = smaller
		} else {
			needed = append(needed, own...)
		}
	}
	repeated := p.variedScalars(c)
	for _, latch := range order {
		if g := p.scalars.places[latch].group; g != nil && (g.Kind == circuit.Ordered || K[19] > 0 && slices.Contains(repeated, latch)) {
			c = p.widen(a, c, latch, depth)
		}
	}
	return c
}

// down looks for a subcube of c, with all the needed bits, that no step enters. A state from which
// a step does is first blocked if that is easy (Hassan, Bradley and Somenzi's counterexamples to
// generalization), and otherwise taken into the cube.
func (p *prover) down(a *argument, c, needed cube, depth int) cube {
	for blocked := 0; p.plausible(c); {
		if p.extend(a, c) {
			return c
		}
		joined := slices.DeleteFunc(slices.Clone(c), func(b bit) bool { return !p.solver.Value(litOf(b)) })
		if depth < K[5] && blocked < K[6] && a.frame > 0 {
			before, _ := p.lift(p.assumed)
			budget := K[9]
			if p.blockEasily(before, a.frame, depth+1, &budget) {
				blocked++
				continue
			}
		}
		if K[7] == 0 || slices.ContainsFunc(needed, func(b bit) bool { return !slices.Contains(joined, b) }) {
			break
		}
		c, blocked = joined, 0
	}
	return nil
}

// blockEasily tries to rule c out of a frame, going back through no more than budget cubes.
func (p *prover) blockEasily(c cube, level, depth int, budget *int) bool {
	if level == 0 || !p.plausible(c) {
		return false
	}
	p.byUse(c)
	for {
		a := p.newArgument(level-1, depth)
		if p.extend(a, c) {
			p.learn(a, c, depth)
			return true
		}
		if *budget--; *budget <= 0 {
			return false
		}
		if before, _ := p.lift(p.assumed); !p.blockEasily(before, level-1, depth, budget) {
			return false
		}
	}
}

// widen lets the scalar of a latch take as many values as it can. It frees the scalar, and then
// shuts out each value with which the cube is found to be entered. Adding values one at a time
// would miss those that lead to each other.
func (p *prover) widen(a *argument, c cube, latch, depth int) cube {
	own, wider := p.scalars.split(c, latch)
	if len(own) == 0 {
		return c
	}
	group := p.scalars.places[latch].group
	most := len(wider) + len(own) - 1
	if group.Kind == circuit.Ordered {
		most = len(wider) + len(group.Latches)
	} else if slices.ContainsFunc(own, bit.Value) {
		most = len(wider) + len(group.Latches) - 2
	}
	for blocked := 0; ; {
		if len(wider) > most {
			return c
		}
		var holds func(bit) bool
		if sample := p.samples.find(wider); sample >= 0 {
			holds = func(b bit) bool { return p.samples.holds(sample, b) }
		} else if start := p.initialIn(wider); start >= 0 {
			holds = func(b bit) bool { return p.startSolver.Evaluate(p.initial.effect(b).after[start]) }
		} else if !p.extend(a, wider) {
			holds = func(b bit) bool { return p.solver.Evaluate(p.steps.effect(b).after[p.entered]) }
			if depth < K[5] && blocked < K[15] && a.frame > 0 {
				b, found := fence(group, own, holds)
				before, _ := p.lift(p.assumed)
				budget := K[9]
				if p.blockEasily(before, a.frame, depth+1, &budget) {
					blocked++
					continue
				}
				if !found {
					return c
				}
				wider = append(wider, b)
				continue
			}
		} else {
			wider = p.scalars.tidy(wider)
			return wider
		}
		b, found := fence(group, own, holds)
		if !found {
			return c
		}
		wider = append(wider, b)
	}
}
