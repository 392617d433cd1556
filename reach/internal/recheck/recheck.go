// Package recheck confirms that a set of states is an inductive invariant of a system, and finds
// the targets that it meets.
//
// It trusts nothing that the search computed. It reads the system's gates itself, into plain binary
// decision diagrams that share no code with the search's, and needs no image or fixpoint: a set is
// closed when no path through it and an action's relation ends outside it.
package recheck

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"induce/circuit"
)

// Claim is a set of states as a layered diagram.
type Claim struct {
	// Levels gives the latches that each layer's values spell, most significant first. Each latch is in one.
	Levels [][]int
	// Edges lists a node's values with their children, which lie one layer down. Node 0 is the
	// empty set, and below the last layer any other node stands for true.
	Edges func(node uint32) (values, children []uint32)
	Root  uint32
	// Order lists every input of the graph that is in use. The latches come as in Levels, each Now
	// just before its Next. Where the choices stand matters only for speed.
	Order []circuit.Lit
}

// Condition says when a target is hit in a state or on a step from it, for some values of the choices.
type Condition struct {
	Target int
	When   circuit.Lit
	// Stepped is set for a step. Starting is set when that is an initial action, and reads no state.
	Stepped, Starting bool
}

// Conditions lists the ways to hit the targets of sys, to whose graph it adds.
func Conditions(sys *circuit.System) (all []Condition) {
	g := sys.Graph
	add := func(c Condition) {
		if c.When != circuit.False {
			all = append(all, c)
		}
	}
	after := circuit.NewCopier(g, g)
	for i, a := range slices.Concat(sys.Initial, sys.Actions) {
		starting := i < len(sys.Initial)
		for _, f := range a.Faults {
			add(Condition{f.Target, f.When, true, starting})
		}
		bound := false
		for target, t := range sys.Targets {
			if starting && t.Moment == circuit.Initially || !starting && t.Moment == circuit.OnStep {
				if !bound {
					BindStep(after, sys, a, starting)
					bound = true
				}
				add(Condition{target, g.And(a.Guard, after.Copy(t.Bad)), true, starting})
			}
		}
	}
	for target, t := range sys.Targets {
		if t.Moment == circuit.InState {
			add(Condition{Target: target, When: t.Bad})
		}
	}
	return all
}

// BindStep makes c replace each latch's Next, or for an initial action its Now, by its value after a.
func BindStep(c *circuit.Copier, sys *circuit.System, a circuit.Action, initial bool) {
	c.Reset()
	values := make([]circuit.Lit, len(sys.Latches))
	if !initial {
		for i, latch := range sys.Latches {
			values[i] = latch.Now
		}
	}
	for _, u := range a.Updates {
		values[u.Latch] = u.Value
	}
	for i, latch := range sys.Latches {
		if initial {
			c.Bind(latch.Now, values[i])
		} else {
			c.Bind(latch.Next, values[i])
		}
	}
}

// ErrNotInductive means that the claim is false.
var ErrNotInductive = errors.New("the set of states is not inductive")

type checker struct {
	*diagrams
	sys *circuit.System
	// rank holds each input's variable, by node.
	rank map[int]int32

	states  ref
	nodes   []ref // of states
	gates   map[int]ref
	writes  map[writes]*writes
	covered map[coverage]struct{}
	cuts    map[int32][]ref
	within  map[[2]uint32]ref
}

// Check returns, for each target, whether a state of the claim meets it. It calls pause
// now and then, and stops at its error.
func Check(sys *circuit.System, conditions []Condition, claim Claim, pause func() error) (hit []bool, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case stopped:
			hit, err = nil, r.error
		default:
			panic(r)
		}
	}()
	c := &checker{diagrams: newDiagrams(pause), sys: sys, rank: map[int]int32{}, gates: map[int]ref{},
		writes: map[writes]*writes{}, covered: map[coverage]struct{}{}, cuts: map[int32][]ref{}, within: map[[2]uint32]ref{}}
	if err := c.read(claim); err != nil {
		return nil, err
	}
	for i, a := range slices.Concat(sys.Initial, sys.Actions) {
		if !c.closedUnder(a, i < len(sys.Initial)) {
			return nil, fmt.Errorf("%w under %s", ErrNotInductive, a.Name)
		}
	}
	hit = make([]bool, len(sys.Targets))
	for _, x := range conditions {
		if x.Starting {
			hit[x.Target] = hit[x.Target] || c.where(one, x.When) != zero
		} else {
			hit[x.Target] = hit[x.Target] || c.meets(x.When)
		}
	}
	return hit, nil
}

func (c *checker) read(claim Claim) error {
	for i, l := range claim.Order {
		c.rank[l.Node()] = int32(i)
	}
	latches, last := slices.Concat(claim.Levels...), int32(-1)
	for _, i := range latches {
		now, ok := c.rank[c.sys.Latches[i].Now.Node()]
		if !ok || now <= last || c.rank[c.sys.Latches[i].Next.Node()] != now+1 {
			return errors.New("the order of variables does not follow the levels")
		}
		last = now
	}
	if len(latches) != len(c.sys.Latches) {
		return errors.New("a latch has no level")
	}
	known := map[uint32]ref{}
	var convert func(level int, node uint32) ref
	var spell func(level int, latches []int, values, children []uint32) ref
	convert = func(level int, node uint32) ref {
		if node == 0 || level == len(claim.Levels) {
			return ref(min(node, 1))
		}
		if _, ok := known[node]; !ok {
			values, children := claim.Edges(node)
			known[node] = spell(level, claim.Levels[level], values, children)
		}
		return known[node]
	}
	spell = func(level int, latches []int, values, children []uint32) ref {
		if len(values) == 0 {
			return zero
		} else if len(latches) == 0 {
			return convert(level+1, children[0])
		}
		split := 0
		for split < len(values) && values[split]>>(len(latches)-1)&1 == 0 {
			split++
		}
		return c.node(c.now(latches[0]), spell(level, latches[1:], values[:split], children[:split]), spell(level, latches[1:], values[split:], children[split:]))
	}
	c.states = convert(0, claim.Root)
	for r := one + 1; int(r) < len(c.all); r++ {
		c.nodes = append(c.nodes, r)
	}
	return nil
}

func (c *checker) now(latch int) int32 { return c.rank[c.sys.Latches[latch].Now.Node()] }

// cut returns what is left of the states once the variables before v have values, in every way that leaves some.
func (c *checker) cut(v int32) []ref {
	if _, ok := c.cuts[v]; !ok {
		var rest []ref
		add := func(r ref) {
			if r != zero && c.all[r].v >= v {
				rest = append(rest, r)
			}
		}
		add(c.states)
		for _, r := range c.nodes {
			if n := c.all[r]; n.v < v {
				add(n.low)
				add(n.high)
			}
		}
		slices.Sort(rest)
		c.cuts[v] = slices.Clone(slices.Compact(rest))
	}
	return c.cuts[v]
}

// function returns the diagram of l, or tooLarge if one gate takes more than that many steps.
func (c *checker) function(l circuit.Lit, budget int) ref {
	f, ok := c.gates[l.Node()]
	if !ok || f == tooLarge && budget == unlimited {
		switch a, b, isGate := c.sys.Graph.Operands(l.Node()); {
		case isGate:
			f = c.tryAnd(c.function(a, budget), c.function(b, budget), budget)
		case l.Node() == 0:
			f = zero
		default:
			v, ok := c.rank[l.Node()]
			if !ok {
				panic(stopped{errors.New("an input has no place in the order")})
			}
			f = c.node(v, zero, one)
		}
		c.gates[l.Node()] = f
	}
	if l.Negated() && f != tooLarge {
		return c.ite(f, zero, one)
	}
	return f
}

const gateBudget = 1 << 12

// where returns the part of set where l holds. A gate that is too large by itself is taken apart.
func (c *checker) where(set ref, l circuit.Lit) ref {
	if set == zero {
		return zero
	}
	if f := c.function(l, gateBudget); f != tooLarge {
		return c.ite(set, f, zero)
	}
	key := [2]uint32{uint32(set), uint32(l)}
	if _, ok := c.within[key]; !ok {
		if a, b, _ := c.sys.Graph.Operands(l.Node()); l.Negated() {
			c.within[key] = c.ite(c.where(set, l.Not()), zero, set)
		} else {
			c.within[key] = c.where(c.where(set, a), b)
		}
	}
	return c.within[key]
}

// meets reports whether l holds in some state.
func (c *checker) meets(l circuit.Lit) bool {
	if f := c.function(l, gateBudget); f != tooLarge {
		return f != zero && slices.ContainsFunc(c.cut(c.all[f].v), func(rest ref) bool { return c.ite(rest, f, zero) != zero })
	}
	if a, b, _ := c.sys.Graph.Operands(l.Node()); l.Negated() {
		return c.meets(a.Not()) || c.meets(b.Not())
	}
	return c.where(c.states, l) != zero
}

// writes is a list of the variables that an action writes, in rising order. Equal lists are one pointer.
type writes struct {
	v    int32
	rest *writes
}

func (c *checker) closedUnder(a circuit.Action, initial bool) bool {
	values := map[int32]ref{}
	if initial {
		for i := range c.sys.Latches {
			values[c.now(i)] = zero
		}
	}
	relation := c.function(a.Guard, unlimited)
	if relation == zero {
		return true
	}
	for _, u := range a.Updates {
		values[c.now(u.Latch)] = c.function(u.Value, unlimited)
	}
	var written *writes
	for _, v := range slices.Backward(slices.Sorted(maps.Keys(values))) {
		relation = c.ite(values[v], c.ite(c.node(v+1, zero, one), relation, zero), c.ite(c.node(v+1, one, zero), relation, zero))
		w := writes{v, written}
		if c.writes[w] == nil {
			c.writes[w] = &w
		}
		written = c.writes[w]
	}
	if initial {
		return c.covers(one, relation, c.states, written)
	}
	return written == nil || !slices.ContainsFunc(c.cut(min(written.v, c.all[relation].v)), func(rest ref) bool {
		return !c.covers(rest, relation, rest, written)
	})
}

type coverage struct {
	from, relation, to ref
	written            *writes
}

// covers reports whether each step of the relation from a state of from ends in to.
func (c *checker) covers(from, relation, to ref, written *writes) bool {
	if from == zero || relation == zero || to == one || written == nil && from == to {
		return true
	}
	v := min(c.all[from].v, c.all[relation].v, c.all[to].v)
	if v == noVariable {
		return false
	}
	for written != nil && written.v+1 < v {
		written = written.rest
	}
	if written != nil && written.v+1 == v {
		v = written.v
	}
	key := coverage{from, relation, to, written}
	if _, ok := c.covered[key]; ok {
		return true
	}
	c.step()
	for x := range 2 {
		from, relation := c.branch(from, v, x), c.branch(relation, v, x)
		if written == nil || written.v != v {
			if !c.covers(from, relation, c.branch(to, v, x), written) {
				return false
			}
			continue
		}
		for y := range 2 {
			if !c.covers(from, c.branch(relation, v+1, y), c.branch(to, v, y), written.rest) {
				return false
			}
		}
	}
	if len(c.covered) > maxRemembered {
		clear(c.covered)
	}
	c.covered[key] = struct{}{}
	return true
}
