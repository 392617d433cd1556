package induct

import "induce/circuit"

// runInto returns a run that is already known to end in c, or nil.
func (p *prover) runInto(c cube) []circuit.State {
	if action := p.initialIn(c); action >= 0 {
		return []circuit.State{p.apply(&p.initial.actions[action], nil, p.startSolver.Justify(p.assumedAtStart, 0))}
	}
	if sample := p.samples.find(c); sample >= 0 {
		return p.samples.run(sample)
	}
	return nil
}

// traceFrom continues a run that ends in an obligation's cube as far as its goal.
func (p *prover) traceFrom(run []circuit.State, o *obligation) *circuit.Trace {
	target := o.goal.target
	for ; o != nil && o.action != nil; o = o.next {
		var last circuit.State
		if len(run) > 0 {
			last = run[len(run)-1]
		}
		run = append(run, p.apply(o.action, last, o.inputs))
	}
	return &circuit.Trace{Target: target, States: run}
}

// apply takes an action, with the given inputs true and the rest false.
func (m *model) apply(a *circuit.Action, now circuit.State, inputs []lit) circuit.State {
	c := circuit.NewCopier(m.graph, circuit.NewGraph())
	cone := circuit.NewCone(m.graph)
	for _, u := range a.Updates {
		cone.Add(u.Value)
	}
	for _, node := range cone.Nodes {
		if _, _, isGate := m.graph.Operands(node); !isGate {
			c.Bind(lit(2*node), circuit.Constant(node <= len(now) && now[node-1]))
		}
	}
	for _, l := range inputs {
		c.Bind(l, circuit.True)
	}
	next := make(circuit.State, m.latches)
	copy(next, now)
	for _, u := range a.Updates {
		next[u.Latch] = c.Copy(u.Value) == circuit.True
	}
	return next
}
