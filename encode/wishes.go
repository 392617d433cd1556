package encode

import (
	"induce/tla/value"
	"os"
)

// wishes holds the values that some action would store in a shape if it had room for them, whether
// or not that action is ever enabled.
type wishes struct {
	atoms, members []value.Value
}

func (l *layout) wish(c *cell) *wishes {
	if l.wanted[c.shape] == nil {
		l.wanted[c.shape] = &wishes{}
	}
	return l.wanted[c.shape]
}

// grant makes room for the wishes that cost little. A latch that is never set is cheaper than the
// round that it takes to find a rare escape.
func (a *absorber) grant(wanted map[*shape]*wishes) {
	if os.Getenv("NOGRANT") != "" {
		return
	}
	for s, w := range wanted {
		for _, v := range w.atoms {
			a.absorb(s, v)
		}
		if len(w.members) == 0 || os.Getenv("NOSETS") != "" {
			continue
		}
		more := value.NewSet(w.members).Minus(s.set.elements())
		if seen := s.set.elements().Len() - s.set.granted; s.set.granted+more.Len() <= seen+16 {
			s.set.granted += more.Len()
			a.absorb(s, more)
		}
	}
}
