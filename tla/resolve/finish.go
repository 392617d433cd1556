package resolve

import "induce/tla/core"

// finisher completes definitions once the configuration is applied: it inlines primitives, marks
// recursion and recomputes levels. It follows Tarjan's algorithm, so callees come before their callers.
type finisher struct {
	*resolver
	index map[*core.Def]int
	stack []*core.Def
}

func (r *resolver) finish() {
	f := &finisher{resolver: r, index: map[*core.Def]int{}}
	for _, d := range r.unfinished {
		f.visit(d)
	}
	r.unfinished = nil
}

// closed finishes an expression that is in no definition.
func (r *resolver) closed(e *core.Expr) *core.Expr {
	r.newDef("", e.Pos, nil).Body = e
	r.finish()
	return e
}

// visit returns the lowest place on the stack that d reaches.
func (f *finisher) visit(d *core.Def) int {
	if f.finished[d] {
		return len(f.stack)
	}
	if at, ok := f.index[d]; ok {
		return at
	}
	f.enter(d.Pos)
	defer f.leave()
	at := len(f.stack)
	f.index[d], f.stack = at, append(f.stack, d)
	low := at + 1
	core.Inspect(d.Body, func(e *core.Expr) bool {
		if e.Op == core.Call && f.inlined[e.Def] {
			body := e.Def.Body
			e.Op, e.Name, e.Var, e.Def = body.Op, body.Name, body.Var, nil
		} else if e.Def != nil {
			low = min(low, f.visit(e.Def))
		}
		return true
	})
	if low < at {
		return low
	}
	component := f.stack[at:]
	f.stack = f.stack[:at]
	for _, member := range component {
		f.finished[member], member.Recursive = true, low == at
		if member.Body.Op != core.Unsupported {
			member.Body.Level = core.ConstantLevel
		}
	}
	for changed := true; changed; changed = changed && low == at {
		changed = false
		for _, member := range component {
			before := member.Body.Level
			relevel(member.Body)
			changed = changed || member.Body.Level > before
		}
	}
	for _, member := range component {
		core.Inspect(member.Body, rebindEnabled)
	}
	return at
}

func rebindEnabled(e *core.Expr) bool {
	if e.Op == core.Enabled && e.Replaced != nil {
		e.Args, e.Replaced = core.NewEnabled(e.Args[0], e.Replaced).Args, nil
	}
	return true
}

func relevel(e *core.Expr) {
	e.Children(relevel)
	e.WithLevel()
}
