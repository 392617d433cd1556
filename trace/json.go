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
	// patterns holds the node's readings, once made.
	patterns *[dialects]*Pattern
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
	p := jsonParser{file, json.NewDecoder(strings.NewReader(file.Text)), map[memberText][2]*node{}}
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
	// members holds keys with their values. A long run repeats most of them, and shares their nodes.
	// A fault in one is found where it first stands.
	members map[memberText][2]*node
}

type memberText struct {
	depth int
	text  string
}

// longestShared keeps the hashing of nested members linear.
const longestShared = 1 << 12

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

// share returns the first member that was spelt like the one just read.
func (p jsonParser) share(depth int, key, item *node) (_, _ *node) {
	text := memberText{depth, p.file.Text[key.pos.Offset:p.decoder.InputOffset()]}
	if len(text.text) > longestShared {
		return key, item
	}
	if first, seen := p.members[text]; seen {
		return first[0], first[1]
	}
	p.members[text] = [2]*node{key, item}
	return key, item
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
		var key *node
		if n.isObject() {
			if key, err = p.token(); err != nil {
				return nil, err
			}
			if seen[key.text()] {
				return nil, errorAt(key.pos, "the key %q appears twice", key.text())
			}
			seen[key.text()] = true
		}
		item, err := p.value(depth + 1)
		if err != nil {
			return nil, err
		}
		if key != nil {
			key, item = p.share(depth, key, item)
			n.keys = append(n.keys, key)
		}
		n.items = append(n.items, item)
	}
	_, err = p.token()
	return n, err
}
