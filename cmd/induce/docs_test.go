package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestDocs runs the pages of the manual, each in a folder that has the Lease model.
//
// A block that opens with "```tla NAME" (or any other language and a name) is saved as that file.
// In a block that opens with "```console", a line after "$ " is run by sh, and the lines below it
// must be in its output, in order. There "..." stands for any text, and times may differ.
func TestDocs(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the manual's commands are for sh")
	}
	for _, page := range testedPages {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(filepath.Join("..", "..", page))
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			if err := copyLease(folder); err != nil {
				t.Fatal(err)
			}
			commands := 0
			for _, block := range fencedBlock.FindAllStringSubmatch(string(text), -1) {
				language, name, body := block[1], block[2], block[3]
				if name != "" {
					if err := os.WriteFile(filepath.Join(folder, name), []byte(body), 0o666); err != nil {
						t.Fatal(err)
					}
				} else if language == "console" {
					for _, exchange := range strings.Split("\n"+body, "\n$ ")[1:] {
						runExchange(t, folder, exchange)
						commands++
					}
				}
			}
			if commands == 0 {
				t.Error("the page has no commands")
			}
		})
	}
}

var testedPages = []string{
	"docs/tutorial.md",
	"docs/from-tlc-and-apalache.md",
	"docs/reference.md",
	"docs/traces.md",
	"docs/queries.md",
	"docs/proofs.md",
	"docs/limits.md",
	"docs/liveness.md",
}

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```$")
	// What may differ from run to run: times, padding, and the engine that came first with its evidence.
	varying = regexp.MustCompile(`\d+\.\d\d s|─+| +|; [\d,]+ distinct states`)
	racing  = regexp.MustCompile(`│[^│\n]*│ \d+\.\d\d s.*`)
)

func runExchange(t *testing.T, folder, exchange string) {
	line, expected, _ := strings.Cut(exchange, "\n")
	command := exec.CommandContext(t.Context(), "sh", "-c", line)
	command.Dir = folder
	output, err := command.CombinedOutput()
	status, err := statusOf(err)
	if err != nil || status != 0 && strings.TrimSpace(expected) == "" {
		t.Fatalf("$ %s\n%s\nexit status %d, %v", line, output, status, err)
	}
	steady := func(text string) string { return varying.ReplaceAllString(racing.ReplaceAllString(text, ""), "") }
	rest := steady(string(output))
	for _, part := range strings.FieldsFunc(strings.ReplaceAll(expected, "...", "\n"), func(r rune) bool { return r == '\n' }) {
		var found bool
		if _, rest, found = strings.Cut(rest, steady(part)); !found {
			t.Fatalf("$ %s\n%s\nlacks %q", line, output, part)
		}
	}
}
