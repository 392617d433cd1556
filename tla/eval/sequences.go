package eval

import (
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

func (c *compiler) sequence(x *core.Expr, sc *scope) valueFunc {
	pos, seq, names := x.Pos, c.value(x.Args[0], sc), c.program.host.Names
	switch x.Op {
	case core.Head:
		return func(e *Evaluator) value.Value {
			s := asSeq(pos, seq(e))
			if s.Len() == 0 {
				failf(pos, "Head is applied to the empty sequence")
			}
			return s.Values()[0]
		}
	case core.Tail:
		return func(e *Evaluator) value.Value {
			v := seq(e)
			if text, ok := v.(*value.Str); ok && text.Text() != "" {
				return names.Computed(string([]rune(text.Text())[1:]))
			}
			s := asSeq(pos, v)
			if s.Len() == 0 {
				failf(pos, "Tail is applied to the empty sequence")
			}
			return s.Slice(1, s.Len())
		}
	case core.Append:
		last := c.value(x.Args[1], sc)
		return func(e *Evaluator) value.Value { return e.built(asSeq(pos, seq(e)).Concat(last(e))) }
	case core.Concat:
		rest := c.value(x.Args[1], sc)
		return func(e *Evaluator) value.Value { return e.built(concat(pos, names, seq(e), rest(e))) }
	case core.SubSeq:
		from, to := c.number(x.Args[1], sc), c.number(x.Args[2], sc)
		return func(e *Evaluator) value.Value { return subSeq(pos, names, seq(e), from(e), to(e)) }
	}
	elem := c.variable()
	passes := c.apply(c.lookup(x.Args[1], sc), []*binding{elem}, pos).asTest()
	return func(e *Evaluator) value.Value {
		s, mark := asSeq(pos, seq(e)), len(e.scratch)
		for _, v := range s.Values() {
			e.tick()
			if e.slots[elem.slot].value = v; passes(e) {
				e.scratch = append(e.scratch, v)
			}
		}
		if len(e.scratch)-mark < s.Len() {
			s = value.EmptyTuple.Concat(e.scratch[mark:]...)
		}
		e.scratch = e.scratch[:mark]
		return s
	}
}

func concat(pos source.Pos, names *value.Table, a, b value.Value) value.Value {
	if left, ok := a.(*value.Str); ok {
		right, ok := b.(*value.Str)
		if !ok {
			fail(pos, value.Mismatch("a string", b))
		}
		if len(left.Text())+len(right.Text()) > value.MaxText {
			fail(pos, value.Limitf("this string is too long: the limit is %d bytes", value.MaxText))
		}
		return names.Computed(left.Text() + right.Text())
	}
	left, right := asSeq(pos, a), asSeq(pos, b)
	switch {
	case left.Len() == 0:
		return right
	case right.Len() == 0:
		return left
	case left.Len()+right.Len() > value.MaxElements:
		fail(pos, value.Limitf("this sequence is too long: the limit is %d elements", value.MaxElements))
	}
	return left.Concat(right.Values()...)
}

func subSeq(pos source.Pos, names *value.Table, v value.Value, from, to int64) value.Value {
	span := func(length int) (int, int) {
		if from > to {
			return 0, 0
		}
		if from < 1 || to > int64(length) {
			failf(pos, "SubSeq asks for the places %d..%d of %s", from, to, value.Brief(v))
		}
		return int(from - 1), int(to)
	}
	if text, ok := v.(*value.Str); ok {
		runes := []rune(text.Text())
		start, end := span(len(runes))
		return names.Computed(string(runes[start:end]))
	}
	s := asSeq(pos, v)
	return s.Slice(span(s.Len()))
}

func (c *compiler) fold(x *core.Expr, sc *scope) valueFunc {
	base, over := c.value(x.Args[1], sc), c.value(x.Args[2], sc)
	elem, total := c.variable(), c.variable()
	args := []*binding{elem, total}
	if x.Op == core.FoldSeq {
		args = []*binding{total, elem}
	}
	combine := c.apply(c.lookup(x.Args[0], sc), args, x.Pos).asValue()
	return func(e *Evaluator) value.Value {
		result := base(e)
		var elems []value.Value
		if x.Op == core.FoldSeq {
			elems = asSeq(x.Pos, over(e)).Values()
		} else {
			elems = asSet(x.Pos, over(e)).Elems()
		}
		for _, v := range elems {
			e.tick()
			e.slots[elem.slot].value, e.slots[total.slot].value = v, result
			result = combine(e)
		}
		return result
	}
}
