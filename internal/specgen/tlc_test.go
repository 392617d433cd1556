package specgen_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"github.com/google/shlex"

	"induce/check"
)

var (
	tlcStates = regexp.MustCompile(`(\d+) distinct states found, 0 states left on queue\.\s`)
	tlcState  = regexp.MustCompile(`(?m)^State \d+: <`)
	tlcError  = regexp.MustCompile(`(?m)^Error: .*(\n.*){0,6}`)
	tlcAssert = regexp.MustCompile(`first argument of Assert evaluated to FALSE`)
)

func (t *trial) runTLC() (output []byte, exit int, err error) {
	folder, err := os.MkdirTemp("", "specgen")
	if err != nil {
		return nil, 0, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	for name, text := range files(t.spec) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			return nil, 0, err
		}
	}
	words, err := shlex.Split(*tlc)
	if err != nil {
		return nil, 0, err
	}
	ctx, cancel := context.WithTimeout(t.ctx, 10**limit)
	defer cancel()
	command := exec.CommandContext(ctx, words[0], append(words[1:], "-workers", "1", specFile)...)
	command.Dir = folder
	if output, err = command.CombinedOutput(); errors.As(err, new(*exec.ExitError)) {
		err = nil
	}
	return output, command.ProcessState.ExitCode(), err
}

func (t *trial) compareWithTLC(want outcome) *disagreement {
	output, exit, err := t.runTLC()
	if err != nil {
		return &disagreement{"running TLC", err.Error()}
	}
	if exit < 0 {
		t.tally("runs of TLC without an answer")
		return nil
	}
	t.tally("specs compared with TLC")
	got := outcome{exit: exit}
	switch {
	case exit == check.ExitOK:
		if found := tlcStates.FindAllSubmatch(output, -1); found != nil {
			got.states, _ = strconv.Atoi(string(found[len(found)-1][1]))
		}
	case tlcAssert.Match(output):
		got.exit = check.ExitAssert
	case exit > check.ExitAssert && exit != check.ExitSpec && exit != check.ExitConfig:
		got.exit = check.ExitEvaluation // TLC has several statuses for these
	}
	if exit != check.ExitOK && !t.spec.Liveness {
		got.trace = max(1, len(tlcState.FindAll(output, -1)))
	}
	if agreesWithTLC(want, got) {
		return nil
	}
	return &disagreement{"TLC", fmt.Sprintf("TLC has %+v, induce %+v\n%s", got, want, tlcError.Find(output))}
}

// agreesWithTLC allows for one difference. Of several failures, TLC reports the first that it meets as it
// works through a level, and induce the shallowest, so two failures of different kinds may be a step apart.
func agreesWithTLC(ours, theirs outcome) bool {
	failed := func(o outcome) bool { return o.exit != check.ExitOK && o.exit <= check.ExitEvaluation }
	if failed(ours) && failed(theirs) && (ours.exit != theirs.exit || ours.exit == check.ExitEvaluation) {
		return max(ours.trace-theirs.trace, theirs.trace-ours.trace) <= 1
	}
	return ours == theirs
}
