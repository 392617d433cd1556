//go:build unix

package main

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"induce/report"
)

type row struct {
	name         string
	ours, theirs measure
}

func (r row) disagrees() bool {
	return r.ours.verdict.definite() && r.theirs.verdict.definite() && r.ours.verdict != r.theirs.verdict
}

type table struct {
	peer    string // empty if there is none
	rows    []row
	skipped []string
}

// metric is a figure of a run. Its floor, the clock's step or so, keeps logarithms finite.
type metric struct {
	name, unit string
	floor      float64
	read       func(measure) float64
}

func (m metric) of(run measure) float64 { return max(m.read(run), m.floor) }

var metrics = []metric{
	{"wall", "s", 0.001, func(m measure) float64 { return m.wall }},
	{"CPU", "s", 0.001, func(m measure) float64 { return m.cpu }},
	{"memory", "MB", 1, func(m measure) float64 { return m.megabytes }},
}

// figure keeps three significant digits, with no exponent.
func figure(x float64) string {
	return strconv.FormatFloat(x, 'f', min(max(2-int(math.Floor(math.Log10(x))), 0), 3), 64)
}

// counted lists the rows that go into the means: those with one answer from everybody.
func (t table) counted() []row {
	var rows []row
	for _, r := range t.rows {
		if r.ours.verdict.definite() && (t.peer == "" || r.theirs.verdict == r.ours.verdict) {
			rows = append(rows, r)
		}
	}
	return rows
}

func geometricMean(rows []row, value func(row) float64) float64 {
	sum := 0.0
	for _, r := range rows {
		sum += math.Log(value(r))
	}
	return math.Exp(sum / float64(len(rows)))
}

// mean is a row of geometric means; ok is false if no row counts.
func (t table) mean() (mean row, ok bool) {
	rows := t.counted()
	of := func(side func(row) measure) measure {
		mean := func(m metric) float64 { return geometricMean(rows, func(r row) float64 { return m.of(side(r)) }) }
		return measure{wall: mean(metrics[0]), cpu: mean(metrics[1]), megabytes: mean(metrics[2])}
	}
	return row{
		name:   fmt.Sprintf("geometric mean of %d", len(rows)),
		ours:   of(func(r row) measure { return r.ours }),
		theirs: of(func(r row) measure { return r.theirs }),
	}, len(rows) > 0
}

func (t table) header() []string {
	header := []string{"Model", "Verdict"}
	for _, m := range metrics {
		header = append(header, fmt.Sprintf("induce %s (%s)", m.name, m.unit))
		if t.peer != "" {
			header = append(header, fmt.Sprintf("%s %s (%s)", t.peer, m.name, m.unit), "ratio")
		}
	}
	return header
}

func (t table) cells(r row) []string {
	verdict := r.ours.outcome()
	if t.peer != "" && r.theirs.verdict != r.ours.verdict {
		verdict += fmt.Sprintf("; %s: %s", t.peer, r.theirs.outcome())
	}
	if r.disagrees() {
		verdict = "DISAGREE: " + verdict
	}
	cells := []string{r.name, verdict}
	for _, m := range metrics {
		ours, theirs := m.of(r.ours), m.of(r.theirs)
		cells = append(cells, qualified(r.ours.verdict, ours))
		if t.peer != "" {
			cells = append(cells, qualified(r.theirs.verdict, theirs), ratio(r, theirs/ours))
		}
	}
	return cells
}

func qualified(v verdict, x float64) string {
	switch v {
	case noAnswer:
		return "-"
	case timedOut:
		return "> " + figure(x)
	}
	return figure(x)
}

// ratio is the peer's figure over induce's, so more than 1 is a win.
func ratio(r row, x float64) string {
	switch ours, theirs := r.ours.verdict, r.theirs.verdict; {
	case ours == timedOut && theirs.definite():
		return "< " + figure(x)
	case ours == timedOut || ours == noAnswer || r.disagrees():
		return "-"
	default:
		return qualified(theirs, x)
	}
}

func (t table) write(w io.Writer) error {
	var rows [][]string
	for _, r := range t.rows {
		rows = append(rows, t.cells(r))
	}
	if mean, ok := t.mean(); ok {
		rows = append(rows, t.cells(mean))
	}
	notes := []string{fmt.Sprintf("the means cover %d of %d models; the others lack an answer, or agreement", len(t.counted()), len(t.rows))}
	if len(t.counted()) == len(t.rows) {
		notes = nil
	}
	for _, why := range t.skipped {
		notes = append(notes, "skipped "+why)
	}
	return report.MarkdownTable(w, t.header(), rows, notes)
}

func (t table) disagreement() error {
	var names []string
	for _, r := range t.rows {
		if r.disagrees() {
			names = append(names, r.name)
		}
	}
	if names == nil {
		return nil
	}
	return fmt.Errorf("the verdicts disagree on %s", strings.Join(names, ", "))
}
