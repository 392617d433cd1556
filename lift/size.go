package lift

import (
	"slices"
	"strconv"
	"strings"

	"induce/circuit"
	"induce/tla/core"
	"induce/tla/value"
)

// Size is a constant that says how many processes there are: a set of model values, or the N of
// a range such as 1..N.
type Size struct {
	Name    string
	Members []string
	// number is the constant's value, or 0 for a set.
	number int
}

// Setting returns the NAME=EXPR that leaves only the first few members.
func (s Size) Setting(members int) string {
	if s.number == 0 {
		return s.Name + "={" + strings.Join(s.Members[:members], ", ") + "}"
	}
	return s.Name + "=" + strconv.Itoa(s.number-len(s.Members)+members)
}

// FindSize returns, of the constants whose members index a system's state, the one that indexes most.
func FindSize(m *core.Model, sys *circuit.System) (best Size, found bool) {
	most := 0
	core.Walk(func(e *core.Expr) bool {
		s := sizeIn(e)
		if len(s.Members) < 2 || len(s.Members) > MaxMembers {
			return true
		}
		indexed := len(sys.Latches)
		for _, member := range s.Members {
			indexed = min(indexed, countNames(sys, "["+member+"]"))
		}
		if indexed*len(s.Members) > most {
			best, most = s, indexed*len(s.Members)
		}
		return true
	}, m.Init, m.Next)
	return best, most > 0
}

func countNames(sys *circuit.System, part string) (count int) {
	for _, l := range sys.Latches {
		if strings.Contains(l.Name, part) {
			count++
		}
	}
	return count
}

// sizeIn reads e as a set of processes, or returns a Size without members.
func sizeIn(e *core.Expr) Size {
	if set, isSet := constantValue(e).(*value.Set); isSet {
		if slices.ContainsFunc(set.Elems(), func(v value.Value) bool { return v.Kind() != value.ModelKind }) {
			return Size{}
		}
		s := Size{Name: e.Def.Name}
		for _, member := range set.Elems() {
			s.Members = append(s.Members, member.String())
		}
		return s
	}
	if e.Op != core.Range {
		return Size{}
	}
	first, isNumber := e.Args[0].Value.(value.Int)
	last, less := e.Args[1], value.Int(0)
	if last.Op == core.Sub {
		less, _ = last.Args[1].Value.(value.Int)
		last = last.Args[0]
	}
	n, isConstant := constantValue(last).(value.Int)
	if !isNumber || !isConstant || first < 0 || n < 1 || n > 2*MaxMembers || less < 0 {
		return Size{}
	}
	s := Size{Name: last.Def.Name, number: int(n)}
	for member := first; member <= n-less; member++ {
		s.Members = append(s.Members, member.String())
	}
	return s
}

// constantValue is the value that the configuration gave the constant e, or nil.
func constantValue(e *core.Expr) value.Value {
	if e.Op != core.Call || !e.Def.Constant {
		return nil
	}
	body := e.Def.Body
	for body.Op == core.Call && len(body.Args) == 0 && !body.Def.Recursive {
		body = body.Def.Body
	}
	if body.Op == core.SetOf {
		elems := make([]value.Value, len(body.Args))
		for i, arg := range body.Args {
			if elems[i] = constantValue(arg); elems[i] == nil {
				return nil
			}
		}
		return value.NewSet(elems)
	}
	return body.Value
}
