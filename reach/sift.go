package reach

import (
	"cmp"
	"slices"
)

// layer is one field's nodes in a diagram that can be reordered. The children of its edges number
// the next layer's nodes from 0, and are 0 in the last layer.
type layer struct {
	field int
	edges []edge
	ends  []int32 // by node
}

func (l *layer) node(n node) []edge {
	if n == 0 {
		return l.edges[:l.ends[0]]
	}
	return l.edges[l.ends[n-1]:l.ends[n]]
}

func (l *layer) size() int { return len(l.edges) + len(l.ends) }

// interner builds a layer without equal nodes.
type interner struct {
	layer
	slots []int32
}

func (t *interner) start(field, nodes int) {
	t.field, t.edges, t.ends = field, t.edges[:0], t.ends[:0]
	t.slots = append(t.slots[:0], make([]int32, 2*nodes+1)...)
}

func (t *interner) intern(edges []edge) node {
	for at := int(hashEdges(edges) * uint64(len(t.slots)) >> 32); ; at++ {
		if at == len(t.slots) {
			at = 0
		}
		if t.slots[at] == 0 {
			t.edges = append(t.edges, edges...)
			t.ends = append(t.ends, int32(len(t.edges)))
			t.slots[at] = int32(len(t.ends))
		} else if !slices.Equal(t.node(node(t.slots[at]-1)), edges) {
			continue
		}
		return node(t.slots[at] - 1)
	}
}

// layers returns sets that are not empty with a layer for each field, and their nodes in the first.
func (s *Space) layers(sets []node) (layers []layer, roots []int) {
	nodes := slices.Compact(slices.Sorted(slices.Values(sets)))
	for _, set := range sets {
		roots = append(roots, slices.Index(nodes, set))
	}
	for _, l := range s.levels {
		// The level's nodes are first one wide layer, from which its fields are split off, last first.
		var wide layer
		numbers, below := map[node]node{}, []node(nil)
		for _, n := range nodes {
			for _, e := range s.edges(n) {
				if _, ok := numbers[e.child]; !ok {
					numbers[e.child], below = node(len(below)), append(below, e.child)
				}
				wide.edges = append(wide.edges, edge{e.value, numbers[e.child]})
			}
			wide.ends = append(wide.ends, int32(len(wide.edges)))
		}
		split := make([]layer, len(l.fields))
		for i := len(split) - 1; i > 0; i-- {
			wide, split[i] = wide.splitOff(l.fields[i], s.bitsOf(l.fields[i]))
		}
		split[0] = wide
		split[0].field = l.fields[0]
		layers, nodes = append(layers, split...), below
	}
	return layers, roots
}

// splitOff makes a layer for the low bits of l's values, and one above it for the rest.
func (l *layer) splitOff(field, bits int) (upper, lower layer) {
	var t interner
	t.start(field, len(l.edges))
	var run []edge
	for n := range node(len(l.ends)) {
		edges := l.node(n)
		for i, e := range edges {
			run = append(run, edge{e.value & (1<<bits - 1), e.child})
			if i+1 == len(edges) || edges[i+1].value>>bits != e.value>>bits {
				upper.edges, run = append(upper.edges, edge{e.value >> bits, t.intern(run)}), run[:0]
			}
		}
		upper.ends = append(upper.ends, int32(len(upper.edges)))
	}
	return upper, t.layer
}

// join is the inverse of layers, for layers in the order of this space's fields.
func (s *Space) join(layers []layer) []node {
	nodes := []node{unit}
	for _, l := range slices.Backward(s.levels) {
		own := layers[len(layers)-len(l.fields):]
		layers = layers[:len(layers)-len(own)]
		var spell func(rest []layer, n node, value uint32)
		spell = func(rest []layer, n node, value uint32) {
			if len(rest) == 0 {
				s.push(value, nodes[n])
				return
			}
			for _, e := range rest[0].node(n) {
				spell(rest[1:], e.child, value<<s.bitsOf(rest[0].field)|e.value)
			}
		}
		above := make([]node, len(own[0].ends))
		for n := range above {
			spell(own, node(n), 0)
			above[n] = s.pop(0)
		}
		nodes = above
	}
	return nodes
}

// sifter improves the order of a set's layers, by Rudell's sifting: each field in turn is moved up
// and down, and left where the diagram was smallest.
type sifter struct {
	meter  *meter
	layers []layer
	size   int

	lower   interner
	upper   layer
	buckets [][]edge // by value
	values  []uint32
	paths   int
}

// sift works until the meter reaches deadline, or a pass gains little. It reports whether it gained enough to be worth new relations.
func sift(layers []layer, m *meter, deadline int64) bool {
	s := &sifter{meter: m, layers: layers}
	for _, l := range layers {
		s.size += l.size()
	}
	first := s.size
	for before := 2 * s.size; s.size < before-before/8; {
		before = s.size
		widest := slices.Clone(layers)
		slices.SortStableFunc(widest, func(a, b layer) int { return cmp.Compare(b.size(), a.size()) })
		for _, l := range widest {
			if m.steps < deadline {
				s.place(slices.IndexFunc(layers, func(other layer) bool { return other.field == l.field }))
			}
		}
	}
	return s.size < first-first/8
}

func (s *sifter) place(at int) {
	best, least, start := at, s.size, at
	for _, by := range []int{-1, 1} {
		for at+by >= 0 && at+by < len(s.layers) && (s.size <= least+least/10 || by > 0 && at < start) {
			s.swap(min(at, at+by))
			if at += by; s.size < least {
				best, least = at, s.size
			}
		}
	}
	for ; at > best; at-- {
		s.swap(at - 1)
	}
}

// swap exchanges a layer with the next. The upper nodes keep their numbers, so no other layer changes.
func (s *sifter) swap(at int) {
	upper, lower := &s.layers[at], &s.layers[at+1]
	paths := 0
	for _, e := range upper.edges {
		paths += len(lower.node(e.child))
	}
	s.lower.start(upper.field, paths)
	s.upper = layer{lower.field, s.upper.edges[:0], s.upper.ends[:0]}
	for n := range node(len(upper.ends)) {
		s.values = s.values[:0]
		for _, x := range upper.node(n) {
			for _, y := range lower.node(x.child) {
				for int(y.value) >= len(s.buckets) {
					s.buckets = append(s.buckets, nil)
				}
				if len(s.buckets[y.value]) == 0 {
					s.values = append(s.values, y.value)
				}
				s.buckets[y.value] = append(s.buckets[y.value], edge{x.value, y.child})
			}
		}
		slices.Sort(s.values)
		for _, value := range s.values {
			s.upper.edges = append(s.upper.edges, edge{value, s.lower.intern(s.buckets[value])})
			s.buckets[value] = s.buckets[value][:0]
		}
		s.upper.ends = append(s.upper.ends, int32(len(s.upper.edges)))
	}
	s.size += s.upper.size() + s.lower.size() - upper.size() - lower.size()
	*upper, *lower, s.upper, s.lower.layer = s.upper, s.lower.layer, *upper, *lower
	const pathsPerStep = 8
	for s.paths += paths; s.paths > 0; s.paths -= pathsPerStep {
		s.meter.step()
	}
}
