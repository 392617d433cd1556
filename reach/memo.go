package reach

import (
	"context"

	"induce/internal/memory"
	"induce/internal/pace"
)

// meter counts work, and ends it when the context ends or a limit is reached.
type meter struct {
	ctx          context.Context
	steps, limit int64
	memory       uint64
	progress     *Progress
}

// stopped carries an error up through the recursion, to catch.
type stopped struct{ error }

func catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case stopped:
		*err = r.error
	default:
		panic(r)
	}
}

func must(err error) {
	if err != nil {
		panic(stopped{err})
	}
}

func (m *meter) step() {
	if m.steps++; m.steps%(1<<13) == 0 {
		if m.limit > 0 && m.steps > m.limit {
			must(ErrTooLarge)
		}
		must(m.pause())
	}
}

func (m *meter) pause() error {
	if m.progress != nil {
		m.progress.Steps.Store(m.steps)
	}
	if err := memory.Reserve(0, m.memory); err != nil {
		return err
	}
	return pace.Check(m.ctx)
}

// memo remembers a function of two numbers, of which the first is never 0. When it is full at its
// largest size, it starts again.
type memo struct {
	meter   *meter
	entries []entry
	used    int
}

type entry struct{ a, b, result uint32 }

const maxEntries = 1 << 24

func mix(a, b uint32) uint64 { return (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15 }

func (m *memo) find(a, b uint32) *entry {
	for at := mix(a, b) >> 32 * uint64(len(m.entries)) >> 32; ; at = (at + 1) & uint64(len(m.entries)-1) {
		if e := &m.entries[at]; e.a == 0 || e.a == a && e.b == b {
			return e
		}
	}
}

func (m *memo) get(a, b uint32) (uint32, bool) {
	if m.used == 0 {
		return 0, false
	}
	e := m.find(a, b)
	return e.result, e.a != 0
}

func (m *memo) put(a, b, result uint32) {
	m.meter.step()
	if m.used >= len(m.entries)/8*5 {
		m.grow()
	}
	*m.find(a, b) = entry{a, b, result}
	m.used++
}

func (m *memo) grow() {
	old := m.entries
	if len(old) == maxEntries {
		clear(old)
		m.used = 0
		return
	}
	must(memory.Reserve(24*uint64(len(old)), m.meter.memory))
	m.entries = make([]entry, max(256, 2*len(old)))
	for _, e := range old {
		if e.a != 0 {
			*m.find(e.a, e.b) = e
		}
	}
}
