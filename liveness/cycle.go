package liveness

import (
	"slices"

	"induce/explore"
	"induce/temporal"
)

// arc is an edge of the product, made by the move with that index in its source's phase.
type arc struct{ from, to, edge, move uint32 }

// demand is a Streett pair, or a promise of the automaton as one.
type demand struct {
	// triggers is nil when every arc does.
	triggers, responds func([]arc) []arc
}

// cycle returns a behaviour that moves for ever, or nil. It is Emerson and Lei's decomposition: a
// component with no response to some demand loses the arcs that trigger it, and is split again.
func (p *product) cycle() *Lasso[explore.ID] {
	demands := p.demands()
	for arcs := p.cyclicArcs(); len(arcs) > 0 && p.err == nil; {
		parts := p.split(arcs)
		changed := make([]bool, len(parts))
		for _, d := range demands {
			p.prune(parts, changed, d)
		}
		best := -1
		for i, part := range parts {
			if !changed[i] && (best < 0 || part[0].from < parts[best][0].from) {
				best = i
			}
		}
		if best >= 0 && p.err == nil {
			return p.tour(parts[best], demands)
		}
		arcs = slices.Concat(parts...)
	}
	return nil
}

func (p *product) demands() []demand {
	where := func(f *temporal.Formula) func([]arc) []arc {
		return func(arcs []arc) []arc { return filter(&p.labels, f, arcs, p.placeOfArc) }
	}
	var demands []demand
	for promise := range p.goal.Promises {
		demands = append(demands, demand{responds: func(arcs []arc) []arc {
			return slices.DeleteFunc(slices.Clone(arcs), func(a arc) bool {
				return slices.Contains(p.goal.Phases[p.nodes[a.from].phase].Moves[a.move].Postpones, promise)
			})
		}})
	}
	for _, pair := range p.goal.Pairs {
		d := demand{responds: where(pair.Response)}
		if !pair.Trigger.IsTrue() {
			d.triggers = where(pair.Trigger)
		}
		demands = append(demands, d)
	}
	return demands
}

func (p *product) placeOfArc(a arc) place { return place{p.nodes[a.from].state, a.edge} }

// cyclicArcs lists the arcs among recurrent phases whose edges lie on a cycle of the graph.
func (p *product) cyclicArcs() (arcs []arc) {
	for phase, nodes := range p.byPhase(0, len(p.nodes)) {
		if !p.goal.Phases[phase].Recurrent || nodes == nil {
			continue
		}
		if p.component == nil {
			if p.component, p.err = components(p.ctx, p.graph.Len(), p.graph.Successors); p.err != nil {
				return nil
			}
		}
		cyclic := func(from, to explore.ID) bool { return p.component[from] == p.component[to] }
		for m, move := range p.goal.Phases[phase].Moves {
			if p.goal.Phases[move.To].Recurrent {
				p.follow(nodes, move, cyclic, func(from, edge uint32, to explore.ID) {
					arcs = append(arcs, arc{from, p.number[move.To][to] - 1, edge, uint32(m)})
				})
			}
		}
	}
	return arcs
}

// adjacency holds arcs in the order of their sources.
type adjacency struct {
	arcs  []arc
	first []uint32
}

func (p *product) adjacency(arcs []arc) adjacency {
	a := adjacency{arcs: make([]arc, len(arcs)), first: make([]uint32, len(p.nodes)+2)}
	for _, x := range arcs {
		a.first[x.from+2]++
	}
	for n := range p.nodes {
		a.first[n+2] += a.first[n+1]
	}
	for _, x := range arcs {
		a.arcs[a.first[x.from+1]] = x
		a.first[x.from+1]++
	}
	return a
}

// split returns the arcs inside each strongly connected component that has any, by rising source.
func (p *product) split(arcs []arc) [][]arc {
	a := p.adjacency(arcs)
	targets := make([]uint32, len(arcs))
	for i, x := range a.arcs {
		targets[i] = x.to
	}
	component, err := components(p.ctx, len(p.nodes), func(n uint32) []uint32 { return targets[a.first[n]:a.first[n+1]] })
	if err != nil {
		p.err = err
		return nil
	}
	var parts [][]arc
	partOf := make([]uint32, len(p.nodes)+1)
	for _, x := range a.arcs {
		if c := none - component[x.from]; component[x.from] == component[x.to] {
			if partOf[c] == 0 {
				parts = append(parts, nil)
				partOf[c] = uint32(len(parts))
			}
			parts[partOf[c]-1] = append(parts[partOf[c]-1], x)
		}
	}
	return parts
}

// prune takes the triggering arcs out of the parts that have no response. One response is enough,
// so it tries a few arcs of each part before it tries more.
func (p *product) prune(parts [][]arc, changed []bool, d demand) {
	var lacking []int
	for i, part := range parts {
		if len(part) > 0 {
			lacking = append(lacking, i)
		}
	}
	for first, end := 0, 2; ; first, end = end, 8*end {
		var batch []arc
		for _, i := range lacking {
			batch = append(batch, window(parts[i], first, end)...)
		}
		if batch == nil {
			break
		}
		responses := d.responds(batch)
		lacking = slices.DeleteFunc(lacking, func(i int) bool {
			before := len(responses)
			for _, a := range window(parts[i], first, end) {
				if len(responses) > 0 && responses[0] == a {
					responses = responses[1:]
				}
			}
			return len(responses) < before
		})
	}
	var triggers []arc
	for _, i := range lacking {
		triggers = append(triggers, parts[i]...)
	}
	if d.triggers != nil {
		triggers = d.triggers(triggers)
	}
	for _, i := range lacking {
		parts[i] = slices.DeleteFunc(parts[i], func(a arc) bool {
			if len(triggers) == 0 || triggers[0] != a {
				return false
			}
			triggers, changed[i] = triggers[1:], true
			return true
		})
	}
}

func window(arcs []arc, first, end int) []arc {
	return arcs[min(first, len(arcs)):min(end, len(arcs))]
}

// tour makes a lasso of a component that meets every demand. It enters at the shallowest node, and
// goes to the nearest response to each demand in turn.
func (p *product) tour(part []arc, demands []demand) *Lasso[explore.ID] {
	a, entry := p.adjacency(part), part[0].from
	var loop []arc
	here := entry
	goTo := func(wanted func([]arc) []arc) {
		if path := a.nearest(here, wanted); path != nil {
			loop, here = append(loop, path...), path[len(path)-1].to
		}
	}
	for _, d := range demands {
		if len(d.responds(loop)) == 0 {
			goTo(d.responds)
		}
	}
	if here != entry || loop == nil {
		goTo(func(arcs []arc) []arc {
			return slices.DeleteFunc(slices.Clone(arcs), func(x arc) bool { return x.to != entry })
		})
	}
	states := p.stem(entry)
	lasso := &Lasso[explore.ID]{Loop: len(states) - 1}
	for _, x := range loop[1:] {
		states = append(states, p.nodes[x.from].state)
	}
	lasso.States = states
	return lasso
}

// nearest returns a shortest path from a node that ends in a wanted arc, or nil.
func (a adjacency) nearest(from uint32, wanted func([]arc) []arc) []arc {
	entered := map[uint32]arc{from: {}}
	queue := slices.Clone(a.arcs[a.first[from]:a.first[from+1]])
	for tested, expanded := 0, 0; expanded < len(queue); tested = len(queue) {
		for ; expanded < len(queue) && len(queue) < 2*tested+64; expanded++ {
			x := queue[expanded]
			if _, seen := entered[x.to]; !seen {
				entered[x.to] = x
				queue = append(queue, a.arcs[a.first[x.to]:a.first[x.to+1]]...)
			}
		}
		if found := wanted(queue[tested:]); len(found) > 0 {
			path := []arc{found[0]}
			for n := found[0].from; n != from; n = entered[n].from {
				path = append(path, entered[n])
			}
			slices.Reverse(path)
			return path
		}
	}
	return nil
}
