package channels

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"induce/check"
	"induce/tla/source"
)

// Options says what to check. Spec is the tasks file, which Files may hold. The other fields of
// check.Options steer the exact check; those that choose a model or its properties are not used.
type Options struct {
	check.Options
	// Exact runs the exact check alone, without the rule.
	Exact bool
	// DeadlockOnly leaves out the row CanFinish.
	DeadlockOnly bool
}

// The names of a result's rows.
const (
	// HandlesRow says that no task goes past a count, or uses a stream that it has closed.
	HandlesRow = handlesKept
	// DeadlockRow says that some task can move until all have finished.
	DeadlockRow = "Deadlock"
	// FinishRow says that from every state some run ends with every task finished and every channel empty.
	FinishRow = "CanFinish"
)

// Load reads and compiles the tasks file o.Spec.
func Load(o Options) (*System, error) {
	var file *source.File
	var err error
	if text, held := o.Files[o.Spec]; held {
		file, err = source.Decode(o.Spec, []byte(text), source.InSpec)
	} else {
		file, err = source.Read(o.Spec, source.InSpec)
	}
	if err != nil {
		return nil, err
	}
	return Parse(file)
}

// Check decides a tasks file: by the rule where it can, and otherwise by the exact check. Faults
// in the input are part of the Result, which is never nil.
func Check(ctx context.Context, o Options) *check.Result {
	r := &run{options: o, start: time.Now(), Result: &check.Result{Schema: check.Schema, Command: "channels", Spec: o.Spec}}
	if o.Timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Timeout)
		defer cancel()
	}
	var err error
	if r.system, err = Load(o); err != nil {
		return r.Fail(err)
	}
	r.Properties = []check.Row{
		{Name: HandlesRow, Kind: check.InvariantRow, Verdict: check.Unknown},
		{Name: DeadlockRow, Kind: check.DeadlockRow, Verdict: check.Unknown},
		{Name: FinishRow, Kind: check.PropertyRow, Verdict: check.Unknown},
	}
	r.handles, r.deadlock, r.finish = &r.Properties[0], &r.Properties[1], &r.Properties[2]
	if o.DeadlockOnly {
		r.Properties = r.Properties[:2]
	}
	if !o.Exact {
		if err := r.byRule(ctx); err != nil {
			r.note("the rule gave up: %s", explain(err))
		}
	}
	if slices.ContainsFunc(r.Properties, func(row check.Row) bool { return row.Verdict == check.Unknown }) {
		err = r.exactly(ctx)
	}
	if ctx.Err() != nil {
		r.leave(explain(ctx.Err()))
	}
	return r.conclude(err)
}

type run struct {
	*check.Result
	options                   Options
	start                     time.Time
	system                    *System
	handles, deadlock, finish *check.Row
}

func (r *run) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *run) prove(row *check.Row, engine, reason string) {
	row.Verdict, row.Engine, row.Reason, row.Seconds = check.Proved, engine, reason, time.Since(r.start).Seconds()
}

func explain(err error) string {
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return "out of time"
	case errors.Is(err, context.Canceled):
		return "interrupted"
	}
	return err.Error()
}

// byRule proves the rows that the rule can, and notes why it cannot prove the next.
func (r *run) byRule(ctx context.Context) error {
	rule, err := applyRule(ctx, r.system, false)
	if err != nil {
		return err
	}
	if c := rule.misuse; c != nil {
		r.note("read alone, a task %s (%s)", c.misuse, c.node.pos)
		return nil
	}
	r.prove(r.handles, "rule", "")
	engine := "rule"
	for chain := rule.cycle(); len(chain) > 0; chain = rule.cycle() {
		cleared, err := r.clearPair(ctx, rule, chain)
		if !cleared || err != nil {
			r.Notes = append(r.Notes, describeCycle(chain)...)
			return err
		}
		engine = "rule+pairs"
	}
	r.prove(r.deadlock, engine, "no wait can stick")
	if r.options.DeadlockOnly {
		return nil
	}
	loop, err := rule.endless(ctx)
	switch c := rule.undrained(); {
	case err != nil:
	case loop != nil:
		r.note("the rule cannot show that the loop at %s ends", loop.node.pos)
	case c != nil:
		r.note("the rule cannot show that %s is empty at the end (%s)", c.name, c.pos)
	default:
		r.prove(r.finish, engine, "every stream ends")
	}
	return err
}

// clearPair explores the two tasks of a chain alone, and tells the rule if they never hold each other up.
func (r *run) clearPair(ctx context.Context, rule *rule, chain []holdUp) (cleared bool, err error) {
	a, b := chain[0].wait.task, chain[0].by
	if b == nil || len(r.system.tasks) == 2 || rule.sides[a.index][b.task].cleared ||
		slices.ContainsFunc(chain, func(h holdUp) bool { return h.wait.task != a && h.wait.task != b.task }) {
		return false, nil
	}
	var own []*channel
	for _, h := range a.handles {
		if h.peer() == b.task {
			own = append(own, h.channel)
		}
	}
	if own == nil {
		return false, nil
	}
	t, err := r.system.translate(ctx, []*task{a, b.task}, own)
	if err != nil {
		return false, err
	}
	o := r.exactOptions(t, neverHeld)
	o.NoDeadlock = true
	if check.Run(ctx, o).Verdict != check.Proved {
		return false, nil
	}
	r.note("%s and %s, explored alone, never hold each other up", a.name, b.task.name)
	return true, rule.clear(ctx, a, b.task)
}

func (r *run) exactOptions(t *translation, invariant string) check.Options {
	o, spec, config := r.options, t.module+".tla", t.module+".cfg"
	return check.Options{
		Spec: spec, Config: config, Files: map[string]string{spec: t.text.String(), config: configuration(invariant)},
		Engine: o.Engine, Depth: o.Depth, Workers: o.Workers, Memory: o.Memory, Seed: o.Seed, All: o.All, Progress: o.Progress,
	}
}

// exactly decides the rows that are still unknown, on the whole system.
func (r *run) exactly(ctx context.Context) error {
	t, err := r.system.translate(ctx, r.system.tasks, r.system.channels)
	if err != nil {
		r.leave(explain(err))
		return nil
	}
	o := r.exactOptions(t, handlesKept)
	if r.deadlock.Verdict == check.Unknown {
		began, result := time.Since(r.start), check.Run(ctx, o)
		if result.Error != nil {
			return result.Error
		}
		r.DistinctStates = result.DistinctStates
		for _, found := range result.Properties {
			switch {
			case found.Kind == check.DeadlockRow:
				err = errors.Join(err, t.adopt(r.deadlock, found, began))
			case found.Name == handlesKept && r.handles.Verdict == check.Unknown:
				err = errors.Join(err, t.adopt(r.handles, found, began))
			}
		}
		if err != nil || result.Verdict == check.Violated && !r.options.All {
			r.leave("stopped at the first violation")
			return err
		}
	}
	if r.options.DeadlockOnly {
		return nil
	}
	if o.Engine != check.Explore {
		o.Engine = check.Auto // the others prove without listing the states
	}
	began, result := time.Since(r.start), check.Query(ctx, o, check.Question{Kind: check.AlwaysReach, Expr: theEnd})
	if result.Error != nil {
		return result.Error
	}
	if len(result.Answers) == 0 {
		return nil // stopped before the module was read
	}
	a := result.Answers[0]
	found := check.Row{Verdict: a.Verdict, Engine: a.Engine, Seconds: a.Seconds, Reason: a.Reason, TraceStates: a.TraceStates, Trace: a.Trace}
	switch {
	case string(a.Value) != "false":
	case a.Verdict == check.Proved:
		found.Verdict, found.Reason = check.Violated, "no run from the last state ends with every task finished and every channel empty"
	default:
		found = check.Row{Verdict: check.Unknown, Reason: "no end was found within the depth"}
	}
	return t.adopt(r.finish, found, began)
}

// leave gives the reason why the undecided rows stay so.
func (r *run) leave(reason string) {
	for i, row := range r.Properties {
		if row.Verdict == check.Unknown && row.Reason == "" {
			r.Properties[i].Reason = reason
		}
	}
}

// adopt makes a row of the exact check's, which began some time into the run, one of ours.
func (t *translation) adopt(row *check.Row, found check.Row, began time.Duration) (err error) {
	found.Name, found.Kind, found.Location = row.Name, row.Kind, nil
	found.Seconds += began.Seconds()
	if found.Trace != nil {
		found.Trace, err = t.retell(found.Trace)
	}
	*row = found
	return err
}

var exitForRow = map[check.RowKind]int{
	check.InvariantRow: check.ExitInvariant,
	check.DeadlockRow:  check.ExitDeadlock,
	check.PropertyRow:  check.ExitProperty,
}

func (r *run) conclude(err error) *check.Result {
	r.Seconds = time.Since(r.start).Seconds()
	if err != nil {
		return r.Fail(err)
	}
	r.Verdict = check.Proved
	for _, worse := range []check.Verdict{check.Bounded, check.Unknown, check.Violated} {
		at := slices.IndexFunc(r.Properties, func(row check.Row) bool { return row.Verdict == worse })
		if at < 0 {
			continue
		}
		switch r.Verdict = worse; worse {
		case check.Unknown:
			r.ExitStatus = check.ExitUnknown
		case check.Violated:
			r.ExitStatus = exitForRow[r.Properties[at].Kind]
		}
	}
	return r.Result
}
