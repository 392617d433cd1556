package explore

import (
	"slices"

	"induce/circuit"
	"induce/internal/pack"
)

// compileClasses returns the code that gives, for a row, the least of its images under the symmetries.
func compileClasses(sys *circuit.System, l *pack.Layout) *formulas {
	c, classes := newCompiler(sys, l), sys.Classes
	g, least := c.g, make([]circuit.Lit, len(classes.Latches))
	for i, latch := range classes.Latches {
		least[i] = c.now[latch]
	}
	for _, symmetry := range classes.Symmetries {
		image := slices.Clone(c.now)
		for _, u := range symmetry.Updates {
			image[u.Latch] = c.copy(u.Value)
		}
		less := circuit.False
		for i, latch := range classes.Latches {
			if image[latch] != least[i] {
				less = g.Or(g.And(least[i], image[latch].Not()), g.And(less, g.Or(least[i], image[latch].Not())))
			}
		}
		less = g.And(less, c.copy(symmetry.Guard))
		for i, latch := range classes.Latches {
			least[i] = g.Ite(less, image[latch], least[i])
		}
	}
	return c.formulas(least)
}

// classifier gives rows the fingerprints of their classes. It is for one goroutine.
type classifier struct {
	code      *formulas
	registers registers
	// squares holds the code's outputs, and then 64 of them as one word for each lane.
	squares [][64]plane
	least   []uint64
}

func newClassifier(code *formulas) *classifier {
	words := len(code.outputs)/64 + 1
	return &classifier{code, make(registers, code.registers), make([][64]plane, words), make([]uint64, words)}
}

func (c *classifier) appendKeys(keys, rows []uint64) []uint64 {
	c.code.evaluate(c.registers, rows, nil)
	clear(c.squares[len(c.squares)-1][:])
	for i, x := range c.code.outputs {
		c.registers.and(&c.squares[i/64][i%64], &everyLane, x)
	}
	for i := range c.squares {
		transpose(&c.squares[i])
	}
	for lane := range len(rows) / c.code.width {
		for i := range c.squares {
			c.least[i] = c.squares[i][lane%64][lane/64]
		}
		keys = appendFingerprint(keys, c.least)
	}
	return keys
}
