package channels

import (
	"cmp"
	"slices"
)

// holdUp is a wait, and the neighbour's wait or end that keeps one of its arms from being ready.
type holdUp struct {
	wait *wait
	arm  *arm  // nil when the wait wants nothing
	by   *wait // nil when the arm can never be ready
}

// cycle follows the waits that are left until they come round, or stop at a task that has
// finished. It is empty when none is left.
func (r *rule) cycle() []holdUp {
	var w *wait
	for _, waits := range r.waits {
		if i := slices.IndexFunc(waits, func(w *wait) bool { return !w.removed && !w.done }); i >= 0 {
			w = waits[i]
			break
		}
	}
	var chain []holdUp
	for met := map[*wait]int{}; w != nil && !w.done; w = chain[len(chain)-1].by {
		if first, again := met[w]; again {
			return chain[first:]
		}
		met[w] = len(chain)
		chain = append(chain, w.heldBy())
	}
	return chain
}

// heldBy prefers a neighbour that still owes the channel, and then one that has not finished.
func (w *wait) heldBy() holdUp {
	best, bestRank := holdUp{wait: w}, -1
	for _, a := range w.arms {
		best.arm = cmp.Or(best.arm, a)
		for _, v := range w.views {
			i := slices.Index(v.side.handles, a.handle)
			for _, other := range v.side.opposite.views {
				if i < 0 || other.left == 0 || !v.agrees(other) {
					continue
				}
				rank := 0
				if stance(other.stances[i])&isSpent == 0 {
					rank += 2
				}
				if !other.done {
					rank++
				}
				if rank > bestRank {
					by := other.waits[slices.IndexFunc(other.waits, func(w *wait) bool { return !w.removed })]
					best, bestRank = holdUp{w, a, by}, rank
				}
			}
		}
	}
	return best
}
