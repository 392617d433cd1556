package trace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"induce/tla/source"
)

// maxNesting is far above any real state, and keeps recursion over nodes shallow.
const maxNesting = 1000

// node is a JSON value with its place.
type node struct {
	pos source.Pos
	// token is a bool, a string, a json.Number, nil, or the json.Delim that opens the node.
	token json.Token
	// items holds an array's elements or an object's values, and keys the object's keys.
	items, keys []*node
}

func (n *node) isArray() bool  { return n.token == json.Delim('[') }
func (n *node) isObject() bool { return n.token == json.Delim('{') }

// text is the content of a string, and otherwise empty.
func (n *node) text() string {
	text, _ := n.token.(string)
	return text
}

// field is nil when n is nil, is no object, or lacks the key.
func (n *node) field(key string) *node {
	if n == nil {
		return nil
	}
	for i, k := range n.keys {
		if k.text() == key {
			return n.items[i]
		}
	}
	return nil
}

func errorAt(pos source.Pos, format string, args ...any) error {
	return &source.Error{Kind: source.InUsage, Pos: pos, Cause: fmt.Sprintf(format, args...)}
}

// parseJSON reads every top-level value of a file.
func parseJSON(file *source.File) ([]*node, error) {
	p := jsonParser{file, json.NewDecoder(strings.NewReader(file.Text))}
	p.decoder.UseNumber()
	var nodes []*node
	for strings.TrimLeft(file.Text[p.decoder.InputOffset():], " \t\r\n") != "" {
		n, err := p.value(0)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, n)
	}
	return nodes, nil
}

type jsonParser struct {
	file    *source.File
	decoder *json.Decoder
}

func (p jsonParser) token() (*node, error) {
	rest := strings.TrimLeft(p.file.Text[p.decoder.InputOffset():], " \t\r\n,:")
	pos := source.Pos{File: p.file, Offset: len(p.file.Text) - len(rest)}
	token, err := p.decoder.Token()
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errorAt(pos, "the file ends in the middle of a JSON value")
	}
	if err != nil {
		return nil, errorAt(pos, "not valid JSON: %v", err)
	}
	return &node{pos: pos, token: token}, nil
}

func (p jsonParser) value(depth int) (*node, error) {
	n, err := p.token()
	if err != nil || !n.isArray() && !n.isObject() {
		return n, err
	}
	if depth >= maxNesting {
		return nil, errorAt(n.pos, "JSON is nested more than %d deep", maxNesting)
	}
	seen := map[string]bool{}
	for p.decoder.More() {
		if n.isObject() {
			key, err := p.token()
			if err != nil {
				return nil, err
			}
			if seen[key.text()] {
				return nil, errorAt(key.pos, "the key %q appears twice", key.text())
			}
			seen[key.text()] = true
			n.keys = append(n.keys, key)
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		n.items = append(n.items, item)
	}
	_, err = p.token()
	return n, err
}
