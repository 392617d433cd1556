//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"induce/check"
	"induce/suite"
)

// verdict is an answer coarse enough for every peer to give. Of several failures, checkers may
// report different ones.
type verdict string

const (
	holds    verdict = "holds"
	violated verdict = "violated"
	timedOut verdict = "timed out"
	noAnswer verdict = "no answer"
)

func (v verdict) definite() bool { return v == holds || v == violated }

// measure is one run of one process, with the children that it waited for.
type measure struct {
	verdict              verdict
	wall, cpu, megabytes float64
	status               int
}

func (m measure) outcome() string {
	if m.verdict == noAnswer {
		return fmt.Sprintf("%s (exit status %d)", m.verdict, m.status)
	}
	return string(m.verdict)
}

type runner struct {
	induce      string
	flags, peer []string
	// onCircuit says that the peer takes the exported AIGER, and so competes with IC3 alone.
	onCircuit bool
	timeout   time.Duration
	runs      int
}

func (r *runner) peerName() string {
	if r.peer == nil {
		return ""
	}
	return filepath.Base(r.peer[0])
}

// compare runs both in a copy of the spec's folder, since TLC writes beside the spec.
func (r *runner) compare(ctx context.Context, e suite.Entry) (result row, err error) {
	o := e.Options
	if o.Spec == "" {
		return row{}, errors.New("its module is not known")
	}
	overrides := overrideFlags(o)
	if r.peer != nil && !r.onCircuit && len(overrides) > 0 {
		return row{}, errors.New("the peer cannot be given " + overrides[0])
	}
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return row{}, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	spec, config, err := stage(o, scratch)
	if err != nil {
		return row{}, err
	}
	model := append([]string{spec}, overrides...)
	if config != "" {
		model = append(model, "--config", config)
	}

	ours := slices.Concat([]string{r.induce, "check"}, model, engineFlags(o), r.flags)
	judgePeer, theirs := byExitStatus, slices.Clone(r.peer)
	const aiger = "exported.aig"
	if r.onCircuit {
		ours, judgePeer = append(ours, "--engine", "ic3"), byABCOutput
		export := slices.Concat([]string{r.induce, "export"}, model, []string{"--output", aiger})
		if r.once(ctx, scratch, export, byExitStatus).verdict != holds {
			return row{}, errors.New("it cannot be exported")
		}
	}
	for i, word := range theirs {
		theirs[i] = strings.NewReplacer("{spec}", spec, "{config}", config, "{aiger}", aiger).Replace(word)
	}
	result = row{name: e.Name, ours: r.median(ctx, scratch, ours, byExitStatus)}
	if r.peer != nil {
		result.theirs = r.median(ctx, scratch, theirs, judgePeer)
	}
	return result, nil
}

// stage copies a model into a folder, and returns the names of its spec and cfg there.
func stage(o check.Options, folder string) (spec, config string, err error) {
	if err := os.CopyFS(folder, os.DirFS(filepath.Dir(o.Spec))); err != nil {
		return "", "", err
	}
	path := cmp.Or(o.Config, strings.TrimSuffix(o.Spec, ".tla")+".cfg")
	text, err := os.ReadFile(path)
	if o.Config == "" && errors.Is(err, os.ErrNotExist) {
		return filepath.Base(o.Spec), "", nil
	}
	if err != nil {
		return "", "", err
	}
	config = filepath.Base(path)
	return filepath.Base(o.Spec), config, os.WriteFile(filepath.Join(folder, config), text, 0o666)
}

// overrideFlags spells out how an entry departs from its cfg.
func overrideFlags(o check.Options) []string {
	var flags []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				flags = append(flags, fmt.Sprintf("--%s=%s", flag, value))
			}
		}
	}
	add("const", o.Consts...)
	add("invariant", o.Invariants...)
	add("property", o.Properties...)
	add("init", o.Init)
	add("next", o.Next)
	add("cinit", o.CInit)
	for _, folder := range o.Include {
		if absolute, err := filepath.Abs(folder); err == nil {
			add("include", absolute)
		}
	}
	if o.Depth != nil {
		add("depth", strconv.Itoa(*o.Depth))
	}
	if o.NoDeadlock {
		flags = append(flags, "--no-deadlock")
	}
	return flags
}

func engineFlags(o check.Options) []string {
	if o.Engine == "" {
		return nil
	}
	return []string{"--engine", string(o.Engine)}
}

// judge reads a verdict off a process that has ended.
type judge func(status int, output []byte) verdict

// byExitStatus serves induce and TLC, whose statuses are the same.
func byExitStatus(status int, _ []byte) verdict {
	switch {
	case status == check.ExitOK:
		return holds
	case check.ExitAssumption <= status && status <= check.ExitAssert:
		return violated
	}
	return noAnswer
}

func byABCOutput(_ int, output []byte) verdict {
	switch {
	case bytes.Contains(output, []byte("Property proved")):
		return holds
	case bytes.Contains(output, []byte("was asserted in frame")):
		return violated
	}
	return noAnswer
}

// median gives up at the first run without an answer, and returns that one.
func (r *runner) median(ctx context.Context, folder string, argv []string, judge judge) measure {
	var measures []measure
	for range r.runs {
		m := r.once(ctx, folder, argv, judge)
		if !m.verdict.definite() {
			return m
		}
		measures = append(measures, m)
	}
	slices.SortFunc(measures, func(a, b measure) int { return cmp.Compare(a.wall, b.wall) })
	return measures[len(measures)/2]
}

func (r *runner) once(ctx context.Context, folder string, argv []string, judge judge) measure {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	var output tail
	process := exec.CommandContext(ctx, argv[0], argv[1:]...)
	process.Dir, process.Stdout, process.WaitDelay = folder, &output, time.Second
	process.Env = append(os.Environ(), "TMPDIR="+folder) // so that a killed peer's state files go too
	// A peer is often a script, whose children must end with it.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
	start := time.Now()
	_ = process.Run() // the state tells more than the error
	state := process.ProcessState
	if state == nil {
		return measure{verdict: noAnswer, status: -1}
	}
	m := measure{verdict: judge(state.ExitCode(), output), status: state.ExitCode(), wall: time.Since(start).Seconds(),
		cpu: (state.UserTime() + state.SystemTime()).Seconds()}
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok {
		m.megabytes = float64(usage.Maxrss) * 1024 / 1e6
		if runtime.GOOS == "darwin" { // which counts bytes
			m.megabytes /= 1024
		}
	}
	if ctx.Err() != nil && !m.verdict.definite() {
		m.verdict = timedOut
	}
	return m
}

// tail keeps the end of a stream. A child's peak memory starts from this process's, which must
// therefore stay small.
type tail []byte

func (t *tail) Write(text []byte) (int, error) {
	const kept = 1 << 14
	*t = append(*t, text...)
	*t = slices.Delete(*t, 0, max(len(*t)-kept, 0))
	return len(text), nil
}
