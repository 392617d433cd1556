package core

// Children calls visit on each direct operand of e: the sets of its Bounds, its Args, then its Updates.
// The bodies of definitions are not operands.
func (e *Expr) Children(visit func(*Expr)) {
	for i, b := range e.Bounds {
		if b.Set != nil && (i == 0 || b.Set != e.Bounds[i-1].Set) {
			visit(b.Set)
		}
	}
	for _, arg := range e.Args {
		visit(arg)
	}
	for _, u := range e.Updates {
		for _, key := range u.Path {
			visit(key)
		}
		visit(u.Value)
	}
}

// Inspect calls visit on e, and on the sub-expressions of each node for which it returns true.
// It does not enter definitions.
func Inspect(e *Expr, visit func(*Expr) bool) {
	var inspect func(*Expr)
	inspect = func(e *Expr) {
		if e != nil && visit(e) {
			e.Children(inspect)
		}
	}
	inspect(e)
}

// Walk is like Inspect, but also enters, once each, the definitions that are called or passed on.
// Nil roots are skipped.
func Walk(visit func(*Expr) bool, roots ...*Expr) {
	seen := map[*Def]bool{}
	for queue := append([]*Expr(nil), roots...); len(queue) > 0; queue = queue[1:] {
		Inspect(queue[0], func(e *Expr) bool {
			if !visit(e) {
				return false
			}
			if e.Def != nil && !seen[e.Def] {
				seen[e.Def] = true
				queue = append(queue, e.Def.Body)
			}
			return true
		})
	}
}

// Reaches reports whether Walk from e meets a node that passes the test.
func Reaches(e *Expr, test func(*Expr) bool) bool {
	found := false
	Walk(func(e *Expr) bool {
		found = found || test(e)
		return !found
	}, e)
	return found
}
