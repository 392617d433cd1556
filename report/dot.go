package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"induce/check"
)

// dotEscapes keeps text literal in a quoted label, where Graphviz also expands entities.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\n", `\l`)

// DOT writes a state graph for Graphviz. Initial states have a double border.
func DOT(w io.Writer, d *check.Diagram) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format+"\n", args...) } // Flush reports the error
	label := func(lines []string) string { return dotEscapes.Replace(printable(strings.Join(lines, "\n") + "\n")) }
	line(`digraph "%s" {`, dotEscapes.Replace(d.Name))
	line(`  node [shape=box, fontname=monospace];`)
	for i, state := range d.States {
		var lines []string
		for _, b := range state {
			lines = append(lines, b.Name+" = "+layout(b.Value, len(b.Name)+3, 60))
		}
		border := ""
		if i < d.Initial {
			border = ", peripheries=2"
		}
		line(`  s%d [label="%s"%s];`, i, label(lines), border)
	}
	for _, e := range d.Edges {
		line(`  s%d -> s%d [label="%s"];`, e.From, e.To, label(e.Actions))
	}
	line("}")
	return out.Flush()
}
