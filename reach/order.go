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

// arrange chooses the order of the fields, and places each choice above the first field that it bears on.
// It returns the fields from the top, and the choices to put before each; the last list follows them all.
func arrange(sys *circuit.System, m *meter, seed uint64) (order []int, choices [][]circuit.Lit) {
	n := len(sys.Groups)
	s := &supports{graph: sys.Graph, items: map[int]int{}, known: map[int][]int32{}}
	for field, group := range sys.Groups {
		for _, latch := range group.Latches {
			s.items[sys.Latches[latch].Now.Node()] = field
		}
	}
	var choiceLits []circuit.Lit
	var ties, choiceTies []tie
	var actionTies [][]int32
	seen := map[string]int{}
	add := func(items []int32, weight float64) {
		end, _ := slices.BinarySearch(items, int32(n))
		if end < len(items) {
			choiceTies = append(choiceTies, tie{items, weight})
		}
		if end > 1 {
			key := fmt.Sprint(items[:end])
			if _, ok := seen[key]; !ok {
				seen[key], ties = len(ties), append(ties, tie{fields: items[:end]})
			}
			ties[seen[key]].weight = max(ties[seen[key]].weight, weight)
		}
	}
	for i, a := range slices.Concat(sys.Initial, sys.Actions) {
		for _, c := range a.Choices {
			s.items[c.Node()], choiceLits = n+len(choiceLits), append(choiceLits, c)
		}
		all := s.of(a.Guard)
		for _, u := range a.Updates {
			items := merge(s.of(u.Value), s.of(sys.Latches[u.Latch].Now))
			add(items, 1)
			all = merge(all, items)
		}
		for _, l := range sys.Graph.Conjuncts(a.Guard) {
			add(s.of(l), 0.5)
		}
		if end, _ := slices.BinarySearch(all, int32(n)); i >= len(sys.Initial) && end > 0 {
			add(all[:end], 1)
			actionTies = append(actionTies, all[:end])
		}
		must(m.pause())
	}
	order = shorten(n, ties, m, seed)
	place := places(order)
	top := func(fields []int32) (first, last int) {
		first = n
		for _, f := range fields {
			if int(f) < n {
				first, last = min(first, place[f]), max(last, place[f])
			}
		}
		return first, last
	}
	// Saturation gains most from relations that start low.
	lean := 0
	for _, fields := range actionTies {
		first, last := top(fields)
		lean += first - (n - 1 - last)
	}
	if lean < 0 {
		slices.Reverse(order)
		place = places(order)
	}
	at := slices.Repeat([]int{n}, len(choiceLits))
	for _, weight := range []float64{1, 0.5} {
		fixed := slices.Clone(at)
		for _, t := range choiceTies {
			first, _ := top(t.fields)
			for _, item := range t.fields {
				if c := int(item) - n; c >= 0 && t.weight == weight && fixed[c] == n {
					at[c] = min(at[c], first)
				}
			}
		}
	}
	choices = make([][]circuit.Lit, n+1)
	for c, l := range choiceLits {
		choices[at[c]] = append(choices[at[c]], l)
	}
	return order, choices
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
	for start := range min(16, 2+(1<<17)/(pins+1)) {
		order := random.Perm(n)
		if start == 0 {
			slices.Sort(order)
		}
		for range 6 * bits.Len(uint(n)) {
			if cost := span(order, ties); cost < least {
				best, least = slices.Clone(order), cost
			}
			if !pull(order, ties) {
				break
			}
			must(m.pause())
		}
	}
	return best
}

func span(order []int, ties []tie) (sum float64) {
	place := places(order)
	for _, t := range ties {
		first, last := len(order), 0
		for _, f := range t.fields {
			first, last = min(first, place[f]), max(last, place[f])
		}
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
			w := t.weight / float64(len(t.fields)-1)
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
