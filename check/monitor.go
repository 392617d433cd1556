package check

import (
	"slices"
	"sync"
	"sync/atomic"

	"induce/explore"
)

// monitor collects what engines have to say besides their outcomes. Any goroutine may use it.
type monitor struct {
	mu       sync.Mutex
	notes    []string
	describe func() string
	// search is the latest breadth-first one.
	search atomic.Pointer[explore.Progress]
}

// growing names the variable that is the likely cause of an endless search, if there is one.
func (m *monitor) growing() string {
	if search := m.search.Load(); search != nil {
		return search.Read().Growing
	}
	return ""
}

// newSearch returns the counters for a search on the evaluator.
func (m *monitor) newSearch() *explore.Progress {
	progress := new(explore.Progress)
	m.search.Store(progress)
	return progress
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
