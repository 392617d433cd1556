//go:build unix

package main

import (
	"fmt"
	"html"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	panelWidth, panelGap = 240.0, 40.0
	rowHeight, top       = 18.0, 64.0
	ourColour            = "#0072b2"
	theirColour          = "#d55e00"
)

// plot draws a line for each model and a logarithmic panel for each metric.
func (t table) plot(w io.Writer) error {
	rows := slices.Clone(t.rows)
	if mean, ok := t.mean(); ok {
		rows = append(rows, mean)
	}
	left := 0.0
	for _, r := range rows {
		left = max(left, 7*float64(utf8.RuneCountInString(r.name))+panelGap)
	}
	c := canvas{rows: rows, paired: t.peer != ""}
	width, height := left+float64(len(metrics))*(panelWidth+panelGap), rowY(len(rows))+rowHeight
	c.printf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" font-family="sans-serif" font-size="12">`, width, height)
	c.printf(`<rect width="100%%" height="100%%" fill="white"/>`)
	c.printf(`<text x="%.0f" y="16" xml:space="preserve"><tspan fill="%s">● induce</tspan>   <tspan fill="%s">%s</tspan>   ○ timed out</text>`,
		left, ourColour, theirColour, html.EscapeString(strings.TrimSuffix("● "+t.peer, "● ")))
	for i, r := range rows {
		c.text(left-panelGap/2, rowY(i)+4, "end", r.name)
	}
	for i, m := range metrics {
		c.panel(m, left+float64(i)*(panelWidth+panelGap))
	}
	c.printf(`</svg>`)
	_, err := io.WriteString(w, c.String())
	return err
}

func rowY(i int) float64 { return top + (float64(i)+0.5)*rowHeight }

type canvas struct {
	strings.Builder
	rows   []row
	paired bool
}

func (c *canvas) printf(format string, args ...any) { fmt.Fprintf(&c.Builder, format+"\n", args...) }

func (c *canvas) text(x, y float64, anchor, text string) {
	c.printf(`<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, x, y, anchor, html.EscapeString(text))
}

func (c *canvas) line(x1, y1, x2, y2 float64, colour string) {
	c.printf(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s"/>`, x1, y1, x2, y2, colour)
}

func (c *canvas) panel(m metric, left float64) {
	var logs []float64
	for _, r := range c.rows {
		logs = append(logs, math.Log10(m.of(r.ours)))
		if c.paired {
			logs = append(logs, math.Log10(m.of(r.theirs)))
		}
	}
	low, high := math.Floor(slices.Min(logs)), math.Floor(slices.Max(logs))+1
	x := func(value float64) float64 { return left + panelWidth*(math.Log10(value)-low)/(high-low) }
	c.text(left+panelWidth/2, top-24, "middle", fmt.Sprintf("%s (%s)", m.name, m.unit))
	for power := low; power <= high; power++ {
		tick := math.Pow10(int(power))
		c.line(x(tick), top, x(tick), top+float64(len(c.rows))*rowHeight, "#ddd")
		c.text(x(tick), top-6, "middle", fmt.Sprint(tick))
	}
	for i, r := range c.rows {
		dot := func(run measure, colour string) {
			fill := colour
			if run.verdict == timedOut {
				fill = "white"
			}
			if run.verdict != noAnswer {
				c.printf(`<circle cx="%.1f" cy="%.1f" r="4" fill="%s" stroke="%s"/>`, x(m.of(run)), rowY(i), fill, colour)
			}
		}
		c.line(left, rowY(i), left+panelWidth, rowY(i), "#eee")
		if c.paired {
			dot(r.theirs, theirColour)
		}
		dot(r.ours, ourColour)
	}
}
