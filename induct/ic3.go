package induct

import (
	"container/heap"
	"context"
	"slices"

	"induce/circuit"
	"induce/internal/pace"
	"induce/internal/sat"
)

const (
	maxSampleSteps = 512
	// firstSampleWork is the number of gates simulated before the first query, a millisecond's worth.
	firstSampleWork = 500_000
	// pollWork is the work outside the solver between two polls, in bits looked at.
	pollWork = 50_000
)

type prover struct {
	*model
	frames
	ctx         context.Context
	progress    *Progress
	startSolver *sat.Solver // has no clauses
	samples     *samples
	top         int // the frame from which the goals are being ruled out
	queries     int64
	lastQuery   int64 // or 0
	work        int
	sampleLimit int64 // in steps of the walks

	activity     []float64 // by bit
	activityStep float64
	lastEntry    []int // by action: when it last entered a cube
	entered      int   // the action of the step that extend last found
	arguments    [maxDepth + 1]argument
	// core lets tests plant a fault in the solver's cores.
	core func([]int) []int

	// Buffers.
	assumed, assumedAtStart, outside []lit
	props                            []prop
	entranceList                     []int
	pending                          []pendingPart
	member                           []bool
	trial                            cube
}

// stopped carries the context's error out of the search, as a panic that run recovers.
type stopped struct{ err error }

func newProver(ctx context.Context, m *model, progress *Progress) *prover {
	p := &prover{
		model: m, ctx: ctx, progress: progress, startSolver: sat.NewSolver(m.graph), samples: newSamples(m), sampleLimit: maxSampleSteps,
		frames:   frames{solver: sat.NewSolver(m.graph), scalars: &scalars{make([]place, m.latches), newBitset(2 * m.latches)}},
		activity: make([]float64, 2*m.latches), activityStep: 1, lastEntry: make([]int, len(m.steps.actions)),
		member: make([]bool, 2*m.latches), core: func(core []int) []int { return core },
	}
	p.solver.Poll, p.startSolver.Poll = p.poll, p.poll
	return p
}

func (p *prover) poll() {
	if p.progress != nil {
		p.progress.Frames.Store(int64(p.top))
		p.progress.Lemmas.Store(int64(len(p.live)))
		p.progress.Queries.Store(p.queries)
	}
	if err := pace.Check(p.ctx); err != nil {
		panic(stopped{err})
	}
	if p.lastQuery > 0 && p.queries > p.lastQuery {
		panic(stopped{ErrQueries})
	}
}

func (p *prover) spend(work int) {
	if p.work += work; p.work > pollWork {
		p.work = 0
		p.poll()
	}
}

// sample keeps the work spent on samples in step with the solver's.
func (p *prover) sample() {
	cost := int64(len(p.samples.nodes) + 4*p.latches + 16*len(p.steps.actions) + 1000)
	want := min(p.sampleLimit, (firstSampleWork+p.solver.Ticks)/cost)
	for n := int64(len(p.samples.alive)); n < want; n++ {
		p.poll()
		p.samples.advance()
	}
}

// failedStart returns a trace to a target that concerns the Initial actions alone, or nil.
func (p *prover) failedStart() *circuit.Trace {
	for _, g := range p.startGoals {
		if p.startSolver.Solve(0, nil, g.condition) {
			return p.traceFrom(nil, &obligation{goal: g, action: g.action, inputs: p.startSolver.Justify(g.condition, 0)})
		}
	}
	return nil
}

// search returns a trace, or nil once lemmas that hold for ever refute every goal.
func (p *prover) search(maxQueries int64) *circuit.Trace {
	if maxQueries > 0 {
		p.lastQuery = p.queries + maxQueries
		defer func() { p.lastQuery = 0 }()
	}
	open := slices.Clone(p.goals)
	for p.top = 0; len(open) > 0; p.top++ {
		for _, g := range open {
			if trace := p.refute(g); trace != nil {
				return trace
			}
		}
		p.propagate()
		open = slices.DeleteFunc(open, func(g *goal) bool { return allAtLeast(g.support, forever) })
	}
	return nil
}

// refute strengthens the top frame until it rules a goal out, or finds a trace to it.
func (p *prover) refute(g *goal) *circuit.Trace {
	if g.refuted && allAtLeast(g.support, p.top) {
		return nil
	}
	for p.queries++; p.solver.Solve(p.top, nil, g.condition); p.queries++ {
		o := &obligation{goal: g, action: g.action, level: p.top}
		o.cube, o.inputs = p.lift(g.condition)
		if trace := p.block(o); trace != nil {
			return trace
		}
	}
	g.support, g.refuted = p.appendProps(nil, 0, p.solver.Used()), true
	return nil
}

// obligation is a cube to rule out of a frame, since each of its states leads to a goal.
type obligation struct {
	cube  cube
	level int
	// With these inputs, the action leads into next; or, when there is none, hits the goal.
	action *circuit.Action
	inputs []lit
	next   *obligation
	goal   *goal
	serial int64
}

// obligations is a heap: the lowest level first, and then the newest.
type obligations []*obligation

func (q obligations) Len() int      { return len(q) }
func (q obligations) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q obligations) Less(i, j int) bool {
	return q[i].level < q[j].level || q[i].level == q[j].level && q[i].serial > q[j].serial
}
func (q *obligations) Push(o any) { *q = append(*q, o.(*obligation)) }
func (q *obligations) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// block meets an obligation and all those that it gives rise to, or finds a trace.
func (p *prover) block(first *obligation) *circuit.Trace {
	for queue := (obligations{first}); len(queue) > 0; {
		p.sample()
		p.spend(len(p.live))
		o := queue[0]
		if run := p.runInto(o.cube); run != nil {
			return p.traceFrom(run, o)
		}
		var level int
		if l := p.coverOf(o.cube, o.level); l != nil {
			level = l.level
		} else {
			p.byUse(o.cube)
			if o.level == 0 {
				p.add(p.notInitial(o.cube), 0)
				level = 0
			} else if a := p.newArgument(o.level-1, 0); p.extend(a, o.cube) {
				level = p.learn(a, o.cube, 0).level
			} else {
				before := &obligation{level: o.level - 1, action: &p.steps.actions[p.entered], next: o, goal: o.goal, serial: p.queries}
				before.cube, before.inputs = p.lift(p.assumed)
				heap.Push(&queue, before)
				continue
			}
		}
		if o.level = level + 1; o.level > p.top {
			heap.Pop(&queue)
		} else {
			heap.Fix(&queue, 0)
		}
	}
	return nil
}

// notInitial generalizes a cube that has no initial state.
func (p *prover) notInitial(c cube) cube {
	for i := len(c) - 1; i >= 0; i-- {
		if smaller := without(c, i); len(smaller) > 0 && p.initialIn(smaller) < 0 {
			c = smaller
		}
	}
	return slices.Clone(c)
}

// push moves a lemma up one level, if no step from its frame breaks it.
func (p *prover) push(l *lemma, depth int) bool {
	if !l.supported || !allAtLeast(l.support, l.level) {
		if p.stillObstructed(l) {
			return false
		}
		if !p.reprove(l, l.level, depth) {
			l.obstacle, l.obstacleAge = p.modelState(), len(p.history)
			return false
		}
	}
	p.setLevel(l, l.level+1)
	return true
}

// propagate pushes every lemma as far as the frame above the top.
func (p *prover) propagate() {
	p.promoteClosed()
	byLevel := make([][]*lemma, p.top+2)
	for _, l := range p.live {
		if l.level <= p.top {
			byLevel[l.level] = append(byLevel[l.level], l)
		}
	}
	for level := range p.top + 1 {
		for _, l := range byLevel[level] {
			if l.level == level && p.push(l, 0) {
				p.spend(len(p.live))
				p.retireWeaker(l)
				byLevel[level+1] = append(byLevel[level+1], l)
			}
		}
		p.poll()
	}
	p.promoteClosed()
}
