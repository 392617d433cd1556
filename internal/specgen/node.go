package specgen

import (
	"fmt"
	"slices"
)

// node is a piece of a spec, kept as a tree so that it can be shrunk.
type node struct {
	// format has %s or %[n]s for each part.
	format string
	parts  []*node
	// simplest, unless empty, is the plainest text that can stand in this place.
	simplest string
	// of is the type of an expression.
	of *typ
}

func text(s string) *node { return &node{format: s} }

func join(format string, parts ...*node) *node { return &node{format: format, parts: parts} }

// list puts a separator between parts.
func list(separator string, parts []*node) *node {
	n := &node{parts: parts}
	for i := range parts {
		if i > 0 {
			n.format += separator
		}
		n.format += "%s"
	}
	return n
}

func (n *node) or(simplest string) *node {
	return &node{format: "%s", parts: []*node{n}, simplest: simplest}
}

func (n *node) String() string {
	if n.parts == nil {
		return n.format
	}
	args := make([]any, len(n.parts))
	for i, part := range n.parts {
		args[i] = part.String()
	}
	return fmt.Sprintf(n.format, args...)
}

// alternatives lists smaller things that might stand in for n. Some lose a bound name, and so are no spec.
func (n *node) alternatives() (found []node) {
	if n.simplest != "" && n.String() != n.simplest {
		found = append(found, node{format: n.simplest})
	}
	var collect func(*node)
	collect = func(parent *node) {
		for _, part := range parent.parts {
			if part.of.is(n.of) {
				found = append(found, *part)
			} else {
				collect(part)
			}
		}
	}
	if n.of != nil {
		collect(n)
	}
	return found
}

// shrink makes one pass over the tree, and reports whether it kept any change.
func (n *node) shrink(stillFails func() bool) (changed bool) {
	before := *n
	for _, smaller := range n.alternatives() {
		if *n = smaller; stillFails() {
			n.shrink(stillFails)
			return true
		}
		*n = before
	}
	for _, part := range slices.Backward(n.parts) {
		changed = part.shrink(stillFails) || changed
	}
	return changed
}
