package check

import (
	"sync/atomic"
	"time"

	"induce/explore"
)

// rivals shares time between the search on the evaluator and the one on the circuit. They go through
// the same states, so the one that took longer to reach a depth is of little use.
type rivals struct {
	onEvaluator, onCircuit atomic.Pointer[laps]
}

// laps holds the time that a search had used as it finished each depth. Only the race touches it.
type laps struct {
	progress *explore.Progress
	times    []time.Duration
}

func (l *laps) update(used time.Duration) {
	for levels := l.progress.Read().Levels; len(l.times) < levels; {
		l.times = append(l.times, used)
	}
}

// against is a weight between floor and 1, or unknown while the two have too little to compare.
func (l *laps) against(rival *laps, floor, unknown float64) float64 {
	last := min(len(l.times), len(rival.times)) - 1
	if last < 0 || max(l.times[last], rival.times[last]) < 5*timeSlice {
		return unknown
	}
	speed := (rival.times[last] + timeSlice).Seconds() / (l.times[last] + timeSlice).Seconds()
	return max(floor, min(1, speed*speed))
}

// evaluatorWeight enters the search on the evaluator.
func (r *rivals) evaluatorWeight(progress *explore.Progress) func(time.Duration) float64 {
	own, alone := &laps{progress: progress}, fading(time.Second, 0.5)
	r.onEvaluator.Store(own)
	return func(used time.Duration) float64 {
		own.update(used)
		if rival := r.onCircuit.Load(); rival != nil {
			return own.against(rival, 0.02, 0.1)
		}
		return alone(used)
	}
}

// circuitWeight enters a search on the circuit, which must call leave when it ends.
func (r *rivals) circuitWeight(progress *explore.Progress) (weight func(time.Duration) float64, leave func()) {
	own := &laps{progress: progress}
	r.onCircuit.Store(own)
	return func(used time.Duration) float64 {
		own.update(used)
		if rival := r.onEvaluator.Load(); rival != nil {
			return own.against(rival, 0.1, 1)
		}
		return 1
	}, func() { r.onCircuit.CompareAndSwap(own, nil) }
}
