package suite

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"induce/tla/source"
)

// document is a TOML file that knows where its values are, which go-toml's decoder does not say.
type document struct {
	file    *source.File
	offsets map[string]int // by path
	// fault is the first one found. Readers go on with zero values, so that callers check once.
	fault error
}

// node is a value in a document, with the key that led to it.
type node struct {
	doc    *document
	path   string
	key    string
	offset int
	value  any
}

func parseDocument(file *source.File) (node, error) {
	var root map[string]any
	if err := toml.Unmarshal([]byte(file.Text), &root); err != nil {
		pos := source.Pos{File: file}
		if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, column := fault.Position()
			for range line - 1 {
				pos.Offset += strings.IndexByte(file.Text[pos.Offset:], '\n') + 1
			}
			pos.Offset = min(pos.Offset+column-1, len(file.Text))
		}
		return node{}, &source.Error{Kind: source.InConfig, Pos: pos, Cause: strings.TrimPrefix(err.Error(), "toml: ")}
	}
	doc := &document{file: file, offsets: map[string]int{}}
	doc.locateAll()
	return node{doc: doc, value: root}, nil
}

func keyPath(path, key string) string     { return path + "." + strconv.Quote(key) }
func indexPath(path string, i int) string { return path + "." + strconv.Itoa(i) }

func (d *document) locateAll() {
	var parser unstable.Parser
	parser.Reset([]byte(d.file.Text))
	table, lengths := "", map[string]int{}
	for parser.NextExpression() {
		expr := parser.Expression()
		if expr.Kind == unstable.KeyValue {
			d.locate(table, expr)
			continue
		}
		table = ""
		for keys := expr.Key(); keys.Next(); {
			table = d.note(keyPath(table, string(keys.Node().Data)), keys.Node())
			if keys.IsLast() && expr.Kind == unstable.ArrayTable {
				lengths[table]++
			}
			if n := lengths[table]; n > 0 {
				table = d.note(indexPath(table, n-1), keys.Node())
			}
		}
	}
}

func (d *document) locate(path string, n *unstable.Node) {
	switch n.Kind {
	case unstable.KeyValue:
		for keys := n.Key(); keys.Next(); {
			path = d.note(keyPath(path, string(keys.Node().Data)), keys.Node())
		}
		d.locate(path, n.Value())
	case unstable.InlineTable:
		for members := n.Children(); members.Next(); {
			d.locate(path, members.Node())
		}
	case unstable.Array:
		for i, items := 0, n.Children(); items.Next(); i++ {
			d.locate(d.note(indexPath(path, i), items.Node()), items.Node())
		}
	}
}

func (d *document) note(path string, n *unstable.Node) string {
	if _, known := d.offsets[path]; !known && n.Raw.Length > 0 {
		d.offsets[path] = int(n.Raw.Offset)
	}
	return path
}

func (n node) child(path, key string, value any) node {
	offset, known := n.doc.offsets[path]
	if !known {
		offset = n.offset
	}
	return node{n.doc, path, key, offset, value}
}

func (n node) refuse(format string, args ...any) {
	if n.doc.fault == nil {
		pos := source.Pos{File: n.doc.file, Offset: n.offset}
		n.doc.fault = &source.Error{Kind: source.InConfig, Pos: pos, Cause: fmt.Sprintf(format, args...)}
	}
}

func as[T any](n node, wanted string) T {
	value, ok := n.value.(T)
	if !ok {
		n.refuse("%s must be %s", n.key, wanted)
	}
	return value
}

// members lists a table's values in the file's order.
func (n node) members() []node {
	var members []node
	for key, value := range as[map[string]any](n, "a table") {
		members = append(members, n.child(keyPath(n.path, key), key, value))
	}
	slices.SortFunc(members, inFileOrder)
	return members
}

func inFileOrder(a, b node) int { return cmp.Compare(a.offset, b.offset) }

// items lists the elements of an array, which must have some.
func (n node) items() []node {
	var items []node
	for i, value := range as[[]any](n, "an array") {
		items = append(items, n.child(indexPath(n.path, i), "an element of "+n.key, value))
	}
	if len(items) == 0 {
		n.refuse("%s is empty", n.key)
	}
	return items
}

func (n node) flag() bool { return as[bool](n, "true or false") }

func (n node) text() string {
	text := as[string](n, "a string")
	if strings.TrimSpace(text) == "" {
		n.refuse("%s is empty", n.key)
	}
	return text
}

func (n node) natural() int64 {
	number := as[int64](n, "a whole number")
	if number < 0 {
		n.refuse("%s must not be negative", n.key)
	}
	return number
}

func each[T any](n node, read func(node) T) []T {
	var values []T
	for _, item := range n.items() {
		values = append(values, read(item))
	}
	return values
}

func oneOf[T ~string](n node, choices []T) T {
	choice := T(n.text())
	if !slices.Contains(choices, choice) {
		n.refuse("%s must be one of %s", n.key, listed(choices))
	}
	return choice
}

func listed[T ~string](words []T) string {
	var out []string
	for _, word := range words {
		out = append(out, string(word))
	}
	return strings.Join(out, ", ")
}
