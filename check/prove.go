package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"induce/encode"
	"induce/internal/smt"
	"induce/tla/core"
)

// Induction names an invariant that is meant to be inductive.
type Induction struct {
	// Invariant is TLA+ text in the scope of the root module, usually a name.
	Invariant string
	// K is the number of consecutive states in which a step may assume it; 0 means 1.
	K int
	// NoDiagnosis saves the two seconds in which check may tell whether a failing conjunct is true.
	NoDiagnosis bool
}

const mostK = 100

// Prove has Z3 check that an invariant holds initially and is kept by every step, from any state,
// and that Options.Invariants and Options.Properties follow. It takes none from the configuration.
func Prove(ctx context.Context, o Options, in Induction) *Result {
	// Naming one keeps the configuration's own lists out.
	o.Invariants = append([]string{"TRUE"}, o.Invariants...)
	return runSession(ctx, "prove", o, func(s *session) error { return s.prove(in) })
}

// proof holds the verdicts on an induction while Z3 decides its obligations.
type proof struct {
	*session
	Induction
	invariant *core.Expr
	conjuncts []conjunct
	checks    []core.Check

	mu sync.Mutex
	// actions names the columns of the matrix. That of Init has no name.
	actions []string
	// cells is by conjunct and action, and consequences by check.
	cells        [][]*score
	consequences []*score
	// evaluation is the claim that the spec and the invariant can be evaluated.
	evaluation *score
}

// score is the verdict on some claims together.
type score struct {
	open    int
	doubt   string
	failure *refutation
	seconds float64
}

func (t *score) verdict() Verdict {
	switch {
	case t.failure != nil:
		return Failed
	case t.open > 0 || t.doubt != "":
		return Unknown
	}
	return Proved
}

func (s *session) prove(in Induction) (err error) {
	if in.K = cmp.Or(in.K, 1); in.K < 0 || in.K > mostK {
		return usageError("--k must be from 1 to %d", mostK)
	}
	p := &proof{session: s, Induction: in}
	if p.invariant, err = s.spec.Expr(in.Invariant); err != nil {
		return err
	}
	if p.invariant.Level > core.StateLevel {
		return usageError("--inductive %s must be a state predicate, without primes or temporal operators", in.Invariant)
	}
	program, err := smt.Find(s.options.Z3)
	if err == nil {
		err = s.requireBehaviour()
	}
	if err != nil {
		return err
	}
	unconstrained := *s.model
	unconstrained.Constraints, unconstrained.ActionConstraints, unconstrained.Postconditions, unconstrained.View = nil, nil, nil, nil
	if isImpure(&unconstrained, s.program) || s.program.Impure(p.invariant) {
		return errors.New("the spec uses TLC's registers or random choices, which an invariant cannot describe")
	}
	p.conjuncts = namedConjuncts(in.Invariant, p.invariant)
	p.checks = slices.DeleteFunc(slices.Clone(s.model.Checks), func(c core.Check) bool { return c.Name == "TRUE" || c.Name == in.Invariant })
	p.evaluation = &score{open: 1}
	for range p.checks {
		p.consequences = append(p.consequences, &score{open: 1})
	}
	p.publish()
	if err := p.decide(program); err != nil {
		return err
	}
	p.publish()
	if p.evaluation.verdict() == Proved && !slices.Contains(p.actions, "") {
		s.note("no state satisfies the initial predicate, so every property holds vacuously")
	}
	if !in.NoDiagnosis {
		p.diagnose()
	}
	return nil
}

func (p *proof) decide(program string) error {
	p.setActivity(func() string { return "encoding" })
	request := encode.Induction{K: p.K, Checks: p.checks}
	for _, c := range p.conjuncts {
		request.Conjuncts = append(request.Conjuncts, c.expr)
	}
	obligations, err := encode.Oblige(p.ctx, p.program, request)
	if err != nil {
		return err
	}
	list := obligations.List
	scores, total := p.count(list)
	var done atomic.Int64
	p.setActivity(func() string { return fmt.Sprintf("z3, %d of %d claims", done.Load(), total) })
	batch := smt.Batch{Terms: obligations.Terms}
	for _, o := range list {
		q := smt.Query{Given: o.Given, When: o.When}
		for _, c := range o.Claims {
			q.Bad = append(q.Bad, c.Bad)
		}
		batch.Queries = append(batch.Queries, q)
	}
	// Of the claims that refute a score, the first is shown, whichever worker is faster.
	batch.Wanted = func(query, claim int) bool {
		p.mu.Lock()
		defer p.mu.Unlock()
		failure := scores[query][claim].failure
		return failure == nil || query < failure.query
	}
	batch.Answer = func(query, claim int, model *smt.Model, err error) {
		var failure *refutation
		o, t := &list[query], scores[query][claim]
		if model != nil {
			failure, err = p.refute(o, o.Claims[claim], model)
		}
		p.mu.Lock()
		defer p.mu.Unlock()
		done.Add(1)
		t.open, t.seconds = t.open-1, p.seconds()
		if err = cmp.Or(o.Claims[claim].Doubt, err); err != nil {
			t.doubt = cmp.Or(t.doubt, err.Error())
		}
		if failure != nil && (t.failure == nil || query < t.failure.query) {
			t.failure, failure.query = failure, query
		}
	}
	smt.Refute(p.ctx, program, p.options.Workers, batch)
	return nil
}

// count gives each claim the score that it belongs to.
func (p *proof) count(list []encode.Obligation) (scores [][]*score, total int) {
	p.evaluation.open = 0
	for i, c := range p.checks {
		if p.consequences[i].open = 0; c.Kind == core.OnEveryBehaviour {
			p.consequences[i].doubt = "an invariant does not decide a temporal property: use induce check"
		}
	}
	p.cells = make([][]*score, len(p.conjuncts))
	column := func(action string) int {
		if !slices.Contains(p.actions, action) {
			p.actions = append(p.actions, action)
			for i := range p.cells {
				p.cells[i] = append(p.cells[i], &score{})
			}
		}
		return slices.Index(p.actions, action)
	}
	for _, o := range list {
		var own []*score
		for _, c := range o.Claims {
			t := p.evaluation
			switch c.Subject {
			case encode.Conjunct:
				at := column(o.Action)
				t = p.cells[c.Index][at]
			case encode.Consequence:
				t = p.consequences[c.Index]
			}
			t.open++
			own = append(own, t)
		}
		scores, total = append(scores, own), total+len(own)
	}
	return scores, total
}

// together is the score of all the claims of several.
func together(scores ...*score) *score {
	sum := &score{}
	for _, t := range scores {
		sum.open, sum.doubt, sum.seconds = sum.open+t.open, cmp.Or(sum.doubt, t.doubt), max(sum.seconds, t.seconds)
		if t.failure != nil && (sum.failure == nil || t.failure.query < sum.failure.query) {
			sum.failure = t.failure
		}
	}
	return sum
}

func (t *score) fill(row *Row) {
	row.Verdict, row.Engine, row.Seconds, row.Reason = t.verdict(), "z3", t.seconds, t.doubt
	if f := t.failure; f != nil {
		row.Reason, row.Trace, row.TraceStates = f.reason, f.trace, len(f.trace.Steps)
	}
}

// publish puts the rows and the matrix in the result. No worker may be running.
func (p *proof) publish() {
	head := Row{Name: p.Invariant, Kind: InductiveRow, Location: Locate(definedAt(p.invariant))}
	together(append(slices.Concat(p.cells...), p.evaluation)...).fill(&head)
	if head.Verdict == Proved {
		head.Lemmas = len(p.conjuncts)
		if p.K > 1 {
			head.Reason = fmt.Sprintf("by %d-induction", p.K)
		}
	}
	rows := []Row{head}
	for i, c := range p.checks {
		if slices.ContainsFunc(p.checks[:i], func(other core.Check) bool { return other.Name == c.Name }) {
			continue
		}
		var parts []*score
		for j, other := range p.checks {
			if other.Name == c.Name {
				parts = append(parts, p.consequences[j])
			}
		}
		row := Row{Name: cmp.Or(c.Name, "ASSUME"), Kind: PropertyRow, Location: Locate(c.Pos)}
		if c.FromInvariant {
			row.Kind = InvariantRow
		}
		together(parts...).fill(&row)
		if row.Verdict == Proved && head.Verdict != Proved {
			row.Verdict, row.Reason = Unknown, "it follows from "+p.Invariant+", which is not proved"
		}
		if asked := c.FromInvariant || slices.Contains(p.options.Properties, c.Name); asked || together(parts...).verdict() != Proved {
			rows = append(rows, row)
		}
	}
	matrix := p.matrix()
	p.update(func(r *Result) {
		r.Properties, r.Matrix = rows, matrix
		if slices.ContainsFunc(rows, func(row Row) bool { return row.Verdict == Failed }) {
			r.Verdict, r.ExitStatus = Failed, ExitInvariant
		}
	})
}

func (p *proof) matrix() *Matrix {
	if len(p.actions) == 0 {
		return nil
	}
	m := &Matrix{Actions: slices.Clone(p.actions)}
	if at := slices.Index(m.Actions, ""); at >= 0 {
		m.Actions[at] = initialLabel(p.model).Name
	}
	for i, c := range p.conjuncts {
		cells := make([]Cell, len(p.actions))
		for j, t := range p.cells[i] {
			cells[j] = Cell{Verdict: t.verdict(), Reason: t.doubt}
			if f := t.failure; f != nil {
				cells[j].Reason, cells[j].Trace = f.reason, f.trace
			}
		}
		m.Conjuncts, m.Sources, m.Cells = append(m.Conjuncts, c.name), append(m.Sources, Locate(definedAt(c.expr))), append(m.Cells, cells)
	}
	return m
}
