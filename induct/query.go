package induct

import (
	"math/bits"
	"slices"

	"induce/circuit"
)

// argument shows, one action at a time, that no step from a frame enters a cube from outside.
// Each action's part stays good as the cube grows, while the cube keeps the bits that the part
// names; so dropping a bit costs queries only for the actions that needed it.
type argument struct {
	frame int
	parts []part // by action
	epoch int
	bits  []bit // what the parts point into
	tags  []int
}

type part struct {
	epoch int
	core  cube
	used  []int
}

type pendingPart struct {
	action int
	part
}

// newArgument returns an empty argument, which lasts until the next one at that depth.
func (p *prover) newArgument(frame, depth int) *argument {
	a := &p.arguments[depth]
	if a.parts == nil {
		a.parts = make([]part, len(p.steps.actions))
	}
	a.frame, a.bits, a.tags = frame, a.bits[:0], a.tags[:0]
	a.epoch++
	return a
}

// entrances lists the actions that may lead into c from outside, going by their syntax alone.
func (p *prover) entrances(c cube) []int {
	p.spend(len(c))
	list := p.entranceList[:0]
	for word := range (len(p.steps.actions) + 63) / 64 {
		var raises, denies uint64
		for _, b := range c {
			e := p.steps.effect(b)
			raises, denies = raises|e.raises[word], denies|e.denies[word]
		}
		for rest := raises &^ denies; rest != 0; rest &= rest - 1 {
			list = append(list, 64*word+bits.TrailingZeros64(rest))
		}
	}
	p.entranceList = list
	return list
}

// gaps lists the entrances of c that a does not cover.
func (p *prover) gaps(a *argument, c cube) []int {
	for _, b := range c {
		p.member[b] = true
	}
	gaps := slices.DeleteFunc(p.entrances(c), func(action int) bool {
		part := &a.parts[action]
		return part.epoch == a.epoch && !slices.ContainsFunc(part.core, func(b bit) bool { return !p.member[b] })
	})
	for _, b := range c {
		p.member[b] = false
	}
	return gaps
}

// extend makes a cover c, which must contain every cube that it covered before. If a step enters
// c, it leaves a as it was, and the step in the solver's model.
func (p *prover) extend(a *argument, c cube) bool {
	p.outside = appendClause(p.outside[:0], c)
	p.pending = p.pending[:0]
	gaps := p.gaps(a, c)
	slices.SortFunc(gaps, func(x, y int) int { return p.lastEntry[y] - p.lastEntry[x] })
	for _, action := range gaps {
		if p.enters(action, c, a.frame) {
			return false
		}
		bits, tags := len(a.bits), len(a.tags)
		for _, i := range p.core(p.solver.Core()) {
			if i > 0 {
				a.bits = append(a.bits, c[i-1])
			}
		}
		a.tags = append(a.tags, p.solver.Used()...)
		p.pending = append(p.pending, pendingPart{action, part{a.epoch, a.bits[bits:], a.tags[tags:]}})
	}
	for _, done := range p.pending {
		a.parts[done.action] = done.part
	}
	return true
}

// supportOf returns the lemmas on which a rests, for a cube that it covers.
func (p *prover) supportOf(a *argument, c cube) []prop {
	support := p.props[:0]
	for _, action := range p.entrances(c) {
		support = p.appendProps(support, action, a.parts[action].used)
	}
	p.props = support
	return slices.Clone(support)
}

// reprove shows that no step from a frame enters l's cube, asking again only about the actions
// whose support is not in that frame. If a step does, it is left in the solver's model.
func (p *prover) reprove(l *lemma, frame, depth int) bool {
	if !l.supported {
		a := p.newArgument(frame, depth)
		if !p.extend(a, l.cube) {
			return false
		}
		l.support, l.supported = p.supportOf(a, l.cube), true
		return true
	}
	p.outside = appendClause(p.outside[:0], l.cube)
	for {
		weak := slices.IndexFunc(l.support, func(s prop) bool { return s.current().level < frame })
		if weak < 0 {
			return true
		}
		action := l.support[weak].action
		if p.enters(action, l.cube, frame) {
			return false
		}
		l.support = p.appendProps(slices.DeleteFunc(l.support, func(s prop) bool { return s.action == action }), action, p.solver.Used())
	}
}

// enters asks whether an action steps into c from the part of a frame that is outside it.
func (p *prover) enters(action int, c cube, frame int) bool {
	p.queries++
	p.assumed = p.steps.arrival(p.assumed[:0], action, c)
	if !p.solver.Solve(frame, p.outside, p.assumed) {
		return false
	}
	p.entered, p.lastEntry[action] = action, int(p.queries)
	return true
}

// lift widens the solver's model to a cube of states, all of which meet the assumed conditions
// under the same inputs.
func (p *prover) lift(assumed []lit) (c cube, inputs []lit) {
	for _, l := range p.solver.Justify(assumed, p.latches) {
		if l.Node() <= p.latches {
			c = append(c, bitOf(l))
		} else {
			inputs = append(inputs, l)
		}
	}
	return c, inputs
}

func (p *prover) modelState() bitset {
	state := newBitset(p.latches)
	for latch := range p.latches {
		if p.solver.Value(litOf(circuit.BitOf(latch, true))) {
			state.add(latch)
		}
	}
	return state
}

// initialIn returns an Initial action that can start in c, leaving its inputs in the model of
// startSolver; or -1.
func (p *prover) initialIn(c cube) int {
	for action := range p.initial.actions {
		if slices.ContainsFunc(c, func(b bit) bool { return p.initial.effect(b).denies.has(action) }) {
			continue
		}
		p.assumedAtStart = p.initial.arrival(p.assumedAtStart[:0], action, c)
		if p.startSolver.Solve(0, nil, p.assumedAtStart) {
			return action
		}
	}
	return -1
}

// plausible reports whether c is free of the states known to be reachable.
func (p *prover) plausible(c cube) bool {
	return len(c) > 0 && p.samples.find(c) < 0 && p.initialIn(c) < 0
}
