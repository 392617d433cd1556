package channels

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"induce/check"
)

func (a *arm) wanted() string {
	switch {
	case a.isSend:
		return "room on " + a.name
	case a.onEnd != nil:
		return "a message or the end on " + a.name
	}
	return "a message on " + a.name
}

func (c *config) wanted() string {
	var wants []string
	for _, a := range c.arms {
		wants = append(wants, a.wanted())
	}
	if wants == nil {
		return "waits in a select with no open case"
	}
	return "waits for " + strings.Join(wants, ", or ")
}

// describeCycle has one wait a line, each with what holds it up.
func describeCycle(chain []holdUp) []string {
	lines := []string{"the rule leaves a cycle of waits, each held up by a task that is not listening:"}
	if last := chain[len(chain)-1]; last.by == nil || last.by.done {
		lines[0] = "the rule leaves a chain of waits that nothing is sure to end:"
	}
	for i, h := range chain {
		line := fmt.Sprintf("  %d. %s %s (%s)", i+1, h.wait.task.name, h.wait.wanted(), h.wait.node.pos)
		switch {
		case h.by == nil:
		case h.by.done:
			line += fmt.Sprintf("; %s, at the other end of %s, has finished", h.by.task.name, h.arm.name)
		default:
			line += fmt.Sprintf("; %s, at the other end of %s, waits at %d", h.by.task.name, h.arm.name, (i+1)%len(chain)+1)
		}
		lines = append(lines, line)
	}
	return lines
}

func (a action) describe() string {
	what := "chooses a way"
	switch {
	case a.kind == stepSend:
		what = "sends on " + a.handle.name
	case a.kind == stepRecv:
		what = "receives from " + a.handle.name
	case a.kind == stepEnd:
		what = "takes the end of " + a.handle.name
	case a.kind == stepClose:
		what = "closes " + a.handle.name
	case a.kind == stepDefault:
		what = "finds no case ready"
	case a.from == a.to:
		what = a.doing(a.from)
	}
	return a.task.name + " " + what
}

func (m *machine) doing(s *stop) string {
	switch {
	case s.misuse != "":
		return s.misuse
	case s.spins:
		return "loops for ever without touching a channel"
	case m.finished(s.config):
		return "has finished"
	case s.node.op == opClose:
		return "is about to close " + s.node.handle.name
	case s.node.op == opWait:
		return s.wanted()
	}
	return "is at a choice"
}

// retell puts a trace of the module in the tasks' own terms.
func (t *translation) retell(trace *check.Trace) (*check.Trace, error) {
	told := &check.Trace{Shortest: trace.Shortest, Notes: slices.Clone(trace.Notes)}
	var stops []*stop
	values := map[string]string{}
	for i, step := range trace.Steps {
		next := check.Step{Action: "start"}
		if i > 0 {
			a, known := t.actions[step.Action]
			if !known {
				return nil, fmt.Errorf("the exact check took %s, which is no task's step", step.Action)
			}
			next = check.Step{Action: a.describe(), Location: check.Locate(a.pos)}
		}
		for _, b := range step.State {
			values[b.Name] = b.Value
		}
		var err error
		if next.State, stops, err = t.retellState(values); err != nil {
			return nil, err
		}
		for j, b := range next.State {
			if i > 0 && told.Steps[i-1].State[j].Value != b.Value {
				next.Changes = append(next.Changes, check.Change{Variable: b.Name, Path: b.Name, Old: told.Steps[i-1].State[j].Value, New: b.Value})
			}
		}
		told.Steps = append(told.Steps, next)
	}
	for i, s := range stops {
		m := t.machines[i]
		doing := m.doing(s)
		if s.misuse == "" && len(s.arms) > 0 && (!s.blocks || slices.ContainsFunc(s.arms, func(a *arm) bool { return a.ready(values) })) {
			doing = "can still move"
		}
		if !m.finished(s.config) {
			told.Notes = append(told.Notes, fmt.Sprintf("%s %s (%s)", m.task.name, doing, s.node.pos))
		}
	}
	return told, nil
}

// ready reports whether an arm on a channel between tasks can be taken, given the module's variables.
func (a *arm) ready(values map[string]string) bool {
	length, inside := values[a.length()]
	if a.isSend {
		return inside && length != strconv.Itoa(a.depth)
	}
	return inside && (length != "0" || a.onEnd != nil && values[a.openEnds()] == "0")
}

func (t *translation) retellState(values map[string]string) (told []check.Binding, stops []*stop, err error) {
	for _, m := range t.machines {
		number, err := strconv.Atoi(strings.Trim(values[m.variable()], `"s`))
		if err != nil || number >= len(m.stops) {
			return nil, nil, fmt.Errorf("the exact check put %s at an unknown place", m.task.name)
		}
		s := m.stops[number]
		where := fmt.Sprint("line ", t.lines.of(s.node.pos))
		if m.finished(s.config) {
			where = "finished"
		}
		told, stops = append(told, check.Binding{Name: m.task.name, Value: where}), append(stops, s)
	}
	for _, c := range t.channels {
		holds := fmt.Sprintf("%s of %d", values[c.length()], c.depth)
		if values[c.openEnds()] == "0" {
			holds += ", closed"
		}
		told = append(told, check.Binding{Name: c.name, Value: holds})
	}
	return told, stops, nil
}
