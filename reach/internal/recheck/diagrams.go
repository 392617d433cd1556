package recheck

import "math"

// ref is a binary decision diagram, as Bryant gave them: reduced, ordered, and with nothing else.
type ref uint32

const (
	zero ref = iota
	one
	tooLarge ref = math.MaxUint32

	noVariable    = math.MaxInt32
	unlimited     = math.MaxInt
	maxRemembered = 1 << 22
)

type decision struct {
	v         int32
	low, high ref
}

type diagrams struct {
	all []decision
	// unique holds the first node of each chain of equal hashes, and chained each node's next.
	unique, chained []ref
	// computed holds the arguments and the result of some calls of ite, by hash.
	computed [][4]ref
	// ite gives tooLarge once steps reaches deadline.
	steps, deadline int
	pause           func() error
}

// stopped carries an error up through the recursion.
type stopped struct{ error }

func newDiagrams(pause func() error) *diagrams {
	return &diagrams{all: []decision{{v: noVariable}, {v: noVariable}}, unique: make([]ref, 1<<12), chained: make([]ref, 2), computed: make([][4]ref, 1<<12),
		deadline: unlimited, pause: pause}
}

func (d *diagrams) step() {
	if d.steps++; d.steps%(1<<13) == 0 {
		if err := d.pause(); err != nil {
			panic(stopped{err})
		}
	}
}

func (d *diagrams) node(v int32, low, high ref) ref {
	if low == high {
		return low
	}
	n := decision{v, low, high}
	for r := d.unique[place(len(d.unique), ref(v), low, high)]; r != zero; r = d.chained[r] {
		if d.all[r] == n {
			return r
		}
	}
	d.all, d.chained = append(d.all, n), append(d.chained, zero)
	first := len(d.all) - 1
	if len(d.all) > len(d.unique) {
		d.unique, first = make([]ref, 4*len(d.unique)), int(one)+1
		d.computed = make([][4]ref, min(len(d.unique), maxRemembered))
	}
	for r := first; r < len(d.all); r++ {
		head := &d.unique[place(len(d.unique), ref(d.all[r].v), d.all[r].low, d.all[r].high)]
		d.chained[r], *head = *head, ref(r)
	}
	return ref(len(d.all) - 1)
}

func place(size int, a, b, c ref) uint64 {
	hash := uint64(a)*0x9e3779b97f4a7c15 + uint64(b)*0xc2b2ae3d27d4eb4f + uint64(c)*0xd6e8feb86659fd93
	return hash >> 32 * uint64(size) >> 32
}

// branch is f with the value x for v, which is not below f's first variable.
func (d *diagrams) branch(f ref, v int32, x int) ref {
	switch n := d.all[f]; {
	case n.v != v:
		return f
	case x == 0:
		return n.low
	default:
		return n.high
	}
}

// ite is "if f then g else h".
func (d *diagrams) ite(f, g, h ref) ref {
	switch {
	case f == one || g == h:
		return g
	case f == zero:
		return h
	case g == one && h == zero:
		return f
	}
	if known := d.computed[place(len(d.computed), f, g, h)]; known[0] == f && known[1] == g && known[2] == h {
		return known[3]
	}
	if d.step(); d.steps >= d.deadline {
		return tooLarge
	}
	v := min(d.all[f].v, d.all[g].v, d.all[h].v)
	var halves [2]ref
	for x := range halves {
		if halves[x] = d.ite(d.branch(f, v, x), d.branch(g, v, x), d.branch(h, v, x)); halves[x] == tooLarge {
			return tooLarge
		}
	}
	r := d.node(v, halves[0], halves[1])
	d.computed[place(len(d.computed), f, g, h)] = [4]ref{f, g, h, r}
	return r
}

func (d *diagrams) tryAnd(f, g ref, budget int) ref {
	if f == tooLarge || g == tooLarge {
		return tooLarge
	}
	d.deadline = d.steps + min(budget, unlimited-d.steps)
	r := d.ite(f, g, zero)
	d.deadline = unlimited
	return r
}
