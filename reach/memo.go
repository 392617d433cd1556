package reach

import (
	"context"

	"induce/internal/memory"
	"induce/internal/pace"
)

// meter counts work, and ends it when the context ends or a limit is reached.
type meter struct {
	ctx   context.Context
	steps int64
	// Work ends with ErrTooLarge past limit, and with errBudget past budget; 0 is never.
	limit, budget int64
	memory        uint64
	progress      *Progress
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
	switch m.steps++; {
	case m.limit > 0 && m.steps > m.limit:
		must(ErrTooLarge)
	case m.budget > 0 && m.steps > m.budget:
		must(errBudget)
	case m.steps%(1<<12) == 0:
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

// memo remembers a function of two numbers, of which the first is never 0. A new entry may take the
// place of one with a like hash. It grows while it is written, but not far: most hits are on
// recent entries, and a table beyond the processor's cache costs more than it saves.
type memo struct {
	meter   *meter
	entries []entry
	puts    int
}

type entry struct{ a, b, result uint32 }

const maxEntries = 1 << 20

func mix(a, b uint32) uint64 { return (uint64(a)<<32 | uint64(b)) * 0x9e3779b97f4a7c15 }

func (m *memo) find(a, b uint32) *entry { return &m.entries[mix(a, b)>>32*uint64(len(m.entries))>>32] }

func (m *memo) get(a, b uint32) (uint32, bool) {
	if m.puts == 0 {
		return 0, false
	}
	e := m.find(a, b)
	return e.result, e.a == a && e.b == b
}

func (m *memo) put(a, b, result uint32) {
	m.meter.step()
	if old := m.entries; 2*m.puts >= len(old) && len(old) < maxEntries {
		m.entries = memory.Table[entry](max(256, 2*len(old)))
		for _, e := range old {
			if e.a != 0 {
				*m.find(e.a, e.b) = e
			}
		}
	}
	*m.find(a, b) = entry{a, b, result}
	m.puts++
}
