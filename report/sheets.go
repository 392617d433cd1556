package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"induce/check"
	"induce/suite"
)

// sheet is a table in no particular format.
type sheet struct {
	Title  string
	Header []string
	Rows   [][]cell
}

// cell is text, and the verdict whose colour it takes, if any.
type cell struct {
	Text string
	Tone check.Verdict
}

func plain(text string) cell           { return cell{Text: text} }
func verdictCell(v check.Verdict) cell { return cell{string(v), v} }

var statusTone = map[suite.Status]check.Verdict{suite.Met: check.Proved, suite.Unmet: check.Violated}

func statusCell(s suite.Status) cell { return cell{string(s), cmp.Or(statusTone[s], check.Unknown)} }

var suiteTone = map[suite.Verdict]check.Verdict{suite.Passed: check.Proved, suite.Failed: check.Violated}

// single is the result of a lone command, which reports show without a table of entries.
func single(r *suite.Result) *check.Result {
	if r.Suite == "" && len(r.Entries) == 1 {
		return r.Entries[0].Result
	}
	return nil
}

// headline gives a report's title, its verdict and a summary.
func headline(r *suite.Result) (title string, verdict cell, summary string) {
	if one := single(r); one != nil {
		return r.Entries[0].Name, cell{verdictWord(one), one.Verdict}, Summary(one)
	}
	parts := []string{fmt.Sprintf("%s of %s met", humanize.Comma(int64(r.Count(suite.Met))), counted(len(r.Entries), "expectation"))}
	for _, status := range []suite.Status{suite.Unmet, suite.Undecided, suite.NotRun} {
		if n := r.Count(status); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, status))
		}
	}
	if r.Shard != nil {
		parts = append(parts, "shard "+r.Shard.String())
	}
	if len(r.MissingShards) > 0 {
		parts = append(parts, missingShards(r))
	}
	verdict = cell{string(r.Verdict), cmp.Or(suiteTone[r.Verdict], check.Unknown)}
	return cmp.Or(r.Suite, "induce"), verdict, strings.Join(append(parts, seconds(r.Seconds)), "; ")
}

func missingShards(r *suite.Result) string {
	var names []string
	for _, shard := range r.MissingShards {
		names = append(names, shard.String())
	}
	return "missing shard " + strings.Join(names, ", ")
}

// entrySheet has a row for each entry of a suite.
func entrySheet(r *suite.Result) sheet {
	s := sheet{Header: []string{"Entry", "Outcome", "Verdict", "Time", "Evidence"}}
	for _, o := range r.Entries {
		verdict, time := "", ""
		if o.Result != nil {
			verdict, time = verdictWord(o.Result), seconds(o.Result.Seconds)
		}
		s.Rows = append(s.Rows, []cell{plain(o.Name), statusCell(o.Status), plain(verdict), plain(time), plain(entryEvidence(o))})
	}
	return s
}

// entryEvidence leaves out engines and lemmas, so that it is the same from run to run.
func entryEvidence(o suite.Outcome) string {
	r := o.Result
	if r == nil || o.Detail != "" {
		return o.Detail
	}
	var parts []string
	for _, row := range r.Properties {
		if isFailure(row.Verdict) {
			name := row.Name
			if row.Kind == check.ReplayRow || row.Trace != nil && row.Trace.Shortest {
				name += " after " + counted(max(row.TraceStates-1, 0), "step")
			}
			parts = append(parts, name)
		}
	}
	switch {
	case r.Error != nil:
		return r.Error.Error()
	case len(r.Answers) > 0:
		for _, a := range r.Answers {
			parts = append(parts, answerText(a))
		}
	case parts == nil:
		parts = append(parts, counted(len(r.Properties), "property"))
	}
	return strings.Join(parts, ", ")
}

// resultSheets holds everything of one result but its traces and notes.
func resultSheets(r *check.Result) []sheet {
	properties := sheet{Header: []string{"Property", "Verdict", "Engine", "Time", "Evidence"}}
	for _, row := range r.Properties {
		properties.Rows = append(properties.Rows, []cell{plain(row.Name), verdictCell(row.Verdict),
			plain(row.Engine), plain(seconds(row.Seconds)), plain(Evidence(row))})
	}
	answers := sheet{Header: []string{"Query", "Answer", "Engine", "Time", "Evidence"}}
	for _, a := range r.Answers {
		answers.Rows = append(answers.Rows, []cell{plain(questionText(a)), {answerText(a), a.Verdict},
			plain(a.Engine), plain(seconds(a.Seconds)), plain(answerEvidence(a))})
	}
	sheets := []sheet{properties, answers, obligationSheet(r.Matrix), coverageSheet(r.Coverage)}
	return slices.DeleteFunc(sheets, func(s sheet) bool { return s.Rows == nil })
}

func obligationSheet(m *check.Matrix) sheet {
	if m == nil {
		return sheet{}
	}
	s := sheet{Header: append([]string{"Conjunct"}, m.Actions...)}
	for i, conjunct := range m.Conjuncts {
		row := []cell{plain(conjunct)}
		for _, c := range m.Cells[i] {
			row = append(row, cell{cellMark(c.Verdict), c.Verdict})
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

func coverageSheet(coverage []check.Coverage) sheet {
	s := sheet{Header: []string{"Action", "Source", "Coverage"}}
	counts := slices.ContainsFunc(coverage, func(c check.Coverage) bool { return c.Count > 0 })
	if counts {
		s.Header = append(s.Header, "Times")
	}
	for _, c := range coverage {
		row := []cell{plain(c.Action), plain(fileLine(c.Location)), {string(c.Firing), firingVerdict[c.Firing]}}
		if counts {
			row = append(row, plain(humanize.Comma(c.Count)))
		}
		s.Rows = append(s.Rows, row)
	}
	return s
}

// controlSheets has a matrix for each module with controls: a row for each fault, and a column for
// each property. That of a property which no control breaks is empty.
func controlSheets(r *suite.Result) []sheet {
	var sheets []sheet
	column := func(p suite.Property) (*sheet, int) {
		at := slices.IndexFunc(sheets, func(s sheet) bool { return s.Title == p.Module })
		if at < 0 {
			at, sheets = len(sheets), append(sheets, sheet{Title: p.Module, Header: []string{"Fault"}})
		}
		s := &sheets[at]
		if !slices.Contains(s.Header[1:], p.Name) {
			s.Header = append(s.Header, p.Name)
		}
		return s, 1 + slices.Index(s.Header[1:], p.Name)
	}
	controls := slices.DeleteFunc(slices.Clone(r.Entries), func(o suite.Outcome) bool { return o.Kind != suite.Control || o.Result == nil })
	for _, o := range controls {
		column(o.Target())
	}
	for _, p := range r.Unbroken {
		column(p)
	}
	rows := map[[2]string]int{} // by module and fault
	for _, o := range controls {
		s, at := column(o.Target())
		fault := cmp.Or(o.Fault, o.Name)
		row, known := rows[[2]string{s.Title, fault}]
		if !known {
			row, s.Rows = len(s.Rows), append(s.Rows, make([]cell, len(s.Header)))
			rows[[2]string{s.Title, fault}] = row
			s.Rows[row][0] = plain(fault)
		}
		// Of several instances with one fault, the mark shows any that did not break.
		if mark := &s.Rows[row][at]; mark.Text == "" || mark.Tone == check.Proved {
			tone := statusCell(o.Status).Tone
			*mark = cell{cellMark(tone), tone}
		}
	}
	return slices.DeleteFunc(sheets, func(s sheet) bool { return s.Rows == nil })
}

// unbrokenLines has a line for each module with properties that no control breaks.
func unbrokenLines(r *suite.Result) []string {
	var modules []string
	names := map[string][]string{}
	for _, p := range r.Unbroken {
		if names[p.Module] == nil {
			modules = append(modules, p.Module)
		}
		names[p.Module] = append(names[p.Module], p.Name)
	}
	var lines []string
	for _, module := range modules {
		lines = append(lines, fmt.Sprintf("no control breaks %s (%s)", strings.Join(names[module], ", "), module))
	}
	return lines
}

// remarks lists a result's error and notes.
func remarks(r *check.Result) []string {
	if r.Error != nil {
		return append([]string{"error: " + r.Error.Error()}, r.Notes...)
	}
	return r.Notes
}
