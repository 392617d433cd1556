package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// TestSchedulerExamples runs the examples' own commands, with a local process for each shard.
func TestSchedulerExamples(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the commands are for sh")
	}
	local := strings.NewReplacer("tools/induce", "induce", "/results/", "", "$$", "$")
	for name, patterns := range map[string]struct{ shard, merge string }{
		"github-actions.yml":  {`tools/induce suite .*`, `tools/induce report .*`},
		"kubernetes-job.yaml": {`shard=.*\n.*`, `induce report .*`},
	} {
		t.Run(name, func(t *testing.T) {
			example, err := os.ReadFile(filepath.Join("..", "..", "docs", "examples", name))
			if err != nil {
				t.Fatal(err)
			}
			folder := t.TempDir()
			if err := copyLease(folder); err != nil {
				t.Fatal(err)
			}
			entries := "[[check]]\nspec = 'Lease.tla'\nengine = 'explore'\ncases = [{ name = 'a' }, { name = 'b' }, { name = 'c' }]"
			if err := os.WriteFile(filepath.Join(folder, "suite.toml"), []byte(entries), 0o666); err != nil {
				t.Fatal(err)
			}
			run := func(pattern string, env ...string) string {
				process := exec.Command("sh", "-c", local.Replace(regexp.MustCompile(pattern).FindString(string(example))))
				process.Dir, process.Env = folder, append(os.Environ(), env...)
				output, err := process.CombinedOutput()
				if err != nil {
					t.Fatalf("%v: %v\n%s", process.Args, err, output)
				}
				return string(output)
			}
			for i := range 4 {
				run(patterns.shard, fmt.Sprint("JOB_COMPLETION_INDEX=", i), fmt.Sprint("SHARD=", i+1), "SHARDS=4")
			}
			summary := filepath.Join(folder, "summary.md")
			output := run(patterns.merge, "GITHUB_STEP_SUMMARY="+summary)
			if written, _ := os.ReadFile(summary); !strings.Contains(output+string(written), "passed: 3 of 3") {
				t.Errorf("the merged report is\n%s%s", output, written)
			}
		})
	}
}
