package channels

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"induce/tla/source"
)

// translation is a system, or two of its tasks alone, as a TLA+ module.
type translation struct {
	module    string
	text      strings.Builder
	lines     lineIndex
	machines  []*machine
	channels  []*channel // those that have variables; the others take and give whenever asked
	inside    map[*channel]bool
	variables []string
	actions   map[string]action
}

type action struct {
	*machine
	step
}

// The definitions of the module that the exact check asks about.
const (
	handlesKept = "Handles"
	theEnd      = "End"
	neverHeld   = "NeverHeld"
)

// TLA is the module that the exact check reads.
func (s *System) TLA(ctx context.Context) (string, error) {
	t, err := s.translate(ctx, s.tasks, s.channels)
	if err != nil {
		return "", err
	}
	return t.text.String(), nil
}

func (s *System) translate(ctx context.Context, tasks []*task, channels []*channel) (*translation, error) {
	t := &translation{module: moduleName(s.file.Name), lines: indexLines(s.file), channels: channels,
		inside: map[*channel]bool{}, actions: map[string]action{}}
	reader := &reader{inline: true}
	for _, task := range tasks {
		m, err := reader.machineOf(ctx, task)
		if err != nil {
			return nil, err
		}
		t.machines = append(t.machines, m)
	}
	t.declare()
	var names []string
	for _, m := range t.machines {
		for _, from := range m.stops {
			for _, step := range from.steps {
				names = append(names, t.define(action{m, step}))
				if t.text.Len() > maxSpecBytes {
					return nil, source.Errorf(source.InSpec, m.task.pos,
						"the translation passes the limit of %d MiB at task %s", maxSpecBytes>>20, m.task.name)
				}
			}
		}
	}
	t.conclude(names)
	return t, nil
}

func moduleName(path string) string {
	return "Tasks_" + strings.Map(func(r rune) rune {
		if isWordRune(r, 0) {
			return r
		}
		return '_'
	}, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

// The prefixes keep users' names apart from TLA+'s.
func (m *machine) variable() string  { return "at_" + m.task.name }
func (c *channel) length() string    { return "len_" + c.name }
func (c *channel) openEnds() string  { return "open_" + c.name }
func (s *stop) label() string        { return fmt.Sprintf(`"s%d"`, s.number) }
func (m *machine) is(s *stop) string { return m.variable() + " = " + s.label() }

// among says that m is at one of the stops that satisfy keep.
func (m *machine) among(keep func(*stop) bool) string {
	var labels []string
	for _, s := range m.stops {
		if keep(s) {
			labels = append(labels, s.label())
		}
	}
	if labels == nil {
		return "FALSE"
	}
	return m.variable() + ` \in {` + strings.Join(labels, ", ") + "}"
}

func (m *machine) done() string { return m.among(func(s *stop) bool { return m.finished(s.config) }) }

// list defines name as a bulleted list of conjuncts or disjuncts.
func (t *translation) list(comment, name, bullet string, items []string) {
	fmt.Fprintf(&t.text, "\n\\* %s\n%s ==\n", comment, name)
	for _, item := range items {
		fmt.Fprintf(&t.text, "  %s %s\n", bullet, item)
	}
}

func (t *translation) declare() {
	var types, initial []string
	variable := func(name, domain, start string) {
		t.variables = append(t.variables, name)
		types, initial = append(types, name+` \in `+domain), append(initial, name+" = "+start)
	}
	for _, m := range t.machines {
		_, domain, _ := strings.Cut(m.among(func(*stop) bool { return true }), ` \in `)
		variable(m.variable(), domain, m.stops[0].label())
	}
	for _, c := range t.channels {
		t.inside[c] = true
		variable(c.length(), fmt.Sprint("0..", c.depth), "0")
		if c.kind == stream {
			variable(c.openEnds(), fmt.Sprint("0..", len(c.senders)), fmt.Sprint(len(c.senders)))
		}
	}
	fmt.Fprintf(&t.text, `---- MODULE %s ----
\* Written by induce channels. Its configuration is: %s
\* at_T is where task T rests, len_C is the number of messages in channel C,
\* and open_C is the number of C's senders that have not closed it.
EXTENDS Naturals

VARIABLES %[3]s
vars == <<%[3]s>>
`, t.module, configuration(handlesKept), strings.Join(t.variables, ", "))
	t.list("The values that the variables take.", "TypeOK", `/\`, types)
	t.list("Every task is at its start, and every channel is open and empty.", "Init", `/\`, initial)
}

func configuration(invariant string) string { return "INIT Init NEXT Next INVARIANT " + invariant }

// blocked lists the conditions under which an arm cannot be taken.
func blocked(a *arm) []string {
	switch {
	case a.isSend:
		return []string{fmt.Sprint(a.length(), " = ", a.depth)}
	case a.onEnd != nil:
		return []string{a.length() + " = 0", a.openEnds() + " > 0"}
	}
	return []string{a.length() + " = 0"}
}

func (t *translation) allBlocked(s *stop) (conditions []string) {
	for _, a := range s.arms {
		if t.inside[a.channel] {
			conditions = append(conditions, blocked(a)...)
		}
	}
	return conditions
}

func (t *translation) define(a action) (name string) {
	conjuncts, changed := []string{a.is(a.from)}, ""
	change := func(variable, by string) {
		conjuncts, changed = append(conjuncts, variable+"' = "+variable+by), variable
	}
	switch h := a.handle; {
	case a.kind == stepDefault:
		conjuncts = append(conjuncts, t.allBlocked(a.from)...)
	case h == nil || !t.inside[h.channel]:
	case a.kind == stepSend:
		conjuncts = append(conjuncts, fmt.Sprint(h.length(), " < ", h.depth))
		change(h.length(), " + 1")
	case a.kind == stepRecv:
		conjuncts = append(conjuncts, h.length()+" > 0")
		change(h.length(), " - 1")
	case a.kind == stepEnd:
		conjuncts = append(conjuncts, h.length()+" = 0", h.openEnds()+" = 0")
	case a.kind == stepClose:
		// The guard always holds. Stating it makes the variable's range inductive.
		conjuncts = append(conjuncts, h.openEnds()+" > 0")
		change(h.openEnds(), " - 1")
	}
	moved := a.variable()
	conjuncts = append(conjuncts, moved+"' = "+a.to.label())
	if rest := slices.DeleteFunc(slices.Clone(t.variables), func(v string) bool { return v == changed || v == moved }); len(rest) > 0 {
		conjuncts = append(conjuncts, "UNCHANGED <<"+strings.Join(rest, ", ")+">>")
	}
	name = fmt.Sprintf("Step%d_%s", len(t.actions)+1, a.task.name)
	t.actions[name] = a
	t.list(fmt.Sprintf("line %d: %s", t.lines.of(a.pos), a.describe()), name, `/\`, conjuncts)
	return name
}

func (t *translation) conclude(actions []string) {
	var finished, kept []string
	end := []string{"Finished"}
	for _, m := range t.machines {
		finished = append(finished, m.done())
		kept = append(kept, "~("+m.among(func(s *stop) bool { return s.misuse != "" })+")")
	}
	for _, c := range t.channels {
		end = append(end, c.length()+" = 0")
	}
	t.list("Every task has finished.", "Finished", `/\`, finished)
	t.list("Some run must lead here from every state.", theEnd, `/\`, end)
	t.list("No task has gone past a count, or used a stream that it closed.", handlesKept, `/\`, kept)
	t.list("To have finished is no deadlock.", "Rest", `/\`, []string{"Finished", "UNCHANGED vars"})
	t.list("Any task takes its next step.", "Next", `\/`, append(actions, "Rest"))
	if len(t.machines) == 2 {
		t.pairInvariant()
	}
	t.text.WriteString("====\n")
}

// pairInvariant says that two tasks are never both held up by the channels between them. It
// assumes nothing of their other channels, which may be just as blocked.
func (t *translation) pairInvariant() {
	for _, m := range t.machines {
		ways := []string{m.done()}
		for _, s := range m.stops {
			if conditions := t.allBlocked(s); s.blocks && len(conditions) > 0 {
				ways = append(ways, m.is(s)+` /\ `+strings.Join(conditions, ` /\ `))
			}
		}
		t.list(m.task.name+" has finished, or waits for the other task in vain.", "Held_"+m.task.name, `\/`, ways)
	}
	t.list("The two never hold each other up.", neverHeld, `\/`,
		[]string{"Finished", "~Held_" + t.machines[0].task.name, "~Held_" + t.machines[1].task.name})
}

// lineIndex holds the offset at which each line of a file starts.
type lineIndex []int

func indexLines(file *source.File) (starts lineIndex) {
	offset := 0
	for line := range strings.Lines(file.Text) {
		starts, offset = append(starts, offset), offset+len(line)
	}
	return starts
}

func (starts lineIndex) of(pos source.Pos) int {
	line, _ := slices.BinarySearch(starts, pos.Offset+1)
	return line
}
