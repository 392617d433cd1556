package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"induce/check"
)

// trace shows the first and the last state whole, and what each step changes.
func (t Terminal) trace(trace titledTrace) string {
	var out strings.Builder
	steps, loop := trace.Steps, trace.Loop
	size := counted(len(steps), "state")
	if trace.Shortest {
		size += ", a shortest trace"
	}
	fmt.Fprintf(&out, "%s (%s):\n\n", t.paint(trace.Title, color.Bold), size)
	digits := len(strconv.Itoa(len(steps)))
	indent := strings.Repeat(" ", digits+5)
	heading := func(mark, action string, at *check.Location, remark string) {
		line := fmt.Sprintf(" %*s  %s  %s%s", digits, mark, t.paint(action, color.FgCyan, color.Bold), t.paint(fileLine(at), color.Faint), remark)
		out.WriteString(strings.TrimRight(line, " ") + "\n")
	}
	for i, step := range steps {
		remark := ""
		if loop != nil && !loop.Stutters && loop.Start == i {
			remark = "  " + t.paint("<- the loop starts in this state", color.FgYellow)
		}
		heading(strconv.Itoa(i+1), call(step.Action, step.Arguments), step.Location, remark)
		if i == 0 {
			t.state(&out, indent, step.Shown())
		} else {
			t.changes(&out, indent, step.Changes)
		}
	}
	if loop != nil {
		if loop.Stutters {
			heading("↺", "stays in this state for ever", nil, "")
		} else {
			heading("↺", call(loop.Action, loop.Arguments), loop.Location, "  "+t.paint(fmt.Sprintf("back to state %d, for ever", loop.Start+1), color.FgYellow))
			t.changes(&out, indent, loop.Changes)
		}
		for _, note := range loop.Fairness {
			fmt.Fprintf(&out, " fairness: %s: %s\n", printable(note.Condition), printable(note.How))
		}
	}
	if len(steps) > 1 {
		fmt.Fprintf(&out, "\n State %d in full:\n", len(steps))
		t.state(&out, indent, steps[len(steps)-1].Shown())
	}
	for _, note := range trace.Notes {
		fmt.Fprintf(&out, " note: %s\n", printable(note))
	}
	return out.String()
}

func (t Terminal) state(out *strings.Builder, indent string, state []check.Binding) {
	for _, b := range state {
		head := indent + b.Name + " = "
		out.WriteString(printable(head+layout(b.Value, utf8.RuneCountInString(head), t.width())) + "\n")
	}
}

func (t Terminal) changes(out *strings.Builder, indent string, changes []check.Change) {
	if len(changes) == 0 {
		out.WriteString(indent + t.paint("(no change)", color.Faint) + "\n")
	}
	for _, c := range changes {
		head := printable(indent + c.Path + ": ")
		column := utf8.RuneCountInString(head)
		line := func(sign, text string, hue color.Attribute) {
			out.WriteString(head + t.paint(sign+layout(text, column+len(sign), t.width()), hue) + "\n")
			head = strings.Repeat(" ", column)
		}
		if c.Old != "" && c.New != "" {
			if column+len(c.Old)+len(c.New)+4 <= t.width() {
				out.WriteString(head + printable(c.Old) + " -> " + t.paint(c.New, color.Bold) + "\n")
			} else {
				line("   ", c.Old, color.Reset)
				line("-> ", c.New, color.Bold)
			}
			continue
		}
		for _, gone := range append([]string{c.Old}, c.Removed...) {
			if gone != "" {
				line("- ", gone, color.FgRed)
			}
		}
		for _, added := range append([]string{c.New}, c.Added...) {
			if added != "" {
				line("+ ", added, color.FgGreen)
			}
		}
	}
}

// layout breaks a value that starts in the given column between its outermost parts, and so on
// inwards, until it fits the width.
func layout(text string, column, width int) string {
	if column+utf8.RuneCountInString(text) <= width || column > width*3/4 {
		return text
	}
	start, parts := outermostParts(text)
	if len(parts) == 0 {
		return text
	}
	column += utf8.RuneCountInString(text[:start])
	var out strings.Builder
	out.WriteString(text[:start])
	used := column
	for i, part := range parts {
		size := utf8.RuneCountInString(part)
		// Short parts, such as numbers, share a line.
		if i > 0 && size <= 12 && used+1+size <= width {
			out.WriteString(" ")
			used++
		} else if i > 0 {
			out.WriteString("\n" + strings.Repeat(" ", column))
			used = column
		}
		out.WriteString(layout(part, used, width))
		used += size
	}
	return out.String()
}

// outermostParts finds the last bracket of text that is inside no other. It returns where the
// bracket's content starts, and the rest of text, cut after each of that bracket's separators.
func outermostParts(text string) (start int, parts []string) {
	depth, from := 0, 0
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case text[i] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case strings.HasPrefix(rest, "<<") || strings.IndexByte("([{", text[i]) >= 0:
			if text[i] == '<' {
				i++
			}
			if depth++; depth == 1 {
				start, from, parts = i+1, i+1, nil
			}
		case strings.HasPrefix(rest, ">>") || strings.IndexByte(")]}", text[i]) >= 0:
			if text[i] == '>' {
				i++
			}
			depth--
		case depth == 1 && text[i] == ' ' && (strings.HasSuffix(text[:i], ",") || strings.HasSuffix(text[:i], "@@")):
			parts, from = append(parts, text[from:i]), i+1
		}
	}
	if start == 0 {
		return 0, nil
	}
	return start, append(parts, text[from:])
}
