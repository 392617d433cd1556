package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/fatih/color"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"

	"induce/check"
)

// Terminal renders results as text. The zero Terminal writes no colour.
type Terminal struct {
	Color bool
	// Width is the number of columns to stay within where possible; 0 means 100.
	Width int
}

func (t Terminal) width() int {
	if t.Width == 0 {
		return 100
	}
	return max(t.Width, 40)
}

// printable keeps a spec's text from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r != '\n' && unicode.IsControl(r):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (t Terminal) paint(text string, attributes ...color.Attribute) string {
	if !t.Color || text == "" {
		return printable(text)
	}
	c := color.New(attributes...)
	c.EnableColor()
	return c.Sprint(printable(text))
}

func (t Terminal) verdict(v check.Verdict, text string) string {
	switch {
	case v == check.Proved:
		return t.paint(text, color.FgGreen)
	case isFailure(v):
		return t.paint(text, color.FgRed, color.Bold)
	}
	return t.paint(text, color.FgYellow)
}

// grid draws one table. The caller has passed every cell through printable or paint.
func grid(w io.Writer, header []string, rows [][]string) error {
	table := tablewriter.NewTable(w,
		tablewriter.WithHeaderAutoFormat(tw.Off),
		tablewriter.WithHeaderAlignment(tw.AlignLeft),
		tablewriter.WithRowAutoWrap(tw.WrapNone))
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	return table.Render()
}

// Problem writes an error as compilers do: its place and cause, then the source line.
func (t Terminal) Problem(w io.Writer, p *check.Problem) error {
	var out strings.Builder
	if l := p.Location; l != nil {
		out.WriteString(t.paint(l.String()+":", color.Bold) + " ")
	}
	fmt.Fprintf(&out, "%s %s\n", t.verdict(check.Errored, "error:"), printable(p.Cause))
	if l := p.Location; l != nil && strings.TrimSpace(l.Text) != "" {
		line, column := excerpt(l.Text, l.Column, t.width()-10)
		number := strconv.Itoa(l.Line)
		fmt.Fprintf(&out, " %s | %s\n %*s | %*s%s\n", number, printable(line), len(number), "", column-1, "", t.verdict(check.Errored, "^"))
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// excerpt cuts a long line down to the part around a column, and gives the column's new place.
func excerpt(line string, column, width int) (string, int) {
	runes := []rune(line)
	column = min(max(column, 1), len(runes)+1)
	if len(runes) <= width {
		return line, column
	}
	start := max(0, min(column-width/2, len(runes)-width))
	cut := runes[start : start+width]
	if start > 0 {
		cut[0] = '…'
	}
	if start+width < len(runes) {
		cut[width-1] = '…'
	}
	return string(cut), column - start
}
