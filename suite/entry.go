package suite

import (
	"context"
	"fmt"

	"induce/channels"
	"induce/check"
	"induce/tla/core"
	"induce/tla/resolve"
	"induce/tla/source"
	"induce/trace"
)

// deadlock is what an entry breaks when it must get stuck.
const deadlock = "deadlock"

func (e Entry) run(ctx context.Context) *check.Result {
	if e.unrunnable != nil {
		return e.failure(e.unrunnable)
	}
	switch e.Kind {
	case Check:
		return check.Run(ctx, e.Options)
	case Control:
		return e.runControl(ctx)
	case Prove:
		return check.Prove(ctx, e.Options, check.Induction{Invariant: e.Inductive})
	case Query:
		return check.Query(ctx, e.Options, e.Questions...)
	case Replay:
		return check.Replay(ctx, e.Options, e.Trace)
	case Simulate:
		return check.Simulate(ctx, e.Options, check.Walks{Steps: e.Length, CountOnly: true})
	case Channels:
		return channels.Check(ctx, channels.Options{Options: e.Options})
	}
	return e.failure(fmt.Errorf("there is no kind of entry called %q", e.Kind))
}

func (e Entry) failure(err error) *check.Result {
	o := e.Options
	return (&check.Result{Command: string(e.Kind), Spec: o.Spec, Config: o.Config, Consts: o.Consts}).Fail(err)
}

// runControl checks the one property alone, so that no other failure can hide it.
func (e Entry) runControl(ctx context.Context) *check.Result {
	o, name := e.Options, e.Expect.Breaks
	if name == deadlock {
		o.All = true
		return check.Run(ctx, o)
	}
	spec, err := resolve.Load(resolve.Options{Spec: o.Spec, Config: o.Config, Include: o.Include,
		Consts: o.Consts, Init: o.Init, Next: o.Next, CInit: o.CInit})
	if err != nil {
		return e.failure(err)
	}
	property, err := spec.Expr(name)
	if err != nil {
		return e.failure(err)
	}
	if o.NoDeadlock = true; property.Level == core.TemporalLevel {
		o.Properties = []string{name}
	} else {
		o.Invariants = []string{name}
	}
	return check.Run(ctx, o)
}

// vet reads the entry's trace, if it has one, so that a malformed one stops the suite from starting.
func (e Entry) vet() error {
	if e.Trace == "" {
		return nil
	}
	file, err := source.ReadLarge(e.Trace, source.InUsage, maxWrittenSize)
	if err == nil {
		_, err = trace.Read(file)
	}
	return err
}
