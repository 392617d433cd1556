package report

import (
	"context"
	"encoding/csv"
	"encoding/xml"
	"html"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"induce/check"
	"induce/suite"
)

// markup means something in each of the formats.
const markup = "=1+1;@A1 </script><img src=x onerror=document.title='ran'> | ``` [a](b) ]]> &amp;"

func sampleSuite() *suite.Result {
	state := func(x, y string) []check.Binding {
		return []check.Binding{{Name: "x", Value: x}, {Name: "y", Value: y}}
	}
	trace := &check.Trace{Shortest: true, Loop: &check.Loop{Start: 1, Action: "Again"}, Steps: []check.Step{
		{Action: "Init", State: state("0", "{}")},
		{Action: "Add", Arguments: []string{markup}, State: state("0", markup), Changes: []check.Change{{Variable: "y", Path: "y", Added: []string{markup}}}},
		{Action: "Bump", State: state("1", markup), Changes: []check.Change{{Variable: "x", Path: "x", Old: "0", New: "1"}}},
	}}
	result := func(row check.Row, exit int) *check.Result {
		return &check.Result{Command: "check", Spec: "a/A.tla", Verdict: row.Verdict, ExitStatus: exit, Properties: []check.Row{row}}
	}
	violated := result(check.Row{Name: "Safe", Verdict: check.Violated, TraceStates: 3, Trace: trace}, 12)
	return &suite.Result{Suite: "s.toml", Verdict: suite.Failed, Unbroken: []suite.Property{{Module: "a/A.tla", Name: "Lonely"}}, Entries: []suite.Outcome{
		{Name: markup, Kind: suite.Check, Status: suite.Unmet, Detail: "expected proved", Result: violated},
		{Name: "bites", Kind: suite.Control, Fault: "leak", Breaks: "Safe", Status: suite.Met, Result: violated},
		{Name: "toothless", Kind: suite.Control, Fault: "slip", Breaks: "Live", Status: suite.Unmet, Detail: "Live holds", Result: result(check.Row{Name: "Live", Verdict: check.Proved}, 0)},
		{Name: "late", Kind: suite.Check, Status: suite.NotRun},
	}}
}

func rendered(t *testing.T, format func(io.Writer, *suite.Result) error, r *suite.Result) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestCSVCellsAreNeverFormulas(t *testing.T) {
	r := sampleSuite()
	r.Entries[1].Result = &check.Result{Answers: []check.Answer{{Kind: check.Min, Query: "x", Verdict: check.Proved, Value: []byte("-3")}}}
	records, err := csv.NewReader(strings.NewReader(rendered(t, CSV, r))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := records[1][0], "'"+strings.Replace(markup, ";", ";'", 1); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := records[3][:6]; !slices.Equal(got, []string{"bites", "met", "query", "min x", "proved", "-3"}) {
		t.Errorf("the answer is %q", got)
	}
	if got := records[len(records)-1][:2]; !slices.Equal(got, []string{"late", "not run"}) {
		t.Errorf("the last record is %q", got)
	}
}

func TestJUnitIsGreenOnlyOnSuccess(t *testing.T) {
	parse := func(r *suite.Result) junitSuite {
		var doc struct {
			Suite junitSuite `xml:"testsuite"`
		}
		if err := xml.Unmarshal([]byte(rendered(t, JUnit, r)), &doc); err != nil {
			t.Fatal(err)
		}
		return doc.Suite
	}
	s := parse(sampleSuite())
	if s.Tests != 4 || s.Failures != 2 || s.Errors != 1 || s.Cases[0].Name != markup || !strings.Contains(s.Cases[0].Failure.Text, "x: 0 -> 1") {
		t.Errorf("got %+v", s)
	}
	unknown := &check.Result{Verdict: check.Unknown, ExitStatus: 3, Properties: []check.Row{{Name: "Safe", Verdict: check.Unknown}}}
	for _, r := range []*check.Result{unknown, new(check.Result).Fail(io.EOF)} {
		if s := parse(suite.Of(r)); s.Errors != 1 {
			t.Errorf("a result that is %s gives %+v", r.Verdict, s)
		}
	}
}

func TestMarkdownKeepsTextLiteral(t *testing.T) {
	text := rendered(t, Markdown, sampleSuite())
	for _, want := range []string{
		"| =1+1;\\@A1 \\</script\\>\\<img src=x onerror=document.title='ran'\\> \\| \\`\\`\\` \\[a\\](b) \\]\\]\\> \\&amp; | **unmet** |",
		"\n````text\nSafe is violated",
		"no control breaks Lonely",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in\n%s", want, text)
		}
	}
}

// driver uses the page as a reader would, and leaves what it saw in the title.
const driver = `<script>
const seen = [document.title, "images " + document.images.length];
const look = (trace) => seen.push([trace.querySelector(".step strong"), ...trace.querySelectorAll(".changed th, del, ins")].map((n) => n.textContent).join("/"));
const trace = document.querySelector("#entry-0 .trace");
for (const label of ["Back", "Next", "Next", "Last", "First"]) {
  [...trace.querySelectorAll("button")].find((b) => b.textContent === label).click();
  look(trace);
}
seen.push([...document.querySelectorAll(".matrix tr")].map((row) => [...row.cells].map((c) => c.textContent).join(",")).join(";"));
document.querySelector("#entry-1").addEventListener("toggle", () => {
  look(document.querySelector("#entry-1 .trace"));
  document.title = seen.join("¶");
});
document.querySelector("a[href='#entry-1']").click();
</script>`

func TestPageInChromium(t *testing.T) {
	chromium, err := exec.LookPath("chromium")
	if err != nil || testing.Short() {
		t.Skip("it needs chromium, and a few seconds")
	}
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(rendered(t, HTML, sampleSuite())+driver), 0o666); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	dom, err := exec.CommandContext(ctx, chromium, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
		"--virtual-time-budget=5000", "--dump-dom", "file://"+path).Output()
	title := regexp.MustCompile(`<title>(.*)</title>`).FindSubmatch(dom)
	if err != nil || title == nil {
		t.Fatalf("%v\n%s", err, dom)
	}
	got := strings.Split(html.UnescapeString(string(title[1])), "¶")
	want := []string{
		"failed: s.toml", "images 0",
		"1 Init",
		"2 Add(" + markup + ")/y/ + " + markup,
		"3 Bump/x/0/1",
		"↺ Again, back to state 2/x",
		"1 Init",
		"Fault,Safe,Live,Lonely;leak,✓,,;slip,,✗,",
		"1 Init",
	}
	if !slices.Equal(got, want) {
		t.Errorf("the page showed\n%s", strings.Join(got, "\n"))
	}
}
