package eval

import (
	"slices"

	"induce/tla/value"
)

// Most steps change few variables, so a loop or a call often meets inputs that it has met
// before. Each has a cache of its results, which it uses for as long as that saves more than it
// costs. All amounts of work here are in ticks.

const (
	nodesPerTick   = 6
	worthRecalling = 32 // the nodes of a call without a loop
	startingCredit = 1 << 10
	maxCredit      = 1 << 16
	maxRecalled    = 1 << 12 // entries in one cache
	recallBudget   = 1 << 18 // values in all of an evaluator's caches
	maxRecalledLen = 256     // larger sets and functions are not held on to
)

// recall is a direct-mapped cache. It lives in a slot, whose stamp counts the calls that are to go
// past it.
type recall struct {
	value.Value
	hashes []uint64
	rows   []value.Value // each entry's result, then its inputs
	stored int           // since the last growth
	credit int
	cost   int // of a miss, lately
	rest   uint64
}

// recalling caches run, which has this many nodes, by the values of its inputs.
func (c *compiler) recalling(run valueFunc, inputs []input, nodes int) valueFunc {
	straight := min(nodes, 256) / nodesPerTick
	place := c.slots
	c.slots++
	return func(e *Evaluator) value.Value {
		if s := &e.slots[place]; s.stamp > 0 {
			s.stamp--
			return run(e)
		}
		return e.recall(place, inputs, straight, run)
	}
}

func (e *Evaluator) recall(place int, inputs []input, straight int, run valueFunc) value.Value {
	r, _ := e.slots[place].value.(*recall)
	if r == nil {
		// Most code runs too seldom for a cache to matter.
		e.slots[place] = slot{&recall{credit: startingCredit, rest: startingCredit}, 8}
		return run(e)
	}
	hash, usable := e.hashInputs(inputs)
	r.credit -= 2 + len(inputs)/2
	if usable && r.hashes != nil {
		if i := int(hash) & (len(r.hashes) - 1); r.hashes[i] == hash {
			if row := r.row(i, len(inputs)); e.matches(inputs, row[1:]) {
				r.credit = min(r.credit+r.cost+1, maxCredit)
				return row[0]
			}
		}
	}
	before := e.ticks
	v := run(e)
	spent := straight + int(min(e.ticks-before, maxCredit))
	r.cost += (spent - r.cost + 2) / 4
	// A costly computation can afford a cache that has not paid off yet.
	if r.credit = min(r.credit+spent/16, maxCredit); r.credit < 0 {
		e.recalled -= len(r.rows)
		*r = recall{credit: startingCredit, rest: min(4*r.rest, 1<<24)}
		e.slots[place].stamp = r.rest
	} else if usable && recallable(v) {
		e.store(r, hash, inputs, v)
	}
	return v
}

func (r *recall) row(i, inputs int) []value.Value { return r.rows[i*(inputs+1):][:inputs+1] }

func recallable(v value.Value) bool {
	switch v := v.(type) {
	case *value.Set:
		return v.Len() <= maxRecalledLen
	case *value.Func:
		return v.Len() <= maxRecalledLen && value.IsExplicit(v)
	}
	return value.IsExplicit(v)
}

// hashInputs allows for variables that have no value yet.
func (e *Evaluator) hashInputs(inputs []input) (hash uint64, usable bool) {
	for _, in := range inputs {
		v := e.read(in)
		if v == nil {
			continue
		}
		if !recallable(v) {
			return 0, false
		}
		hash = value.Combine(hash, value.Hash(v))
	}
	return hash | 1<<63, true
}

func (e *Evaluator) matches(inputs []input, stored []value.Value) bool {
	for i, in := range inputs {
		if v := e.read(in); !value.Same(v, stored[i]) && (v == nil || stored[i] == nil || !value.Identical(v, stored[i])) {
			return false
		}
	}
	return true
}

func (e *Evaluator) store(r *recall, hash uint64, inputs []input, v value.Value) {
	if r.stored++; r.stored > len(r.hashes)/2 && len(r.hashes) < maxRecalled && e.recalled < recallBudget {
		// Doubling keeps every entry within reach of its hash.
		e.recalled -= len(r.rows)
		if r.hashes == nil {
			r.hashes, r.rows = make([]uint64, 8), make([]value.Value, 8*(len(inputs)+1))
		}
		r.hashes, r.rows, r.stored = slices.Repeat(r.hashes, 2), slices.Repeat(r.rows, 2), 0
		e.recalled += len(r.rows)
	}
	if r.hashes == nil {
		return
	}
	i := int(hash) & (len(r.hashes) - 1)
	row := r.row(i, len(inputs))
	r.hashes[i], row[0] = hash, v
	for at, in := range inputs {
		row[at+1] = e.read(in)
	}
}
