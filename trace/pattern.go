package trace

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"induce/tla/value"
)

// Pattern is a value as far as JSON can tell it.
type Pattern struct {
	kind   patternKind
	scalar value.Value
	text   string
	// items are a collection's elements or a function's values.
	items []*Pattern
	// A function has keys, or names if it was written as an object.
	keys  []*Pattern
	names []string
}

type patternKind uint8

const (
	anything patternKind = iota // null, or what ITF could not write
	scalar                      // a Boolean or an integer
	word                        // a string or a model value
	list                        // a sequence or a set
	sequence
	set
	function
	object // a function whose keys were turned into text
)

// modelValuePrefix is how Apalache spells the model values of a cfg.
const modelValuePrefix = "ModelValue_"

// dialect is a way to write values in JSON.
type dialect uint8

const (
	tlcFormat dialect = iota // no tags, and an array may be a set
	itfFormat                // tags, and an array is a sequence
	logFormat                // tags, and an array may be a set
	dialects
)

func patternOf(n *node, format dialect) (_ *Pattern, err error) {
	if n.patterns == nil {
		n.patterns = new([dialects]*Pattern)
	}
	if n.patterns[format] == nil {
		n.patterns[format], err = newPattern(n, format)
	}
	return n.patterns[format], err
}

func newPattern(n *node, format dialect) (*Pattern, error) {
	switch token := n.token.(type) {
	case nil:
		return &Pattern{kind: anything}, nil
	case bool:
		return &Pattern{kind: scalar, scalar: value.Bool(token)}, nil
	case string:
		return &Pattern{kind: word, text: token}, nil
	case json.Number:
		return integerPattern(n, string(token))
	}
	if format != tlcFormat && n.isObject() && len(n.keys) == 1 && strings.HasPrefix(n.keys[0].text(), "#") {
		if p, err := taggedPattern(n.keys[0].text(), n.items[0]); p != nil || err != nil {
			return p, err
		}
	}
	items, err := patternsOf(n.items, format)
	p := &Pattern{kind: list, items: items}
	if n.isObject() {
		p.kind = object
		for _, key := range n.keys {
			p.names = append(p.names, key.text())
		}
	} else if format == itfFormat {
		p.kind = sequence
	}
	return p, err
}

func patternsOf(nodes []*node, format dialect) ([]*Pattern, error) {
	patterns := make([]*Pattern, len(nodes))
	for i, n := range nodes {
		var err error
		if patterns[i], err = patternOf(n, format); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}

func integerPattern(n *node, digits string) (*Pattern, error) {
	// Programs that keep numbers as floats log 3 as 3.0.
	number, err := strconv.ParseInt(strings.TrimSuffix(digits, ".0"), 10, 64)
	if err != nil {
		return nil, errorAt(n.pos, "%q is not an integer of 64 bits", digits)
	}
	return &Pattern{kind: scalar, scalar: value.Int(number)}, nil
}

// taggedPattern returns nil for a tag that ITF does not have.
func taggedPattern(tag string, content *node) (*Pattern, error) {
	switch tag {
	case "#unserializable":
		return &Pattern{kind: anything}, nil
	case "#bigint":
		if digits, ok := content.token.(json.Number); ok {
			return integerPattern(content, string(digits))
		}
		return integerPattern(content, content.text())
	}
	kind, ok := map[string]patternKind{"#tup": sequence, "#set": set, "#map": function}[tag]
	if !ok {
		return nil, nil
	}
	if !content.isArray() {
		return nil, errorAt(content.pos, "%q must hold an array", tag)
	}
	items, err := patternsOf(content.items, itfFormat)
	if err != nil || kind != function {
		return &Pattern{kind: kind, items: items}, err
	}
	p := &Pattern{kind: function}
	for i, pair := range items {
		if pair.kind != sequence || len(pair.items) != 2 {
			return nil, errorAt(content.items[i].pos, `"#map" must hold pairs of a key and a value`)
		}
		p.keys, p.items = append(p.keys, pair.items[0]), append(p.items, pair.items[1])
	}
	return p, nil
}

// Matches says whether an explicit value could have been written as p.
func (p *Pattern) Matches(v value.Value) bool {
	if p.kind == anything {
		return true
	}
	switch v := v.(type) {
	case *value.Str:
		return p.kind == word && p.text == keyText(v)
	case *value.ModelValue:
		return p.kind == word && strings.TrimPrefix(p.text, modelValuePrefix) == v.String()
	case *value.Set:
		elems := v.Elems()
		return (p.kind == set || p.kind == list) &&
			covers(len(p.items), len(elems), func(i, j int) bool { return p.items[i].Matches(elems[j]) })
	case *value.Func:
		return p.matchesFunction(v)
	}
	return p.kind == scalar && value.Identical(p.scalar, v)
}

func (p *Pattern) matchesFunction(f *value.Func) bool {
	keys, values := f.Keys(), f.Values()
	if len(p.items) != len(values) {
		return false
	}
	switch p.kind {
	case list, sequence:
		return f.IsSeq() && slices.EqualFunc(p.items, values, (*Pattern).Matches)
	case function:
		return covers(len(keys), len(keys), func(i, j int) bool { return p.keys[i].Matches(keys[j]) && p.items[i].Matches(values[j]) })
	case object:
		return covers(len(keys), len(keys), func(i, j int) bool { return p.names[i] == keyText(keys[j]) && p.items[i].Matches(values[j]) })
	}
	return false
}

// covers says whether each of the patterns matches some value, and each value some pattern.
// It takes linear time when both come in the same order.
func covers(patterns, values int, match func(pattern, value int) bool) bool {
	matched := make([]bool, values)
	for i := range patterns {
		tried := 0
		for tried < values && !match(i, (i+tried)%values) {
			tried++
		}
		if tried == values {
			return false
		}
		matched[(i+tried)%values] = true
	}
	for j := range values {
		for i := 0; i < patterns && !matched[j]; i++ {
			matched[j] = match(i, j)
		}
	}
	return patterns >= values && !slices.Contains(matched, false)
}

// String is p in TLA+ syntax, as near as can be told.
func (p *Pattern) String() string {
	parts := make([]string, len(p.items))
	for i, item := range p.items {
		switch parts[i] = item.String(); p.kind {
		case function:
			parts[i] = p.keys[i].String() + " :> " + parts[i]
		case object:
			parts[i] = p.names[i] + " |-> " + parts[i]
		}
	}
	switch p.kind {
	case anything:
		return "_"
	case scalar:
		return p.scalar.String()
	case word:
		return strconv.Quote(p.text)
	case sequence:
		return "<<" + strings.Join(parts, ", ") + ">>"
	case set:
		return "{" + strings.Join(parts, ", ") + "}"
	case function:
		return "(" + strings.Join(parts, " @@ ") + ")"
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
