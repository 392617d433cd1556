package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"induce/check"
	"induce/suite"
)

var (
	//go:embed page/page.html
	pageHTML string
	//go:embed page/page.css
	pageCSS string
	//go:embed page/page.js
	pageJS string

	pageTemplate = sync.OnceValue(func() *template.Template { return template.Must(template.New("page").Parse(pageHTML)) })
)

type page struct {
	Title, Summary string
	Verdict        cell
	Entries        *sheet
	Controls       []sheet
	Unbroken       []string
	Sections       []section
	Style          template.CSS
	Script         template.JS
}

// section is one entry's part of the page.
type section struct {
	Name, Source, Detail string
	Status               cell
	Open                 bool
	Sheets               []sheet
	Remarks              []string
	Traces               []player
}

// player is a trace as page.js takes it.
type player struct {
	Title  string   `json:"title"`
	Notes  []string `json:"notes"`
	Frames []frame  `json:"frames"`
}

// frame is one state. Only the first has every variable; the others have those that changed.
type frame struct {
	Mark    string          `json:"mark"`
	Action  string          `json:"action"`
	Source  string          `json:"source"`
	Values  []check.Binding `json:"values"`
	Changes []check.Change  `json:"changes"`
}

// HTML writes one page that needs no other file: the tables, a matrix of the controls, and traces
// that one can step through.
func HTML(w io.Writer, r *suite.Result) error {
	p := page{Controls: controlSheets(r), Unbroken: unbrokenLines(r), Style: template.CSS(pageCSS), Script: template.JS(pageJS)}
	p.Title, p.Verdict, p.Summary = headline(r)
	if single(r) == nil {
		p.Entries = new(entrySheet(r))
	}
	for _, o := range r.Entries {
		s := section{Name: o.Name, Detail: o.Detail, Status: statusCell(o.Status), Open: o.Status == suite.Unmet}
		if one := o.Result; one != nil {
			s.Source = strings.TrimSpace(strings.Join(append([]string{one.Spec, one.Config}, one.Consts...), "  "))
			s.Sheets, s.Remarks = resultSheets(one), remarks(one)
			for _, trace := range tracesOf(one) {
				s.Traces = append(s.Traces, playerOf(trace))
			}
		}
		p.Sections = append(p.Sections, s)
	}
	return pageTemplate().Execute(w, p)
}

func playerOf(trace titledTrace) player {
	p := player{Title: trace.Title, Notes: slices.Clone(trace.Notes)}
	shown := map[string]string{}
	add := func(f frame, state []check.Binding) {
		for _, b := range state {
			if old, known := shown[b.Name]; !known || old != b.Value {
				shown[b.Name] = b.Value
				f.Values = append(f.Values, check.Binding{Name: b.Name, Value: layout(b.Value, 0, 80)})
			}
		}
		p.Frames = append(p.Frames, f)
	}
	for i, step := range trace.Steps {
		add(frame{Mark: fmt.Sprint(i + 1), Action: call(step.Action, step.Arguments), Source: fileLine(step.Location), Changes: step.Changes}, step.Shown())
	}
	switch loop := trace.Loop; {
	case loop == nil:
		return p
	case loop.Stutters:
		add(frame{Mark: "↺", Action: "stays in this state for ever"}, nil)
	case 0 <= loop.Start && loop.Start < len(trace.Steps):
		action := fmt.Sprintf("%s, back to state %d", call(loop.Action, loop.Arguments), loop.Start+1)
		add(frame{Mark: "↺", Action: action, Source: fileLine(loop.Location), Changes: loop.Changes}, trace.Steps[loop.Start].Shown())
	}
	for _, note := range trace.Loop.Fairness {
		p.Notes = append(p.Notes, "fairness: "+note.Condition+": "+note.How)
	}
	return p
}
