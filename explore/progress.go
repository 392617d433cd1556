package explore

import "sync"

// Progress can be read while a search or a simulation runs.
type Progress struct {
	mu     sync.Mutex
	counts Counts
}

// Counts is a reading of Progress.
type Counts struct {
	// States counts distinct states, and Frontier those not yet expanded. A simulation leaves both at 0.
	States, Frontier int64
	Steps            int64
	// Levels is the number of depths that are cleared: every failure of less than that depth is known.
	Levels int
	// Growing names the variable that took new values at the most depths, if it did so lately and
	// often. It is the likely cause of an endless search.
	Growing string
}

// Read returns the latest counts.
func (p *Progress) Read() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.counts
}

func (p *Progress) set(c Counts) {
	if p != nil {
		p.mu.Lock()
		p.counts = c
		p.mu.Unlock()
	}
}
