// Package source holds input files, positions in them, and the errors that point at them.
package source

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// File is the decoded text of one input.
type File struct {
	Name string
	Text string
}

// Pos is a place in a file. The zero Pos is nowhere.
type Pos struct {
	File   *File
	Offset int
}

// LineColumn counts from 1; columns count characters.
func (p Pos) LineColumn() (line, column int) {
	if p.File == nil {
		return 0, 0
	}
	before := p.File.Text[:p.Offset]
	start := strings.LastIndexByte(before, '\n') + 1
	return strings.Count(before, "\n") + 1, utf8.RuneCountInString(before[start:]) + 1
}

// LineText is the whole line that holds p.
func (p Pos) LineText() string {
	if p.File == nil {
		return ""
	}
	start := strings.LastIndexByte(p.File.Text[:p.Offset], '\n') + 1
	line, _, _ := strings.Cut(p.File.Text[start:], "\n")
	return strings.TrimSuffix(line, "\r")
}

func (p Pos) String() string {
	if p.File == nil {
		return ""
	}
	line, column := p.LineColumn()
	return fmt.Sprintf("%s:%d:%d", p.File.Name, line, column)
}

// Kind says whose fault an Error is, which decides the exit status.
type Kind uint8

// The kinds of Error.
const (
	InSpec Kind = iota
	InConfig
	InUsage
	InEvaluation
	FailedAssert
)

// Error is a fault in the user's input, with its place.
type Error struct {
	Kind  Kind
	Pos   Pos
	Cause string
}

func (e *Error) Error() string {
	if e.Pos.File == nil {
		return e.Cause
	}
	return e.Pos.String() + ": " + e.Cause
}
