package channels

import (
	"context"
	"slices"
)

// machine is a task as the exact check sees it: the places where it rests, and the steps between
// them. All that the task knows (booleans, counters, calls under way) is folded into its stops.
type machine struct {
	*reading
	stops []*stop // the first is the start
}

// stop is a channel operation, the task's end, a misuse, a choice, or a loop that does nothing.
type stop struct {
	*config
	number int
	steps  []step
	spins  bool
}

type step struct {
	edge
	from, to *stop
}

func (c *config) silent() bool { return len(c.edges) > 0 && c.edges[0].kind == stepSilent }

// machineOf reads t with its calls inlined. A chain of the task's own choices becomes one step,
// to wherever they lead, so that a task keeps to the way it chose.
func (r *reader) machineOf(ctx context.Context, t *task) (*machine, error) {
	reading, err := r.read(ctx, t)
	if err != nil {
		return nil, err
	}
	m := &machine{reading: reading}
	configs := reading.frames[0].configs
	spins := spinning(configs)
	stops := map[*config]*stop{}
	stopAt := func(c *config) *stop {
		if stops[c] == nil {
			stops[c] = &stop{config: c, number: len(m.stops), spins: spins[c.index]}
			m.stops = append(m.stops, stops[c])
		}
		return stops[c]
	}
	ways := map[*config][]*config{}
	settle := func(c *config) *stop {
		if ways[c] == nil {
			ways[c] = r.ways(c, spins)
		}
		if len(ways[c]) == 1 {
			return stopAt(ways[c][0])
		}
		for len(c.edges) == 1 { // on to the first choice
			c = c.edges[0].to
		}
		return stopAt(c)
	}
	settle(configs[0])
	for i := 0; i < len(m.stops); i++ {
		if err := r.halt(ctx); err != nil {
			return nil, err
		}
		switch s := m.stops[i]; {
		case s.spins || s.misuse != "":
			s.steps = []step{{edge{pos: s.node.pos}, s, s}}
		case s.silent():
			for _, way := range r.ways(s.config, spins) {
				s.steps = append(s.steps, step{edge{pos: s.node.pos}, s, stopAt(way)})
			}
		default:
			for _, e := range s.edges {
				s.steps = append(s.steps, step{e, s, settle(e.to)})
			}
		}
	}
	return m, nil
}

// ways lists where the task's own choices can lead from c.
func (r *reader) ways(c *config, spins []bool) (ends []*config) {
	seen := map[*config]bool{c: true}
	for queue := []*config{c}; len(queue) > 0; queue = queue[1:] {
		c := queue[0]
		if !c.silent() || spins[c.index] {
			ends = append(ends, c)
			continue
		}
		for _, e := range c.edges {
			if !seen[e.to] {
				seen[e.to], queue = true, append(queue, e.to)
			}
		}
	}
	r.bytes += len(ends)*edgeBytes + len(seen)*slotBytes // the search is charged too, which limits its time
	return ends
}

// spinning marks the configs from which the task can never again touch a channel or finish.
func spinning(configs []*config) []bool {
	spins := slices.Repeat([]bool{true}, len(configs))
	before := make([][]*config, len(configs))
	var queue []*config
	for _, c := range configs {
		if !c.silent() {
			spins[c.index], queue = false, append(queue, c)
			continue
		}
		for _, e := range c.edges {
			before[e.to.index] = append(before[e.to.index], c)
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, c := range before[queue[0].index] {
			if spins[c.index] {
				spins[c.index], queue = false, append(queue, c)
			}
		}
	}
	return spins
}
