package explore

import (
	"fmt"
	"math"
	"slices"
	"sync/atomic"

	"induce/internal/memory"
)

// store is all that a search remembers. Only the batch that is due writes to it.
type store struct {
	Options
	traits
	table *table
	// rows is table.keys when whole states are compared.
	rows *slab[uint64]
	// lean is set when only fingerprints are kept of the states already expanded.
	lean    bool
	parents *slab[uint32]
	deepest int
	counts  Counts

	failures map[int]found
	// lastDepth is the depth of the failure that ends the search.
	lastDepth atomic.Int64

	initial int
	offsets []int
	targets []ID

	numbers []uint32
	ends    []int
	// unreserved weighs the work done since memory was last looked at.
	unreserved int
}

func (s *store) init(t traits, o Options) {
	const wholeWords = 4
	s.Options, s.traits = o, t
	s.lean = t.repeatable && !o.KeepGraph && (t.keyed || t.width > wholeWords)
	if s.lean || t.keyed {
		s.table, s.rows = newTable(2), newSlab[uint64](t.width)
	} else {
		s.table = newTable(t.width)
		s.rows = s.table.keys
	}
	s.parents, s.failures, s.offsets = newSlab[uint32](1), map[int]found{}, []int{0}
	s.lastDepth.Store(math.MaxInt64)
}

// endsAt reports whether a failure is known that makes states beyond that depth of no interest.
func (s *store) endsAt(depth int) bool { return s.lastDepth.Load() <= int64(depth) }

// leave says that the states before end will not be visited again.
func (s *store) leave(end int) {
	if s.lean {
		s.rows.forget(end)
	}
}

func (s *store) commit(b *batch) error {
	// Whether a batch was expanded after the last failure was found depends on timing, so it must not count.
	if s.endsAt(b.task.depth) {
		b.empty()
		b.task.expand = false
	}
	s.record(b)
	if err := s.admit(b); err != nil {
		return err
	}
	if b.task.depth < 0 {
		s.initial = s.table.len()
	} else if s.KeepGraph && b.task.expand {
		return s.link(b)
	}
	return nil
}

func (s *store) record(b *batch) {
	for _, h := range b.hits {
		f := found{hit: h, depth: b.task.depth, state: b.stateAt(h.from)}
		if h.stepped {
			f.depth++
		}
		if old, ok := s.failures[h.target]; !ok || f.compare(old) < 0 {
			s.failures[h.target] = f
		}
		if (h.fatal || !s.All) && !s.endsAt(f.depth) {
			s.lastDepth.Store(int64(f.depth))
		}
	}
}

func (b *batch) stateAt(place int32) uint32 {
	if place < 0 {
		return absent
	}
	return uint32(b.first) + uint32(place)
}

// admit numbers the batch's new states.
func (s *store) admit(b *batch) error {
	if s.table.len()+len(b.from) > maxKeys {
		return fmt.Errorf("%w: more than %d states", ErrMemory, maxKeys)
	}
	if err := s.reserve(s.table.growth(len(b.from)), len(b.input)+len(b.rows)); err != nil {
		return err
	}
	keys, keyWidth, apart := b.rows, s.table.keys.width, s.rows != s.table.keys
	if apart {
		keys = b.keys
	}
	s.numbers = s.numbers[:0]
	for i, hash := range b.hashes {
		if i%256 == 0 {
			b.warmed = s.table.warm(b.hashes[i:min(i+256, len(b.hashes))])
		}
		id, added := s.table.add(keys[i*keyWidth:(i+1)*keyWidth], hash)
		if added {
			s.parents.grow()[0], s.deepest = b.stateAt(b.from[i]), b.task.depth+1
			if apart {
				copy(s.rows.grow(), b.rows[i*s.width:])
			}
		}
		s.numbers = append(s.numbers, id)
	}
	for i, e := range b.edges {
		if e.to&unnumbered != 0 {
			b.edges[i].to = s.numbers[e.to&^unnumbered]
		}
	}
	s.counts.States = int64(s.table.len())
	s.counts.Steps += b.taken
	if b.task.expand {
		s.counts.Frontier = int64(s.table.len() - b.first - len(b.input)/s.width)
	}
	s.Progress.set(s.counts)
	b.empty()
	return nil
}

// reserve checks the memory limit before a large allocation, and otherwise now and then.
func (s *store) reserve(bytes uint64, work int) error {
	if s.unreserved += work + 16; s.unreserved < 1<<10 && bytes < 1<<20 {
		return nil
	}
	s.unreserved = 0
	return memory.Reserve(bytes, s.Memory)
}

// link adds the batch's edges to the graph, by source and then by target, without repeats.
func (s *store) link(b *batch) error {
	base := len(s.targets)
	if need := base + len(b.edges); need > cap(s.targets) {
		if err := s.reserve(6*uint64(need), 0); err != nil {
			return err
		}
		s.targets = append(make([]ID, 0, need+need/2), s.targets...)
	}
	states := len(b.input) / s.width
	s.ends = append(s.ends[:0], make([]int, states+1)...)
	for _, e := range b.edges {
		s.ends[e.from+1]++
	}
	for i := range states {
		s.ends[i+1] += s.ends[i]
	}
	unsorted := s.targets[base : base+len(b.edges)]
	for _, e := range b.edges {
		unsorted[s.ends[e.from]] = e.to
		s.ends[e.from]++
	}
	start := 0
	for _, end := range s.ends[:states] {
		slices.Sort(unsorted[start:end])
		s.targets = append(s.targets, slices.Compact(unsorted[start:end])...)
		s.offsets = append(s.offsets, len(s.targets))
		start = end
	}
	return nil
}

func (s *store) topology() *Topology {
	s.offsets = slices.Grow(s.offsets, s.table.len()+1-len(s.offsets))
	offsets := s.offsets
	for len(offsets) <= s.table.len() {
		offsets = append(offsets, len(s.targets))
	}
	return &Topology{initial: s.initial, offsets: offsets, targets: s.targets, parents: s.parents}
}
