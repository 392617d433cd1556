package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/dustin/go-humanize"
	"github.com/fatih/color"
	"github.com/olekukonko/tablewriter/pkg/twwarp"
	"github.com/olekukonko/tablewriter/pkg/twwidth"

	"induce/check"
)

// Table writes a result's tables, traces and notes, and then its verdict. It leaves Result.Error
// to Problem, and so writes nothing for a spec that did not load.
func (t Terminal) Table(w io.Writer, r *check.Result) error {
	if r.Error != nil && len(r.Properties) == 0 && len(r.Answers) == 0 {
		return nil
	}
	var out bytes.Buffer
	for _, section := range []func(io.Writer, *check.Result) error{t.properties, t.answers, t.matrix, t.coverage} {
		if err := section(&out, r); err != nil {
			return err
		}
	}
	traces := tracesOf(r)
	for _, trace := range traces {
		out.WriteString("\n" + t.trace(trace))
	}
	if len(traces) > 0 {
		out.WriteString("\n")
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&out, "note: %s\n", printable(note))
	}
	fmt.Fprintf(&out, "%s: %s\n", t.verdict(r.Verdict, verdictWord(r)), printable(Summary(r)))
	_, err := w.Write(bytes.TrimPrefix(out.Bytes(), []byte("\n")))
	return err
}

// fold breaks a cell into lines that fit beside columns of the given width.
func (t Terminal) fold(text string, taken int) string {
	room := t.width() - taken
	if room < 14 {
		room = 40 // the table cannot fit, so it may as well be legible
	}
	if utf8.RuneCountInString(text) > room {
		shown, _ := excerpt(text, 1, 400)
		lines, _ := twwarp.WrapString(shown, room)
		text = strings.Join(lines, "\n")
	}
	return printable(text)
}

// fittedGrid is grid with the last column, which is plain text, folded into the room that is left.
func (t Terminal) fittedGrid(w io.Writer, header []string, rows [][]string) error {
	last := len(header) - 1
	taken := 3*len(header) + 1
	for column, title := range header[:last] {
		width := len(title)
		for _, row := range rows {
			for line := range strings.SplitSeq(row[column], "\n") {
				width = max(width, twwidth.Width(line))
			}
		}
		taken += width
	}
	for _, row := range rows {
		row[last] = t.fold(row[last], taken)
	}
	return grid(w, header, rows)
}

func (t Terminal) properties(w io.Writer, r *check.Result) error {
	if len(r.Properties) == 0 {
		return nil
	}
	var rows [][]string
	for _, row := range r.Properties {
		rows = append(rows, []string{printable(row.Name), t.verdict(row.Verdict, string(row.Verdict)),
			printable(row.Engine), seconds(row.Seconds), Evidence(row)})
	}
	return t.fittedGrid(w, []string{"Property", "Verdict", "Engine", "Time", "Evidence"}, rows)
}

func (t Terminal) answers(w io.Writer, r *check.Result) error {
	if len(r.Answers) == 0 {
		return nil
	}
	var rows [][]string
	for _, a := range r.Answers {
		rows = append(rows, []string{t.fold(questionText(a), t.width()*2/3), t.verdict(a.Verdict, answerText(a)),
			printable(a.Engine), seconds(a.Seconds), answerEvidence(a)})
	}
	return t.fittedGrid(w, []string{"Query", "Answer", "Engine", "Time", "Evidence"}, rows)
}

// matrix has a row for each action and a numbered column for each conjunct: names across the top
// would not fit. If the numbers do not fit either, it keeps to the conjuncts that are not proved.
func (t Terminal) matrix(w io.Writer, r *check.Result) error {
	m := r.Matrix
	if m == nil {
		return nil
	}
	room := t.width() - 4
	for _, action := range m.Actions {
		room = min(room, t.width()-4-twwidth.Width(action))
	}
	columns := max(room/5, 4)
	var shown []int
	for i, cells := range m.Cells {
		if len(m.Cells) <= 2*columns || slices.ContainsFunc(cells, func(c check.Cell) bool { return c.Verdict != check.Proved }) {
			shown = append(shown, i)
		}
	}
	for some := range slices.Chunk(shown, columns) {
		if err := t.matrixColumns(w, m, some); err != nil {
			return err
		}
	}
	var legend strings.Builder
	for _, i := range shown {
		line := fmt.Sprintf("%4d  %s", i+1, printable(m.Conjuncts[i]))
		if i < len(m.Sources) && m.Sources[i] != nil {
			line += "  " + t.paint(fileLine(m.Sources[i]), color.Faint)
		}
		legend.WriteString(line + "\n")
	}
	if hidden := len(m.Cells) - len(shown); hidden > 0 {
		fmt.Fprintf(&legend, "Not shown: %s, proved for every action.\n", counted(hidden, "conjunct"))
	}
	_, err := io.WriteString(w, legend.String())
	return err
}

func (t Terminal) matrixColumns(w io.Writer, m *check.Matrix, conjuncts []int) error {
	header := []string{"Action"}
	for _, i := range conjuncts {
		header = append(header, strconv.Itoa(i+1))
	}
	var rows [][]string
	for j, action := range m.Actions {
		row := []string{printable(action)}
		for _, i := range conjuncts {
			verdict := m.Cells[i][j].Verdict
			row = append(row, t.verdict(verdict, cellMark(verdict)))
		}
		rows = append(rows, row)
	}
	return grid(w, header, rows)
}

func cellMark(v check.Verdict) string {
	switch {
	case v == check.Proved:
		return "✓"
	case isFailure(v):
		return "✗"
	}
	return "?"
}

var firingVerdict = map[check.Firing]check.Verdict{check.Fires: check.Proved, check.NeverFires: check.Violated}

func (t Terminal) coverage(w io.Writer, r *check.Result) error {
	if len(r.Coverage) == 0 {
		return nil
	}
	header := []string{"Action", "Source", "Coverage"}
	counts := slices.ContainsFunc(r.Coverage, func(c check.Coverage) bool { return c.Count > 0 })
	if counts {
		header = append(header, "Times")
	}
	var rows [][]string
	for _, c := range r.Coverage {
		row := []string{printable(c.Action), printable(fileLine(c.Location)), t.verdict(firingVerdict[c.Firing], string(c.Firing))}
		if counts {
			row = append(row, humanize.Comma(c.Count))
		}
		rows = append(rows, row)
	}
	return grid(w, header, rows)
}
