package trace

import (
	"slices"

	"induce/tla/value"
)

// Exact returns the only value that p matches, or nil if there may be several. words holds the
// strings and model values that are known to have a spelling of their own.
func (p *Pattern) Exact(words map[string]value.Value) value.Value {
	switch p.kind {
	case anything, list:
		return nil
	case scalar:
		return p.scalar
	case word:
		return words[p.text]
	}
	items := ExactAll(p.items, words)
	switch {
	case items == nil:
		return nil
	case p.kind == sequence:
		return value.NewTuple(items)
	case p.kind == set:
		return value.NewSet(items)
	}
	keys := ExactAll(p.keys, words)
	for _, name := range p.names {
		if words[name] == nil {
			return nil
		}
		keys = append(keys, words[name])
	}
	if keys == nil || len(value.NewSet(slices.Clone(keys)).Elems()) != len(items) {
		return nil
	}
	return value.NewFunc(keys, items)
}

// ExactAll is Exact for each pattern. It returns nil if that is nil for any.
func ExactAll(patterns []*Pattern, words map[string]value.Value) []value.Value {
	values := make([]value.Value, len(patterns))
	for i, p := range patterns {
		if values[i] = p.Exact(words); values[i] == nil {
			return nil
		}
	}
	return values
}
