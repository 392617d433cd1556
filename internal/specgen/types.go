package specgen

import (
	"fmt"
	"math"
	"slices"
)

type kind uint8

const (
	boolKind kind = iota
	intKind
	stringKind
	procKind
	setKind     // of a
	seqKind     // of a
	funcKind    // from all of the scalar a, to b
	mapKind     // from some of the scalar a, to b
	recordKind  // with the fields f: a and g: b
	pairKind    // <<a, b>>
	variantKind // a record with a tag, and either f: a or g: b
	maybeKind   // Null, or an a
)

// typ is the type of an expression. Its universe is the finite part to which variables are kept.
type typ struct {
	kind kind
	a, b *typ
}

var (
	boolType   = &typ{kind: boolKind}
	intType    = &typ{kind: intKind}
	stringType = &typ{kind: stringKind}
	procType   = &typ{kind: procKind}
	scalars    = []*typ{intType, intType, boolType, stringType, procType}
	keys       = []*typ{procType, procType, intType, stringType}
)

func setOf(t *typ) *typ { return &typ{kind: setKind, a: t} }
func seqOf(t *typ) *typ { return &typ{kind: seqKind, a: t} }

func (t *typ) is(u *typ) bool {
	return t == u || t != nil && u != nil && t.kind == u.kind && t.a.is(u.a) && t.b.is(u.b)
}

// inner lists t and the types inside it.
func (t *typ) inner() []*typ {
	if t == nil {
		return nil
	}
	return slices.Concat([]*typ{t}, t.a.inner(), t.b.inner())
}

func (t *typ) has(u *typ) bool { return slices.ContainsFunc(t.inner(), u.is) }

// size is about that of the universe.
func (t *typ) size() float64 {
	switch t.kind {
	case boolKind:
		return 2
	case setKind:
		return math.Pow(2, t.a.size())
	case seqKind:
		return 1 + t.a.size()*(1+t.a.size())
	case funcKind:
		return math.Pow(t.b.size(), t.a.size())
	case mapKind:
		return math.Pow(t.b.size()+1, t.a.size())
	case recordKind, pairKind:
		return t.a.size() * t.b.size()
	case variantKind:
		return t.a.size() + t.b.size()
	case maybeKind:
		return t.a.size() + 1
	}
	return 3
}

func (t *typ) universe() string {
	switch t.kind {
	case setKind:
		return "(SUBSET " + t.a.universe() + ")"
	case seqKind:
		return "Short(" + t.a.universe() + ")"
	case funcKind:
		return "[" + t.a.universe() + " -> " + t.b.universe() + "]"
	case mapKind:
		return "Partial(" + t.a.universe() + ", " + t.b.universe() + ")"
	case recordKind:
		return "[f : " + t.a.universe() + ", g : " + t.b.universe() + "]"
	case pairKind:
		return "(" + t.a.universe() + ` \X ` + t.b.universe() + ")"
	case variantKind:
		return `([tag : {"ask"}, f : ` + t.a.universe() + `] \cup [tag : {"tell"}, g : ` + t.b.universe() + "])"
	case maybeKind:
		return "(" + t.a.universe() + ` \cup {Null})`
	}
	return [...]string{"BOOLEAN", "Small", "Words", "Procs"}[t.kind]
}

// simplest is a value in the universe. Every expression is written where p is a process.
func (t *typ) simplest() string {
	switch t.kind {
	case setKind:
		return "{}"
	case seqKind, mapKind:
		return "<<>>"
	case funcKind:
		return "Always(" + t.a.universe() + ", " + t.b.simplest() + ")"
	case recordKind:
		return "[f |-> " + t.a.simplest() + ", g |-> " + t.b.simplest() + "]"
	case pairKind:
		return "<<" + t.a.simplest() + ", " + t.b.simplest() + ">>"
	case variantKind:
		return `[tag |-> "ask", f |-> ` + t.a.simplest() + "]"
	case maybeKind:
		return "Null"
	}
	return [...]string{"FALSE", "0", `"red"`, "p"}[t.kind]
}

// fits says that e is in the universe, without naming a set that would hint at its shape.
func (g *generator) fits(t *typ, e string) string {
	if !t.has(intType) && !slices.ContainsFunc(t.inner(), func(u *typ) bool { return u.kind == seqKind }) {
		return "TRUE"
	}
	x := g.fresh()
	switch t.kind {
	case setKind:
		return fmt.Sprintf(`(\A %s \in %s : %s)`, x, e, g.fits(t.a, x))
	case seqKind:
		return fmt.Sprintf(`(Len(%s) <= 2 /\ \A %s \in DOMAIN %[1]s : %[3]s)`, e, x, g.fits(t.a, e+"["+x+"]"))
	case funcKind, mapKind:
		return fmt.Sprintf(`(\A %s \in DOMAIN %s : %s /\ %s)`, x, e, g.fits(t.a, x), g.fits(t.b, e+"["+x+"]"))
	case recordKind:
		return fmt.Sprintf(`(%s /\ %s)`, g.fits(t.a, e+".f"), g.fits(t.b, e+".g"))
	case pairKind:
		return fmt.Sprintf(`(%s /\ %s)`, g.fits(t.a, e+"[1]"), g.fits(t.b, e+"[2]"))
	case variantKind:
		return fmt.Sprintf(`(IF %s.tag = "ask" THEN %s ELSE %s)`, e, g.fits(t.a, e+".f"), g.fits(t.b, e+".g"))
	case maybeKind:
		return fmt.Sprintf(`(%s # Null => %s)`, e, g.fits(t.a, e))
	}
	return fmt.Sprintf(`(Low <= %s /\ %[1]s <= Low + 2)`, e)
}

// newType picks a type whose universe has at most limit values.
func (g *generator) newType(limit float64) *typ {
	for {
		if t := g.anyType(3); t.size() <= max(limit, 3) {
			return t
		}
	}
}

func (g *generator) anyType(depth int) *typ {
	if depth == 0 || g.chance(60-15*depth) {
		return pick(g, scalars)
	}
	t := &typ{kind: pick(g, []kind{setKind, setKind, seqKind, seqKind, funcKind, funcKind, mapKind, recordKind, pairKind, variantKind, maybeKind})}
	switch t.a = g.anyType(depth - 1); t.kind {
	case funcKind, mapKind:
		t.a, t.b = pick(g, keys), t.a
	case recordKind, pairKind, variantKind:
		t.b = g.anyType(depth - 1)
	case maybeKind:
		if t.a.kind == maybeKind {
			return t.a
		}
	}
	return t
}
