package check

import (
	"errors"
	"fmt"
	"math"

	"induce/tla/source"
	"induce/tla/value"
)

// Location is a place in a file. Lines and columns count from 1.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	// Text is the whole source line, unless that is very long.
	Text string `json:"text,omitempty"`
}

// Locate turns a position into a Location, which is nil for the zero position.
func Locate(pos source.Pos) *Location {
	if pos.File == nil {
		return nil
	}
	line, column := pos.LineColumn()
	l := &Location{File: pos.File.Name, Line: line, Column: column}
	if text := pos.LineText(); len(text) <= maxQuotedLine {
		l.Text = text
	}
	return l
}

// maxQuotedLine keeps a file that is all one line out of reports.
const maxQuotedLine = 4096

func (l *Location) String() string {
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}

// Problem is an error as it is reported.
type Problem struct {
	Cause    string    `json:"cause"`
	Location *Location `json:"location,omitempty"`
}

func (p *Problem) Error() string {
	if p.Location == nil {
		return p.Cause
	}
	return p.Location.String() + ": " + p.Cause
}

// pastLimit is the kind of a fault that is a limit of the checker, not a mistake in the spec.
const pastLimit source.Kind = math.MaxUint8

// asFault returns err as the first result if it points at the user's input, and else as the second.
func asFault(err error) (*source.Error, error) {
	fault, ok := errors.AsType[*source.Error](err)
	switch {
	case !ok:
		return nil, err
	case errors.Is(err, value.ErrLimit):
		return &source.Error{Kind: pastLimit, Pos: fault.Pos, Cause: fault.Cause}, nil
	}
	return fault, nil
}

var exitForKind = map[source.Kind]int{
	source.InSpec:       ExitSpec,
	source.InConfig:     ExitConfig,
	source.InUsage:      ExitUsage,
	source.InEvaluation: ExitEvaluation,
	source.FailedAssert: ExitAssert,
	pastLimit:           ExitOther,
}

// Fail records err as what ended the run. A *source.Error gives its place and its exit status.
func (r *Result) Fail(err error) *Result {
	r.Schema, r.Verdict, r.ExitStatus = Schema, Errored, ExitOther
	r.Error = &Problem{Cause: err.Error()}
	if r.Properties == nil {
		r.Properties = []Row{}
	}
	if fault, _ := asFault(err); fault != nil {
		r.Error = &Problem{Cause: fault.Cause, Location: Locate(fault.Pos)}
		r.ExitStatus = exitForKind[fault.Kind]
		if fault.Kind == source.FailedAssert {
			r.Verdict = Violated
		}
	}
	return r
}

func usageError(format string, args ...any) error {
	return &source.Error{Kind: source.InUsage, Cause: fmt.Sprintf(format, args...)}
}
