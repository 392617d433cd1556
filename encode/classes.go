package encode

import (
	"slices"

	"induce/circuit"
	"induce/tla/core"
	"induce/tla/value"
)

const (
	mostPermutations = 720
	// mostPermutedLatches bounds the permutations times the latches. Past it, the evaluator finds
	// a state's class faster.
	mostPermutedLatches = 1 << 17
)

// permutation moves the model values inside a value.
type permutation = func(value.Value) value.Value

// classes restates the SYMMETRY and the VIEW, or gives nil if neither makes two states alike. It
// leaves out a SYMMETRY that is too large, and a VIEW that does more than list variables.
func (b *builder) classes(group []permutation) *circuit.Classes {
	var viewed []*core.Variable
	if b.model.View == nil || !listsVariables(b.model.View, &viewed) {
		viewed = b.model.Variables
	}
	c := &circuit.Classes{}
	for latch, meaning := range b.meanings {
		if meaning.Variable == nil || slices.Contains(viewed, meaning.Variable) {
			c.Latches = append(c.Latches, latch)
		}
	}
	if len(group)*len(c.Latches) > mostPermutedLatches {
		group = nil
	}
	for _, p := range group {
		w := &writer{layout: &b.layout}
		b.apart(func() {
			for _, v := range viewed {
				w.store(b.cells[v.Index], b.permuted(b.now.values[v.Index], p), yes)
			}
		})
		c.Symmetries = append(c.Symmetries, circuit.Action{Guard: w.escape.Not(), Updates: w.updates})
	}
	if len(c.Symmetries) == 0 && len(c.Latches) == len(b.meanings) {
		return nil
	}
	return c
}

// listsVariables reports whether x is only tuples and records of variables, which it appends.
func listsVariables(x *core.Expr, variables *[]*core.Variable) bool {
	switch {
	case x.Op == core.Var:
		*variables = append(*variables, x.Var)
		return true
	case x.Op == core.Call && len(x.Args) == 0 && !x.Def.Nested && !x.Def.Recursive:
		return listsVariables(x.Def.Body, variables)
	case x.Op == core.Tuple || x.Op == core.Record:
		return !slices.ContainsFunc(x.Args, func(part *core.Expr) bool { return !listsVariables(part, variables) })
	}
	return false
}

// permuted applies p to a value that was loaded from latches.
func (m *machine) permuted(v *sym, p permutation) *sym {
	if v.known != nil {
		return m.known(p(v.known))
	}
	image := &sym{isInt: v.isInt, num: v.num, isFunc: v.isFunc, isSet: v.isSet}
	for _, a := range v.atoms {
		image.atoms = append(image.atoms, atom{p(a.value), a.when})
	}
	slices.SortFunc(image.atoms, func(x, y atom) int { return value.Compare(x.value, y.value) })
	if v.fn != nil {
		image.fn = &function{sequence: v.fn.sequence}
		for _, e := range v.fn.entries {
			image.fn.entries = append(image.fn.entries, entry{m.permuted(e.key, p), e.has, m.permuted(e.value, p)})
		}
		slices.SortFunc(image.fn.entries, compareEntries)
	}
	if v.set != nil {
		image.set = &set{sorted: true, most: v.set.most}
		for _, o := range v.set.members {
			image.set.members = append(image.set.members, option{m.permuted(o.value, p), o.when})
		}
		slices.SortFunc(image.set.members, compareOptions)
	}
	return image
}
