package explore

import (
	"slices"
	"sync"

	"induce/internal/memory"
)

// batch is a run of states of one level, and the sink for what a worker finds from them.
type batch struct {
	store  *store
	turn   *turn
	number int
	task   task
	first  int
	input  []uint64

	// The successors that the table did not have. keys is empty when a row is its own key.
	keys, rows, hashes []uint64
	from               []int32

	edges []edge
	hits  []hit
	taken int64

	scratch []uint64
	ids     []uint32
	warmed  uint64
}

// edge leads from a place in the batch to a state, or with unnumbered set to one of the batch's rows.
type edge struct {
	from int32
	to   uint32
}

const (
	unnumbered = 1 << 31
	// A batch that holds more words than this waits for its turn and empties itself.
	batchWords = 1 << 19
)

func (b *batch) start(number, first, end int, t task) {
	b.number, b.first, b.task = number, first, t
	b.input = b.store.rows.appendRows(b.input[:0], first, end)
	b.edges, b.hits = b.edges[:0], b.hits[:0]
	b.empty()
}

func (b *batch) empty() {
	b.keys, b.rows, b.hashes, b.from, b.taken = b.keys[:0], b.rows[:0], b.hashes[:0], b.from[:0], 0
}

func (b *batch) take(s *steps) error {
	table, width := b.store.table, b.store.width
	keys, keyWidth, apart := s.rows, table.keys.width, b.store.rows != table.keys
	if apart {
		keys = s.fingerprints(width)
	}
	hashes := b.scratch[:0]
	for i := range s.from {
		hashes = append(hashes, hashKey(keys[i*keyWidth:(i+1)*keyWidth]))
	}
	b.scratch = hashes
	b.ids, b.warmed = table.findAll(b.ids[:0], keys, hashes)
	for i, hash := range hashes {
		id := b.ids[i]
		if id == absent {
			id = unnumbered | uint32(len(b.from))
			b.rows = appendRow(b.rows, s.rows[i*width:(i+1)*width])
			b.hashes, b.from = append(b.hashes, hash), append(b.from, s.from[i])
			if apart {
				b.keys = appendRow(b.keys, keys[i*keyWidth:(i+1)*keyWidth])
			}
		}
		if b.store.KeepGraph && !b.store.NoEdges && s.from[i] >= 0 {
			b.edges = append(b.edges, edge{s.from[i], id})
		}
	}
	// The evaluator's pool grows with each step, long before a large batch is stored.
	const stepsPerLook = 1 << 12
	before := b.taken
	if b.taken += int64(len(hashes)); before/stepsPerLook != b.taken/stepsPerLook {
		if err := memory.Reserve(0, b.store.Memory); err != nil {
			return err
		}
	}
	if len(b.rows) > batchWords {
		return b.turn.flush(b)
	}
	return nil
}

// fail keeps the worst hit on each target, and of those the first.
func (b *batch) fail(h hit) {
	at := slices.IndexFunc(b.hits, func(old hit) bool { return old.target == h.target })
	if at < 0 {
		at, b.hits = len(b.hits), append(b.hits, h)
	} else if !h.worse(b.hits[at]) {
		return
	}
	h.last = slices.Clone(h.last)
	b.hits[at] = h
}

// turn deals out the batches of a pass, and commits them to the store in order.
type turn struct {
	mu       sync.Mutex
	advanced sync.Cond
	// Batches before dealt have a worker, and those before due are committed.
	dealt, due, total int
	// lead limits how far dealt runs ahead of due.
	lead    int
	waiting map[int]*batch
	err     error
}

func (t *turn) start(batches, lead int) {
	if t.waiting == nil {
		t.advanced.L, t.waiting = &t.mu, map[int]*batch{}
	}
	t.dealt, t.due, t.total, t.lead = 0, 0, batches, lead
}

// next returns the number of a batch to work on, or -1.
func (t *turn) next() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.err == nil && t.dealt < t.total && t.dealt >= t.due+t.lead {
		t.advanced.Wait()
	}
	if t.err != nil || t.dealt == t.total {
		return -1
	}
	t.dealt++
	return t.dealt - 1
}

// finish hands in a batch, or the error that stopped it. Whoever hands in the batch that is due
// commits it and those waiting behind it, so that no worker stands idle.
func (t *turn) finish(b *batch, err error, spare *sync.Pool) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	defer t.advanced.Broadcast()
	if t.err == nil && b.number != t.due {
		t.waiting[b.number], t.err = b, err
		return err
	}
	for t.err == nil && b != nil {
		t.mu.Unlock()
		if err == nil {
			err = b.store.commit(b)
		} else {
			b.store.record(b)
		}
		spare.Put(b)
		t.mu.Lock()
		if t.err == nil {
			t.err = err
		}
		t.due++
		b = t.waiting[t.due]
		delete(t.waiting, t.due)
	}
	return t.err
}

// flush waits until an unfinished batch is due, and stores the states that it has so far.
func (t *turn) flush(b *batch) error {
	t.mu.Lock()
	for t.err == nil && t.due != b.number {
		t.advanced.Wait()
	}
	err := t.err
	t.mu.Unlock()
	if err != nil {
		return err
	}
	return b.store.admit(b)
}
