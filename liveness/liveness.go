// Package liveness decides whether a temporal.Goal has a behaviour.
//
// A Searcher looks for one in a graph of states, and is complete. Bounded unrolls a circuit, and
// finds short ones. A Prover shows on a circuit that there is none, without listing states.
//
// All three treat apart the behaviours that come to rest, which is a safety question, and those
// that move for ever. In a circuit, Observers[i] must be the atom with index i.
package liveness

// Lasso is a behaviour that goes through States and then returns to the one at Loop, for ever.
type Lasso[S any] struct {
	States []S
	Loop   int
	// Rests is set when the loop is a stutter in the last state.
	Rests bool
}

// tighten writes the same behaviour with the fewest states.
func (l *Lasso[S]) tighten(same func(a, b S) bool) *Lasso[S] {
	loop := l.States[l.Loop:]
	for period := 1; period < len(loop); period++ {
		repeats := len(loop)%period == 0
		for i := period; repeats && i < len(loop); i++ {
			repeats = same(loop[i], loop[i-period])
		}
		if repeats {
			l.States = l.States[:l.Loop+period]
			break
		}
	}
	for l.Loop > 0 && same(l.States[l.Loop-1], l.States[len(l.States)-1]) {
		l.States, l.Loop = l.States[:len(l.States)-1], l.Loop-1
	}
	return l
}
