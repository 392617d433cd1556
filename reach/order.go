package reach

import (
	"cmp"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"induce/circuit"
)

// supports holds, for each node of a graph, the fields and the choices that it reads. A field is a
// Group of the packed system; the choices are numbered after the fields.
type supports struct {
	graph *circuit.Graph
	items map[int]int
	known map[int][]int32
}

func (s *supports) of(l circuit.Lit) []int32 {
	items, ok := s.known[l.Node()]
	if !ok {
		if a, b, isGate := s.graph.Operands(l.Node()); isGate {
			items = merge(s.of(a), s.of(b))
		} else if item, ok := s.items[l.Node()]; ok {
			items = []int32{int32(item)}
		}
		s.known[l.Node()] = items
	}
	return items
}

// merge unites two rising lists, and returns one of them if it has all.
func merge(a, b []int32) []int32 {
	both := make([]int32, 0, len(a)+len(b))
	x, y := a, b
	for len(x) > 0 && len(y) > 0 {
		least := min(x[0], y[0])
		both = append(both, least)
		if x[0] == least {
			x = x[1:]
		}
		if y[0] == least {
			y = y[1:]
		}
	}
	switch both = append(append(both, x...), y...); len(both) {
	case len(a):
		return a
	case len(b):
		return b
	}
	return both
}

// tie is a set of fields that should lie close together.
type tie struct {
	fields []int32
	weight float64
}

// structure is what a system's gates say about a good order.
type structure struct {
	fields int
	ties   []tie
	// supports holds the fields of each action.
	supports [][]int32
	choices  []circuit.Lit
	// written and tested list, for each choice, the fields that are read with it by an update and by a conjunct of a guard.
	written, tested [][]int32
}

func analyse(sys *circuit.System, m *meter) *structure {
	n := len(sys.Groups)
	st := &structure{fields: n}
	s := &supports{graph: sys.Graph, items: map[int]int{}, known: map[int][]int32{}}
	for field, group := range sys.Groups {
		for _, latch := range group.Latches {
			s.items[sys.Latches[latch].Now.Node()] = field
		}
	}
	seen := map[string]int{}
	// add ties the fields among items, notes them for the choices among items, and returns them.
	add := func(items []int32, weight float64, byChoice [][]int32) []int32 {
		end, _ := slices.BinarySearch(items, int32(n))
		fields := items[:end]
		for _, item := range items[end:] {
			if byChoice != nil {
				byChoice[int(item)-n] = merge(byChoice[int(item)-n], fields)
			}
		}
		if len(fields) > 1 {
			key := fmt.Sprint(fields)
			if _, ok := seen[key]; !ok {
				seen[key], st.ties = len(st.ties), append(st.ties, tie{fields: fields})
			}
			t := &st.ties[seen[key]]
			t.weight = max(t.weight, weight/float64(len(fields)-1))
		}
		return fields
	}
	inside := sys.Graph.Conjuncts(sys.Inside)
	for i, a := range slices.Concat(sys.Initial, sys.Actions) {
		for _, c := range a.Choices {
			s.items[c.Node()] = n + len(st.choices)
			st.choices, st.written, st.tested = append(st.choices, c), append(st.written, nil), append(st.tested, nil)
		}
		var all, written []int32
		for _, u := range a.Updates {
			own := s.of(sys.Latches[u.Latch].Now)
			all, written = merge(all, add(merge(s.of(u.Value), own), 1, st.written)), merge(written, own)
		}
		for _, l := range sys.Graph.Conjuncts(a.Guard) {
			if !slices.Contains(inside, l) {
				all = merge(all, add(s.of(l), 0.5, st.tested))
			}
		}
		if i >= len(sys.Initial) && len(all) > 0 {
			add(written, 2, nil)
			st.supports = append(st.supports, add(all, 1, nil))
		}
		must(m.pause())
	}
	return st
}

// firstOrder returns the fields from the top down.
func (st *structure) firstOrder(m *meter, seed uint64) []int {
	order := shorten(st.fields, st.ties, m, seed)
	// Saturation gains most from relations that start low.
	place, lean := places(order), 0
	for _, fields := range st.supports {
		first, last := extent(place, fields)
		lean += first - (st.fields - 1 - last)
	}
	if lean < 0 {
		slices.Reverse(order)
	}
	return order
}

// placeChoices lists the choices to put before each field of an order, and those to put after all.
// A choice goes above the first field that it bears on.
func (st *structure) placeChoices(order []int) [][]circuit.Lit {
	place, choices := places(order), make([][]circuit.Lit, st.fields+1)
	for c, l := range st.choices {
		fields := st.written[c]
		if len(fields) == 0 {
			fields = st.tested[c]
		}
		first, _ := extent(place, fields)
		choices[first] = append(choices[first], l)
	}
	return choices
}

func extent(place []int, fields []int32) (first, last int) {
	first = len(place)
	for _, f := range fields {
		first, last = min(first, place[f]), max(last, place[f])
	}
	return first, last
}

func places(order []int) []int {
	place := make([]int, len(order))
	for at, field := range order {
		place[field] = at
	}
	return place
}

// shorten looks for an order in which the ties are short, by FORCE (Aloul, Markov and Sakallah) from several starts.
func shorten(n int, ties []tie, m *meter, seed uint64) []int {
	pins := n
	for _, t := range ties {
		pins += len(t.fields)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var best []int
	least := math.Inf(1)
	for start := range min(16, 2+(1<<21)/(n*pins+1)) {
		order := random.Perm(n)
		if start == 0 {
			slices.Sort(order)
		}
		for range 6 * bits.Len(uint(n)) {
			if !pull(order, ties) {
				break
			}
			must(m.pause())
		}
		if n*pins < 1<<24 {
			refine(order, ties, m)
		}
		if cost := span(order, ties); cost < least {
			best, least = order, cost
		}
	}
	return best
}

func span(order []int, ties []tie) (sum float64) {
	place := places(order)
	for _, t := range ties {
		first, last := extent(place, t.fields)
		sum += t.weight * float64(last-first)
	}
	return sum
}

// pull moves each field to the middle of its ties, and reports whether any moved.
func pull(order []int, ties []tie) bool {
	place, sum, weight := places(order), make([]float64, len(order)), make([]float64, len(order))
	for _, t := range ties {
		middle := 0.0
		for _, f := range t.fields {
			middle += float64(place[f]) / float64(len(t.fields))
		}
		for _, f := range t.fields {
			w := t.weight
			sum[f], weight[f] = sum[f]+w*middle, weight[f]+w
		}
	}
	for f := range sum {
		sum[f] = (sum[f] + 1e-6*float64(place[f])) / (weight[f] + 1e-6)
	}
	before := slices.Clone(order)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(sum[a], sum[b]) })
	return !slices.Equal(before, order)
}

// refine moves one field at a time to where the ties are shortest.
func refine(order []int, ties []tie, m *meter) {
	n := len(order)
	place, slope, crossing := places(order), make([]float64, n+2), make([]float64, n+2)
	for moved, pass := true, 0; moved && pass < 8; pass++ {
		moved = false
		for f := range n {
			// With f taken out, gap i lies before the i-th of the others.
			from := place[f]
			clear(slope)
			clear(crossing)
			cost := 0.0
			for _, t := range ties {
				first, last, has := n, 0, false
				for _, g := range t.fields {
					p := place[g]
					if p == from {
						has = true
						continue
					} else if p > from {
						p--
					}
					first, last = min(first, p), max(last, p)
				}
				if has {
					slope[1] -= t.weight
					slope[first+1] += t.weight
					slope[last+2] += t.weight
				} else {
					crossing[first+1] += t.weight
					crossing[last+1] -= t.weight
				}
			}
			best, least, rate, here := 0, math.Inf(1), 0.0, 0.0
			for gap := range n {
				rate += slope[gap]
				cost += rate + crossing[gap]
				if cost < least {
					best, least = gap, cost
				}
				if gap == from {
					here = cost
				}
			}
			if least < here-1e-9 {
				_ = slices.Insert(slices.Delete(order, from, from+1), best, f)
				place, moved = places(order), true
			}
			must(m.pause())
		}
	}
}
