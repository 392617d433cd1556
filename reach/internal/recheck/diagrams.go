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
	all      []decision
	unique   map[decision]ref
	computed map[[3]ref]ref
	// ite gives tooLarge once steps reaches deadline.
	steps, deadline int
	pause           func() error
}

// stopped carries an error up through the recursion.
type stopped struct{ error }

func newDiagrams(pause func() error) *diagrams {
	return &diagrams{all: []decision{{v: noVariable}, {v: noVariable}}, unique: map[decision]ref{}, computed: map[[3]ref]ref{}, deadline: unlimited, pause: pause}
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
	r, ok := d.unique[n]
	if !ok {
		r, d.all = ref(len(d.all)), append(d.all, n)
		d.unique[n] = r
	}
	return r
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
	key := [3]ref{f, g, h}
	if r, ok := d.computed[key]; ok {
		return r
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
	if len(d.computed) > maxRemembered {
		clear(d.computed)
	}
	r := d.node(v, halves[0], halves[1])
	d.computed[key] = r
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
