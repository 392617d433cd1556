package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"induce/suite"
)

// Suite writes one table with a row for each entry, then the properties that no control breaks, and
// the verdict.
func (t Terminal) Suite(w io.Writer, r *suite.Result) error {
	if one := single(r); one != nil {
		if err := t.Table(w, one); err != nil || one.Error == nil {
			return err
		}
		return t.Problem(w, one.Error)
	}
	s := entrySheet(r)
	names := 0
	for _, o := range r.Entries {
		names = max(names, utf8.RuneCountInString(o.Name))
	}
	// On a screen, long names are folded; in a log, each entry's line can be searched for.
	const frame, leastEvidence = 40, 24
	name := printable
	if t.Width > 0 {
		names = min(names, t.width()-frame-leastEvidence)
		name = func(text string) string { return t.fold(text, t.width()-names) }
	} else {
		names = min(names, t.width()-frame-2*leastEvidence)
	}
	var rows [][]string
	for _, row := range s.Rows {
		rows = append(rows, []string{name(row[0].Text), t.verdict(row[1].Tone, row[1].Text),
			printable(row[2].Text), row[3].Text, t.fold(row[4].Text, frame+names)})
	}
	var out bytes.Buffer
	if err := grid(&out, s.Header, rows); err != nil {
		return err
	}
	for _, line := range unbrokenLines(r) {
		fmt.Fprintf(&out, "note: %s\n", printable(line))
	}
	_, verdict, summary := headline(r)
	fmt.Fprintf(&out, "%s: %s\n", t.verdict(verdict.Tone, verdict.Text), printable(summary))
	_, err := out.WriteTo(w)
	return err
}

// plainText is what the terminal shows of an entry, for formats that quote it.
func plainText(o suite.Outcome) (string, error) {
	var out strings.Builder
	if o.Result == nil {
		return "", nil
	}
	err := Terminal{}.Suite(&out, suite.Of(o.Result))
	return out.String(), err
}
