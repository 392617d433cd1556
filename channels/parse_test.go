package channels

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"induce/tla/source"
)

func TestErrors(t *testing.T) {
	const c, reader = "chan c depth 1\n", "\ntask r { recv c }"
	for text, want := range map[string]string{
		"":                                 "1:1: the file declares no task",
		"tsak t {}":                        `1:1: expected chan, device, service, bundle, func or task, found "tsak"`,
		"task t {":                         `1:9: expected "}", found the end of the file`,
		"task t {} /* open":                "1:11: comment not terminated",
		"task é {}":                        `1:6: expected a name, found "é"`,
		"chan c depth 0":                   `1:14: expected a number from 1 to 10000, found "0"`,
		"task t {} task t {}":              "1:16: t is declared twice",
		"task t { send c }":                "1:15: c is not declared",
		"device keys task t { recv kesy }": "1:27: kesy is not declared; did you mean keys?",
		"task t { sned c }":                `1:10: "sned" starts no statement`,
		"task t { b := true; send b }":     "1:26: b is not a channel",
		"task t { if any { b := true }; b = false }":                               "1:32: b is not declared",
		"task t { break }":                                                         "1:10: break is not in a loop",
		"task t { for { break out } }":                                             "1:22: no enclosing loop is labelled out",
		"task t { select { default: default: } }":                                  "1:28: the select has two defaults",
		"func f() { f() } task t { f() }":                                          "1:12: f calls itself",
		"func f(a) {} task t { f() }":                                              "1:23: f takes 1 arguments, not 0",
		"device d task t { close d }":                                              "1:19: d cannot be closed",
		c + "task t { send c }":                                                    "1:6: no task receives from c",
		c + "task t { recv c }":                                                    "1:6: no task sends on c",
		c + "task t { send c; recv c }":                                            "2:18: task t both sends on c and receives from it",
		c + "task t { recv c }" + reader:                                           "3:10: c has two receivers, t and r",
		c + "task t { if c {} }":                                                   "2:13: c is not a boolean",
		c + "task t { send c.x }":                                                  "2:15: c is not a bundle",
		c + "bundle b { x: c } task t { send b.y }":                                "2:35: b has no field y",
		c + "task t { if remaining(c) > 0 {} }":                                    "2:13: remaining takes a counted channel",
		"chan c depth 1 count 1 task t { for range c {} }":                         "1:33: c is counted, so it has no end",
		"chan c depth 1 count 1 task t { if remaining(c) > 0 {} }":                 "1:33: task t neither sends on c nor receives",
		"task t {" + strings.Repeat("for {", 300):                                  "nested more than 200 deep",
		"task t { if " + strings.Repeat("any && ", 300):                            "nested more than 200 deep",
		"task t {" + strings.Repeat("for range 1 {", 65) + strings.Repeat("}", 66): "more than 64 booleans",
	} {
		_, err := Parse(&source.File{Name: "f", Text: text})
		if _, positioned := errors.AsType[*source.Error](err); !positioned || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", text, err, want)
		}
	}
}

func modelPaths(t testing.TB) []string {
	paths, err := filepath.Glob("../models/channels/*.tasks")
	if err != nil || len(paths) == 0 {
		t.Fatal("no models: ", err)
	}
	return paths
}

func readText(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// FuzzParse takes whatever compiles through the rule and the translation too.
func FuzzParse(f *testing.F) {
	for _, path := range modelPaths(f) {
		f.Add(readText(f, path))
	}
	f.Add(randomSystem(1, true))
	f.Fuzz(func(t *testing.T, text string) {
		s, err := Parse(&source.File{Name: "f", Text: text})
		if err != nil {
			if fault, ok := errors.AsType[*source.Error](err); !ok || fault.Pos.String() == "" {
				t.Fatalf("no position: %v", err)
			}
			return
		}
		if r, err := applyRule(t.Context(), s, false); err == nil {
			if chain := r.cycle(); len(chain) > 0 && len(describeCycle(chain)) != len(chain)+1 {
				t.Error("the cycle is not one wait a line")
			}
			if _, err := r.endless(t.Context()); err != nil {
				t.Error(err)
			}
			r.undrained()
		}
		if module, err := s.TLA(t.Context()); err == nil && !strings.HasSuffix(module, "====\n") {
			t.Error("the module is cut short")
		}
	})
}
