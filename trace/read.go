// Package trace reads and writes recorded runs.
//
// It writes Apalache's ITF and TLC's JSON. It reads those two, logs with a JSON object for each
// step, and schedules with a TLA+ formula on each line. JSON cannot tell a set from a sequence or
// a string from a model value, so what it reads is a Pattern, which may match several values.
package trace

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"induce/tla/source"
)

// Recording is what a file says about a run.
type Recording struct {
	Entries []Entry
	// Loop, unless nil, is the index of the entry that follows the last one, for ever.
	Loop *int
}

// Entry is one state of a recording, or one line of a schedule.
type Entry struct {
	Pos source.Pos
	// Action, unless empty, names the action that led to the state.
	Action string
	// Arguments is nil when the entry leaves them open.
	Arguments []*Pattern
	// Observed holds the values that the entry gives.
	Observed []Observation
	// Formula is the text of a schedule's line. Such an entry has nothing else.
	Formula string
}

// Observation is the value of a variable, or of a definition.
type Observation struct {
	Name  string
	Pos   source.Pos
	Value *Pattern
}

// Read parses a recording in any of the formats. Its errors are *source.Error.
func Read(file *source.File) (*Recording, error) {
	recording, err := read(file)
	if err == nil && len(recording.Entries) == 0 {
		return nil, errorAt(source.Pos{File: file}, "the trace has no states")
	}
	return recording, err
}

func read(file *source.File) (*Recording, error) {
	start := strings.TrimLeft(strings.TrimLeft(file.Text, " \t\r\n"), "[ \t\r\n")
	if !strings.HasPrefix(start, "{") && !strings.HasPrefix(start, "]") {
		return readSchedule(file), nil
	}
	nodes, err := parseJSON(file)
	switch {
	case err != nil:
		return nil, err
	case len(nodes) > 1:
		return readLog(nodes)
	case nodes[0].isArray():
		return readLog(nodes[0].items)
	case nodes[0].field("counterexample") != nil:
		return readTLC(nodes[0].field("counterexample"))
	case nodes[0].field("states") != nil:
		return readITF(nodes[0])
	case nodes[0].field("state") != nil && nodes[0].field("state").isArray():
		return readTLC(nodes[0]) // as older versions of TLC write it
	}
	return readLog(nodes)
}

func readSchedule(file *source.File) *Recording {
	var r Recording
	offset := 0
	for line := range strings.Lines(file.Text) {
		if text := strings.TrimSpace(line); text != "" && !strings.HasPrefix(text, `\*`) && !strings.HasPrefix(text, "#") {
			r.Entries = append(r.Entries, Entry{Pos: source.Pos{File: file, Offset: offset + strings.Index(line, text)}, Formula: text})
		}
		offset += len(line)
	}
	return &r
}

func readLog(steps []*node) (*Recording, error) {
	var r Recording
	for _, step := range steps {
		if !step.isObject() {
			return nil, errorAt(step.pos, "a step must be a JSON object")
		}
		for _, key := range step.keys {
			if !slices.Contains([]string{"action", "arguments", "state"}, key.text()) {
				return nil, errorAt(key.pos, `unknown key %q: a step has "action", "arguments" and "state", and an ITF trace has "states"`, key.text())
			}
		}
		entry := Entry{Pos: step.pos}
		if err := entry.readAction(step); err != nil {
			return nil, err
		}
		if state := step.field("state"); state != nil {
			if err := entry.readState(state, logFormat); err != nil {
				return nil, err
			}
		}
		r.Entries = append(r.Entries, entry)
	}
	return &r, nil
}

func readITF(root *node) (*Recording, error) {
	if v := root.field("#meta").field(versionKey); v != nil && v.token != json.Number(strconv.Itoa(version)) {
		return nil, errorAt(v.pos, "this trace was written by a later version of induce")
	}
	states := root.field("states")
	if !states.isArray() {
		return nil, errorAt(states.pos, `"states" must be an array`)
	}
	var r Recording
	for _, state := range states.items {
		entry := Entry{Pos: state.pos}
		if err := entry.readState(state, itfFormat); err != nil {
			return nil, err
		}
		if err := entry.readAction(state.field("#meta")); err != nil {
			return nil, err
		}
		r.Entries = append(r.Entries, entry)
	}
	if loop := root.field("loop"); loop != nil && loop.token != nil {
		index, ok := smallNumber(loop)
		if !ok || index < 0 || index >= len(r.Entries) {
			return nil, errorAt(loop.pos, `"loop" must be the index of a state`)
		}
		r.Loop = &index
	}
	return &r, nil
}

// readTLC leaves the names of actions aside: TLC splits Next in its own way, and the states say all.
func readTLC(counterexample *node) (*Recording, error) {
	states := counterexample.field("state")
	if states == nil || !states.isArray() {
		return nil, errorAt(counterexample.pos, `a counterexample needs an array "state"`)
	}
	r := Recording{Entries: make([]Entry, len(states.items))}
	for _, pair := range states.items {
		index, err := stateIndex(pair, len(r.Entries))
		if err != nil {
			return nil, err
		}
		entry := &r.Entries[index]
		if entry.Pos.File != nil {
			return nil, errorAt(pair.pos, "state %d appears twice", index+1)
		}
		entry.Pos = pair.pos
		if err := entry.readState(pair.items[1], tlcFormat); err != nil {
			return nil, err
		}
	}
	if edges := counterexample.field("action"); edges != nil {
		for _, edge := range edges.items {
			if !edge.isArray() || len(edge.items) != 3 {
				return nil, errorAt(edge.pos, "an action must be an array of a state, a name and a state")
			}
			from, err := stateIndex(edge.items[0], len(r.Entries))
			if err != nil {
				return nil, err
			}
			to, err := stateIndex(edge.items[2], len(r.Entries))
			if err != nil {
				return nil, err
			}
			if to <= from {
				r.Loop = &to
			}
		}
	}
	return &r, nil
}

// stateIndex reads TLC's [number, state], and counts from 0.
func stateIndex(pair *node, states int) (int, error) {
	if pair.isArray() && len(pair.items) == 2 {
		if number, ok := smallNumber(pair.items[0]); ok && number >= 1 && number <= states {
			return number - 1, nil
		}
	}
	return 0, errorAt(pair.pos, "a state must be an array of its number, from 1 to %d, and its variables", states)
}

func smallNumber(n *node) (int, bool) {
	text, _ := n.token.(json.Number)
	number, err := strconv.Atoi(string(text))
	return number, err == nil
}

func (e *Entry) readState(state *node, format dialect) error {
	if !state.isObject() {
		return errorAt(state.pos, "a state must be a JSON object")
	}
	for i, key := range state.keys {
		// Apalache and Quint add variables of their own.
		name := key.text()
		if format == itfFormat && (name == "#meta" || strings.HasPrefix(name, "__") || strings.HasPrefix(name, "mbt::")) {
			continue
		}
		pattern, err := patternOf(state.items[i], format)
		if err != nil {
			return err
		}
		e.Observed = append(e.Observed, Observation{name, key.pos, pattern})
	}
	return nil
}

func (e *Entry) readAction(holder *node) error {
	action, arguments := holder.field("action"), holder.field("arguments")
	if action != nil {
		if e.Action = action.text(); e.Action == "" {
			return errorAt(action.pos, `"action" must be a name`)
		}
	}
	if arguments == nil {
		return nil
	}
	if action == nil || !arguments.isArray() {
		return errorAt(arguments.pos, `"arguments" must be an array, beside an "action"`)
	}
	var err error
	e.Arguments, err = patternsOf(arguments.items, logFormat)
	return err
}
