package check

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"induce/internal/pace"
)

const timeSlice, mostSaved = 4 * time.Millisecond, 50 * time.Millisecond

// race shares some cores among more engines, by time slices in proportion to their weights.
type race struct {
	cores int

	mu      sync.Mutex
	runners []*runner
	since   time.Time
	running sync.WaitGroup
}

// runner is one engine in a race.
type runner struct {
	// weight is its share of the time, given how long it has run.
	weight func(used time.Duration) float64
	// activity, unless nil, describes its progress.
	activity func() string

	// parallel is set if it can use more than one core.
	parallel bool

	// used is the time that it has had. If it is set beforehand, the count goes on from an earlier run.
	used *time.Duration

	gate  pace.Gate
	cores int
	// credit is its time so far, divided by its weights. The least credit runs next.
	credit float64
	// share is its latest weight.
	share float64
}

func steady(weight float64) func(time.Duration) float64 {
	return func(time.Duration) float64 { return weight }
}

// fading gives an engine a full share for a start, and a small one if it has found nothing by then.
func fading(start time.Duration, floor float64) func(time.Duration) float64 {
	return func(used time.Duration) float64 {
		return max(floor, min(1, start.Seconds()/used.Seconds()))
	}
}

// proving is the weight of IC3. It has a core to itself for some seconds, in which most proofs end.
func proving(used time.Duration) float64 { return 5 * fading(1500*time.Millisecond, 0.15)(used) }

// sketching is the weight of decision diagrams, until they show that they suit the model.
var sketching = fading(200*time.Millisecond, 0.2)

// newRace keeps time until ctx ends, which also lets every engine go on and see that it has.
func newRace(ctx context.Context, cores int) *race {
	r := &race{cores: cores, since: time.Now()}
	go func() {
		ticker := time.NewTicker(timeSlice)
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				r.deal(func() {})
			case <-ctx.Done():
				return
			}
		}
	}()
	return r
}

// start runs an engine on a goroutine of its own.
func (r *race) start(ctx context.Context, who *runner, run func(ctx context.Context)) {
	r.enter(who)
	r.running.Go(func() { r.run(ctx, who, run) })
}

// enter puts runners at the front of the race, in order. With no race, they use the caller's share of the time.
func (r *race) enter(runners ...*runner) {
	if r == nil {
		return
	}
	r.deal(func() {
		for _, who := range runners {
			who.used = cmp.Or(who.used, new(time.Duration))
			who.share = who.weight(*who.used)
			// Setting an engine up cannot be paused, so one that has faded waits its turn first.
			who.credit = max(0, 1/who.share-1) * 4 * timeSlice.Seconds()
			if len(r.runners) > 0 {
				who.credit += r.runners[0].credit - timeSlice.Seconds()
			}
		}
		r.runners = append(r.runners, runners...)
	})
}

// run runs an engine that has entered, on the caller's goroutine, and then takes it out.
func (r *race) run(ctx context.Context, who *runner, run func(ctx context.Context)) {
	if r == nil {
		run(ctx)
		return
	}
	defer r.deal(func() { r.runners = slices.DeleteFunc(r.runners, func(other *runner) bool { return other == who }) })
	if ctx = pace.With(ctx, &who.gate); pace.Check(ctx) == nil {
		run(ctx)
	}
}

// deal charges the engines that ran, changes the field, and lets those run that are most behind.
func (r *race) deal(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	passed := time.Since(r.since)
	r.since = r.since.Add(passed)
	for _, who := range r.runners {
		spent := passed * time.Duration(who.cores)
		*who.used += spent
		who.share = who.weight(*who.used)
		who.credit += spent.Seconds() / who.share
	}
	change()
	slices.SortStableFunc(r.runners, func(a, b *runner) int { return cmp.Compare(a.credit, b.credit) })
	r.assignCores()
	r.limitSavings()
}

func (r *race) assignCores() {
	for _, who := range r.runners {
		who.cores = 0
	}
	for range r.cores {
		var next *runner
		for _, who := range r.runners {
			if (who.cores == 0 || who.parallel) && (next == nil || who.creditAfter() < next.creditAfter()) {
				next = who
			}
		}
		if next != nil {
			next.cores++
		}
	}
	for _, who := range r.runners {
		who.gate.Allow(who.cores)
	}
}

// limitSavings keeps a runner that cannot use all of its share from saving up for when there are more engines.
func (r *race) limitSavings() {
	// The runners are sorted, so this is the least credit of those that could use another core.
	at := slices.IndexFunc(r.runners, func(who *runner) bool { return who.cores == 0 || who.parallel })
	if at < 0 {
		return
	}
	for _, who := range r.runners[:at] {
		who.credit = max(who.credit, r.runners[at].credit-mostSaved.Seconds())
	}
}

// creditAfter is what the credit will be after a slice on the cores dealt so far.
func (who *runner) creditAfter() float64 {
	if who.cores == 0 {
		return who.credit
	}
	return who.credit + float64(who.cores)*timeSlice.Seconds()/who.share
}

// describe is the progress of the engines that have had the most time.
func (r *race) describe() string {
	r.mu.Lock()
	runners := slices.DeleteFunc(slices.Clone(r.runners), func(who *runner) bool { return who.activity == nil })
	slices.SortFunc(runners, func(a, b *runner) int { return cmp.Compare(*b.used, *a.used) })
	r.mu.Unlock()
	var parts []string
	for _, who := range runners[:min(2, len(runners))] {
		parts = append(parts, who.activity())
	}
	slices.Sort(parts)
	return strings.Join(parts, " | ")
}
