package induct

import (
	"encoding/binary"
	"slices"

	"induce/circuit"
)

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

// seeding gathers the tentative lemmas.
type seeding struct {
	*prover
	offered   map[string]*lemma
	influence *circuit.Cone
}

// seed starts the frames off with what the encoder and the caller expect to hold, and with the
// latches that never seem to change. Nothing is taken on trust.
func (p *prover) seed(sys *circuit.System, o Options) {
	p.sample()
	if sample := p.samples.find(nil); sample >= 0 {
		for latch := range p.latches {
			b := circuit.BitOf(latch, true)
			p.solver.Prefer(litOf(b).NotIf(!p.samples.holds(sample, b)))
		}
	}
	s := seeding{p, map[string]*lemma{}, p.influence()}
	s.offerEncoding(sys)
	groups := make([][]*lemma, len(sys.Groups))
	for i, g := range sys.Groups {
		if slices.ContainsFunc(g.Latches, s.matters) {
			groups[i] = s.offerAll(groupClauses(g))
		}
	}
	for _, clause := range o.Candidates {
		s.offer(clause)
	}
	var orbits [][]*lemma
	for _, clauses := range o.Orbits {
		orbits = append(orbits, s.offerAll(clauses))
	}

	p.keepInductive(orbits)
	p.keepInductive(slices.Collect(slices.Chunk(p.live, 1)))
	p.promoteClosed()
	for i, lemmas := range groups {
		if lemmas != nil && !slices.ContainsFunc(lemmas, func(l *lemma) bool { return l.level != forever }) {
			p.scalars.trust(&sys.Groups[i])
		}
	}
	for _, l := range p.live {
		l.signature = p.scalars.signature(l.cube)
	}
}

func (s seeding) matters(latch int) bool { return s.influence.Has(litOf(circuit.BitOf(latch, true))) }

func (s seeding) offerEncoding(sys *circuit.System) {
	latchOf := map[int]int{}
	for latch, l := range sys.Latches {
		latchOf[l.Now.Node()] = latch
		if s.matters(latch) {
			s.offer(circuit.Clause{circuit.BitOf(latch, true)})
			s.offer(circuit.Clause{circuit.BitOf(latch, false)})
		}
	}
	for _, lits := range sys.WellFormed {
		var clause circuit.Clause
		for _, l := range lits {
			if latch, isLatch := latchOf[l.Node()]; isLatch {
				clause = append(clause, circuit.BitOf(latch, !l.Negated()))
			}
		}
		if len(clause) == len(lits) && slices.ContainsFunc(clause, func(b bit) bool { return s.matters(b.Latch()) }) {
			s.offer(clause)
		}
	}
}

func (s seeding) offer(clause circuit.Clause) { s.offerAll([]circuit.Clause{clause}) }

// offerAll makes tentative lemmas of the clauses, or of none if one is plainly false or useless.
func (s seeding) offerAll(clauses []circuit.Clause) []*lemma {
	cubes := make([]cube, len(clauses))
	for i, clause := range clauses {
		s.poll()
		c := cube(cube(clause).negated()).normal()
		if len(c) == 0 || c[len(c)-1].Latch() >= s.latches || s.offered[c.key()] == nil && !s.plausible(c) {
			return nil
		}
		cubes[i] = c
	}
	var lemmas []*lemma
	for _, c := range cubes {
		key := c.key()
		if s.offered[key] == nil {
			s.offered[key] = s.add(c, tentative)
		}
		lemmas = append(lemmas, s.offered[key])
	}
	return lemmas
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
