package suite

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"induce/check"
	"induce/tla/source"
)

// load reads a suite file in a folder that has an empty A.tla.
func load(t *testing.T, text string) (*Suite, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{"A.tla": "", "bad.json": "{\n  \"states\": [,", "s.toml": text} {
		if err := os.WriteFile(name, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return Load("s.toml")
}

func describe(s *Suite) []string {
	var lines []string
	for _, e := range s.Entries {
		lines = append(lines, e.Name+": "+strings.Join(e.Options.Consts, " ")+": "+string(e.Expect.Verdict))
	}
	return lines
}

// This text is a suite file of version 1, which every later release must read in the same way.
const versionOne = `version = 1
[defaults]
spec = "A.tla"
consts = { N = 1, On = true }
timeout = "5s"

[[control]]
name = "faults"
cases = [{ fault = 'a"b', breaks = "Safe", steps = 3 }, { consts = { N = 0 }, breaks = "deadlock" }]

[[check]]
sweep = { N = [2, 3], Mode = ['"x"', "{1}"] }

[[control]]
fault_const = "Bug"
fault = "c"
breaks = "Live"

[[check]]
name = "deep"
depth = 4
[[check.cases]]
consts.N = 7
[[check.cases]]
expect = "violated"
`

func TestSweepsAndCasesExpandInFileOrder(t *testing.T) {
	want := []string{
		`faults a"b Safe: N=1 On=TRUE Fault="a\"b": violated`,
		`faults deadlock N=0: On=TRUE N=0: violated`,
		`A N=2 Mode=x: On=TRUE N=2 Mode="x": proved`,
		`A N=2 Mode={1}: On=TRUE N=2 Mode={1}: proved`,
		`A N=3 Mode=x: On=TRUE N=3 Mode="x": proved`,
		`A N=3 Mode={1}: On=TRUE N=3 Mode={1}: proved`,
		`A c Live: N=1 On=TRUE Bug="c": violated`,
		`deep N=7: On=TRUE N=7: bounded`,
		`deep: N=1 On=TRUE: violated`,
	}
	for _, text := range []string{versionOne, "\ufeff" + strings.ReplaceAll(versionOne, "\n", "\r\n")} {
		s, err := load(t, text)
		if err != nil {
			t.Fatal(err)
		}
		if got := describe(s); !slices.Equal(got, want) {
			t.Errorf("got\n%s", strings.Join(got, "\n"))
		}
	}
}

func TestFaultsAreRefusedWithTheirPosition(t *testing.T) {
	const check, query = "[[check]]\nspec = 'A.tla'\n", "[[query]]\nspec = 'A.tla'\n"
	digits := "[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]"
	for _, c := range [][2]string{
		{"", "s.toml:1:1: the suite has no entry"},
		{"version = 2\n" + check, "s.toml:1:1: this induce reads version 1"},
		{check + "depth = = 3", "s.toml:3:9: "},
		{check + "spec = 'A.tla'", "s.toml:3:1: "},
		{"[[cheque]]", `s.toml:1:3: unknown key "cheque"`},
		{"[check]", "s.toml:1:2: check must be written [[check]]"},
		{"[defaults]\nTimeout = '1s'\n" + check, `s.toml:2:1: unknown key "Timeout" in defaults`},
		{check + check + "  invariant = ['X']", `s.toml:5:3: unknown key "invariant"`},
		{check + "fault = 'x'", `s.toml:3:1: unknown key "fault"; [[check]] takes`},
		{check + "cases = [\n{ depth = 1 },\n{ depth = -1 }]", "s.toml:5:3: depth must not be negative"},
		{check + "[[check.cases]]\n[[check.cases]]\ndepth = 1.5", "s.toml:5:1: depth must be a whole number"},
		{check + "cases = [{ cases = [] }]", "s.toml:3:12: a case cannot have cases"},
		{check + "sweep = { N = [] }", "s.toml:3:11: N is empty"},
		{check + "sweep = { N = [1, 2.5] }", "s.toml:3:19: an element of N must be a whole number"},
		{check + "consts = { 'a=b' = 1 }", `s.toml:3:12: "a=b" cannot be the name`},
		{check + "timeout = 30", "s.toml:3:1: timeout must be a time"},
		{check + "engine = 'fast'", "s.toml:3:1: engine must be one of auto"},
		{check + "config = 'B.cfg'", "s.toml:3:1: cannot find B.cfg"},
		{check + "expect = 'proved'\nsteps = 2", "s.toml:1:3: breaks and steps describe a counterexample"},
		{check + check, `s.toml:3:3: an earlier entry is also called "A"`},
		{check + strings.ReplaceAll("sweep = { A = x, B = x, C = x, D = x, E = x, F = x, G = x, H = x, I = x }", "x", digits), "s.toml:1:3: the suite has more than"},
		{"[[control]]\nspec = 'A.tla'", `s.toml:1:3: this control entry needs the key "breaks"`},
		{query + "ask = [{ min = 'x', max = 'x' }]", "s.toml:3:21: this table already asks"},
		{query + "ask = [{ min = 'x' }]\nanswers = [1, 2]", "s.toml:4:1: answers has 2 values, but ask has 1"},
		{"[[replay]]\nspec = 'A.tla'\ntrace = 'bad.json'", "bad.json:2:"},
	} {
		_, err := load(t, c[0])
		if _, ok := errors.AsType[*source.Error](err); !ok || !strings.HasPrefix(err.Error(), c[1]) {
			t.Errorf("%q:\n got %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestSelect(t *testing.T) {
	s, err := load(t, versionOne)
	if err != nil {
		t.Fatal(err)
	}
	chosen, err := s.Select([]string{"deep", "A N=? Mode={*"}, []string{"*N=7"})
	if want := []string{"A N=2 Mode={1}", "A N=3 Mode={1}", "deep"}; err != nil || !slices.Equal(chosen.Names(nil), want) {
		t.Errorf("got %v, %v", chosen, err)
	}
	if _, err := s.Select([]string{"deep", "dee"}, nil); err == nil {
		t.Error("a pattern that matches nothing was accepted")
	}
	if _, err := s.Select(nil, []string{"*"}); err == nil {
		t.Error("an empty selection was accepted")
	}
}

func TestFolderPairsConfigsWithModules(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range strings.Fields("setup.cfg .git/A.tla .git/A.cfg one/Only.tla one/small.cfg two/A.tla two/AB.tla two/A.cfg two/ABig.cfg two/Z.cfg") {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	s, err := Load(".")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range s.Entries {
		got = append(got, e.Name+"="+filepath.ToSlash(e.Options.Spec))
	}
	if want := []string{"one/small=one/Only.tla", "two/A=two/A.tla", "two/ABig=two/AB.tla", "two/Z="}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	if r := s.Entries[3].run(t.Context()); r.Verdict != check.Errored {
		t.Errorf("a cfg with no module is %s", r.Verdict)
	}
}
