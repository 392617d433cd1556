package induct

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"induce/circuit"
	"induce/internal/pace"
	"induce/internal/sat"
)

// RecheckError says that a supposed invariant is no proof. From Prove, it is a bug in this program.
type RecheckError struct {
	// Obligation is what does not hold.
	Obligation string
	// State names the latches that are true where it fails.
	State                     []string
	Latches, Actions, Clauses int
}

func (e *RecheckError) Error() string {
	return fmt.Sprintf("internal error: the invariant failed its recheck: %s (%d latches, %d actions, %d clauses; true in the state: %s); "+
		"please report this with the spec, its configuration and the command line",
		e.Obligation, e.Latches, e.Actions, e.Clauses, strings.Join(e.State, ", "))
}

// batchGates is about how many gates one solver is given. More would slow each of its queries,
// and fewer would spend the time on loading the invariant.
const batchGates = 3000

// recheck shares neither its solver nor its reading of the system with the search.
type recheck struct {
	ctx       context.Context
	sys       *circuit.System
	targets   []int
	invariant []circuit.Clause
	mentions  [][]int // by latch: the clauses that mention it

	graph  *circuit.Graph
	solver *sat.Gini
	copier *circuit.Copier
	now    []lit
}

// Recheck has gini confirm that the invariant holds initially, is kept by every action, and rules
// out the targets (all of them, for nil). It assumes nothing, not even WellFormed. Its error is a
// *RecheckError or the context's.
func Recheck(ctx context.Context, sys *circuit.System, targets []int, invariant []circuit.Clause) error {
	r := &recheck{ctx: ctx, sys: sys, targets: sys.TargetsOrAll(targets), invariant: invariant, mentions: make([][]int, len(sys.Latches))}
	every := make([]int, len(invariant))
	for i, clause := range invariant {
		every[i] = i
		for _, b := range clause {
			r.mentions[b.Latch()] = append(r.mentions[b.Latch()], i)
		}
	}
	r.begin(nil)
	for _, a := range sys.Initial {
		if err := r.action(a, make([]lit, len(r.now)), every, circuit.Initially); err != nil {
			return err
		}
	}
	r.begin(invariant)
	r.bind(r.now, nil)
	var claims []claim
	for _, target := range r.targets {
		if t := sys.Targets[target]; t.Moment == circuit.InState {
			claims = append(claims, claim{r.copier.Copy(t.Bad), target, -1})
		}
	}
	if err := r.refute("a state", circuit.True, claims); err != nil {
		return err
	}
	for _, a := range sys.Actions {
		if r.graph.Len() > len(r.now)+K[13] {
			r.begin(invariant)
		}
		var touched []int
		for _, u := range a.Updates {
			touched = append(touched, r.mentions[u.Latch]...)
		}
		slices.Sort(touched)
		if err := r.action(a, r.now, slices.Compact(touched), circuit.OnStep); err != nil {
			return err
		}
	}
	return nil
}

// begin starts a solver in which the given clauses hold.
func (r *recheck) begin(clauses []circuit.Clause) {
	r.graph = circuit.NewGraph()
	r.solver, r.copier = sat.NewGini(r.graph), circuit.NewCopier(r.sys.Graph, r.graph)
	r.now = make([]lit, len(r.sys.Latches))
	for i := range r.now {
		r.now[i] = r.graph.Input()
	}
	for _, clause := range clauses {
		r.solver.Require(clause.Lits(r.now)...)
	}
}

func (r *recheck) bind(now, next []lit) {
	r.copier.Reset()
	for i, l := range r.sys.Latches {
		r.copier.Bind(l.Now, now[i])
		if next != nil {
			r.copier.Bind(l.Next, next[i])
		}
	}
}

// claim says that a literal is false. It is about a target or a clause; the other index is -1.
type claim struct {
	never          lit
	target, clause int
}

// action checks one action's faults, the clauses that it may break, and the targets of a moment.
func (r *recheck) action(a circuit.Action, before []lit, clauses []int, moment circuit.Moment) error {
	if err := pace.Check(r.ctx); err != nil {
		return err
	}
	r.bind(r.now, nil)
	var claims []claim
	for _, f := range a.Faults {
		if slices.Contains(r.targets, f.Target) {
			claims = append(claims, claim{r.copier.Copy(f.When), f.Target, -1})
		}
	}
	if err := r.refute("an attempt at "+a.Name, circuit.True, claims); err != nil {
		return err
	}
	guard, after := r.copier.Copy(a.Guard), slices.Clone(before)
	for _, u := range a.Updates {
		if moment == circuit.Initially || len(r.mentions[u.Latch]) > 0 || true {
			after[u.Latch] = r.copier.Copy(u.Value)
		}
	}
	claims = claims[:0]
	for _, i := range clauses {
		lits := r.invariant[i].Lits(after)
		if !slices.Contains(lits, circuit.True) {
			claims = append(claims, claim{r.graph.Any(lits...).Not(), -1, i})
		}
	}
	for i, l := range r.sys.Latches {
		r.copier.Bind(l.Next, after[i])
	}
	if moment == circuit.Initially {
		r.bind(after, nil)
	}
	for _, target := range r.targets {
		if t := r.sys.Targets[target]; t.Moment == moment {
			claims = append(claims, claim{r.copier.Copy(t.Bad), target, -1})
		}
	}
	return r.refute("the action "+a.Name, guard, claims)
}

// refute checks that all the claims hold when guard does.
func (r *recheck) refute(subject string, guard lit, claims []claim) error {
	some := circuit.False
	for _, c := range claims {
		some = r.graph.Or(some, c.never)
	}
	if some == circuit.False {
		return nil
	}
	if possible, err := r.solver.Solve(r.ctx, guard, some); !possible {
		return err
	}
	e := &RecheckError{Latches: len(r.now), Actions: len(r.sys.Actions), Clauses: len(r.invariant)}
	if c := claims[slices.IndexFunc(claims, func(c claim) bool { return r.solver.Value(c.never) })]; c.target >= 0 {
		e.Obligation = subject + " hits " + r.sys.Targets[c.target].Name
	} else {
		e.Obligation = subject + " breaks " + r.sys.Describe(r.invariant[c.clause])
	}
	for i, l := range r.sys.Latches {
		if r.solver.Value(r.now[i]) {
			e.State = append(e.State, l.Name)
		}
	}
	return e
}
