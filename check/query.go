package check

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"induce/internal/memory"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/source"
	"induce/tla/value"
)

// Query answers questions about a spec's reachable states, in their order. The cfg's properties
// are not checked, and neither is deadlock.
func Query(ctx context.Context, o Options, questions ...Question) *Result {
	return runSession(ctx, "query", o, func(s *session) error { return s.query(questions) })
}

// inquiry is a Question, resolved.
type inquiry struct {
	Question
	expr *core.Expr
	// where is never nil.
	where *core.Expr
}

// querier answers the inquiries on one model.
type querier struct {
	*session
	model   *core.Model
	program *eval.Program
	// graph is built by the first inquiry that needs it.
	graph *stateGraph
}

// errReported ends a session whose result already tells of the failure.
var errReported = errors.New("reported")

func (s *session) query(questions []Question) error {
	if len(questions) == 0 {
		return usageError("there is no question: give --reach, --count, --min, --max or --always-reach")
	}
	var inquiries []inquiry
	for _, question := range questions {
		in, err := s.resolveQuestion(question)
		if err != nil {
			return err
		}
		inquiries = append(inquiries, in)
	}
	if err := s.requireBehaviour(); err != nil {
		return err
	}
	q, err := s.newQuerier()
	if err != nil {
		return err
	}
	s.update(func(r *Result) {
		for _, in := range inquiries {
			r.Answers = append(r.Answers, Answer{Query: in.Expr, Kind: in.Kind, Where: in.Where, Verdict: Unknown})
		}
	})
	for i, in := range inquiries {
		publish := func(a Answer) {
			a.Query, a.Kind, a.Where, a.Seconds = in.Expr, in.Kind, in.Where, s.seconds()
			if a.Trace != nil {
				a.TraceStates = len(a.Trace.Steps)
			}
			s.update(func(r *Result) { r.Answers[i] = a })
		}
		var answer Answer
		switch {
		case in.needsGraph():
			answer, err = q.census(in)
		case in.Kind == Reach:
			answer, err = q.reach(in)
		case q.graph != nil || s.options.Engine == Explore:
			answer, err = q.askGraph(s.ctx, in)
		default:
			answer, err = q.extreme(in, publish)
		}
		// One question that is out of memory leaves the others to be tried.
		if errors.Is(err, memory.ErrLimit) {
			answer, err = Answer{Verdict: Unknown, Reason: err.Error()}, nil
		}
		if err != nil {
			return err
		}
		publish(answer)
	}
	return nil
}

func (in inquiry) needsGraph() bool { return in.Kind == Count || in.Kind == AlwaysReach }

func (s *session) resolveQuestion(question Question) (in inquiry, err error) {
	in.Question = question
	if !slices.Contains([]QuestionKind{Reach, Count, Min, Max, AlwaysReach}, in.Kind) {
		return in, usageError("there is no kind of question %q", in.Kind)
	}
	if in.Kind == AlwaysReach && in.Where != "" {
		return in, usageError("%s cannot be combined with where", in.Kind)
	}
	if in.expr, err = s.stateExpr(in.Expr); err != nil {
		return in, err
	}
	in.where, err = s.stateExpr(cmp.Or(in.Where, "TRUE"))
	return in, err
}

func (s *session) stateExpr(text string) (*core.Expr, error) {
	x, err := s.spec.Expr(text)
	if err == nil && x.Level > core.StateLevel {
		return nil, &source.Error{Kind: source.InUsage, Pos: x.Pos, Cause: "a question is about one state, so it cannot have primes or temporal operators"}
	}
	return x, err
}

// newQuerier makes a model without goals. It drops the SYMMETRY, which a question need not respect,
// and makes the action constraints part of Next, so that every state that it reaches counts.
func (s *session) newQuerier() (*querier, error) {
	m := *s.model
	s.noteConstraints(&m)
	m.Next = conjoin(m.Next, m.ActionConstraints)
	m.Checks, m.CheckDeadlock, m.Symmetry, m.ActionConstraints, m.Postconditions = nil, false, nil, nil, nil
	program, err := s.compile(&m)
	return &querier{session: s, model: &m, program: program}, err
}

func conjoin(x *core.Expr, formulas []core.Formula) *core.Expr {
	for _, f := range formulas {
		x = operation(core.And, x, f.Expr)
	}
	return x
}

// operation builds an expression at the place of its last operand.
func operation(op core.Op, args ...*core.Expr) *core.Expr {
	return core.New(op, args[len(args)-1].Pos, args...)
}

// never is the invariant that no state or step within the constraints satisfies x.
func (q *querier) never(name string, x *core.Expr) core.Check {
	inside := conjoin(core.NewLiteral(value.Bool(true), x.Pos), q.model.Constraints)
	kind := core.InEveryState
	if x.Level == core.ActionLevel {
		kind, inside = core.OnEveryStep, operation(core.Prime, inside)
	}
	return core.Check{Formula: core.Formula{Name: name, Pos: x.Pos, Expr: operation(core.Not, operation(core.And, inside, x))}, Kind: kind, FromInvariant: true}
}

// find asks the engines for a state that satisfies x. The finding is Violated if there is one.
func (q *querier) find(x *core.Expr) (finding, error) {
	m := *q.model
	m.Checks = []core.Check{q.never("the query", x)}
	a := q.newAgenda(&m, q.program)
	if err := a.settle(); err != nil {
		return finding{}, err
	}
	f, failed := a.worst()
	if failed && f.fault != nil {
		return f, q.reportFault(f)
	}
	if failed {
		return f, nil
	}
	if f = a.findings[0]; f.verdict != Unknown && a.findings[evaluationGoal].verdict != Proved {
		f = a.findings[evaluationGoal]
	}
	return f, nil
}

// reportFault shows an evaluation error with the run that leads to it.
func (s *session) reportFault(f finding) error {
	row := Row{Name: "Evaluation", Kind: EvaluationRow}
	f.fill(&row)
	s.update(func(r *Result) { r.Fail(f.fault).Properties = []Row{row} })
	return errReported
}

func (q *querier) reach(in inquiry) (Answer, error) {
	f, err := q.find(operation(core.And, in.where, in.expr))
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Verdict: f.verdict, Engine: f.engine, Reason: f.reason, Trace: f.trace}
	if f.verdict == Violated {
		a.Verdict = Proved
	}
	if f.verdict != Unknown {
		a.Value = boolJSON(f.verdict == Violated)
	}
	return a, nil
}

func boolJSON(b bool) json.RawMessage { return strconv.AppendBool(nil, b) }
func intJSON(n int64) json.RawMessage { return strconv.AppendInt(nil, n, 10) }

// extreme finds a minimum or a maximum by asking for ever better states. The stride doubles with
// each one found and starts again after a proof, since proofs cost the most. It publishes the best so far.
func (q *querier) extreme(in inquiry, publish func(Answer)) (Answer, error) {
	reaches, sign, words := core.GreaterEq, int64(1), "at least"
	// unreached is the nearest value that is proved out of reach, if limited.
	unreached, limited := int64(math.MaxInt64), false
	if in.Kind == Min {
		reaches, sign, words, unreached = core.LessEq, -1, "at most", math.MinInt64
	}
	f, err := q.find(in.where)
	if err != nil {
		return Answer{}, err
	}
	if f.verdict != Violated {
		return noExtreme(f), nil
	}
	answer := Answer{Verdict: Proved}
	var best int64
	for stride := uint64(0); ; {
		switch f.verdict {
		case Unknown:
			answer.Verdict, answer.Value = Unknown, nil
			answer.Reason = fmt.Sprintf("%s %d; %s", words, best, cmp.Or(f.reason, q.stopReason(), "not decided"))
			return answer, nil
		case Violated:
			states := f.witness.states
			if best, err = integerIn(q.program.NewEvaluator(q.grace), in.expr, states[len(states)-1]); err != nil {
				return Answer{}, err
			}
			answer.Trace, answer.Engine, stride = f.trace, f.engine, max(1, min(stride, 1<<61)*2)
			publish(Answer{Verdict: Unknown, Reason: fmt.Sprintf("%s %d", words, best), Trace: f.trace})
		default:
			answer.Engine, limited, stride = f.engine, true, 1
			if f.verdict == Bounded {
				answer.Verdict = Bounded
			}
		}
		gap := uint64(sign * (unreached - best))
		if gap == 0 || gap == 1 && limited {
			answer.Value = intJSON(best)
			return answer, nil
		}
		target := best + sign*int64(min(stride, max(1, gap/2)))
		if f, err = q.find(operation(core.And, in.where, operation(reaches, in.expr, core.NewLiteral(value.Int(target), in.expr.Pos)))); err != nil {
			return Answer{}, err
		}
		if f.verdict != Violated {
			unreached = target
		}
	}
}

func noExtreme(f finding) Answer {
	a := Answer{Verdict: f.verdict, Engine: f.engine, Reason: f.reason}
	if f.verdict != Unknown {
		a.Reason = "there is no such state"
	}
	return a
}

func integerIn(e *eval.Evaluator, x *core.Expr, state eval.State) (int64, error) {
	v, err := e.Value(x, state, nil)
	if err != nil {
		return 0, err
	}
	n, ok := v.(value.Int)
	if !ok {
		return 0, &source.Error{Kind: source.InEvaluation, Pos: x.Pos, Cause: value.Mismatch("an integer", v).Error()}
	}
	return int64(n), nil
}
