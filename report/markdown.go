package report

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"induce/check"
	"induce/suite"
)

// Markdown writes GitHub-flavoured Markdown. Of a suite, only the entries that are not met get
// their tables and traces, which keeps it short enough for a comment or a job summary.
func Markdown(w io.Writer, r *suite.Result) error {
	var out markdown
	title, verdict, summary := headline(r)
	fmt.Fprintf(&out.Builder, "# %s\n\n%s: %s\n", markdownText(title), markdownCell(verdict), markdownText(summary))
	if one := single(r); one != nil {
		out.result(one)
	} else {
		out.table(entrySheet(r))
		out.list(unbrokenLines(r))
		for _, o := range r.Entries {
			if o.Status != suite.Met && o.Result != nil {
				fmt.Fprintf(&out.Builder, "\n## %s\n", markdownText(o.Name))
				out.result(o.Result)
			}
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

type markdown struct{ strings.Builder }

func (m *markdown) result(r *check.Result) {
	for _, s := range resultSheets(r) {
		m.table(s)
	}
	m.list(remarks(r))
	for _, trace := range tracesOf(r) {
		text := Terminal{}.trace(trace)
		fence := fenceFor(text, 3)
		fmt.Fprintf(&m.Builder, "\n%stext\n%s%s\n", fence, text, fence)
	}
}

func (m *markdown) table(s sheet) {
	m.WriteString("\n|")
	for _, title := range s.Header {
		fmt.Fprintf(&m.Builder, " %s |", markdownText(title))
	}
	m.WriteString("\n|" + strings.Repeat("---|", len(s.Header)) + "\n")
	for _, row := range s.Rows {
		m.WriteString("|")
		for _, c := range row {
			fmt.Fprintf(&m.Builder, " %s |", markdownCell(c))
		}
		m.WriteString("\n")
	}
}

func (m *markdown) list(items []string) {
	if len(items) > 0 {
		m.WriteString("\n")
	}
	for _, item := range items {
		fmt.Fprintf(&m.Builder, "- note: %s\n", markdownText(item))
	}
}

func markdownCell(c cell) string {
	if isFailure(c.Tone) {
		return "**" + markdownText(c.Text) + "**"
	}
	return markdownText(c.Text)
}

var (
	// Besides markup, this has what GitHub would turn into a link or a formula.
	markdownSyntax = regexp.MustCompile("[\\\\`*_\\[\\]<>|~&#!$@]|:/|(?i:www\\.)")
	backticks      = regexp.MustCompile("`+")
)

func markdownText(text string) string {
	line := strings.ReplaceAll(printable(text), "\n", " ")
	return markdownSyntax.ReplaceAllStringFunc(line, func(match string) string {
		return match[:len(match)-1] + `\` + match[len(match)-1:]
	})
}

// fenceFor is longer than any run of backticks in text.
func fenceFor(text string, least int) string {
	for _, run := range backticks.FindAllString(text, -1) {
		least = max(least, len(run)+1)
	}
	return strings.Repeat("`", least)
}

// MarkdownTable writes any table of plain text, with notes below it.
func MarkdownTable(w io.Writer, header []string, rows [][]string, notes []string) error {
	s := sheet{Header: header}
	for _, row := range rows {
		var cells []cell
		for _, text := range row {
			cells = append(cells, plain(text))
		}
		s.Rows = append(s.Rows, cells)
	}
	var out markdown
	out.table(s)
	out.list(notes)
	_, err := io.WriteString(w, strings.TrimPrefix(out.String(), "\n"))
	return err
}
