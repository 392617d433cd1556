package eval

import (
	"slices"

	"induce/tla/native"
	"induce/tla/value"
)

// input is something that an expression reads: a slot, or if negative a variable in one of the states.
type input int

func variableInput(index int, primed bool) input {
	if primed {
		return input(-2*index - 2)
	}
	return input(-2*index - 1)
}

func (e *Evaluator) read(in input) value.Value {
	switch {
	case in >= 0:
		return e.slots[in].value
	case in&1 == 0:
		return e.next[^in>>1]
	}
	return e.now[^in>>1]
}

// uses is what an expression's value depends on.
type uses struct {
	inputs    []input // rising; shared, so never changed
	now, next bool
	opaque    bool // it may read more than inputs
	pending   bool // it calls a definition whose own uses are not known yet
	effect    native.Effect
}

// anything is the uses of code that is not compiled yet.
var anything = uses{inputs: []input{0}, now: true, next: true, opaque: true}

func readsSlot(slot int) uses { return uses{inputs: []input{input(slot)}} }

func readsVariable(index int, primed bool) uses {
	return uses{inputs: []input{variableInput(index, primed)}, now: !primed, next: primed}
}

func (u *uses) add(other uses) {
	if len(u.inputs) == 0 {
		u.inputs = other.inputs
	} else if len(other.inputs) > 0 && !slices.Equal(u.inputs, other.inputs) {
		both := slices.Concat(u.inputs, other.inputs)
		slices.Sort(both)
		u.inputs = slices.Compact(both)
	}
	u.now, u.next, u.effect = u.now || other.now, u.next || other.next, max(u.effect, other.effect)
	u.opaque, u.pending = u.opaque || other.opaque, u.pending || other.pending
}

// forgetSlots drops the slots from first on. Slots are given out in order, so those that were given
// out while an expression was being compiled are its own.
func (u *uses) forgetSlots(first int) {
	n, _ := slices.BinarySearch(u.inputs, input(first))
	u.inputs = u.inputs[:n]
}

func (u *uses) readsSlots() bool { return len(u.inputs) > 0 && u.inputs[len(u.inputs)-1] >= 0 }

// known reports whether the value follows from the inputs.
func (u *uses) known() bool { return !u.opaque && !u.pending && u.effect == native.Pure }

func (u *uses) nothing() bool { return len(u.inputs) == 0 && !u.now && !u.next && u.known() }
