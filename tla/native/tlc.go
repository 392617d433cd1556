package native

import (
	"fmt"
	"slices"
	"time"

	"induce/tla/value"
)

var tlcOperators = map[string]Operator{
	"Print": {Prints, func(c *Call, a arguments) value.Value {
		c.print(show(a[0]) + "  " + show(a[1]))
		return a[1]
	}},
	"PrintT": {Prints, func(c *Call, a arguments) value.Value {
		c.print(show(a[0]))
		return value.Bool(true)
	}},
	"ToString": {Pure, func(c *Call, a arguments) value.Value { return c.Names.Computed(show(a[0])) }},
	"Any":      {Pure, func(*Call, arguments) value.Value { return value.Anything }},
	"JavaTime": {Volatile, func(*Call, arguments) value.Value { return value.Int(time.Now().Unix()) }},
	"TLCGet":   {Volatile, tlcGet},
	"TLCSet":   {Volatile, tlcSet},
	"Permutations": {Pure, func(_ *Call, a arguments) value.Value {
		s := a.set(0)
		return orderings(s, s)
	}},
	"TLCGetOrDefault": {Volatile, func(c *Call, a arguments) value.Value {
		if v := c.register(a.explicit(0)); v != nil {
			return v
		}
		return a[1]
	}},
	"TLCFP":              {Pure, func(_ *Call, a arguments) value.Value { return value.Int(int32(value.Hash(a.explicit(0)))) }},
	"TLCModelValue":      {Pure, func(c *Call, a arguments) value.Value { return c.Names.ModelValue(c.Names.Computed(a.text(0)).Text()) }},
	"RandomSubset":       {Draws, randomSubset},
	"RandomSetOfSubsets": {Draws, randomSetOfSubsets},
	"RandomElement":      {Draws, func(c *Call, a arguments) value.Value { return c.draw(a[0]) }},
}

// show lists a lazy set only if it is small.
func show(v value.Value) string {
	if v.Kind() != value.SetKind || value.SizeBound(v) <= 1<<10 {
		if listed, err := value.Explicit(v); err == nil {
			v = listed
		}
	}
	text := value.Cut(v, value.MaxText)
	if len(text) > value.MaxText {
		check(value.Limitf("the text of this value is too long: the limit is %d bytes", value.MaxText))
	}
	return text
}

func (h *Host) print(line string) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	_, _ = fmt.Fprintln(h.output, line) // a lost diagnostic must not change a verdict
}

func (c *Call) draw(set value.Value) value.Value {
	v := must(value.Sample(set, c.Random))
	if v == nil {
		v = must(value.Sample(must(value.AsSet(set)), c.Random))
	}
	if v == nil {
		refusef("cannot draw an element of the empty set")
	}
	return v
}

func randomSubset(c *Call, a arguments) value.Value {
	k := a.count(0)
	if value.SizeBound(a[1]) > float64(max(1<<12, 4*k)) && value.IsCounted(a[1]) {
		var drawn value.Map
		var elems []value.Value
		for len(elems) < k {
			if v := c.draw(a[1]); drawn.Get(v) == nil {
				drawn.Put(v, v)
				elems = append(elems, v)
			}
		}
		return value.NewSet(elems)
	}
	elems := slices.Clone(a.set(1).Elems())
	c.Random.Shuffle(len(elems), func(i, j int) { elems[i], elems[j] = elems[j], elems[i] })
	return value.NewSet(elems[:min(k, len(elems))])
}

// randomSetOfSubsets draws k subsets that have n elements on average.
func randomSetOfSubsets(c *Call, a arguments) value.Value {
	subsets, n, set := make([]value.Value, a.count(0)), a.count(1), a.set(2)
	if n > set.Len() {
		refusef("cannot draw subsets of about %d elements from a set of %d", n, set.Len())
	}
	check(value.Afford(float64(len(subsets)), set.Len()))
	for i := range subsets {
		subsets[i] = value.SortedSet(slices.DeleteFunc(slices.Clone(set.Elems()), func(value.Value) bool {
			return c.Random.IntN(set.Len()) >= n
		}))
	}
	return value.NewSet(subsets)
}

// maxPermuted is the size of the largest set whose orderings are listed.
const maxPermuted = 9

// orderings is the set of one-to-one functions from domain onto s, which has the same size.
func orderings(domain, s *value.Set) *value.Set {
	if s.Len() > maxPermuted {
		check(value.Limitf("a set of %d elements has too many permutations to list: the limit is %d elements", s.Len(), maxPermuted))
	}
	var all []value.Value
	var extend func(chosen, left []value.Value)
	extend = func(chosen, left []value.Value) {
		if len(left) == 0 {
			all = append(all, value.FuncOn(domain, slices.Clone(chosen)))
		}
		for i, v := range left {
			extend(append(chosen, v), slices.Concat(left[:i], left[i+1:]))
		}
	}
	extend(nil, s.Elems())
	return value.SortedSet(all)
}

func tlcSet(c *Call, a arguments) value.Value {
	if a[0].Kind() == value.StringKind {
		switch a.text(0) {
		case "exit":
			if a.boolean(1) {
				c.exit.Store(true)
			}
			return value.Bool(true)
		case "pause":
			return value.Bool(true)
		}
	}
	key, v := a.explicit(0), a.explicit(1)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.registers.Put(key, v)
	return value.Bool(true)
}

func tlcGet(c *Call, a arguments) value.Value {
	v := c.register(a.explicit(0))
	if v == nil {
		refusef("TLCGet(%s) has no value: TLCSet has not set it, and it is not built in", value.Brief(a[0]))
	}
	return v
}

func (c *Call) register(key value.Value) value.Value {
	c.mutex.Lock()
	stored, progress := c.registers.Get(key), c.progress
	c.mutex.Unlock()
	name, ok := key.(*value.Str)
	if !ok {
		return stored
	}
	if name.Text() == "level" {
		return value.Int(c.Level)
	}
	stats := map[string]value.Value{
		"generated": value.Int(progress.Generated), "distinct": value.Int(progress.Distinct),
		"queue": value.Int(progress.Queue), "diameter": value.Int(progress.Diameter),
		"duration": value.Int(time.Since(c.started).Seconds()), "worker": value.Int(0),
	}
	switch name.Text() {
	case "-Dtlc2.tool.impl.Tool.cdot": // TLC's switch for \cdot, which is always on here
		return c.Names.Computed("true")
	case "stats":
		return c.record(stats)
	case "config":
		return c.record(map[string]value.Value{
			"mode": c.Names.Computed("bfs"), "deadlock": value.Bool(c.checkDeadlock), "worker": value.Int(1),
		})
	}
	if v, ok := stats[name.Text()]; ok {
		return v
	}
	return stored
}
