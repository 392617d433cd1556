package check

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"induce/explore"
	"induce/internal/memory"
	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/resolve"
)

const (
	// gracePeriod is how long work may go on after a stop, to replay a trace that was just found.
	gracePeriod      = 700 * time.Millisecond
	progressInterval = 200 * time.Millisecond
)

var (
	errTimeout     = errors.New("out of time")
	errInterrupted = errors.New("interrupted")
)

// session is one command's run on one model.
type session struct {
	monitor
	options Options
	start   time.Time
	// ctx ends at a timeout, an interrupt or the memory limit, and grace a moment later.
	ctx, grace context.Context

	spec    *resolve.Spec
	model   *core.Model
	program *eval.Program

	resultMu sync.Mutex
	// result is what is known so far. Its verdict stays empty until something fails.
	result Result
}

// runSession loads the model and calls work. It returns when work does, or soon after a stop even
// if work does not, and then concludes from what work has put in the result.
func runSession(ctx context.Context, command string, o Options, work func(*session) error) *Result {
	s := &session{options: o, start: time.Now()}
	s.result = Result{Schema: Schema, Command: command, Spec: o.Spec, Config: o.Config, Consts: o.Consts, Properties: []Row{}}
	if err := s.options.complete(); err != nil {
		return s.result.Fail(err)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	if o.Timeout > 0 {
		defer time.AfterFunc(o.Timeout, func() { stop(errTimeout) }).Stop()
	}
	grace, endGrace := context.WithCancel(context.WithoutCancel(ctx))
	defer endGrace()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(gracePeriod, endGrace) })()
	s.ctx, s.grace = ctx, grace

	done := make(chan error, 1)
	go func() { done <- s.loadAnd(work) }()
	go memory.Guard(ctx, o.Memory, stop)
	return s.conclude(s.watch(done))
}

// complete checks the options and fills in their defaults.
func (o *Options) complete() error {
	if o.Engine == Concrete {
		o.Engine, o.concrete = Explore, true
	}
	if o.Engine == "" {
		o.Engine = Auto
	}
	if o.Print == nil {
		o.Print = io.Discard
	}
	if o.Workers == 0 {
		o.Workers = runtime.GOMAXPROCS(0)
	}
	switch {
	case !slices.Contains(Engines, o.Engine):
		return usageError("there is no engine %q", o.Engine)
	case o.Workers < 0 || o.Workers > maxWorkers:
		return usageError("the number of workers must be from 1 to %d", maxWorkers)
	case o.Depth != nil && *o.Depth < 0:
		return usageError("the depth cannot be negative")
	case o.Timeout < 0:
		return usageError("the timeout cannot be negative")
	}
	return nil
}

const maxWorkers = 1024

func (s *session) loadAnd(work func(*session) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = s.internalError(fmt.Sprint(cause), string(debug.Stack()))
		}
	}()
	s.spec, err = resolve.Load(s.options.inputs())
	if err != nil {
		return err
	}
	s.model = s.spec.Model
	s.update(func(r *Result) { r.Config = s.spec.Config })
	if s.program, err = s.compile(s.model); err != nil {
		return err
	}
	return work(s)
}

func (o Options) inputs() resolve.Options {
	return resolve.Options{
		Spec: o.Spec, Config: o.Config, Include: o.Include, Consts: o.Consts, Overlay: o.Files,
		Invariants: o.Invariants, Properties: o.Properties, NoDeadlock: o.NoDeadlock,
		Init: o.Init, Next: o.Next, CInit: o.CInit,
	}
}

func (s *session) compile(m *core.Model) (*eval.Program, error) {
	return eval.Compile(m, eval.Options{Print: s.options.Print, AllowWrites: s.options.AllowWrites, Seed: s.options.Seed})
}

// watch reports progress until the work is done or abandoned.
func (s *session) watch(done <-chan error) error {
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		select {
		case err := <-done:
			return err
		case <-s.grace.Done():
			return s.ctx.Err()
		case <-ticker.C:
			if s.options.Progress != nil {
				s.options.Progress(s.progress())
			}
		}
	}
}

func (s *session) progress() Progress {
	p := Progress{Elapsed: time.Since(s.start), Activity: s.activity()}
	if growing := s.growing(); growing != "" {
		p.Activity = growing + " keeps growing; " + p.Activity
	}
	count := func(v Verdict) {
		if p.Rows++; v != Unknown {
			p.Decided++
		}
	}
	s.update(func(r *Result) {
		for _, row := range r.Properties {
			if row.Kind != EvaluationRow {
				count(row.Verdict)
			}
		}
		for _, answer := range r.Answers {
			count(answer.Verdict)
		}
	})
	return p
}

func (s *session) update(change func(*Result)) {
	s.resultMu.Lock()
	defer s.resultMu.Unlock()
	change(&s.result)
}

func (s *session) seconds() float64 { return float64(time.Since(s.start).Microseconds()) / 1e6 }

// stopReason says why the session's context ended, or is empty.
func (s *session) stopReason() string {
	switch cause := context.Cause(s.ctx); {
	case cause == nil:
		return ""
	case errors.Is(cause, context.DeadlineExceeded):
		return errTimeout.Error()
	case errors.Is(cause, context.Canceled):
		return errInterrupted.Error()
	default:
		return cause.Error()
	}
}

// isStop tells an error that only says "no more time or memory" from a fault.
func isStop(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) ||
		errors.Is(err, errTimeout) || errors.Is(err, memory.ErrLimit) || errors.Is(err, explore.ErrExit)
}

// internalError describes a fault of the checker itself, with what it takes to reproduce it.
func (s *session) internalError(what, detail string) error {
	version := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok {
		version = info.Main.Version
	}
	o := s.options
	return fmt.Errorf("internal error: %s\nThis is a bug in induce, not a verdict on the spec. Please report it with the spec's files and these lines.\n"+
		"version %s, %s/%s; spec %q, config %q, constants %q, invariants %q, properties %q, engine %s, %d workers\n%s",
		what, version, runtime.GOOS, runtime.GOARCH, o.Spec, o.Config, o.Consts, o.Invariants, o.Properties, o.Engine, o.Workers, detail)
}
