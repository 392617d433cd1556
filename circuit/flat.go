package circuit

import "math/bits"

// Flat is a System as one next-state function, on a graph of its own. Free inputs pick the action
// and its choices. A pick that is disabled changes nothing, and is no step: Moves is false.
type Flat struct {
	Graph *Graph
	// Now holds an input for each latch, and Next its value after the pick.
	Now, Next []Lit
	// Fires says, for each action, that it is picked and enabled. Moves is their disjunction.
	Fires []Lit
	Moves Lit
	// Start holds each latch's first value, which is an initial state when Starts is true. They
	// read no latch, and no input that a step reads.
	Start  []Lit
	Starts Lit
	// Targets are the system's, with Bad over Now and the step's inputs. For OnStep it implies
	// Moves, and for OnAttempt it says that some action faults.
	Targets []Target
	// StartFaults says, for each target, that an Initial action faults. Starts need not hold.
	StartFaults []Lit
	// Observers are the system's, reading Next as above.
	Observers []Lit
	Inside    Lit
}

// Flatten merges the actions of s.
func Flatten(s *System) *Flat {
	g := NewGraph()
	f := &Flat{Graph: g}
	c := NewCopier(s.Graph, g)
	f.Start = make([]Lit, len(s.Latches))
	f.StartFaults = make([]Lit, len(s.Targets))
	f.Starts = g.Any(merge(c, s.Initial, f.Start, f.StartFaults)...)

	c.Reset()
	for _, l := range s.Latches {
		f.Now = append(f.Now, c.Copy(l.Now))
	}
	f.Next = append(f.Next, f.Now...)
	faults := make([]Lit, len(s.Targets))
	f.Fires = merge(c, s.Actions, f.Next, faults)
	f.Moves = g.Any(f.Fires...)

	for i, l := range s.Latches {
		c.Bind(l.Next, f.Next[i])
	}
	for i, t := range s.Targets {
		switch t.Moment {
		case OnAttempt:
			t.Bad = faults[i]
		case OnStep:
			t.Bad = g.And(f.Moves, c.Copy(t.Bad))
		default:
			t.Bad = c.Copy(t.Bad)
		}
		f.Targets = append(f.Targets, t)
	}
	f.Observers, f.Inside = c.CopyAll(s.Observers), c.Copy(s.Inside)
	return f
}

// merge applies one of the actions to values, gathers their faults, and returns which one fires.
func merge(c *Copier, actions []Action, values, faults []Lit) []Lit {
	g := c.to
	fires := picks(g, len(actions))
	raised, lowered := make([]Lit, len(values)), make([]Lit, len(values))
	for i, a := range actions {
		a = c.CopyAction(a)
		fires[i] = g.And(fires[i], a.Guard)
		for _, u := range a.Updates {
			raised[u.Latch] = g.Or(raised[u.Latch], g.And(fires[i], u.Value))
			lowered[u.Latch] = g.Or(lowered[u.Latch], g.And(fires[i], u.Value.Not()))
		}
		for _, f := range a.Faults {
			faults[f.Target] = g.Or(faults[f.Target], f.When)
		}
	}
	for i, old := range values {
		values[i] = g.Or(raised[i], g.And(old, lowered[i].Not()))
	}
	return fires
}

// picks returns n literals over fresh inputs, of which exactly one is true.
func picks(g *Graph, n int) []Lit {
	if n == 0 {
		return nil
	}
	selector := make([]Lit, bits.Len(uint(n-1)))
	for i := range selector {
		selector[i] = g.Input()
	}
	leaves := make([]Lit, 0, n)
	var split func(path Lit, count, depth int)
	split = func(path Lit, count, depth int) {
		if count == 1 {
			leaves = append(leaves, path)
			return
		}
		split(g.And(path, selector[depth].Not()), count/2, depth+1)
		split(g.And(path, selector[depth]), count-count/2, depth+1)
	}
	split(True, n, 0)
	return leaves
}
