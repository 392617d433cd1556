package encode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"induce/term"
	"induce/tla/core"
	"induce/tla/eval"
)

// Induction is a claim that some conjuncts together are an inductive invariant.
type Induction struct {
	Conjuncts []*core.Expr
	// K is the number of consecutive states in which a step may assume them.
	K int
	// Checks are the safety checks that must follow.
	Checks []core.Check
}

// Stage says which runs an Obligation is about.
type Stage uint8

// The stages.
const (
	// Base is about runs from an initial state, of fewer than K steps.
	Base Stage = iota
	// Supposed is about any one state that satisfies the conjuncts.
	Supposed
	// Stepped is about a step from such states.
	Stepped
)

// Subject says what a Claim is about.
type Subject uint8

// The subjects.
const (
	// Conjunct and Consequence claim that a conjunct or a check has the value TRUE.
	Conjunct Subject = iota
	Consequence
	// Defined claims that the conjuncts can be evaluated, in a state in which none is false.
	Defined
	// Attempt claims that Next can be evaluated at the end of the run, or Init if that is empty.
	Attempt
)

// Claim says that Bad never holds.
type Claim struct {
	Subject Subject
	// Index is that of the conjunct or the check.
	Index int
	Bad   lit
	// Doubt, unless nil, says why it proves nothing that Bad never holds.
	Doubt error
}

// Obligation is some claims about the runs for which Given and When hold.
type Obligation struct {
	Stage Stage
	// Action names the definition that takes the last step of a Stepped run.
	Action      string
	Given, When lit
	Claims      []Claim

	run []*frame
}

// Obligations is all that an Induction needs.
type Obligations struct {
	Terms *term.Builder
	List  []Obligation
}

// Valuation is a solver's model.
type Valuation interface {
	Holds(term.Lit) bool
	Value(*term.Word) *big.Int
}

// Run gives the states of the run that a model describes.
func (o *Obligation) Run(model Valuation) (states []eval.State, err error) {
	v := valuation{model.Holds, func(x *term.Int) int64 {
		n := model.Value(x.Word())
		if !n.IsInt64() {
			err = errors.New("it needs an integer of more than 64 bits")
		}
		return n.Int64()
	}}
	for _, f := range o.run {
		states = append(states, v.state(f))
	}
	return states, err
}

// Oblige encodes an induction. What it cannot encode becomes a Doubt, so its error is the context's.
func Oblige(ctx context.Context, program *eval.Program, in Induction) (*Obligations, error) {
	for mostSplit := 512.0; ; mostSplit /= 16 {
		m := newMachine(ctx, program, provingUnrollings)
		m.mostSplit = mostSplit
		m.prover = &prover{machine: m, aliases: map[*sym][]*sym{}, variables: map[*core.Expr][]*core.Variable{}}
		b := &obliger{prover: m.prover, Induction: in, listed: map[*sym]bool{}}
		err := catch(func() {
			b.orDoubt(Base, b.base)
			b.orDoubt(Supposed, b.step)
		})
		if !errors.Is(err, errBranches) {
			return &Obligations{m.Builder, b.list}, err
		}
	}
}

// provingUnrollings is larger than in a search, which can encode again when it needs more.
const provingUnrollings = 24

type obliger struct {
	*prover
	Induction
	list []Obligation
	// listed holds the values whose sets can be read off a model.
	listed map[*sym]bool
}

// orDoubt leaves every claim of a stage in doubt if work refuses.
func (b *obliger) orDoubt(stage Stage, work func()) {
	b.used, b.capped = 0, nil
	if _, err := b.attempt(work); err != nil {
		claims := []Claim{{Subject: Defined, Doubt: err}}
		for i, c := range b.Checks {
			if (c.Kind == core.InInitialStates) == (stage == Base) {
				claims = append(claims, Claim{Subject: Consequence, Index: i, Doubt: err})
			}
		}
		b.list = append(b.list, Obligation{Stage: stage, Claims: claims})
	}
}

func (b *obliger) add(o Obligation) {
	if len(b.capped) > 0 {
		doubt := fmt.Errorf("the size of %s is open; nothing fails with up to %d elements", b.capped[0], cappedSize)
		for i := range o.Claims {
			o.Claims[i].Doubt = cmp.Or(o.Claims[i].Doubt, doubt)
		}
	}
	for _, f := range o.run {
		for _, v := range f.values {
			_, _ = b.attempt(func() { b.listSets(v) }) // a wrong value fails its replay
		}
	}
	b.list, b.work = append(b.list, o), 0
}

func (b *obliger) listSets(v *sym) {
	if v.known != nil || b.listed[v] {
		return
	}
	b.listed[v] = true
	if v.fn != nil {
		for _, e := range v.fn.entries {
			b.listSets(e.value)
		}
	}
	if v.set != nil {
		for _, o := range b.members(v.set) {
			b.listSets(o.value)
		}
	}
}

// claim says that x is TRUE at a moment.
func (b *obliger) claim(subject Subject, index int, x *core.Expr, at moment) Claim {
	var holds lit
	b.moment = at
	t, err := b.attempt(func() { holds = b.holds(x, nil) })
	if err != nil {
		return Claim{subject, index, no, err}
	}
	return Claim{subject, index, b.Or(holds.Not(), b.any(t)), nil}
}

func (b *obliger) consequences(kind core.CheckKind, at moment) (claims []Claim) {
	for i, c := range b.Checks {
		if c.Kind == kind {
			claims = append(claims, b.claim(Consequence, i, c.Expr, at))
		}
	}
	return claims
}

// conjunctsIn leaves out of each claim what is among the literals that are known to hold.
func (b *obliger) conjunctsIn(state, before *frame, known map[lit]bool) (claims []Claim) {
	for i, x := range b.Conjuncts {
		if before != nil && !slices.ContainsFunc(b.variablesOf(x), func(v *core.Variable) bool { return state.values[v.Index] != before.values[v.Index] }) {
			claims = append(claims, Claim{Subject: Conjunct, Index: i})
			continue
		}
		c := b.claim(Conjunct, i, x, moment{now: state})
		c.Bad = b.All(slices.DeleteFunc(b.conjuncts(c.Bad.Not()), func(l lit) bool { return known[l] })...).Not()
		claims = append(claims, c)
	}
	return claims
}

// successors splits Next from a state, or Init from nil. It says when that cannot be evaluated.
func (b *obliger) successors(from *frame) (whole []branch, t trouble) {
	x := b.model.Next
	if b.moment, b.initial = (moment{now: from}), from == nil; b.initial {
		x = b.model.Init
	}
	var branches []branch
	err := catch(func() { t = b.apart(func() { branches = b.act(x, nil, b.start()) }) })
	if errors.Is(err, errBranches) && b.mostSplit <= 1 {
		b.refuse(err.Error())
	} else if err != nil {
		panic(stop{err})
	}
	b.initial = false
	// Past every choice of every branch, and of what failed on the way to one.
	b.used = len(b.choices)
	for _, br := range branches {
		if br.next.missing > 0 {
			t.fault = b.Or(t.fault, br.guard)
		} else {
			whole = append(whole, br)
		}
	}
	return whole, t
}

// merged is the state after any one of the branches. It satisfies the conjuncts if the literal holds.
func (b *obliger) merged(branches []branch) (*frame, lit) {
	state, taken := &frame{values: make([]*sym, len(b.model.Variables))}, no
	selectors := b.selectors(len(branches))
	for v := range state.values {
		options := make([]option, len(branches))
		for i, br := range branches {
			options[i] = option{br.next.values[v], selectors[i]}
		}
		state.values[v] = b.pickOne(options)
	}
	for i, br := range branches {
		taken = b.Or(taken, b.And(selectors[i], br.guard))
	}
	b.moment = moment{now: state}
	for _, x := range b.Conjuncts {
		var holds lit
		if t, err := b.attempt(func() { holds = b.holds(x, nil) }); err == nil {
			taken = b.And(taken, b.Or(holds, t.cut))
		}
	}
	return state, taken
}

func (b *obliger) base() {
	var run []*frame
	var last *frame
	for given := yes; ; {
		branches, t := b.successors(last)
		b.add(Obligation{Base, "", given, yes, []Claim{{Subject: Attempt, Bad: b.any(t)}}, run})
		for _, br := range branches {
			claims := b.conjunctsIn(br.next, nil, nil)
			if last == nil {
				claims = append(claims, b.consequences(core.InInitialStates, moment{now: br.next})...)
			}
			b.add(Obligation{Base, "", given, br.guard, claims, append(slices.Clip(run), br.next)})
		}
		if len(run)+1 == b.K || len(branches) == 0 {
			return
		}
		state, taken := b.merged(branches)
		last, run, given = state, append(slices.Clip(run), state), b.And(given, taken)
	}
}

func (b *obliger) step() {
	supposed := b.Conjuncts
	if b.model.ConstInit != nil {
		supposed = append([]*core.Expr{b.model.ConstInit}, supposed...)
	}
	h := b.suppose(supposed)
	run, given := []*frame{h.state}, h.holds
	b.add(Obligation{Supposed, "", yes, yes, []Claim{{Defined, 0, h.undefined, h.dropped}}, run})
	b.add(Obligation{Supposed, "", given, yes, b.consequences(core.InEveryState, moment{now: h.state}), run})
	known := map[lit]bool{yes: true}
	for {
		for _, l := range b.conjuncts(given) {
			known[l] = true
		}
		last, final := run[len(run)-1], len(run) == b.K
		branches, t := b.successors(last)
		attempt := Claim{Subject: Attempt, Bad: t.cut}
		if final {
			attempt.Bad = b.any(t)
		}
		b.add(Obligation{Stepped, "", given, yes, []Claim{attempt}, run})
		for _, br := range branches {
			var claims []Claim
			if final {
				claims = b.conjunctsIn(br.next, last, known)
			}
			if len(run) == 1 {
				claims = append(claims, b.consequences(core.OnEveryStep, moment{now: last, next: br.next})...)
			}
			action, _, _ := strings.Cut(br.name(), "(")
			b.add(Obligation{Stepped, cmp.Or(action, "Next"), given, br.guard, claims, append(slices.Clip(run), br.next)})
		}
		if final || len(branches) == 0 {
			return
		}
		state, taken := b.merged(branches)
		run, given = append(slices.Clip(run), state), b.And(given, taken)
	}
}
