package induct

import (
	"encoding/binary"
	"slices"

	"induce/circuit"
"induce/internal/sat"
)

// cubeSet holds cubes with their bits in order.
type cubeSet map[string]*lemma

func (c cube) key() string {
	var key []byte
	for _, b := range c {
		key = binary.AppendUvarint(key, uint64(b))
	}
	return string(key)
}

// normal returns c in order and without repeats, or nil if it contradicts itself.
func (c cube) normal() cube {
	c = slices.Compact(slices.Sorted(slices.Values(c)))
	for i := 1; i < len(c); i++ {
		if c[i] == c[i-1].Not() {
			return nil
		}
	}
	return c
}

// seed starts the frames off with what the encoder and the caller expect to hold, and with the
// latches that never seem to change. Nothing is taken on trust.
func (p *prover) seed(sys *circuit.System, o Options) {
	p.sample()
	sat.Mode = K[17]
	if sample := p.samples.find(nil); sample >= 0 {
		for latch := range p.latches {
			b := circuit.BitOf(latch, true)
			p.solver.Prefer(litOf(b).NotIf(!p.samples.holds(sample, b)))
		}
	}
	offered := cubeSet{}
	offer := func(c cube) *lemma {
		c = c.normal()
		key := c.key()
		if _, seen := offered[key]; !seen {
			p.poll()
			offered[key] = nil
			if p.plausible(c) {
				offered[key] = p.add(c, tentative)
			}
		}
		return offered[key]
	}
	influence := p.influence()
	matters := func(latch int) bool { return influence.Has(litOf(circuit.BitOf(latch, true))) }

	latchOf := map[int]int{}
	for latch, l := range sys.Latches {
		latchOf[l.Now.Node()] = latch
		if matters(latch) {
			offer(cube{circuit.BitOf(latch, true)})
			offer(cube{circuit.BitOf(latch, false)})
		}
	}
	for _, clause := range sys.WellFormed {
		var c cube
		for _, l := range clause {
			if latch, isLatch := latchOf[l.Node()]; isLatch {
				c = append(c, circuit.BitOf(latch, l.Negated()))
			}
		}
		if len(c) == len(clause) && slices.ContainsFunc(c, func(b bit) bool { return matters(b.Latch()) }) {
			offer(c)
		}
	}
	groupLemmas := make([][]*lemma, len(sys.Groups))
	for i := range sys.Groups {
		if slices.ContainsFunc(sys.Groups[i].Latches, matters) {
			for _, c := range groupCubes(&sys.Groups[i]) {
				groupLemmas[i] = append(groupLemmas[i], offer(c))
			}
		}
	}
	foreign := func(b bit) bool { return b.Latch() >= p.latches }
	for _, clause := range o.Candidates {
		if !slices.ContainsFunc(clause, foreign) {
			offer(cube(clause).negated())
		}
	}
	var orbits [][]*lemma
	for _, clauses := range o.Orbits {
		if slices.ContainsFunc(clauses, func(c circuit.Clause) bool {
			p.poll()
			return slices.ContainsFunc(c, foreign) || !p.plausible(cube(cube(c).negated()).normal())
		}) {
			continue
		}
		orbit := make([]*lemma, len(clauses))
		for i, clause := range clauses {
			orbit[i] = offer(cube(clause).negated())
		}
		orbits = append(orbits, orbit)
	}

	p.keepInductive(orbits)
	singles := make([][]*lemma, len(p.live))
	for i := range singles {
		singles[i] = p.live[i : i+1]
	}
	p.keepInductive(singles)
	p.promoteClosed()
	for i, lemmas := range groupLemmas {
		if lemmas != nil && !slices.ContainsFunc(lemmas, func(l *lemma) bool { return l == nil || l.level != forever }) {
			p.scalars.trust(&sys.Groups[i])
		} else if lemmas != nil {
			St[5]++
		}
	}
	for _, l := range p.live {
		l.signature = p.scalars.signature(l.cube)
	}
}

// keepInductive thins out the tentative lemmas until the first of each set is inductive under
// those that remain, as Houdini does. A set that fails drops to frame 0, and may yet be pushed.
func (p *prover) keepInductive(sets [][]*lemma) {
	for changed := true; changed; {
		changed = false
		for _, set := range sets {
			if len(set) > 0 && set[0].level == tentative && !p.reprove(set[0], tentative, 0) {
				changed = true
				for _, l := range set {
					p.setLevel(l, 0)
				}
			}
		}
	}
}
