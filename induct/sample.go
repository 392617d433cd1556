package induct

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"induce/circuit"
)

// samples are states known to be reachable, from 64 random walks that run side by side, one in
// each bit of a word. A cube that holds one is no invariant, which saves the query that would say
// so, and keeps out of the frames lemmas that are true only for a few steps.
type samples struct {
	model  *model
	random *rand.Rand
	// columns has, for each latch, a word for each moment. A walk has a state at a moment if it is
	// alive, and that state is initial if it is fresh.
	columns      [][]uint64
	alive, fresh []uint64

	nodes []int    // those that the actions read
	words []uint64 // by node
	// shunned has, for each action, the walks that take it only when they have nothing else to do.
	// Without it, an action that is always enabled and ends the game would cut every walk short.
	shunned []uint64
	order   []int
	next    []uint64
}

func newSamples(m *model) *samples {
	s := &samples{
		model: m, random: rand.New(rand.NewPCG(1, 1)), columns: make([][]uint64, m.latches),
		words: make([]uint64, m.graph.Len()), shunned: make([]uint64, len(m.steps.actions)), next: make([]uint64, m.latches),
	}
	cone := circuit.NewCone(m.graph)
	for _, a := range slices.Concat(m.initial.actions, m.steps.actions) {
		cone.Add(a.Guard)
		for _, u := range a.Updates {
			cone.Add(u.Value)
		}
	}
	s.nodes = slices.DeleteFunc(cone.Nodes, func(node int) bool { return node <= m.latches })
	s.order = s.random.Perm(len(m.steps.actions))
	return s
}

func (s *samples) word(l lit) uint64 { return s.words[l.Node()] ^ -uint64(l&1) }

// sparse returns a random word with one bit in 2^n set.
func (s *samples) sparse(n int) uint64 {
	word := ^uint64(0)
	for range n {
		word &= s.random.Uint64()
	}
	return word
}

// advance takes one step in every walk. One that is stuck, or unlucky, starts again.
func (s *samples) advance() {
	for _, node := range s.nodes {
		if a, b, isGate := s.model.graph.Operands(node); isGate {
			s.words[node] = s.word(a) & s.word(b)
		} else {
			s.words[node] = s.random.Uint64()
		}
	}
	var walking uint64
	if len(s.alive) > 0 {
		walking = s.alive[len(s.alive)-1] &^ s.sparse(6)
	}
	s.random.Shuffle(len(s.order), func(i, j int) { s.order[i], s.order[j] = s.order[j], s.order[i] })
	waiting := walking
	for pass := range 3 {
		for _, i := range s.order {
			a := &s.model.steps.actions[i]
			takers := waiting & s.word(a.Guard)
			if takers != 0 && pass < 2 {
				takers &= s.sparse(2-2*pass) &^ s.shunned[i]
			}
			waiting &^= s.take(a, takers)
		}
	}
	moved, fresh := walking&^waiting, uint64(0)
	for latch := range s.next {
		s.next[latch] &= moved
	}
	initial := s.model.initial.actions
	for n, i := range s.random.Perm(len(initial)) {
		takers := s.word(initial[i].Guard) &^ (moved | fresh)
		if n < len(initial)-1 {
			takers &= s.random.Uint64()
		}
		fresh |= s.take(&initial[i], takers)
	}
	for i := range s.shunned {
		s.shunned[i] = s.shunned[i]&moved | s.random.Uint64()&^moved
	}
	for latch, word := range s.next {
		s.words[latch+1] = word
		s.columns[latch] = append(s.columns[latch], word)
	}
	s.alive, s.fresh = append(s.alive, moved|fresh), append(s.fresh, fresh)
}

func (s *samples) take(a *circuit.Action, walks uint64) uint64 {
	if walks != 0 {
		for _, u := range a.Updates {
			s.next[u.Latch] = s.next[u.Latch]&^walks | s.word(u.Value)&walks
		}
	}
	return walks
}

// find returns the number of a sample in c, or -1.
func (s *samples) find(c cube) int {
	const block = 8
	for start := 0; start+block <= len(s.alive); start += block {
		w := [block]uint64(s.alive[start:])
		some := uint64(1)
		for i := 0; i < len(c) && some != 0; i++ {
			column, flip := (*[block]uint64)(s.columns[c[i].Latch()][start:]), -uint64(c[i]&1)
			some = 0
			for k := range w {
				w[k] &= column[k] ^ flip
				some |= w[k]
			}
		}
		for k := 0; some != 0 && k < block; k++ {
			if w[k] != 0 {
				return 64*(start+k) + bits.TrailingZeros64(w[k])
			}
		}
	}
	return -1
}

// run returns the walk that leads to a sample.
func (s *samples) run(sample int) []circuit.State {
	var states []circuit.State
	for moment, walk := sample/64, sample%64; ; moment-- {
		state := make(circuit.State, len(s.columns))
		for latch, column := range s.columns {
			state[latch] = column[moment]>>walk&1 == 1
		}
		states = append(states, state)
		if s.fresh[moment]>>walk&1 == 1 {
			slices.Reverse(states)
			return states
		}
	}
}

func (s *samples) holds(sample int, b bit) bool {
	return bitset(s.columns[b.Latch()]).has(sample) == b.Value()
}
