package check

import (
	"slices"
	"sync"
)

// monitor collects what engines have to say besides their outcomes. Any goroutine may use it.
type monitor struct {
	mu       sync.Mutex
	notes    []string
	describe func() string
}

// note adds a remark to the report, unless it is there already.
func (m *monitor) note(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !slices.Contains(m.notes, text) {
		m.notes = append(m.notes, text)
	}
}

// setActivity gives the progress line its words. describe is called from another goroutine.
func (m *monitor) setActivity(describe func() string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.describe = describe
}

func (m *monitor) activity() string {
	m.mu.Lock()
	describe := m.describe
	m.mu.Unlock()
	if describe == nil {
		return ""
	}
	return describe()
}

func (m *monitor) allNotes() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.notes)
}
