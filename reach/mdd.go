package reach

import (
	"math/big"
	"slices"

	"induce/internal/memory"
)

// node is a set of values for the levels from its own down, as a multi-valued decision diagram that
// skips no level. It is the place of its edges in a forest, and nothing is ever freed.
type node uint32

const (
	empty node = 0
	// unit is the one node below the last level.
	unit node = 1
)

// edge leads by a value to a child that is not empty. A node's edges have rising values.
type edge struct {
	value uint32
	child node
}

const (
	chunkBits = 17
	// maxLevelBits keeps a node within a chunk.
	maxLevelBits = chunkBits - 1
)

type forest struct {
	meter *meter
	// chunks holds each node's edges after a header, whose value is their number.
	chunks [][]edge
	// unique holds a hash above each node.
	unique []uint64
	count  int
	// stack holds the edges of the nodes that are being built.
	stack                      []edge
	unions, meets, differences memo
}

func newForest(m *meter) *forest {
	return &forest{meter: m, chunks: [][]edge{make([]edge, 2, 1024)}, unique: make([]uint64, 256),
		unions: memo{meter: m}, meets: memo{meter: m}, differences: memo{meter: m}}
}

func (f *forest) edges(n node) []edge {
	rest := f.chunks[n>>chunkBits][n&(1<<chunkBits-1):]
	return rest[1 : 1+rest[0].value]
}

func (f *forest) child(n node, value uint32) node {
	edges := f.edges(n)
	if int(value) < len(edges) && edges[value].value == value {
		return edges[value].child
	}
	if at, ok := slices.BinarySearchFunc(edges, value, func(e edge, value uint32) int { return int(e.value) - int(value) }); ok {
		return edges[at].child
	}
	return empty
}

func (f *forest) push(value uint32, child node) {
	if child != empty {
		f.stack = append(f.stack, edge{value, child})
	}
}

// pop returns the node with the edges on the stack from base up, and takes them off.
func (f *forest) pop(base int) node {
	edges := f.stack[base:]
	f.stack = f.stack[:base]
	if len(edges) == 0 {
		return empty
	}
	hash := hashEdges(edges)
	mask := uint64(len(f.unique) - 1)
	at := hash * (mask + 1) >> 32
	for ; f.unique[at] != 0; at = (at + 1) & mask {
		if n := node(f.unique[at]); f.unique[at]>>32 == hash && slices.Equal(f.edges(n), edges) {
			return n
		}
	}
	n := f.store(edges)
	f.unique[at] = hash<<32 | uint64(n)
	if f.count++; f.count > len(f.unique)/8*5 {
		f.rehash()
	}
	return n
}

// hashEdges gives 32 bits.
func hashEdges(edges []edge) (hash uint64) {
	for _, e := range edges {
		hash = (hash>>29 ^ hash ^ (uint64(e.value)<<32 | uint64(e.child)) + 1) * 0x9e3779b97f4a7c15
	}
	return hash >> 32
}

func (f *forest) store(edges []edge) node {
	last := len(f.chunks) - 1
	if len(f.chunks[last])+1+len(edges) > 1<<chunkBits {
		if last++; last == 1<<(32-chunkBits) {
			must(ErrTooLarge)
		}
		f.chunks = append(f.chunks, make([]edge, 0, 1<<chunkBits))
	}
	n := node(last<<chunkBits | len(f.chunks[last]))
	f.chunks[last] = append(append(f.chunks[last], edge{value: uint32(len(edges))}), edges...)
	return n
}

func (f *forest) rehash() {
	old := f.unique
	f.unique = memory.Table[uint64](2 * len(old))
	mask := uint64(len(f.unique) - 1)
	for _, slot := range old {
		if slot != 0 {
			at := slot >> 32 * (mask + 1) >> 32
			for f.unique[at] != 0 {
				at = (at + 1) & mask
			}
			f.unique[at] = slot
		}
	}
}

func (f *forest) union(a, b node) node {
	if a > b {
		a, b = b, a
	}
	if a == empty || a == b {
		return b
	}
	if r, ok := f.unions.get(uint32(a), uint32(b)); ok {
		return node(r)
	}
	x, y, base := f.edges(a), f.edges(b), len(f.stack)
	for len(x) > 0 && len(y) > 0 {
		switch {
		case x[0].value < y[0].value:
			f.stack, x = append(f.stack, x[0]), x[1:]
		case x[0].value > y[0].value:
			f.stack, y = append(f.stack, y[0]), y[1:]
		default:
			f.push(x[0].value, f.union(x[0].child, y[0].child))
			x, y = x[1:], y[1:]
		}
	}
	f.stack = append(append(f.stack, x...), y...)
	r := f.pop(base)
	f.unions.put(uint32(a), uint32(b), uint32(r))
	return r
}

func (f *forest) meet(a, b node) node {
	if a > b {
		a, b = b, a
	}
	if a == empty || a == b {
		return a
	}
	return f.pair(&f.meets, a, b, f.meet)
}

func (f *forest) minus(a, b node) node {
	if a == empty || a == b {
		return empty
	} else if b == empty {
		return a
	}
	return f.pair(&f.differences, a, b, f.minus)
}

// pair applies op to each child of a and the child of b for the same value.
func (f *forest) pair(known *memo, a, b node, op func(a, b node) node) node {
	if r, ok := known.get(uint32(a), uint32(b)); ok {
		return node(r)
	}
	base := len(f.stack)
	for _, e := range f.edges(a) {
		f.push(e.value, op(e.child, f.child(b, e.value)))
	}
	r := f.pop(base)
	known.put(uint32(a), uint32(b), uint32(r))
	return r
}

// single returns the set of one tuple.
func (f *forest) single(values []uint32) node {
	n := unit
	for _, value := range slices.Backward(values) {
		f.push(value, n)
		n = f.pop(len(f.stack) - 1)
	}
	return n
}

// first returns the least tuple of a set that is not empty.
func (f *forest) first(n node) (values []uint32) {
	for ; n != unit; n = f.edges(n)[0].child {
		values = append(values, f.edges(n)[0].value)
	}
	return values
}

// size returns the number of tuples, and of nodes.
func (f *forest) size(root node) (*big.Int, int) {
	sizes := map[node]*big.Int{empty: big.NewInt(0), unit: big.NewInt(1)}
	var size func(n node) *big.Int
	size = func(n node) *big.Int {
		sum := sizes[n]
		if sum == nil {
			sum = new(big.Int)
			for _, e := range f.edges(n) {
				sum.Add(sum, size(e.child))
			}
			sizes[n] = sum
		}
		return sum
	}
	return size(root), len(sizes) - 2
}
