package encode

import (
	"slices"

	"induce/circuit"
	"induce/tla/core"
)

// The targets that every system has, at these places. Escapes go first: until they are ruled out at
// some depth, nothing else found there is sure to be the first failure.
const (
	escapeOnAttempt = iota
	cutOnAttempt
	errorOnAttempt
	// constraintOnAttempt is there only with an ACTION_CONSTRAINT. It ranks after an error in Next itself.
	constraintOnAttempt
)

// builder assembles a system from the model's formulas.
type builder struct {
	layout
	result    *System
	now, next *frame
	outside   int
	// troubles holds what may go wrong in evaluating formulas, by circuit.Moment.
	troubles [circuit.OnAttempt]trouble
	enabled  lit
	doubtful bool
}

func build(m *machine, s *sampler, r Request) *System {
	system := &circuit.System{Graph: m.Graph}
	b := &builder{outside: none, result: &System{Circuit: system}}
	b.layout = layout{machine: m, system: system, abstract: r.Abstract, counters: map[*intShape]*counter{}, words: map[string]*intShape{}, wanted: map[*shape]*wishes{}}
	for i, v := range m.model.Variables {
		b.cells = append(b.cells, b.place(s.shapes[i], place{Meaning: Meaning{Variable: v}, text: v.Name}))
	}
	if len(m.model.ActionConstraints) > 0 {
		b.outside = b.latch(place{}, Outside, nil, "FALSE")
	}
	b.now, b.next = b.state(before), b.state(after)
	b.addTarget("escape", circuit.OnAttempt, no, Target{Kind: Escape})
	b.addTarget("deeper recursion", circuit.OnAttempt, no, Target{Kind: Escape, Unrolled: true})
	b.addTarget("error", circuit.OnAttempt, no, Target{Kind: Error})
	if b.outside != none {
		b.addTarget("error", circuit.OnAttempt, no, Target{Kind: Error})
	}

	b.addInside()
	system.Initial = b.actions(m.model.Init, true, r)
	system.Actions = b.actions(m.model.Next, false, r)
	b.addFormulas(r)
	if r.Classes {
		system.Classes = b.classes(s.group)
	}

	system.Abstract = m.HasAtoms()
	b.result.Meanings, b.result.cells = b.meanings, b.cells
	b.result.terms, b.result.counters, b.result.words = m.Builder, b.counters, b.words
	b.result.wanted = b.wanted
	b.result.abstracted = r.Abstract
	return b.result
}

func (b *builder) addTarget(name string, when circuit.Moment, bad lit, t Target) {
	b.system.Targets = append(b.system.Targets, circuit.Target{Name: name, Moment: when, Bad: bad})
	b.result.Targets = append(b.result.Targets, t)
}

// evaluate reads a formula at a moment, when guard holds, and notes its trouble there.
func (b *builder) evaluate(x *core.Expr, when circuit.Moment, guard lit) (holds lit) {
	b.moment, b.used = moment{now: b.now}, 0
	if when == circuit.OnStep {
		b.moment.next = b.next
	}
	b.trouble = b.troubles[when]
	b.raise(guard, b.apart(func() { holds = b.holds(x, nil) }))
	b.troubles[when], b.trouble = b.trouble, trouble{}
	return holds
}

func (b *builder) addInside() {
	inside := yes
	for _, c := range b.model.Constraints {
		inside = b.And(inside, b.evaluate(c.Expr, circuit.InState, inside))
	}
	if b.outside != none {
		inside = b.And(inside, b.bit(b.outside).Not())
	}
	b.system.Inside = inside
	b.result.control = append(b.result.control, inside)
}

func (b *builder) addFormulas(r Request) {
	type failure struct {
		when circuit.Moment
		bad  lit
	}
	failures := make([]failure, len(r.Checks))
	// Within one state or step the checks are read in order, up to the first that is false.
	soFar := [...]lit{yes, yes, yes}
	for i, c := range r.Checks {
		when := map[core.CheckKind]circuit.Moment{core.InInitialStates: circuit.Initially, core.OnEveryStep: circuit.OnStep}[c.Kind]
		holds := b.evaluate(c.Expr, when, soFar[when])
		failures[i], soFar[when] = failure{when, holds.Not()}, b.And(soFar[when], holds)
	}
	for _, x := range r.Observers {
		when := circuit.InState
		if x.Level >= core.ActionLevel {
			when = circuit.OnStep
		}
		b.system.Observers = append(b.system.Observers, b.evaluate(x, when, b.system.Inside))
	}
	b.result.control = append(b.result.control, b.system.Observers...)
	for when, t := range b.troubles {
		if t.cut != no {
			b.addTarget("deeper recursion", circuit.Moment(when), t.cut, Target{Kind: Escape, Unrolled: true})
		}
	}
	for when, t := range b.troubles {
		if t.fault != no {
			b.addTarget("error", circuit.Moment(when), t.fault, Target{Kind: Error})
		}
	}
	for _, when := range []circuit.Moment{circuit.InState, circuit.Initially, circuit.OnStep} {
		for i, f := range failures {
			if f.when == when {
				b.addTarget(r.Checks[i].Name, when, f.bad, Target{Kind: Violation, Check: i})
			}
		}
	}
	if r.Deadlock {
		b.addTarget("deadlock", circuit.InState, b.And(b.system.Inside, b.enabled.Not()), Target{Kind: Deadlock, Doubtful: b.doubtful})
	}
}

// actions splits Init or Next into guarded commands. An action that would escape is not taken.
// The state that follows a fault means nothing, but the fault is found first.
func (b *builder) actions(x *core.Expr, initial bool, r Request) (actions []circuit.Action) {
	b.initial, b.moment, b.used = initial, moment{now: b.now}, 0
	allowed := b.system.Inside
	if initial {
		allowed = yes
	}
	var branches []branch
	inConstraint := no
	shared := b.apart(func() { branches = b.act(x, nil, b.start()) })
	for _, br := range branches {
		if br.next.missing > 0 {
			shared.fault = b.Or(shared.fault, br.guard)
			continue
		}
		w := &writer{layout: &b.layout}
		own := b.apart(func() { b.write(w, br) })
		late := b.apart(func() { b.constrain(w) })
		guard := b.And(allowed, br.guard)
		shared = trouble{b.Or(shared.fault, b.And(br.guard, own.fault)), b.Or(shared.cut, b.And(br.guard, b.Or(own.cut, late.cut)))}
		inConstraint = b.Or(inConstraint, b.And(br.guard, late.fault))
		action := circuit.Action{Name: br.name(), Updates: w.updates, Guard: b.All(guard, w.escape.Not(), b.any(own).Not(), b.any(late).Not())}
		if escape := b.And(guard, w.escape); escape != no {
			action.Faults = []circuit.Fault{{Target: escapeOnAttempt, When: escape}}
			b.result.attempts = append(b.result.attempts, attempt{initial, len(actions), br.next})
		}
		actions = append(actions, action)
		b.result.control = append(b.result.control, br.guard)
		if r.Deadlock && !initial {
			b.enabled = b.Or(b.enabled, b.surely(br.guard, br.used))
		}
	}
	if !initial && r.Deadlock {
		// A state where Next has no value is no deadlock.
		b.enabled = b.Or(b.enabled, b.surely(b.Or(shared.fault, shared.cut), len(b.choices)))
	}
	actions = append(actions, b.faults(errorOnAttempt, allowed, shared.fault)...)
	if inConstraint != no {
		actions = append(actions, b.faults(constraintOnAttempt, allowed, inConstraint)...)
	}
	actions = append(actions, b.faults(cutOnAttempt, allowed, shared.cut)...)
	for i := range actions {
		actions[i].Choices = b.inputsOf(actions[i])
	}
	b.initial = false
	return actions
}

// surely implies that some choices make l true, whatever the abstracted counters are.
func (b *builder) surely(l lit, used int) lit {
	some, exact := b.exists(l, b.choices[:used])
	b.doubtful = b.doubtful || !exact
	return some
}

func (b *builder) write(w *writer, br branch) {
	b.resume(br)
	for i, c := range b.cells {
		w.store(c, br.next.values[i], yes)
	}
}

// constrain records whether the step that was just written keeps the ACTION_CONSTRAINTs.
func (b *builder) constrain(w *writer) {
	if b.outside != none && !b.initial {
		inside := yes
		for _, c := range b.model.ActionConstraints {
			inside = b.And(inside, b.holdsUnder(inside, c.Expr, nil))
		}
		w.updates = append(w.updates, circuit.Update{Latch: b.outside, Value: inside.Not()})
		b.result.control = append(b.result.control, inside)
	}
}

// faults gives actions that are never taken, and only carry a fault. Causes that read choices get
// one each, so that no engine has to try the choices of several actions together.
func (b *builder) faults(target int, allowed, when lit) (actions []circuit.Action) {
	carrier := func(when lit) circuit.Action {
		return circuit.Action{Name: b.system.Targets[target].Name, Faults: []circuit.Fault{{Target: target, When: b.And(allowed, when)}}}
	}
	plain := when
	if len(b.inputsOf(carrier(when))) > 0 {
		plain = no
		for _, cause := range b.conjuncts(when.Not()) {
			if action := carrier(cause.Not()); len(b.inputsOf(action)) > 0 {
				actions = append(actions, action)
			} else {
				plain = b.Or(plain, cause.Not())
			}
		}
	}
	if plain != no {
		actions = append(actions, carrier(plain))
	}
	return actions
}

// inputsOf lists the inputs other than latches that an action reads.
func (b *builder) inputsOf(a circuit.Action) (inputs []lit) {
	if len(b.choices) == 0 && !b.HasAtoms() {
		return nil
	}
	lastLatch := 0
	if n := len(b.system.Latches); n > 0 {
		lastLatch = b.system.Latches[n-1].Next.Node()
	}
	c := newCone(b.Builder)
	c.input = func(node int) {
		if node > lastLatch {
			inputs = append(inputs, lit(2*node))
		}
	}
	c.add(a.Guard)
	for _, u := range a.Updates {
		c.add(u.Value)
	}
	for _, f := range a.Faults {
		c.add(f.When)
	}
	b.spend(len(c.seen) / 8)
	slices.Sort(inputs)
	return inputs
}
