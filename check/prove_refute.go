package check

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"induce/encode"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/tla/value"
)

// refutation is a counterexample to a claim, which the concrete evaluator has confirmed.
type refutation struct {
	reason string
	trace  *Trace
	// real is set when the run starts in an initial state.
	real bool
	// query is the place of its obligation.
	query int
}

// refute confirms a model of a claim's failure. Its error says why the claim stays undecided.
func (p *proof) refute(o *encode.Obligation, c encode.Claim, model encode.Valuation) (*refutation, error) {
	f := &refutation{trace: &Trace{Steps: []Step{}}, real: o.Stage == encode.Base}
	states, err := o.Run(model)
	if err == nil {
		err = (&refuter{proof: p, replayer: p.newReplayer(p.model, p.program), refutation: f, states: states}).confirm(c)
	}
	if err != nil {
		return nil, fmt.Errorf("the evaluator cannot confirm a counterexample from Z3: %w", err)
	}
	return f, nil
}

type refuter struct {
	*proof
	replayer *replayer
	*refutation
	states []eval.State
	// actions holds the definitions that take the steps.
	actions []*core.Expr
}

func (r *refuter) confirm(c encode.Claim) error {
	if err := r.follow(c); err != nil {
		return err
	}
	if c.Subject == encode.Attempt {
		return r.confirmAttempt()
	}
	now, next := r.states[len(r.states)-1], eval.State(nil)
	at := func(x *core.Expr) (bool, error) { return r.replayer.evaluator.Holds(x, now, next) }
	var x *core.Expr
	switch c.Subject {
	case encode.Defined:
		for _, conjunct := range r.conjuncts {
			if _, err := at(conjunct.expr); err != nil && x == nil {
				x, r.reason = conjunct.expr, conjunct.name+" cannot be evaluated in a state that the other conjuncts allow"
			}
		}
		if x == nil {
			return errors.New("a recursion may go deeper than it is unrolled, or a conjunct may have no value")
		}
	case encode.Consequence:
		x, r.reason = r.checks[c.Index].Expr, "it does not follow from "+r.Invariant
		if r.real {
			r.reason = "it is false in an initial state"
		} else if r.checks[c.Index].Kind == core.OnEveryStep {
			now, next = lastStep(r.states)
		}
	default:
		x = r.conjuncts[c.Index].expr
		if r.reason = r.conjuncts[c.Index].name + " is false in an initial state"; len(r.states) > 1 {
			r.reason = r.trace.Steps[len(r.states)-1].Action + " does not preserve " + r.conjuncts[c.Index].name
		}
	}
	holds, err := at(x)
	fault, err := asFault(err)
	switch {
	case err != nil:
		return err
	case fault != nil && fault.Kind == pastLimit:
		return fault
	case fault != nil:
		r.trace.Notes = append(r.trace.Notes, "evaluation fails at "+shortPlace(fault.Pos)+": "+fault.Cause)
	case holds:
		return errors.New("the formula holds at its end; a recursion may go deeper than it is unrolled")
	default:
		var bound []string
		x, bound = falsePart(x, func(x *core.Expr) (value.Value, error) { return r.replayer.evaluator.Value(x, now, next) })
		where := strings.Join(append([]string{shortPlace(x.Pos)}, bound...), ", ")
		r.trace.Notes = append(r.trace.Notes, fmt.Sprintf("false at %s: %.200s", where, strings.TrimSpace(x.Pos.LineText())))
	}
	r.showOnly(relevant(r.model, x, r.actions))
	return nil
}

func shortPlace(pos source.Pos) string {
	l := Locate(pos)
	if l == nil {
		return "an unknown place"
	}
	return fmt.Sprintf("%s:%d", filepath.Base(l.File), l.Line)
}

// follow checks that the states are a run, and that they satisfy the invariant where it is assumed.
func (r *refuter) follow(c encode.Claim) error {
	for i, state := range r.states {
		label, err := eval.Label{Name: "A state that satisfies " + r.Invariant}, error(nil)
		if i > 0 || r.real {
			label, err = r.replayer.stepInto(r.states[:i+1])
		} else if c.Subject == encode.Defined {
			label.Name = "A state"
		}
		assumed := !r.real && c.Subject != encode.Defined && (i == 0 || i < len(r.states)-1 || c.Subject == encode.Attempt)
		if err == nil && assumed {
			err = r.requireInvariant(state)
		}
		if err != nil {
			return fmt.Errorf("state %d: %w", i+1, err)
		}
		if r.replayer.appendStep(r.trace, label, state); label.Def != nil {
			r.actions = append(r.actions, label.Def.Body)
		} else if i > 0 {
			r.actions = append(r.actions, r.model.Next)
		}
	}
	return nil
}

func (r *refuter) requireInvariant(state eval.State) error {
	for _, c := range r.conjuncts {
		holds, err := r.replayer.evaluator.Holds(c.expr, state, nil)
		if err = orElse(holds, err, c.name+" is false"); err != nil {
			return err
		}
	}
	return nil
}

// mostAttempted bounds the successors that are tried in the search for an error.
const mostAttempted = 1 << 16

func (r *refuter) confirmAttempt() error {
	tried := 0
	try := func(eval.State) bool {
		tried++
		return tried < mostAttempted
	}
	what, err := "Init", error(nil)
	if len(r.states) == 0 {
		err = r.replayer.evaluator.Initial(try)
	} else {
		what, err = "Next", r.replayer.evaluator.Successors(r.states[len(r.states)-1], try)
	}
	fault, err := asFault(err)
	switch {
	case err != nil:
		return err
	case fault == nil:
		return errors.New(what + " can be evaluated; a recursion may go deeper than it is unrolled")
	case fault.Kind == pastLimit:
		return fault
	}
	r.reason = what + " cannot be evaluated at " + shortPlace(fault.Pos) + ": " + fault.Cause
	r.trace.Notes = append(r.trace.Notes, r.reason)
	r.showOnly(slices.Repeat([]bool{true}, len(r.model.Variables)))
	return nil
}

// mostInstances bounds the elements that are tried in the search for one that breaks a quantifier.
const mostInstances = 4096

// falsePart descends from a false formula, through definitions, conjunctions and universal
// quantifiers, to the first part that is false. It lists the values of the bound variables.
func falsePart(x *core.Expr, evaluate func(*core.Expr) (value.Value, error)) (part *core.Expr, bound []string) {
	isFalse := func(x *core.Expr) bool {
		v, err := evaluate(x)
		return err == nil && v == value.Bool(false)
	}
	switch {
	case x.Op == core.Call && !x.Def.Recursive && !x.Def.Library:
		return falsePart(core.Inline(x), evaluate)
	case x.Op == core.And:
		if at := slices.IndexFunc(x.Args, isFalse); at >= 0 {
			return falsePart(x.Args[at], evaluate)
		}
	case x.Op == core.Forall && x.Bounds[0].Set != nil && !x.Bounds[0].Tuple:
		set, err := evaluate(x.Bounds[0].Set)
		if err != nil || value.SizeBound(set) > mostInstances {
			break
		}
		local, body := x.Bounds[0].Locals[0], x.Args[0]
		if len(x.Bounds) > 1 {
			body = (&core.Expr{Op: core.Forall, Pos: x.Pos, Bounds: x.Bounds[1:], Args: x.Args}).WithLevel()
		}
		_ = value.Each(set, func(elem value.Value) bool { // without an element, the quantifier is the part
			instance := core.Substitute(body, map[*core.Local]*core.Expr{local: core.NewLiteral(elem, x.Pos)})
			if isFalse(instance) {
				part, bound = falsePart(instance, evaluate)
				bound = slices.Insert(bound, 0, local.Name+" = "+value.Brief(elem))
			}
			return part == nil
		})
	}
	return cmp.Or(part, x), bound
}

// relevant marks the variables that a formula reads, and those that the actions read in their guards
// or to give the former their values.
func relevant(m *core.Model, formula *core.Expr, actions []*core.Expr) []bool {
	read := make([]bool, len(m.Variables))
	mark := func(x *core.Expr) bool {
		if x.Op == core.Var {
			read[x.Var.Index] = true
		}
		return true
	}
	core.Walk(mark, formula)
	for _, action := range slices.Backward(actions) {
		needed := slices.Clone(read)
		core.Walk(func(x *core.Expr) bool {
			if (x.Op == core.Eq || x.Op == core.In) && x.Args[0].Op == core.Prime && x.Args[0].Args[0].Op == core.Var {
				return needed[x.Args[0].Args[0].Var.Index]
			}
			return x.Op != core.Unchanged && mark(x)
		}, action)
	}
	return read
}

// showOnly has reports show some variables. Each step keeps its whole state.
func (r *refuter) showOnly(shown []bool) {
	steps, hides := r.trace.Steps, slices.Contains(shown, false) && slices.Contains(shown, true)
	for i := range steps {
		for j, b := range steps[i].State {
			if hides && shown[j] {
				steps[i].Alias = append(steps[i].Alias, b)
			}
		}
		if i > 0 {
			steps[i].Changes = changesBetween(steps[i-1].Shown(), steps[i].Shown())
		}
	}
}
