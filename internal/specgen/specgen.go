// Package specgen writes random specs for differential tests.
//
// A spec is well typed and has few states. It may still fail in every other way: by an invariant, an
// action or temporal property, a deadlock, an Assert, or a partial operator outside its domain.
package specgen

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// Module is the name of every generated module. Its definition vars is the tuple of its variables.
const Module = "Random"

// Spec is a generated module with its configuration.
type Spec struct {
	// Symmetric is set if the configuration has a SYMMETRY, which is then valid.
	Symmetric bool
	// Liveness is set if it has a temporal property that is not a safety property.
	Liveness bool

	module, config *node
}

// Text gives the module.
func (s *Spec) Text() string {
	body := s.module.String()
	var used []string
	for _, definition := range slices.Backward(library) {
		if name := definition[0]; strings.Contains(body+strings.Join(used, ""), name) {
			used = slices.Insert(used, 0, definition[1]+"\n")
		}
	}
	extends := "Integers, Sequences, FiniteSets, Bags, TLC"
	if strings.Contains(body, "Fold") {
		extends += ", SequencesExt, FiniteSetsExt"
	}
	return fmt.Sprintf(header, extends) + strings.Join(used, "") + body + "====\n"
}

// Config gives the configuration.
func (s *Spec) Config() string { return s.config.String() }

// Shrink makes the spec as small as it can while stillFails holds of it.
// Some of the attempts do not parse, and stillFails must be false for those.
func (s *Spec) Shrink(stillFails func() bool) {
	for both := join("%s%s", s.module, s.config); both.shrink(stillFails); {
	}
}

const header = "---- MODULE " + Module + ` ----
EXTENDS %s
CONSTANTS Procs, p1, p2, Null, Shift
Low == -Shift
Small == Low..(Low + 2)
Words == {"red", "green", "blue"}
`

var words = []string{"red", "green", "blue"}

// library holds definitions, each after the text that shows that a spec needs it.
var library = [][2]string{
	{"Wrap(", "Wrap(n) == Low + ((n - Low) % 3)"},
	{"Short(", `Short(S) == UNION {[1..n -> S] : n \in 0..2}`},
	{"Partial(", `Partial(S, T) == UNION {[D -> T] : D \in SUBSET S}`},
	{"Always(", `Always(S, v) == [k \in S |-> v]`},
	{"Without(", `Without(m, key) == [k \in DOMAIN m \ {key} |-> m[k]]`},
	{"Overlay(", `Overlay(top, m) == [k \in DOMAIN m |-> (top @@ m)[k]]`},
	{"Image(", `Image(m) == {m[k] : k \in DOMAIN m}`},
	{"Least(", `Least(S) == CHOOSE e \in S : TRUE`},
	{"Twice(", "Twice(F(_), e) == F(F(e))"},
	{"Reduce(", "Reduce(F(_, _), base, q) == LET upTo[n \\in 0..Len(q)] == IF n = 0 THEN base ELSE F(upTo[n - 1], q[n]) IN upTo[Len(q)]"},
	{"Sum(", "RECURSIVE Sum(_)\nSum(S) == IF S = {} THEN 0 ELSE LET e == CHOOSE n \\in S : TRUE IN e + Sum(S \\ {e})"},
	{"Backwards(", "RECURSIVE Backwards(_)\nBackwards(q) == IF q = <<>> THEN q ELSE Append(Backwards(Tail(q)), Head(q))"},
	{"triangle[", `triangle[n \in Nat] == IF n = 0 THEN 0 ELSE n + triangle[n - 1]`},
	{"Scaled(", "---- MODULE Scale ----\nCONSTANT Factor\nPlus(n) == n + 2 * Factor\n====\nScaled(k) == INSTANCE Scale WITH Factor <- k"},
	{"Put(", "Put(target, v) == target' = v"},
}

type operator struct {
	name          string
	param, result *typ
}

type variable struct {
	name
	// limit, unless 0, makes it a counter that goes that far.
	limit int
}

type generator struct {
	random *rand.Rand
	// risky specs leave some partial operators unguarded.
	risky, symmetric bool
	// constrained specs are kept finite by a CONSTRAINT, and the others by their actions.
	constrained bool
	// locked specs do nothing until a combination is dialled.
	locked    bool
	variables []variable
	operators []operator
	pool      []*typ
	counter   int
}

func (g *generator) chance(percent int) bool { return g.random.IntN(100) < percent }

func pick[T any](g *generator, options []T) T { return options[g.random.IntN(len(options))] }

func (g *generator) fresh() string {
	g.counter++
	return "x" + strconv.Itoa(g.counter)
}

// state is the scope of an expression over the variables.
func (g *generator) state(depth int) scope {
	s := scope{generator: g, depth: depth}
	for _, v := range g.variables {
		s.names = append(s.names, v.name)
	}
	return s
}

// New writes the spec for a seed.
func New(seed uint64) *Spec {
	g := &generator{random: rand.New(rand.NewPCG(seed, 0))}
	spec := &Spec{Symmetric: g.chance(12)}
	spec.Liveness = !spec.Symmetric && g.chance(20)
	// Which of an error and a false conjunct comes first depends on the order of the processes.
	g.symmetric, g.risky = spec.Symmetric, !spec.Symmetric && !spec.Liveness && g.chance(25)
	g.constrained = !spec.Liveness && g.chance(20)
	g.locked = !spec.Liveness && g.chance(35)
	g.declare()
	all := g.names(g.variables)
	if g.locked {
		all += ", dial, decoy"
	}

	lines := []*node{text("VARIABLES " + all), text("vars == <<" + all + ">>")}
	for i := range g.random.IntN(3) {
		op := operator{"Op" + strconv.Itoa(i), pick(g, g.pool), pick(g, g.pool)}
		x, s := g.state(2).bind(op.param)
		lines = append(lines, join(op.name+"(p, "+x+") == %s", s.expr(op.result)))
		g.operators = append(g.operators, op)
	}
	behaviour, actions := g.behaviour(spec.Liveness)
	properties, settings := g.properties(spec.Liveness, actions)
	spec.module = join("%s\n", list("\n", slices.Concat(lines, behaviour, properties)))
	spec.config = join("%s\n", list("\n", settings))
	return spec
}

func (g *generator) names(variables []variable) string {
	var names []string
	for _, v := range variables {
		names = append(names, v.text)
	}
	return strings.Join(names, ", ")
}

func (g *generator) declare() {
	room := 3000.0
	for i := range 1 + g.random.IntN(3) {
		t := g.newType(min(room, 600))
		room /= t.size()
		g.variables = append(g.variables, variable{name: name{"v" + strconv.Itoa(i), t}})
		g.pool = append(g.pool, t.inner()...)
	}
	if g.chance(30) {
		g.variables = append(g.variables, variable{name{"count", intType}, pick(g, []int{4, 5, 9, 17, 40})})
		g.pool = append(g.pool, intType)
	}
}

// bounded says that a variable, with the given suffix, is in its finite range.
func (g *generator) bounded(v variable, prime string) string {
	switch {
	case v.limit > 0:
		return fmt.Sprintf(`-2 < %s /\ %[1]s <= %d`, v.text+prime, v.limit)
	case g.chance(25):
		return v.text + prime + ` \in ` + v.of.universe()
	}
	return g.fits(v.of, v.text+prime)
}
