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
const batchGates = 400

// recheck shares neither its solver nor its reading of the system with the search.
type recheck struct {
	ctx       context.Context
	sys       *circuit.System
	targets   []int
	invariant []circuit.Clause
	mentions  [][]int // by latch: the clauses that mention it
	// hasModel is set once the invariant is known to hold in some initial state.
	hasModel bool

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
		if !r.hasModel {
			r.hasModel, _ = r.solver.Solve(ctx, r.copier.Copy(a.Guard))
		}
	}
	r.begin(invariant)
	r.bind(r.now, nil)
	var claims []claim
	for _, target := range r.targets {
		if t := sys.Targets[target]; t.Moment == circuit.InState {
			claims = append(claims, r.avoided(target, t.Bad)...)
		}
	}
	if err := r.refute("a state", circuit.True, claims); err != nil {
		return err
	}
	for _, a := range sys.Actions {
		if r.graph.Len() > len(r.now)+batchGates {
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
		if r.hasModel {
			r.solver.Assert(clause.Lits(r.now)...)
		} else {
			r.solver.Require(clause.Lits(r.now)...)
		}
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

// claim says that some literals are never all true. It is about a target or a clause; the other index is -1.
type claim struct {
	never          []lit
	target, clause int
}

func (r *recheck) avoided(target int, bad lit) (claims []claim) {
	for _, good := range r.graph.Conjuncts(r.copier.Copy(bad).Not()) {
		claims = append(claims, claim{[]lit{good.Not()}, target, -1})
	}
	return claims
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
			claims = append(claims, r.avoided(f.Target, f.When)...)
		}
	}
	if err := r.refute("an attempt at "+a.Name, circuit.True, claims); err != nil {
		return err
	}
	guard, after := r.copier.Copy(a.Guard), slices.Clone(before)
	for _, u := range a.Updates {
		after[u.Latch] = r.copier.Copy(u.Value)
	}
	claims = claims[:0]
	for _, i := range clauses {
		if lits := r.invariant[i].Lits(after); !slices.Contains(lits, circuit.True) {
			for k, l := range lits {
				lits[k] = l.Not()
			}
			claims = append(claims, claim{lits, -1, i})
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
			claims = append(claims, r.avoided(target, t.Bad)...)
		}
	}
	return r.refute("the action "+a.Name, guard, claims)
}

// refute checks that all the claims hold when guard does.
func (r *recheck) refute(subject string, guard lit, claims []claim) error {
	if len(claims) == 0 {
		return nil
	}
	loaded := []lit{guard}
	for _, c := range claims {
		loaded = append(loaded, c.never...)
	}
	r.solver.Load(loaded...)
	for _, c := range claims {
		possible, err := r.solver.Solve(r.ctx, append(append(loaded[:0], guard), c.never...)...)
		if err != nil {
			return err
		}
		if possible {
			return r.failure(subject, c)
		}
	}
	return nil
}

func (r *recheck) failure(subject string, c claim) error {
	e := &RecheckError{Latches: len(r.now), Actions: len(r.sys.Actions), Clauses: len(r.invariant)}
	if c.target >= 0 {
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
