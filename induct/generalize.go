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
	for i := len(c) - 1; i >= 0; i-- {
		if i >= len(c) || slices.Contains(needed, c[i]) {
			continue
		}
		if smaller := p.down(a, without(c, i), needed, depth); smaller != nil {
			c = smaller
		} else {
			needed = append(needed, c[i])
		}
	}
	if K[4] > 0 {
		for _, b := range slices.Backward(slices.Clone(c)) {
			c = p.widen(a, c, b)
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

// widen lets the scalar of a bit of c take more values.
func (p *prover) widen(a *argument, c cube, b bit) cube {
	place := p.scalars.places[b.Latch()]
	if place.group == nil {
		return c
	}
	latches, at := place.group.Latches, slices.Index(c, b)
	rest := without(c, at)
	try := func(bits ...bit) bool {
		wider := slices.Clone(rest)
		for _, b := range bits {
			if !slices.Contains(rest, b) && !slices.Contains(rest, b.Not()) {
				wider = append(wider, b)
			}
		}
		if !p.plausible(wider) || !p.extend(a, wider) {
			return false
		}
		c = wider
		return true
	}
	switch {
	case place.group.Kind == circuit.Ordered:
		step := 1
		if b.Value() {
			step = -1
		}
		for i := place.position + step; i >= 0 && i < len(latches) && try(circuit.BitOf(latches[i], b.Value())); i += step {
		}
	case b.Value() && len(latches) > 2:
		var others cube
		for _, latch := range latches {
			if latch != b.Latch() {
				others = append(others, circuit.BitOf(latch, false))
			}
		}
		if K[4] > 1 {
			// All the values that no sample rules out, at once.
			var seen cube
			for _, o := range others {
				if !p.plausible(append(rest[:len(rest):len(rest)], o.Not())) {
					seen = append(seen, o)
				}
			}
			if len(seen) == len(others) || len(seen) > 0 && try(seen...) {
				return c
			}
		}
		for i := len(others) - 1; i >= 0; i-- {
			if fewer := without(others, i); try(fewer...) {
				others = fewer
			}
		}
	}
	return c
}
