// Package smt lowers terms to SMT-LIB 2, and has Z3 decide them in processes of its own.
package smt

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

// Find gives the program to run: the one at path, or z3 on PATH if that is empty.
func Find(path string) (string, error) {
	found, err := exec.LookPath(cmp.Or(path, "z3"))
	if err != nil {
		return "", fmt.Errorf("this needs the solver Z3, but %s cannot be run: %w\n"+
			"Install it with 'apt install z3', 'brew install z3' or 'conda install -c conda-forge z3-solver', or name it with --z3",
			cmp.Or(path, "z3"), errors.Unwrap(err))
	}
	return found, nil
}

// ErrUndecided is in the error for a query that Z3 gave up on. The process is still of use.
var ErrUndecided = errors.New("the answer from Z3 is unknown")

// Solver is one Z3 process. It ends with its context, or with Close.
type Solver struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	input   io.Writer
	replies chan reply
	ended   chan struct{}
}

// Start runs the program that Find gave.
func Start(ctx context.Context, program string) (*Solver, error) {
	s := &Solver{replies: make(chan reply, 1), ended: make(chan struct{})}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	command := exec.CommandContext(s.ctx, program, "-in", "-smt2")
	command.WaitDelay = 100 * time.Millisecond
	endWithParent(command)
	output, sink := io.Pipe()
	command.Stdout = sink
	var err error
	if s.input, err = command.StdinPipe(); err == nil {
		err = command.Start()
	}
	if err != nil {
		s.stop(nil)
		return nil, fmt.Errorf("cannot start Z3: %w", err)
	}
	go s.listen(output)
	go func() {
		defer close(s.ended)
		s.stop(fmt.Errorf("the Z3 process ended early: %w", cmp.Or(command.Wait(), io.EOF)))
		_ = sink.Close() // closing a pipe in memory cannot fail
	}()
	return s, nil
}

// listen ends the process at any reply that was not asked for, since a command may have been lost.
func (s *Solver) listen(output *io.PipeReader) {
	defer func() { _ = output.Close() }()
	for in := bufio.NewReader(output); ; {
		r, err := readReply(in)
		if err != nil {
			s.stop(fmt.Errorf("cannot read Z3's reply: %w", err))
			return
		}
		if len(r.items) == 0 || r.items[0].word != "error" {
			select {
			case s.replies <- r:
				continue
			default:
			}
		}
		s.stop(unexpected(r))
		return
	}
}

func unexpected(r reply) error { return fmt.Errorf("unexpected reply from Z3: %.200s", r) }

// Close returns once the process is gone.
func (s *Solver) Close() {
	s.stop(nil)
	<-s.ended
}

// ask sends commands of which only the last has a reply.
func (s *Solver) ask(commands string) (reply, error) {
	if _, err := io.WriteString(s.input, commands); err != nil {
		s.stop(fmt.Errorf("the Z3 process ended early: %w", err))
	}
	select {
	case r := <-s.replies:
		return r, context.Cause(s.ctx)
	case <-s.ctx.Done():
		return reply{}, context.Cause(s.ctx)
	}
}

// Satisfiable sends commands that end in a check-sat, and gives its answer.
func (s *Solver) Satisfiable(commands string) (bool, error) {
	r, err := s.ask(commands)
	switch {
	case err != nil:
		return false, err
	case r.word == "sat" || r.word == "unsat":
		return r.word == "sat", nil
	case r.word != "unknown":
		s.stop(unexpected(r))
		return false, unexpected(r)
	}
	if r, err = s.ask("(get-info :reason-unknown)\n"); err != nil || len(r.items) != 2 {
		return false, ErrUndecided
	}
	return false, fmt.Errorf("%w: %.200s", ErrUndecided, strings.Trim(r.items[1].String(), `"`))
}
