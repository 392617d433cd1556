package induct

import (
	"cmp"
	"slices"
)

// needed returns the lemmas that the goals rest on, directly or not, found by proving each again
// from those that hold for ever. It returns false if those do not make a proof.
func (p *prover) needed() ([]*lemma, bool) {
	var list []*lemma
	listed := map[*lemma]bool{}
	include := func(support []prop) {
		for _, s := range support {
			if l := s.lemma; !listed[l] {
				listed[l] = true
				list = append(list, l)
			}
		}
	}
	for _, g := range p.goals {
		if p.solver.Solve(forever, nil, g.condition) {
			return nil, false
		}
		g.support = p.appendProps(nil, 0, p.solver.Used())
		include(g.support)
	}
	for i := 0; i < len(list); i++ {
		a, l := p.newArgument(forever, 0), list[i]
		if !p.extend(a, l.cube) {
			return nil, false
		}
		l.support = p.supportOf(a, l.cube)
		include(l.support)
	}
	return list, true
}

// minimize drops from a proof, longest first, each lemma that the others can do without.
func (p *prover) minimize(proof []*lemma) []*lemma {
	for _, l := range p.live {
		p.solver.Remove(l.ref)
	}
	for _, l := range proof {
		p.solver.SetRank(l.ref, forever)
	}
	slices.SortStableFunc(proof, func(a, b *lemma) int { return cmp.Compare(len(b.cube), len(a.cube)) })
	for i := 0; i < len(proof); i++ {
		p.solver.Remove(proof[i].ref)
		if p.provesWithout(proof, proof[i]) {
			proof = slices.Delete(proof, i, i+1)
			i--
		} else {
			p.solver.SetRank(proof[i].ref, forever)
		}
	}
	return proof
}

// provesWithout proves again whatever rested on a lemma that is now out of the solver.
func (p *prover) provesWithout(proof []*lemma, gone *lemma) bool {
	isGone := func(s prop) bool { return s.lemma == gone }
	for _, g := range p.goals {
		if slices.ContainsFunc(g.support, isGone) {
			if p.solver.Solve(forever, nil, g.condition) {
				return false
			}
			g.support = p.appendProps(nil, 0, p.solver.Used())
		}
	}
	for _, l := range proof {
		if l != gone && slices.ContainsFunc(l.support, isGone) {
			a := p.newArgument(forever, 0)
			if !p.extend(a, l.cube) {
				return false
			}
			l.support = p.supportOf(a, l.cube)
		}
	}
	return true
}
