package check

import (
	"regexp"
	"slices"

	"induce/tla/value"
)

// changesBetween compares two states, binding by binding.
func changesBetween(before, after []Binding) []Change {
	var d differ
	for _, b := range after {
		var old value.Value
		if at := slices.IndexFunc(before, func(other Binding) bool { return other.Name == b.Name }); at >= 0 {
			old = before[at].Raw
		}
		d.variable = b.Name
		d.compare(b.Name, old, b.Raw)
	}
	return d.changes
}

// differ finds the smallest parts in which two values of one variable differ.
type differ struct {
	variable string
	changes  []Change
}

// compare takes nil for a part that is absent.
func (d *differ) compare(path string, before, after value.Value) {
	if before != nil && after != nil && value.Identical(before, after) {
		return
	}
	change := Change{Variable: d.variable, Path: path}
	switch old := before.(type) {
	case *value.Func:
		if now, ok := after.(*value.Func); ok && alignedByKey(old, now) {
			d.compareByKey(path, old, now)
			return
		}
	case *value.Set:
		if now, ok := after.(*value.Set); ok {
			change.Added, change.Removed = missingFrom(old, now), missingFrom(now, old)
			d.changes = append(d.changes, change)
			return
		}
	}
	if before != nil {
		change.Old = before.String()
	}
	if after != nil {
		change.New = after.String()
	}
	d.changes = append(d.changes, change)
}

// alignedByKey is false for a sequence that shifted, where every index would show as changed.
func alignedByKey(before, after *value.Func) bool {
	old, now := before.Values(), after.Values()
	if len(old) == 0 || len(now) == 0 {
		return false
	}
	if !before.IsSeq() || !after.IsSeq() || len(old) == len(now) {
		return true
	}
	for i := range min(len(old), len(now)) {
		if !value.Identical(old[i], now[i]) {
			return false
		}
	}
	return true
}

func (d *differ) compareByKey(path string, before, after *value.Func) {
	for i, key := range after.Keys() {
		old, ok := before.Get(key)
		if !ok {
			old = nil
		}
		if now := after.Values()[i]; !ok || !value.Identical(old, now) {
			d.compare(path+selector(key), old, now)
		}
	}
	for i, key := range before.Keys() {
		if _, ok := after.Get(key); !ok {
			d.compare(path+selector(key), before.Values()[i], nil)
		}
	}
}

var quotedField = regexp.MustCompile(`^"([A-Za-z_]\w*)"$`)

func selector(key value.Value) string {
	text := key.String()
	if field := quotedField.FindStringSubmatch(text); field != nil {
		return "." + field[1]
	}
	return "[" + text + "]"
}

// missingFrom lists the elements of other that set lacks.
func missingFrom(set, other *value.Set) []string {
	var missing []string
	have := set.Elems()
	for _, elem := range other.Elems() {
		for len(have) > 0 && value.Compare(have[0], elem) < 0 {
			have = have[1:]
		}
		if len(have) == 0 || !value.Identical(have[0], elem) {
			missing = append(missing, elem.String())
		}
	}
	return missing
}
