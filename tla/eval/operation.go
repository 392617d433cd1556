package eval

import (
	"context"

	"induce/tla/core"
	"induce/tla/value"
)

type operation struct {
	op    core.Op
	name  string
	arity int
}

// Apply gives the value of an operator whose operands are all in Expr.Args and are all values.
// The name is that of a core.Native, or else empty. An error has no position.
func (p *Program) Apply(op core.Op, name string, args []value.Value) (result value.Value, err error) {
	e, ok := p.spare.Get().(*Evaluator)
	if !ok {
		e = p.NewEvaluator(context.Background())
	}
	defer p.spare.Put(e)
	defer e.leave(&err)
	e.enter(nil, nil)
	r := p.operation(operation{op, name, len(args)})
	e.reserve(r.slots)
	e.operands = args
	return r.run.value(e), nil
}

func (p *Program) operation(key operation) *routine[code] {
	if r, ok := p.operations.Load(key); ok {
		return r.(*routine[code])
	}
	r := build(p, func(c *compiler) code {
		x := &core.Expr{Op: key.op, Name: key.name}
		var sc *scope
		var slots []int
		for range key.arity {
			local := &core.Local{}
			b := c.variable()
			sc, slots = sc.withLocal(local, b), append(slots, b.slot)
			x.Args = append(x.Args, &core.Expr{Op: core.Ref, Local: local})
		}
		return c.expr(x, sc).after(func(e *Evaluator) {
			for i, slot := range slots {
				e.slots[slot].value = e.operands[i]
			}
		}).complete()
	})
	p.operations.Store(key, r)
	return r
}
