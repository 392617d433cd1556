package check

import (
	"context"
	"fmt"
	"slices"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/tla/value"
	"induce/trace"
)

// matcher looks for a run of the spec that fits a recording. A recording may leave much open, so
// it keeps every state that the run may be in.
type matcher struct {
	*replayer
	*vocabulary
	ctx context.Context
}

// candidate is the last state of a run that fits so far.
type candidate struct {
	before *candidate
	label  eval.Label
	state  eval.State
	// breaks is set once the run has broken a property. Such a run is preferred, as it tells more.
	breaks bool
}

// rejection is the first step that no run can take.
type rejection struct {
	source.Error
	step int
}

// stutter labels a step that changes nothing, which every behaviour may take.
var stutter = eval.Label{Name: "(stuttering)"}

// match returns the end of a run that fits all of the demands or, with a rejection, those before.
func (m *matcher) match(demands []demand, loop *int) (*candidate, *rejection, error) {
	frontier, step := []*candidate{nil}, 0
	for i := range demands {
		d := &demands[i]
		if d.isStep() {
			step++
		}
		next, err := m.advance(frontier, d)
		if err != nil {
			return nil, nil, err
		}
		if len(next) == 0 {
			from, why := m.explain(frontier, d)
			return from, &rejection{*source.Errorf(source.InUsage, d.Pos, "step %d: %s", step, why), step}, nil
		}
		frontier = next
	}
	if loop != nil {
		last := frontier[0]
		if frontier = slices.DeleteFunc(frontier, func(c *candidate) bool { return !m.closes(c, step-1-*loop) }); len(frontier) == 0 {
			return last, &rejection{*source.Errorf(source.InUsage, demands[len(demands)-1].Pos,
				"step %d: no action leads from the last state back to state %d", step+1, *loop+1), step + 1}, m.ctx.Err()
		}
	}
	return frontier[max(0, slices.IndexFunc(frontier, func(c *candidate) bool { return c.breaks }))], nil, nil
}

// closes says whether a run can step from its end to its state of so many steps before.
func (m *matcher) closes(end *candidate, stepsBack int) bool {
	start := end
	for range stepsBack {
		start = start.before
	}
	_, err := m.stepInto([]eval.State{end.state, start.state})
	return err == nil || sameState(end.state, start.state)
}

func sameState(a, b eval.State) bool { return slices.EqualFunc(a, b, value.Identical) }

// advance returns the candidates that meet one more demand. The nil candidate is the empty run.
func (m *matcher) advance(frontier []*candidate, d *demand) ([]*candidate, error) {
	var next []*candidate
	seen := map[uint64][]*candidate{}
	for _, from := range frontier {
		if !d.isStep() {
			if holds, _ := m.evaluator.Holds(d.formula, from.state, nil); holds { // explain reports an error
				next = append(next, from)
			}
			continue
		}
		err := m.fittingSteps(from, d, func(label eval.Label, state eval.State) {
			c := &candidate{before: from, label: label, state: slices.Clone(state)}
			c.label.Args = slices.Clone(label.Args)
			c.breaks = from != nil && from.breaks || m.breaksSomething(c)
			hash := value.Hash(value.NewTuple(slices.Clone(state)))
			at := slices.IndexFunc(seen[hash], func(other *candidate) bool { return sameState(other.state, state) })
			if at < 0 {
				next, seen[hash] = append(next, c), append(seen[hash], c)
			} else if other := seen[hash][at]; c.breaks && !other.breaks {
				*other = *c
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return next, m.ctx.Err()
}

func (c *candidate) now() eval.State {
	if c == nil {
		return nil
	}
	return c.state
}

func (m *matcher) breaksSomething(c *candidate) bool {
	return slices.ContainsFunc(m.model.Checks, func(check core.Check) bool {
		holds, _ := m.holdsAtEnd(check, runOf(c.before.now(), c.state)) // an error breaks it too
		return !holds
	})
}

// runOf is the inverse of lastStep.
func runOf(now, next eval.State) []eval.State {
	if now == nil {
		return []eval.State{next}
	}
	return []eval.State{now, next}
}

// fittingSteps yields the steps from a candidate that meet a demand. A state that is given whole
// is tested, not searched for, since there may be far too many successors to list.
func (m *matcher) fittingSteps(from *candidate, d *demand, yield func(eval.Label, eval.State)) error {
	now := from.now()
	consider := func(state eval.State, label eval.Label) bool {
		if m.fitsAction(d, label, now, state) && len(m.misfits(d, state, 1)) == 0 {
			yield(label, state)
		}
		return m.ctx.Err() == nil
	}
	if now != nil && d.Action == "" && d.formula == nil {
		defer consider(now, stutter)
	}
	if state := m.exactState(d); state != nil {
		label, err := m.stepInto(runOf(now, state))
		if err != nil && !m.impure {
			return nil
		}
		if err == nil && m.fitsAction(d, label, now, state) {
			consider(state, label)
			return nil
		}
	}
	return m.steps(now, consider)
}

// steps lists the successors of a state, or the initial states if it is nil.
func (m *matcher) steps(now eval.State, yield func(eval.State, eval.Label) bool) error {
	if now == nil {
		label := initialLabel(m.model)
		return m.evaluator.Initial(func(state eval.State) bool { return yield(state, label) })
	}
	return m.evaluator.Steps(now, yield)
}

// exactState is nil unless the demand fixes every variable.
func (m *matcher) exactState(d *demand) eval.State {
	state := make(eval.State, len(m.model.Variables))
	for i, x := range d.observed {
		if x.Op == core.Var {
			state[x.Var.Index] = d.Observed[i].Value.Exact(m.words)
		}
	}
	if slices.Contains(state, nil) {
		return nil
	}
	return state
}

// fitsAction goes by a step's label, or else by the meaning of the action, which may be a
// definition above or below the one that labels the step.
func (m *matcher) fitsAction(d *demand, label eval.Label, now, next eval.State) bool {
	if d.formula == nil && (d.Action == "" || d.Action == "Next") {
		return true
	}
	if d.Action == label.Name && (d.Arguments == nil || slices.EqualFunc(d.Arguments, label.Args, (*trace.Pattern).Matches)) {
		return true
	}
	if d.formula == nil {
		return false
	}
	holds, _ := m.evaluator.Holds(d.formula, now, next) // explain reports an error
	return holds
}

// misfits describes up to limit of the values in which a state differs from a demand.
func (m *matcher) misfits(d *demand, state eval.State, limit int) []func() string {
	var found []func() string
	for i, x := range d.observed {
		o := d.Observed[i]
		v, err := m.evaluator.Value(x, state, nil)
		if err == nil {
			v, err = value.Explicit(v)
		}
		if err != nil {
			found = append(found, func() string { return fmt.Sprintf("%s has no value (%v)", o.Name, err) })
		} else if !o.Value.Matches(v) {
			found = append(found, func() string { return m.describeMisfit(o, v) })
		}
		if len(found) == limit {
			break
		}
	}
	return found
}

// traceTo describes the run that ends in a candidate.
func (m *matcher) traceTo(end *candidate) ([]eval.State, *Trace) {
	var path []*candidate
	for c := end; c != nil; c = c.before {
		path = append(path, c)
	}
	var states []eval.State
	run := &Trace{Steps: []Step{}}
	for _, c := range slices.Backward(path) {
		states = append(states, c.state)
		m.appendStep(run, c.label, c.state)
	}
	m.decorate(run, states)
	return states, run
}
