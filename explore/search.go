package explore

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"induce/internal/pace"
)

// Search lists the states of a space breadth first. The result is never nil. With an error, which
// is the context's, an *UnsuitedError or wraps ErrMemory, it has what was found until then.
func Search[S any](ctx context.Context, space Space[S], o Options) (*Result[S], error) {
	return Watch(ctx, space, o, nil)
}

// Watch is Search with KeepGraph, which shows the graph so far to look before each further level,
// and ends if look returns false. The deepest states have no edges yet. The graph is valid until
// look returns. A search of a circuit may start again from nothing.
func Watch[S any](ctx context.Context, space Space[S], o Options, look func(*Graph[S]) bool) (*Result[S], error) {
	o.KeepGraph = o.KeepGraph || look != nil
	s := newSearch(ctx, space.open(), o)
	s.look = look
	err := s.run()
	if errors.Is(err, errMalformed) {
		return Watch(ctx, space, o, look)
	}
	r, traceErr := s.result()
	return r, cmp.Or(err, traceErr)
}

// found is a hit with its place in the search.
type found struct {
	hit
	depth int
	state uint32 // absent for Init
}

func (f found) compare(g found) int {
	return cmp.Or(cmp.Compare(f.depth, g.depth), cmp.Compare(f.rank, g.rank))
}

type search[S any] struct {
	ctx     context.Context
	machine machine[S]
	workers []worker[S]
	store   // guarded by turn while workers run
	turn    turn
	spare   sync.Pool
	look    func(*Graph[S]) bool

	settled           map[int]bool
	depth, cleared    int
	complete, bounded bool
}

func newSearch[S any](ctx context.Context, m machine[S], o Options) *search[S] {
	s := &search[S]{ctx: ctx, machine: m, settled: map[int]bool{}, cleared: -1}
	s.init(m.traits(), o)
	if s.serial || s.Workers < 1 {
		s.Workers = 1
	}
	s.workers = []worker[S]{m.newWorker(ctx)}
	return s
}

func (s *search[S]) run() error {
	if err := s.pass(0, 0, task{depth: -1, expand: true}); err != nil {
		return err
	}
	for first := 0; ; s.depth++ {
		end := s.table.len()
		atBound := s.Bounded && s.depth >= s.Depth
		t := task{depth: s.depth, check: true, deadlock: true, expand: !atBound}
		if s.checksApart {
			if err := s.level(first, end, task{depth: s.depth, check: true}); err != nil {
				return err
			}
			t.check = false
		}
		if err := s.level(first, end, t); err != nil {
			return err
		}
		s.cleared = s.depth
		s.counts.Levels, s.counts.Growing = s.depth+1, s.machine.growing()
		s.Progress.set(s.counts)
		switch {
		case s.endsAt(s.depth):
			return nil
		case first == end:
			s.complete = true
			return nil
		case atBound:
			s.bounded = true
			return nil
		case s.settle() && !s.KeepGraph:
			return nil
		case s.look != nil && end < s.table.len() && !s.look(s.graph()):
			return nil
		}
		s.leave(end)
		first = end
	}
}

// settle stops the search for targets whose worst failure is known, and reports whether that is all of them.
func (s *search[S]) settle() bool {
	for target, f := range s.failures {
		s.settled[target] = f.depth <= s.depth
	}
	return len(s.goals) > 0 && !slices.ContainsFunc(s.goals, func(target int) bool { return !s.settled[target] })
}

// level does a task for the states from first up to end.
func (s *search[S]) level(first, end int, t task) error {
	if first == end || !t.check && !s.All && s.endsAt(t.depth) {
		return nil // a deadlock would rank after the failure that is known
	}
	return s.pass(first, end, t)
}

func (s *search[S]) pass(first, end int, t task) error {
	t.settled, t.all = s.settled, s.All
	size := s.batch(end - first)
	batches := max(1, (end-first+size-1)/size)
	s.turn.start(batches, 4*s.Workers)
	// A further worker waits for its core only between batches, where it holds up no other.
	work := func(helping context.Context, rank int) error {
		w := s.workers[rank]
		for rank == 0 || pace.Await(helping, rank+1) == nil {
			b, _ := s.spare.Get().(*batch)
			if b == nil {
				b = &batch{store: &s.store, turn: &s.turn}
			}
			number := s.turn.next()
			if number < 0 {
				s.spare.Put(b)
				return nil
			}
			mine := t
			mine.expand = t.expand && !s.endsAt(t.depth)
			if s.serial {
				mine.counts = s.counts
			}
			b.start(number, first+number*size, min(end, first+(number+1)*size), mine)
			err := pace.Check(s.ctx)
			if err == nil && t.depth < 0 {
				err = w.initial(mine, b)
			} else if err == nil {
				err = w.visit(b.input, mine, b)
			}
			if err := s.turn.finish(b, err, &s.spare); err != nil {
				return err
			}
		}
		return nil
	}
	n := min(s.Workers, batches)
	if n == 1 {
		return work(s.ctx, 0)
	}
	for len(s.workers) < n {
		s.workers = append(s.workers, s.machine.newWorker(s.ctx))
	}
	helping, dismiss := context.WithCancel(s.ctx)
	defer dismiss()
	var group errgroup.Group
	for rank := range n {
		group.Go(func() error {
			defer dismiss()
			return work(helping, rank)
		})
	}
	return group.Wait()
}

func (s *search[S]) result() (*Result[S], error) {
	r := &Result[S]{Complete: s.complete, States: int64(s.table.len()), Steps: s.counts.Steps, Cleared: s.cleared, Depth: s.deepest}
	failures := slices.SortedFunc(maps.Values(s.failures), found.compare)
	if !s.All {
		failures = failures[:min(1, len(failures))]
	}
	for _, f := range failures {
		rows, err := s.rowsTo(f.state)
		if err != nil {
			return r, err
		}
		if f.last != nil {
			rows = append(rows, f.last)
		}
		r.Failures = append(r.Failures, Failure[S]{Target: f.target, Depth: f.depth, Trace: decodeAll(s.machine, rows), Err: f.err})
	}
	if s.KeepGraph && (s.complete || s.bounded) {
		r.Graph = s.graph()
	}
	return r, nil
}

func (s *search[S]) graph() *Graph[S] {
	return &Graph[S]{Topology: s.topology(), machine: s.machine, table: s.table, rows: s.rows, workers: s.Workers}
}

func decodeAll[S any](m machine[S], rows [][]uint64) []S {
	states := make([]S, len(rows))
	for i, row := range rows {
		states[i] = m.decode(row)
	}
	return states
}

// rowsTo returns a shortest run to a state. Where only fingerprints were kept, it takes the steps again.
func (s *search[S]) rowsTo(state uint32) ([][]uint64, error) {
	var rows [][]uint64
	var w worker[S]
	for i, id := range pathTo(s.parents, state) {
		if !s.lean {
			rows = append(rows, s.rows.row(int(id)))
			continue
		}
		m, t := &matcher{key: s.table.keys.row(int(id)), width: s.width}, task{depth: i - 1, expand: true}
		var err error
		if i == 0 {
			w = s.machine.newWorker(context.Background())
			err = w.initial(t, m)
		} else {
			err = w.visit(rows[i-1], t, m)
		}
		if m.row == nil {
			return nil, errors.Join(errors.New("explore: a step of the trace could not be taken again"), err)
		}
		rows = append(rows, m.row)
	}
	return rows, nil
}

// matcher is a sink that looks for the successor with one fingerprint.
type matcher struct {
	key, row []uint64
	width    int
}

var errMatched = errors.New("matched")

func (m *matcher) take(s *steps) error {
	keys := s.fingerprints(m.width)
	for i := range s.from {
		if sameRow(m.key, keys[2*i:]) {
			m.row = slices.Clone(s.rows[i*m.width : (i+1)*m.width])
			return errMatched
		}
	}
	return nil
}

func (m *matcher) fail(hit) {}
