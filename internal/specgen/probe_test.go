package specgen_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"induce/check"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
	"induce/tla/value"
)

// maxListed is the most states that a probe writes out.
const maxListed = 60

// probe asks sharper questions of a spec that holds, where "proved" alone says little about the states that an
// engine saw. The deepest state must be found at its depth, and there must be no states but the reachable ones.
func (t *trial) probe(want outcome) *disagreement {
	g, err := t.search()
	if err != nil {
		return &disagreement{"plain search", err.Error()}
	}
	if g.inside != want.states {
		return &disagreement{"plain search", fmt.Sprintf("%d states, but explore has %d", g.inside, want.states)}
	}
	if len(g.states) == 0 {
		return nil
	}
	spec := *t.spec
	spec.Liveness = false
	t = &trial{t.ctx, &spec, t.only, t.tally, t.probed}
	o, deepest := t.options(), g.states[len(g.states)-1]
	o.Invariants = []string{"vars # " + deepest}
	if d := t.compareEngines("the deepest state", o, outcome{exit: check.ExitInvariant, trace: g.depth[deepest]}); d != nil {
		return d
	}
	if len(g.states) > maxListed {
		return nil
	}
	o.Invariants = []string{`vars \in {` + strings.Join(g.states, ", ") + "}"}
	return t.compareEngines("the reachable states", o, want)
}

// graph holds the states that invariants are checked on, as TLA+ text, in breadth-first order.
type graph struct {
	states []string
	depth  map[string]int
	// inside counts the states that the constraints keep.
	inside int
}

// search is breadth-first search at its plainest, with nothing but the evaluator in common with the engines.
func (t *trial) search() (*graph, error) {
	spec, err := resolve.Load(resolve.Options{Spec: specFile, Overlay: files(t.spec)})
	if err != nil {
		return nil, err
	}
	program, err := eval.Compile(spec.Model, eval.Options{})
	if err != nil {
		return nil, err
	}
	type entry struct {
		state eval.State
		depth int
	}
	var (
		from, e, judge = entry{}, program.NewEvaluator(t.ctx), program.NewEvaluator(t.ctx)
		g, kept        = &graph{depth: map[string]int{}}, map[string]bool{}
		queue          []entry
		fault          error
	)
	all := func(formulas []core.Formula, now, next eval.State) bool {
		return !slices.ContainsFunc(formulas, func(f core.Formula) bool {
			holds, err := judge.Holds(f.Expr, now, next)
			fault = errors.Join(fault, err)
			return !holds
		})
	}
	visit := func(s eval.State) bool {
		s = slices.Clone(s)
		text := value.NewTuple(s).String()
		if g.depth[text] == 0 {
			g.states, g.depth[text] = append(g.states, text), from.depth+1
		}
		if !kept[text] && all(spec.Model.Constraints, s, nil) && (from.state == nil || all(spec.Model.ActionConstraints, from.state, s)) {
			kept[text], queue = true, append(queue, entry{s, from.depth + 1})
		}
		return true
	}
	for err = e.Initial(visit); err == nil && g.inside < len(queue); g.inside++ {
		from = queue[g.inside]
		err = e.Successors(from.state, visit)
	}
	return g, errors.Join(err, fault)
}
