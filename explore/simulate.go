package explore

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"induce/internal/pace"
)

// Walks directs Simulate. The same space and Walks give the same walks.
type Walks struct {
	Seed uint64
	// Length limits the steps of one walk.
	Length int
	// Count limits the number of walks; 0 goes on until the context ends. A circuit takes 512
	// walks in little more time than one.
	Count int
	// Failures is the number of failed walks to stop at; 0 means 1. The walks that are under way
	// together may bring more. Those returned end in different states.
	Failures int
	// Patience, unless 0, ends the walks under way once that many steps have led none to a new state.
	Patience int
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Sample is what a simulation found.
type Sample[S any] struct {
	// Failures has the shallowest first. Their traces are seldom the shortest.
	Failures     []Failure[S]
	Walks, Steps int64
}

// Simulate takes random walks within the constraints, each up to a failure, a state with no
// successor or its Length. On a circuit it prefers the actions that it has taken least, and looks
// for failures on the steps that it passes by as well.
//
// If visit is not nil, it gets each walk, a failed one as its trace, and returns whether to go on.
// The sample is never nil; an error is the context's.
func Simulate[S any](ctx context.Context, space Space[S], o Walks, visit func(walk []S) bool) (*Sample[S], error) {
	s := &simulation[S]{Walks: o, ctx: ctx, visit: visit, sample: &Sample[S]{}, ends: map[[3]uint64]bool{}}
	s.random = rand.New(rand.NewPCG(o.Seed, 0x696e64756365))
	var err error
	for opened := int64(0); err == nil && !s.done(); {
		// A machine may remember each value that it meets, so a long simulation takes a new one now and then.
		if s.machine == nil || s.sample.Steps-opened > 1<<16 && !s.traits.repeatable {
			s.machine, opened = space.open(), s.sample.Steps
			s.traits, s.worker = s.machine.traits(), s.machine.newWorker(ctx)
		}
		if err = s.round(); errors.Is(err, errMalformed) {
			s.machine, err = nil, nil
			clear(s.ends)
		}
	}
	slices.SortStableFunc(s.sample.Failures, func(a, b Failure[S]) int { return a.Depth - b.Depth })
	return s.sample, err
}

// sampler is a request for random steps.
type sampler struct {
	random *rand.Rand
	walks  int
}

type simulation[S any] struct {
	Walks
	ctx            context.Context
	visit          func([]S) bool
	begun, stopped bool
	random         *rand.Rand
	machine        machine[S]
	traits         traits
	worker         worker[S]
	sample         *Sample[S]
	ends           map[[3]uint64]bool
	// weights holds each action's chance of being taken when it is enabled, up to a factor.
	weights []float32
	uses    []float32

	// history holds the states of the walks under way, by depth.
	history []stride
	picks   []pick
	picked  []uint64
	started int

	// met has a bit for the hash of each state that a walk has been in, and stale counts the steps that set none.
	met   [1 << 10]uint64
	stale int
}

// stride is the states of one depth, each with the place of the one before it.
type stride struct {
	rows []uint64
	from []int32
}

// pick is the choice so far among one state's successors.
type pick struct {
	weight float32
	action int32
	failed bool
	hit    hit
}

func (s *simulation[S]) done() bool {
	return s.stopped || len(s.sample.Failures) >= max(1, s.Failures) || s.Count > 0 && s.sample.Walks >= int64(s.Count)
}

// round takes as many walks as make one batch.
func (s *simulation[S]) round() error {
	walks := s.traits.batch(1)
	if s.Count > 0 {
		walks = min(walks, s.Count-int(s.sample.Walks))
	}
	t := task{depth: -1, expand: true, check: true, deadlock: true, sample: &sampler{s.random, walks}}
	s.history, s.started = s.history[:0], 0
	s.prepare(walks)
	if err := s.worker.initial(t, s); err != nil {
		return err
	}
	// Without this, a model with no initial state would be tried for ever.
	s.begun = s.begun || s.started > 0
	s.stopped = !s.begun && s.sample.Walks > 1<<12
	for s.advance(t.depth) && len(s.sample.Failures) < max(1, s.Failures) && !s.stopped {
		if err := pace.Check(s.ctx); err != nil {
			return err
		}
		t.depth++
		now := s.history[t.depth]
		t.expand = t.depth < s.Length && (s.Patience == 0 || s.staleSteps(now.rows) < s.Patience)
		s.prepare(len(now.from))
		if err := s.worker.visit(now.rows, t, s); err != nil {
			return err
		}
	}
	s.sample.Walks += int64(walks)
	s.Progress.set(Counts{Steps: s.sample.Steps})
	return pace.Check(s.ctx)
}

func (s *simulation[S]) staleSteps(rows []uint64) int {
	s.stale++
	for row := range slices.Chunk(rows, s.traits.width) {
		if hash := hashKey(row) >> 48; s.met[hash/64]>>(hash%64)&1 == 0 {
			s.met[hash/64], s.stale = s.met[hash/64]|1<<(hash%64), 0
		}
	}
	return s.stale
}

func (s *simulation[S]) prepare(walks int) {
	s.picks = append(s.picks[:0], make([]pick, walks)...)
	s.picked = append(s.picked[:0], make([]uint64, walks*s.traits.width)...)
}

// take keeps one successor of each state, by weighted reservoir sampling.
func (s *simulation[S]) take(steps *steps) error {
	width := s.traits.width
	for i, from := range steps.from {
		action, weight := steps.actions[i], float32(1)
		for int(action) >= len(s.weights) {
			s.weights, s.uses = append(s.weights, 1), append(s.uses, 0)
		}
		if from < 0 {
			if from, s.started = int32(s.started), s.started+1; s.started > len(s.picks) {
				from = s.random.Int32N(int32(s.started))
			}
			if int(from) >= len(s.picks) {
				continue
			}
			s.picks[from].weight = 0
		} else {
			weight = s.weights[action]
		}
		p := &s.picks[from]
		if p.weight += weight; s.random.Float32()*p.weight <= weight {
			p.action = action
			copy(s.picked[int(from)*width:], steps.rows[i*width:(i+1)*width])
		}
	}
	return nil
}

func (s *simulation[S]) fail(h hit) {
	if h.from < 0 {
		h.from = s.random.Int32N(int32(len(s.picks)))
	}
	if p := &s.picks[h.from]; !p.failed || h.worse(p.hit) {
		h.last = slices.Clone(h.last)
		p.failed, p.hit = true, h
	}
}

// advance moves each walk at that depth to its pick, or ends it. It reports whether any goes on.
func (s *simulation[S]) advance(depth int) bool {
	width := s.traits.width
	s.history = slices.Grow(s.history, 1)[:depth+2]
	next := &s.history[depth+1]
	next.rows, next.from = next.rows[:0], next.from[:0]
	for i, p := range s.picks {
		switch {
		case p.failed:
			s.report(depth, i, p.hit)
		case p.weight > 0:
			next.rows = append(next.rows, s.picked[i*width:(i+1)*width]...)
			next.from = append(next.from, int32(i))
			if depth >= 0 {
				s.sample.Steps++
				s.uses[p.action]++
				s.weights[p.action] = 1 / (1 + s.uses[p.action]/16)
			}
		case depth >= 0 && s.visit != nil:
			s.show(decodeAll(s.machine, s.rowsTo(depth, i)))
		}
	}
	return len(next.from) > 0
}

func (s *simulation[S]) show(walk []S) {
	s.stopped = s.stopped || s.visit != nil && !s.visit(walk)
}

func (s *simulation[S]) rowsTo(depth, place int) [][]uint64 {
	rows, width := make([][]uint64, depth+1), s.traits.width
	for ; depth >= 0; depth-- {
		rows[depth] = s.history[depth].rows[place*width : (place+1)*width]
		place = int(s.history[depth].from[place])
	}
	return rows
}

func (s *simulation[S]) report(depth, place int, h hit) {
	rows := s.rowsTo(depth, place)
	if h.last != nil {
		rows = append(rows, h.last)
	}
	end := [3]uint64{2: uint64(h.target)}
	if len(rows) > 0 {
		appendFingerprint(end[:0], rows[len(rows)-1])
	}
	if s.ends[end] {
		return
	}
	s.ends[end] = true
	if h.stepped {
		depth++
	}
	f := Failure[S]{Target: h.target, Depth: depth, Trace: decodeAll(s.machine, rows), Err: h.err}
	s.sample.Failures = append(s.sample.Failures, f)
	s.show(f.Trace)
}
