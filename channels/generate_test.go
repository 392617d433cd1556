package channels

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator writes small random systems. It deals out both halves of a few conversations, and
// then sometimes reorders, nests, skips or repeats them, so that many systems are close to sticking.
type generator struct {
	*rand.Rand
	calls  bool
	text   strings.Builder
	names  int
	nests  int        // the task, if any, that holds one conversation inside another
	parts  [][]string // by task, then by conversation
	closes [][]string
}

func randomSystem(seed uint64, calls bool) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), calls: calls}
	tasks := 2 + g.IntN(3)
	g.parts, g.closes = make([][]string, tasks), make([][]string, tasks)
	g.text.WriteString("device d\nservice s\n")
	g.nests = g.IntN(3 * tasks)
	for range 1 + g.IntN(3) {
		for i := range g.parts {
			g.parts[i] = append(g.parts[i], "")
		}
		g.conversation(g.Perm(tasks))
	}
	for i, parts := range g.parts {
		if g.chance(4) {
			g.Shuffle(len(parts), func(a, b int) { parts[a], parts[b] = parts[b], parts[a] })
		}
		if i == g.nests && len(parts) > 1 && strings.Contains(parts[1], "/**/") {
			parts = append([]string{strings.Replace(parts[1], "/**/", parts[0], 1)}, parts[2:]...)
		}
		body := strings.Join(append(parts, g.closes[i]...), "\n\t")
		fmt.Fprintf(&g.text, "task t%d {\n\t%s\n}\n", i, body)
	}
	return g.text.String()
}

func (g *generator) chance(oneIn int) bool         { return g.IntN(oneIn) == 0 }
func (g *generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

func (g *generator) channel(count int) string {
	name := g.name("c")
	fmt.Fprintf(&g.text, "chan %s depth %d", name, 1+g.IntN(2))
	if count > 0 {
		fmt.Fprintf(&g.text, " count %d", count)
	}
	g.text.WriteString("\n")
	return name
}

// op is a statement, now and then made optional, doubled, or put in a function.
func (g *generator) op(statement string) string {
	switch g.IntN(40) {
	case 0:
		statement = "if any { " + statement + " }"
	case 1:
		statement += "; " + statement
	case 2:
		statement = "if any { return }; " + statement
	}
	return g.wrap(statement)
}

func (g *generator) wrap(statement string) string {
	for g.calls && g.chance(2) {
		f := g.name("f")
		fmt.Fprintf(&g.text, "func %s(skip) { if skip { return }; %s }\n", f, statement)
		statement = fmt.Sprintf(g.pick("%s(false)", "%s(true); %[1]s(false)", "if any { %s(false) } else { %[1]s(false) }"), f)
	}
	return statement
}

func (g *generator) repeat(body string) string {
	return g.pick("for any", "for any", "for range d", "for range s", "for range 2", "for range 3", "if any") + " { " + body + " /**/ }"
}

func (g *generator) drain(c, body string) string {
	if g.chance(10) {
		body += "; if any { break }"
	}
	return "for range " + c + " { " + body + " /**/ }"
}

func (g *generator) add(task int, parts ...string) {
	g.parts[task][len(g.parts[task])-1] += strings.Join(parts, "; ") + "; "
}

func (g *generator) close(task int, c string) {
	if g.chance(6) || task == g.nests {
		g.closes[task] = append(g.closes[task], g.wrap("close "+c))
	} else {
		g.add(task, g.wrap("close "+c))
	}
}

func (g *generator) produce(task int, c string) {
	g.add(task, g.repeat(g.op("send "+c)))
	g.close(task, c)
}

func (g *generator) conversation(order []int) {
	a, b, third := order[0], order[1], order[len(order)-1]
	if third == b {
		third = a
	}
	switch g.IntN(8) {
	case 0: // a stream, maybe with two senders
		c := g.channel(0)
		for _, sender := range slices.Compact([]int{a, third}) {
			g.produce(sender, c)
		}
		g.add(b, g.drain(c, ""))
	case 1: // counted messages, maybe from two senders
		n := 1 + g.IntN(3)
		c := g.channel(n)
		for _, sender := range slices.Compact([]int{a, third}) {
			g.add(sender, fmt.Sprintf("for range %d { %s /**/ }", n, g.op("send "+c)))
		}
		g.add(b, fmt.Sprintf("for remaining(%s) > 0 { %s /**/ }", c, g.op("recv "+c)))
	case 2, 3: // a client and its server
		ask, reply := g.channel(0), g.channel(0)
		exchange := g.pick("%[1]s; %[2]s", "%[1]s; %[2]s", "%[1]s; %[1]s; %[2]s; %[2]s", "%[1]s; if !recv %[3]s { %[1]s }")
		g.add(a, g.repeat(fmt.Sprintf(exchange, g.op("send "+ask), g.op("recv "+reply), reply)))
		g.close(a, ask)
		if g.chance(2) {
			g.closes[a] = append(g.closes[a], g.drain(reply, ""))
		}
		g.add(b, g.drain(ask, g.op("send "+reply)))
		g.close(b, reply)
	case 4: // chatters
		n, there, back := 1+g.IntN(4), g.channel(0), g.channel(0)
		const chat = "for range %d { %s }; close %s; for range %s {}"
		g.add(a, fmt.Sprintf(chat, n, g.op("send "+there), there, back))
		g.add(b, fmt.Sprintf(chat, n, g.op("send "+back), back, there))
	case 5: // two streams merged by a select
		x, y := g.channel(0), g.channel(0)
		g.produce(a, x)
		g.produce(third, y)
		g.add(b, fmt.Sprintf("for !ended(%s) || !ended(%s) { select { case ok := recv %[1]s if !ended(%[1]s): /**/ case ok := recv %[2]s%s: %s} }",
			x, y, g.pick(" if !ended("+y+")", " if !ended("+y+")", " if any", ""), g.pick("", "", "", "default: ")))
	case 6: // a relay, which may be a ring
		x, y := g.channel(0), g.channel(0)
		g.add(b, g.drain(x, g.op("send "+y)))
		g.close(b, y)
		if third == a && g.chance(2) {
			g.add(a, g.op("send "+x), g.drain(y, g.pick("send ", "if any { break }; send ")+x), "close "+x)
		} else {
			g.produce(a, x)
			g.add(third, g.drain(y, ""))
		}
	case 7: // a task that listens while it waits for room
		x, y := g.channel(0), g.channel(0)
		g.add(a, g.repeat(fmt.Sprintf("held := true; for held { select { case send %s: held = false; case recv %s: } }", x, y)), "close "+x, g.drain(y, ""))
		g.add(b, g.drain(x, g.repeat(g.op("send "+y))))
		g.close(b, y)
	}
}
