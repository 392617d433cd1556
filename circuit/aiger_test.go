package circuit_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"induce/circuit"
	"induce/circuit/circuittest"
)

func TestABCAgreesOnAIGER(t *testing.T) {
	abc, err := exec.LookPath("berkeley-abc")
	if err != nil {
		t.Skip("berkeley-abc is not installed")
	}
	const systems = 40
	dir, script := t.TempDir(), ""
	for seed := range uint64(systems) {
		var file bytes.Buffer
		if err := circuit.WriteAIGER(&file, circuittest.Random(seed)); err != nil {
			t.Fatal(err)
		}
		name := fmt.Sprint(seed, ".aig")
		if err := os.WriteFile(filepath.Join(dir, name), file.Bytes(), 0o600); err != nil {
			t.Fatal(err)
		}
		script += "read " + name + "; pdr; "
	}
	cmd := exec.CommandContext(t.Context(), abc, "-c", script)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	verdicts := regexp.MustCompile(`Property proved|was asserted`).FindAllString(string(out), -1)
	if err != nil || len(verdicts) != systems {
		t.Fatalf("%v\n%s", err, out)
	}
	for seed, verdict := range verdicts {
		depth := circuittest.Solve(circuittest.Random(uint64(seed))).Depth
		if (verdict == "Property proved") != (depth == circuittest.Unreachable) {
			t.Errorf("seed %d: ABC says %q, but the depth is %d", seed, verdict, depth)
		}
	}
}
