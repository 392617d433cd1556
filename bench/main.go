//go:build unix

// Command bench times induce, and a peer if one is given, on a folder or a suite of models.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/google/shlex"
	"github.com/spf13/cobra"

	"induce/internal/wholefile"
	"induce/suite"
)

type settings struct {
	induce, flags, peer, out string
	only, exclude            []string
	timeout                  time.Duration
	runs                     int
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := command().ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}

func command() *cobra.Command {
	var s settings
	command := &cobra.Command{
		Use:   "bench [FOLDER|SUITE.toml]",
		Short: "Time induce and a peer in turn on each check (default models/suite.toml)",
		Example: `  go run ./bench
  go run ./bench specs --peer 'tlc -workers auto -config {config} {spec}'
  go run ./bench specs --peer 'berkeley-abc -c "read {aiger}; pdr"'`,
		Args:         cobra.MaximumNArgs(1),
		SilenceUsage: true,
		RunE: func(command *cobra.Command, args []string) error {
			return s.bench(command.Context(), append(args, "models/suite.toml")[0], command.OutOrStdout(), command.ErrOrStderr())
		},
	}
	flags := command.Flags()
	flags.StringVar(&s.induce, "induce", "bin/induce", "the `PATH` of the binary to time")
	flags.StringVar(&s.flags, "flags", "", "more `FLAGS` for induce check")
	flags.StringVar(&s.peer, "peer", "", "the peer's `COMMAND`, with {spec} and {config}, or with {aiger}")
	flags.StringArrayVar(&s.only, "only", nil, "time only the models that match `PATTERN`; repeatable")
	flags.StringArrayVar(&s.exclude, "exclude", nil, "leave out the models that match `PATTERN`; repeatable")
	flags.DurationVar(&s.timeout, "timeout", time.Minute, "stop a run after this `DURATION`")
	flags.IntVar(&s.runs, "runs", 1, "run each `N` times, and keep the run with the median wall time")
	flags.StringVar(&s.out, "out", "bin/bench", "write `PREFIX`.md and PREFIX.svg")
	return command
}

func (s settings) bench(ctx context.Context, models string, stdout, stderr io.Writer) error {
	r, err := s.newRunner()
	if err != nil {
		return err
	}
	all, err := suite.Load(models)
	if err != nil {
		return err
	}
	chosen, err := all.Select(s.only, s.exclude)
	if err != nil {
		return err
	}
	t := table{peer: r.peerName()}
	for _, e := range chosen.Entries {
		if e.Kind != suite.Check {
			continue
		}
		row, err := r.compare(ctx, e)
		if ctx.Err() != nil {
			break
		}
		if err != nil {
			t.skipped = append(t.skipped, fmt.Sprintf("%s: %v", e.Name, err))
			continue
		}
		t.rows = append(t.rows, row)
		_, _ = fmt.Fprintln(stderr, strings.Join(t.cells(row), "  ")) // progress only
		if err := s.save(t); err != nil {
			return err
		}
	}
	if len(t.rows) == 0 {
		return errors.New(strings.Join(append([]string{"no model was timed"}, t.skipped...), "\n"))
	}
	return errors.Join(s.save(t), t.write(stdout), t.disagreement(), ctx.Err())
}

func (s settings) save(t table) error {
	if err := os.MkdirAll(filepath.Dir(s.out), 0o777); err != nil {
		return err
	}
	return errors.Join(wholefile.Write(s.out+".md", t.write), wholefile.Write(s.out+".svg", t.plot))
}

func (s settings) newRunner() (*runner, error) {
	if s.runs < 1 || s.timeout <= 0 {
		return nil, errors.New("--runs and --timeout must be positive")
	}
	r := &runner{timeout: s.timeout, runs: s.runs, onCircuit: strings.Contains(s.peer, "{aiger}")}
	var err error
	if r.induce, err = program(s.induce); err != nil {
		return nil, fmt.Errorf("%w; run make, or give --induce", err)
	}
	if r.flags, err = shlex.Split(s.flags); err != nil {
		return nil, fmt.Errorf("--flags: %w", err)
	}
	if s.peer == "" {
		return r, nil
	}
	if r.peer, err = shlex.Split(s.peer); err != nil {
		return nil, fmt.Errorf("--peer: %w", err)
	}
	if len(r.peer) == 0 || !r.onCircuit && !strings.Contains(s.peer, "{spec}") {
		return nil, errors.New("--peer needs {spec} or {aiger}")
	}
	r.peer[0], err = program(r.peer[0])
	return r, err
}

// program finds a command by a path that also works from a scratch folder.
func program(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}
