package explore

import (
	"context"
	"errors"
	"slices"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// ErrExit is the error of a search that the spec itself ended, with TLCSet("exit", TRUE).
var ErrExit = errors.New(`the spec ended the search with TLCSet("exit", TRUE)`)

// Goals is what to look for on the evaluator.
type Goals struct {
	// Checks are the targets, by index. Those of kind OnEveryBehaviour are passed over.
	Checks   []core.Check
	Deadlock bool
}

// OnEvaluator returns the space of a program, under the constraints, SYMMETRY and VIEW of m. That is
// the program's model, or a copy with some of those taken out. A model that reads TLC's level or
// registers is searched by one worker. Besides the errors of any search, there are ErrExit and
// those that wrap value.ErrLimit.
func OnEvaluator(m *core.Model, p *eval.Program, goals Goals) Space[eval.State] {
	s := &evaluatorSpace{model: m, program: p, Goals: goals}
	for _, x := range []*core.Expr{m.Init, m.Next, m.View} {
		s.impure = s.impure || p.Impure(x)
	}
	for _, f := range m.Constraints {
		s.constraints = append(s.constraints, s.split(f.Expr)...)
	}
	for _, f := range m.ActionConstraints {
		s.actionConstraints = append(s.actionConstraints, s.split(f.Expr)...)
	}
	s.checks = make([]formula, len(goals.Checks))
	for i, c := range goals.Checks {
		switch c.Kind {
		case core.OnEveryBehaviour:
			continue
		case core.OnEveryStep:
			s.onSteps = append(s.onSteps, i)
		default:
			s.inStates = append(s.inStates, i)
		}
		s.checks[i] = s.split(c.Expr)
	}
	return s
}

type evaluatorSpace struct {
	Goals
	model   *core.Model
	program *eval.Program
	impure  bool

	constraints, actionConstraints formula
	checks                         []formula
	inStates, onSteps              []int // indices of checks
	conjuncts                      int
}

// evaluatorMachine holds each variable's value as its number in a pool, two to a word. States share
// their values, a row is decoded without allocating, and a variable that a step keeps costs nothing.
type evaluatorMachine struct {
	*evaluatorSpace
	pool    *value.Pool
	width   int
	growths []growth
	workers []*evaluatorWorker
	levels  int
	finders chan *evaluatorWorker
}

func (s *evaluatorSpace) open() machine[eval.State] {
	n := len(s.model.Variables)
	return &evaluatorMachine{evaluatorSpace: s, pool: value.NewPool(), width: max(1, (n+1)/2), growths: make([]growth, n), finders: make(chan *evaluatorWorker, 64)}
}

func (m *evaluatorMachine) traits() traits {
	t := traits{width: m.width, keyed: m.model.Symmetry != nil || m.model.View != nil, checksApart: true, serial: m.impure}
	t.batch = func(level int) int {
		if level == 1 || m.impure {
			return 1
		}
		return min(128, 4+level/32)
	}
	t.goals = slices.Concat(m.inStates, m.onSteps)
	if m.Deadlock {
		t.goals = append(t.goals, Deadlock)
	}
	return t
}

func idAt(row []uint64, variable int) uint32 { return uint32(row[variable/2] >> (variable % 2 * 32)) }

func setID(row []uint64, variable int, id uint32) {
	row[variable/2] ^= uint64(idAt(row, variable)^id) << (variable % 2 * 32)
}

func (m *evaluatorMachine) decode(row []uint64) eval.State {
	return m.decodeInto(make(eval.State, len(m.model.Variables)), row)
}

func (m *evaluatorMachine) decodeInto(state eval.State, row []uint64) eval.State {
	for i := range state {
		state[i] = m.pool.Value(idAt(row, i))
	}
	return state
}

func (m *evaluatorMachine) key(state eval.State) ([]uint64, error) {
	var w *evaluatorWorker
	select {
	case w = <-m.finders:
	default:
		w = m.worker(context.Background())
	}
	defer func() {
		select {
		case m.finders <- w:
		default:
		}
	}()
	row := make([]uint64, m.width)
	for i, v := range state {
		setID(row, i, m.pool.ID(v))
	}
	if !w.keyed {
		return row, nil
	}
	return w.appendKey(nil, state, row)
}

func (m *evaluatorMachine) newObserver(ctx context.Context, predicates []Predicate) (observer, error) {
	w, own := m.worker(ctx), *m.evaluatorSpace
	formulas := make([]formula, len(predicates))
	for i, p := range predicates {
		formulas[i] = own.split(p.expr)
	}
	w.verdicts = make([]verdicts, own.conjuncts)
	return func(nows, nexts []uint64, out []Bits) error {
		for i := range len(nows) / m.width {
			now, next := w.now.set(m, nows[i*m.width:(i+1)*m.width]), &snapshot{}
			if len(nexts) > 0 {
				next = w.next.set(m, nexts[i*m.width:(i+1)*m.width])
			}
			for p, f := range formulas {
				if holds, err := w.holds(f, now, next); isFault(err) {
					return &PredicateError{Predicate: p, At: Pair{From: ID(i)}, Err: err}
				} else if err != nil {
					return err
				} else if holds {
					out[p].Add(i)
				}
			}
		}
		return nil
	}, nil
}

// growth follows a variable's values. The pool numbers values as it meets them, so a number above
// all those before is a new value.
type growth struct {
	highest           uint32
	levels, lastLevel int
}

func (m *evaluatorMachine) growing() (name string) {
	const patience = 8
	m.levels++
	most := patience - 1
	for i := range m.growths {
		g := &m.growths[i]
		before := g.highest
		for _, w := range m.workers {
			g.highest = max(g.highest, w.highest[i])
		}
		if g.highest > before {
			g.levels, g.lastLevel = g.levels+1, m.levels
		}
		if g.levels > most && m.levels-g.lastLevel < max(patience, m.levels/4) {
			name, most = m.model.Variables[i].Name, g.levels
		}
	}
	return name
}
