package specgen_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"induce/check"
	"induce/internal/specgen"
)

var (
	specs    = flag.Int("specs", 200, "how many specs to try")
	seed     = flag.Uint64("seed", 0, "the seed of the first spec")
	budget   = flag.Duration("budget", 0, "start no more specs after this time")
	limit    = flag.Duration("limit", 20*time.Second, "the time for one check")
	probes   = flag.Uint64("probe-every", 1, "ask the sharper questions of one spec in this many")
	shrink   = flag.Int("shrink", 3, "how many disagreements to shrink and show in full")
	parallel = flag.Int("jobs", runtime.GOMAXPROCS(0), "how many specs to try at once")
	engines  = flag.String("engines", "", "the engine settings to try, with commas; all by default")
	reasons  = flag.Bool("reasons", false, "count the reasons of the runs without an answer")
	tlc      = flag.String("tlc", "", "a command that runs TLC, to compare with that as well")
)

const specFile = specgen.Module + ".tla"

func files(spec *specgen.Spec) map[string]string {
	return map[string]string{specFile: spec.Text(), specgen.Module + ".cfg": spec.Config()}
}

// outcome is what every engine must agree on.
type outcome struct {
	exit int
	// trace counts the states of a shortest safety counterexample, and states those reachable; 0 if not known.
	trace, states int
}

// tiesWith reports whether one is an error and the other a failed Assert, after equally
// long traces. Neither ranks first.
func (o outcome) tiesWith(other outcome) bool {
	return min(o.exit, other.exit) == check.ExitAssert && max(o.exit, other.exit) == check.ExitEvaluation && o.trace == other.trace
}

func outcomeOf(r *check.Result, spec *specgen.Spec) outcome {
	o := outcome{exit: r.ExitStatus}
	if r.DistinctStates != nil && r.ExitStatus == check.ExitOK {
		o.states = int(*r.DistinctStates)
	}
	for _, row := range r.Properties {
		if !spec.Liveness {
			o.trace = max(o.trace, row.TraceStates)
		}
	}
	return o
}

// disagreement is a wrong answer; where names the setting and the question that gave it.
type disagreement struct{ where, what string }

// trial checks one spec in every way.
type trial struct {
	ctx  context.Context
	spec *specgen.Spec
	// only, unless empty, keeps the trial to one place of disagreement.
	only   string
	tally  func(string)
	probed bool
}

func (t *trial) options() check.Options {
	return check.Options{Spec: specFile, Files: files(t.spec), Engine: check.Concrete, Workers: 1, Timeout: *limit}
}

func (t *trial) run() *disagreement {
	reference := check.Run(t.ctx, t.options())
	want := outcomeOf(reference, t.spec)
	t.tally(fmt.Sprintf("specs with exit status %d", want.exit))
	switch want.exit {
	case check.ExitUnknown:
		return nil
	case check.ExitSpec, check.ExitConfig, check.ExitUsage, check.ExitOther:
		return &disagreement{fmt.Sprint("reference ", want.exit), reference.Err().Error()}
	}
	if *tlc != "" && (t.only == "" || t.only == "TLC") {
		if d := t.compareWithTLC(want); d != nil {
			return d
		}
	}
	if d := t.compareEngines("the spec", t.options(), want); d != nil {
		return d
	}
	if want.exit == check.ExitOK && !t.spec.Symmetric && t.probed {
		return t.probe(want)
	}
	return nil
}

func (t *trial) compareEngines(question string, o check.Options, want outcome) *disagreement {
	for _, engine := range check.Engines {
		if *engines != "" && !slices.Contains(strings.Split(*engines, ","), string(engine)) {
			continue
		}
		for o.Workers = 1; o.Workers <= 2; o.Workers++ {
			where := fmt.Sprintf("%s, --engine %s --workers %d", question, engine, o.Workers)
			if o.Engine = engine; t.only != "" && t.only != where {
				continue
			}
			if what := t.compare(o, want); what != "" {
				return &disagreement{where, what + strings.Join(append([]string{""}, o.Invariants...), "\n--invariant ")}
			}
		}
	}
	return nil
}

func (t *trial) compare(o check.Options, want outcome) string {
	isLiveness := t.spec.Liveness && o.Invariants == nil
	if o.Engine == check.BMC {
		// Exactly deep enough, or, where there is nothing to find, a few steps.
		if o.Depth = new(max(want.trace-1, 0)); want.exit == check.ExitOK || isLiveness {
			o.Depth = new(4)
		} else if want.exit == check.ExitEvaluation || want.exit == check.ExitAssert {
			*o.Depth++ // the failing step is not in the trace
		}
	}
	result := check.Run(t.ctx, o)
	got := outcomeOf(result, t.spec)
	counts := o.Engine == check.Explore || o.Engine == check.Concrete
	mayDecline := o.Engine != check.Auto && !counts
	if got.exit == check.ExitUnknown || mayDecline && declined(result) {
		t.tally(fmt.Sprintf("runs of %s without an answer", o.Engine))
		if *reasons {
			t.tally(fmt.Sprintf("  %s: %.110v", o.Engine, result.Err()))
		}
		return ""
	}
	t.tally("runs compared")
	if o.Engine == check.BMC && isLiveness && got.exit == check.ExitOK {
		return "" // the lasso may be longer
	}
	if want.states == 0 || !counts && (got.states == 0 || t.spec.Symmetric) {
		got.states = want.states
	}
	if got.tiesWith(want) {
		t.tally("runs that showed the other of an error and a failed Assert")
	} else if got != want {
		return fmt.Sprintf("got %+v (%v), want %+v", got, result.Err(), want)
	}
	return ""
}

// declined tells an engine's refusal of a construct from an internal error.
func declined(r *check.Result) bool {
	return r.ExitStatus == check.ExitOther && !strings.Contains(r.Err().Error(), "internal error")
}

// TestEnginesAgree compares every engine setting, at 1 and 2 workers, on random specs.
func TestEnginesAgree(t *testing.T) {
	var (
		mutex         sync.Mutex
		counts        = map[string]int{}
		next, reports atomic.Int64
		workers       sync.WaitGroup
		start         = time.Now()
	)
	tally := func(what string) {
		mutex.Lock()
		defer mutex.Unlock()
		counts[what]++
	}
	for range *parallel {
		workers.Go(func() {
			for *budget == 0 || time.Since(start) < *budget {
				i := next.Add(1) - 1
				if i >= int64(*specs) {
					return
				}
				tally("specs")
				number := *seed + uint64(i)
				trial := &trial{ctx: t.Context(), spec: specgen.New(number), tally: tally, probed: number%*probes == 0}
				if d := trial.run(); d != nil && reports.Add(1) <= int64(*shrink) {
					d = trial.shrink(d)
					t.Errorf("-seed %d: %s: %s\n%s%s", number, d.where, d.what, trial.spec.Text(), trial.spec.Config())
				} else if d != nil {
					t.Errorf("-seed %d: %s: %.500s", number, d.where, d.what)
				}
			}
		})
	}
	workers.Wait()
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%8d %s", counts[what], what)
	}
	if counts["runs compared"]+counts["specs compared with TLC"] < counts["specs"] {
		t.Error("too few runs gave an answer")
	}
}

func (t *trial) shrink(d *disagreement) *disagreement {
	t.only, t.tally = d.where, func(string) {}
	deadline := time.Now().Add(time.Minute)
	t.spec.Shrink(func() bool {
		if time.Now().After(deadline) {
			return false
		}
		smaller := t.run()
		if smaller == nil || smaller.where != d.where {
			return false
		}
		d = smaller
		return true
	})
	return d
}

func TestShrinkKeepsWhatMatters(t *testing.T) {
	spec := specgen.New(1)
	before := spec.Text()
	if specgen.New(1).Text() != before || specgen.New(2).Text() == before {
		t.Fatal("a spec must depend on its seed, and on nothing else")
	}
	spec.Shrink(func() bool { return !strings.Contains(spec.Text(), "Act1(p) == FALSE") })
	if after := spec.Text(); strings.Contains(after, "Act1(p) == FALSE") || !strings.Contains(after, "Act0(p) == FALSE") {
		t.Errorf("shrank\n%s\nto\n%s", before, after)
	}
}
