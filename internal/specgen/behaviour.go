package specgen

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func bullets(bullet string, items []*node) *node {
	return join("\n  "+bullet+" %s", list("\n  "+bullet+" ", items))
}

// behaviour defines Init, Next and Spec, and gives the names of the actions.
func (g *generator) behaviour(fair bool) (lines []*node, actions []string) {
	var choices []*node
	fairness := []*node{text(`Init /\ [][Next]_vars`)}
	for i := range 2 + g.random.IntN(3) {
		action := "Act" + strconv.Itoa(i)
		lines = append(lines, join(action+"(p) == %s", g.action(actions).or("FALSE")))
		actions, choices = append(actions, action), append(choices, text(action+"(p)"))
		if fair && g.chance(60) {
			format := pick(g, []string{`(\A p \in Procs : %sF_vars(%s(p)))`, `%sF_vars(\E p \in Procs : %s(p))`})
			fairness = append(fairness, text(fmt.Sprintf(format, pick(g, []string{"W", "W", "S"}), action)).or("TRUE"))
		}
	}
	if fair && g.chance(50) {
		fairness = append(fairness, text("WF_vars(Next)").or("TRUE"))
	}
	initial, next := g.initial(), join(`\E p \in Procs : %s`, list(` \/ `, choices))
	if g.locked {
		initial, next = g.lock(initial, next)
	}
	return append(lines, join(`Init == \E p \in Procs : %s`, bullets(`/\`, initial)), join("Next == %s", next),
		join("Spec == %s", list(` /\ `, fairness))), actions
}

// lock hides the actions from random walks, so that the first guess of the variables' shapes is too small.
// The decoy states show every position of the dial, which leaves a walk no sign of its progress.
func (g *generator) lock(initial []*node, next *node) ([]*node, *node) {
	initial = append(initial, text(`decoy \in BOOLEAN /\ dial \in (IF decoy THEN 0..5 ELSE {0})`).or(`decoy = FALSE /\ dial = 5`))
	turn := `dial < 5 /\ ~decoy /\ (\E k \in 0..5 : dial' = IF k = dial THEN k + 1 ELSE 0) /\ UNCHANGED <<decoy, ` + g.names(g.variables) + ">>"
	return initial, bullets(`\/`, []*node{
		text(turn).or("FALSE"), text(`decoy /\ UNCHANGED vars`).or("FALSE"),
		join(`dial = 5 /\ ~decoy /\ UNCHANGED <<dial, decoy>> /\ %s`, next),
	})
}

func (g *generator) initial() (conjuncts []*node) {
	s := scope{generator: g, depth: 1}
	for _, v := range g.variables {
		simplest := v.text + " = " + v.of.simplest()
		n := text(simplest)
		switch {
		case v.limit > 0:
		case v.of.size() <= 30 && g.chance(20):
			n = text(v.text + ` \in ` + v.of.universe())
		case g.chance(40):
			n = join(v.text+` \in {%s, `+v.of.simplest()+"}", s.expr(v.of))
		}
		conjuncts = append(conjuncts, n.or(simplest))
		s = s.with(v.text, v.of)
	}
	return conjuncts
}

func (g *generator) action(earlier []string) *node {
	s, prefix := g.state(2+g.random.IntN(2)), text("")
	if t := s.some(); g.chance(50) {
		x, inner := s.bind(t)
		prefix, s = join(`\E `+x+` \in %s :`, s.domain(t)), inner
	}
	var conjuncts []*node
	if g.chance(50) {
		conjuncts = append(conjuncts, s.expr(boolType).or("TRUE"))
	}
	if len(earlier) > 0 && g.chance(8) {
		conjuncts = append(conjuncts, text(pick(g, []string{"~", ""})+"ENABLED "+pick(g, earlier)+"(p)").or("TRUE"))
	}
	if g.risky && g.chance(10) {
		conjuncts = append(conjuncts, join(`Assert(%s \/ %s, "failed")`, s.expr(boolType), s.expr(boolType)).or("TRUE"))
	}
	var unchanged []variable
	for _, i := range g.random.Perm(len(g.variables)) {
		v := g.variables[i]
		if len(unchanged) < len(g.variables)-1 && g.chance(35) {
			unchanged = append(unchanged, v)
			continue
		}
		conjuncts = append(conjuncts, s.assignment(v, 2).or("UNCHANGED "+v.text))
		if bound := g.bounded(v, "'"); !g.constrained && bound != "TRUE" {
			conjuncts = append(conjuncts, text(bound))
		}
		if g.chance(30) {
			s = s.with("("+v.text+"')", v.of)
		}
	}
	if g.chance(10) {
		conjuncts = append(conjuncts, s.expr(boolType).or("TRUE"))
	}
	if len(unchanged) > 0 {
		conjuncts = append(conjuncts, text("UNCHANGED <<"+g.names(unchanged)+">>"))
	}
	return join("%s%s", prefix, bullets(`/\`, conjuncts))
}

// assignment writes an action that gives one variable its next value.
func (s scope) assignment(v variable, depth int) *node {
	again := func() *node { return s.assignment(v, depth-1).or("UNCHANGED " + v.text) }
	forms := []form{s.of(v.text+"' = %s", v.of), s.update(v), s.update(v), s.update(v)}
	if depth > 0 && s.chance(40) {
		forms = []form{
			s.of(v.text+`' \in %s`, setOf(v.of)),
			s.of("Put("+v.text+", %s)", v.of),
			func() *node { return join("(IF %s THEN %s ELSE %s)", s.expr(boolType), again(), again()) },
			func() *node { return join(`((%s /\ %s) \/ %s)`, s.expr(boolType), again(), again()) },
			func() *node {
				return join("(CASE %s -> %s [] OTHER -> UNCHANGED "+v.text+")", s.expr(boolType), again())
			},
			func() *node {
				t := pick(s.generator, v.of.inner())
				x, inner := s.bind(t)
				return join(`(\E `+x+` \in %s : %s)`, s.domain(t), inner.assignment(v, depth-1))
			},
		}
	}
	return s.choose(forms)
}

// update makes the form of a small change, as real specs make them; these give long behaviours.
func (s scope) update(v variable) form {
	s.depth = min(s.depth, 2)
	t, is := v.of, v.text+"' = "
	var forms []form
	switch t.kind {
	case boolKind:
		forms = []form{s.of(is + "(~" + v.text + ")")}
	case intKind:
		forms = []form{s.of(is + v.text + " + 1"), s.of(is + v.text + " + 1"), s.of(is+v.text+" + %s", t)}
	case setKind:
		forms = []form{s.of(is+v.text+` \cup {%s}`, t.a), s.of(is+v.text+` \cup {%s}`, t.a), s.of(is+v.text+` \ {%s}`, t.a)}
	case seqKind:
		forms = []form{s.of(is+"Append("+v.text+", %s)", t.a), s.of("(" + v.text + ` # <<>> /\ ` + is + "Tail(" + v.text + "))")}
	case funcKind:
		forms = []form{s.of(is+"["+v.text+" EXCEPT ![%s] = %s]", t.a, t.b)}
	case mapKind:
		forms = []form{s.of(is+"(%s :> %s) @@ "+v.text, t.a, t.b), s.of(is+"Without("+v.text+", %s)", t.a)}
	default:
		forms = []form{s.of(is+"%s", t)}
	}
	if t.size() <= 9 && v.limit == 0 {
		forms = append(forms, s.of(v.text+`' \in `+t.universe()))
	}
	return pick(s.generator, forms)
}

// properties defines what is checked, and gives the lines of the configuration.
func (g *generator) properties(liveness bool, actions []string) (lines, settings []*node) {
	settings = []*node{
		text(fmt.Sprintf("CONSTANTS Procs = {p1, p2%s} p1 = p1 p2 = p2 Null = Null Shift = %d", pick(g, []string{"", ", p3"}), g.random.IntN(2))),
		text("SPECIFICATION Spec"),
	}
	define := func(keyword, name string, body *node, needed bool) {
		lines = append(lines, join(name+" == %s", body))
		setting := text(keyword + " " + name)
		if !needed {
			setting = setting.or(" ")
		}
		settings = append(settings, setting)
	}
	s := g.state(3)
	// Mentioning vars keeps a predicate from being constant, which TLC treats apart.
	predicate := func() *node { return join(`(vars = vars /\ %s)`, s.expr(boolType)) }
	likely := func(s scope) *node {
		return join(`%s \/ %s \/ %s`, s.expr(boolType), s.expr(boolType), s.expr(boolType))
	}
	if g.constrained {
		var bounds []string
		for _, v := range g.variables {
			bounds = append(bounds, g.bounded(v, ""))
		}
		define("CONSTRAINT", "Bounded", text(strings.Join(append(bounds, "vars = vars"), ` /\ `)), true)
	}
	if g.symmetric {
		define("SYMMETRY", "Swaps", text("Permutations(Procs)"), false)
	}
	if liveness {
		format := pick(g, []string{"<>%[1]s", "[]<>%[1]s", "<>[]%[1]s", "%[1]s ~> %[2]s", "%[1]s ~> %[2]s", "[](%[1]s => []%[2]s)",
			"[]<>%[1]s => []<>%[2]s", `<>[]%[1]s \/ []<><<` + pick(g, actions) + "(p)>>_vars", "WF_vars(" + pick(g, actions) + `(p)) \/ <>%[1]s`})
		define("PROPERTY", "Live", join(`\A p \in Procs : `+format, predicate(), predicate()), true)
		return lines, append(settings, text("CHECK_DEADLOCK FALSE"))
	}
	for i := range g.random.IntN(3) {
		// Initial states are let off, or most specs would fail at once.
		define("INVARIANT", "Inv"+strconv.Itoa(i), join(`\A p \in Procs : Started => %s`, likely(s)), false)
	}
	next := s
	for _, v := range g.variables {
		next = next.with("("+v.text+"')", v.of)
	}
	if g.chance(20) {
		define("PROPERTY", "Step", join(`[][\A p \in Procs : %s]_vars`, likely(next)), false)
	}
	if g.chance(8) {
		define("ACTION_CONSTRAINT", "Allowed", join(`vars' = vars \/ \A p \in Procs : %s`, likely(next)), false)
	}
	if g.chance(70) {
		settings = append(settings, text("CHECK_DEADLOCK FALSE"))
	}
	v := pick(g, g.variables)
	started := text(`Started == \A p \in Procs : ` + v.text + " # " + v.of.simplest()).or("Started == vars = vars")
	if v.limit > 0 {
		started = text("Started == count >= " + strconv.Itoa(v.limit-g.random.IntN(2))).or("Started == vars = vars")
	}
	return slices.Insert(lines, 0, started), settings
}
