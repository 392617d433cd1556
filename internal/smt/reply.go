package smt

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// mostNested is far above the depth of any reply to the commands that are sent.
const mostNested = 64

// reply is an S-expression: a word, which may be a string or a quoted symbol, or a list.
type reply struct {
	word   string
	items  []reply
	isList bool
}

func (r reply) String() string {
	if !r.isList {
		return r.word
	}
	parts := make([]string, len(r.items))
	for i, item := range r.items {
		parts[i] = item.String()
	}
	return "(" + strings.Join(parts, " ") + ")"
}

var errClosing = errors.New("a bracket closes that was not opened")

// readReply waits for no input past the line on which the reply ends.
func readReply(in *bufio.Reader) (reply, error) { return readNested(in, 0) }

func readNested(in *bufio.Reader, depth int) (reply, error) {
	for {
		c, err := in.ReadByte()
		switch {
		case err != nil:
			return reply{}, err
		case c == ';':
			_, _ = in.ReadString('\n') // the next read meets the same error
		case c == ')':
			return reply{}, errClosing
		case c == '(':
			return readList(in, depth)
		case c == '"' || c == '|':
			return readQuoted(in, c)
		case c > ' ':
			return readWord(in, c), nil
		}
	}
}

func readList(in *bufio.Reader, depth int) (reply, error) {
	if depth == mostNested {
		return reply{}, errors.New("the reply nests too deeply")
	}
	list := reply{isList: true}
	for {
		item, err := readNested(in, depth+1)
		switch err {
		case nil:
			list.items = append(list.items, item)
		case errClosing:
			return list, nil
		default:
			return reply{}, err
		}
	}
}

// readQuoted keeps the quotes. Within a string, two quotes stand for one.
func readQuoted(in *bufio.Reader, quote byte) (reply, error) {
	word := []byte{quote}
	for {
		part, err := in.ReadBytes(quote)
		if word = append(word, part...); err != nil {
			return reply{}, io.ErrUnexpectedEOF
		}
		if next, _ := in.Peek(1); quote != '"' || string(next) != `"` {
			return reply{word: string(word)}, nil
		}
		word = append(word, quote)
		_, _ = in.Discard(1) // it has been peeked at
	}
}

func readWord(in *bufio.Reader, first byte) reply {
	word := []byte{first}
	for {
		next, err := in.Peek(1)
		if err != nil || next[0] <= ' ' || strings.IndexByte(`();"|`, next[0]) >= 0 {
			return reply{word: string(word)}
		}
		word = append(word, next[0])
		_, _ = in.Discard(1) // it has been peeked at
	}
}
