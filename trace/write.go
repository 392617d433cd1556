package trace

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"induce/tla/value"
)

// The version of what an ITF trace's "#meta" holds beyond the standard.
const (
	versionKey = "induce"
	version    = 1
)

// Run is a behaviour to write.
type Run struct {
	// Source is the spec's file.
	Source    string
	Variables []string
	Steps     []Step
	// Loop, unless nil, is the step from the last state back to Steps[LoopStart]. It needs no State.
	Loop      *Step
	LoopStart int
}

// Step is a state, by variable, with the action that led to it.
type Step struct {
	Action    string
	Arguments []value.Value
	// Module, Line and Column locate the action.
	Module       string
	Line, Column int
	State        []value.Value
}

// members is a JSON object.
type members = map[string]any

// WriteITF writes Apalache's Informal Trace Format. Each state's "#meta" names its action.
func (r *Run) WriteITF(w io.Writer) error {
	var states []any
	for i, step := range r.Steps {
		state, meta := r.state(step, itfValue), members{"index": i}
		if i > 0 && step.Action != "" {
			meta["action"], meta["arguments"] = step.Action, mapValues(step.Arguments, itfValue)
		}
		state["#meta"] = meta
		states = append(states, state)
	}
	var out document
	out.add(`{"#meta":`, members{"format": "ITF", "source": r.Source, versionKey: version})
	out.add(`,"vars":`, r.Variables)
	if r.Loop != nil {
		out.add(`,"loop":`, r.LoopStart)
	}
	out.addLines(`,"states":`, states)
	return out.finish(w, "}")
}

// WriteTLC writes what TLC's "-dumpTrace json" does, and its "-loadTrace json" reads.
func (r *Run) WriteTLC(w io.Writer) error {
	var states, edges []any
	edge := func(from int, step Step, to int) {
		place := members{"module": step.Module, "beginLine": step.Line, "beginColumn": step.Column, "endLine": step.Line, "endColumn": step.Column}
		edges = append(edges, []any{states[from], members{"name": step.Action, "location": place}, states[to]})
	}
	for i, step := range r.Steps {
		if states = append(states, []any{i + 1, r.state(step, tlcValue)}); i > 0 {
			edge(i-1, step, i)
		}
	}
	if r.Loop != nil {
		edge(len(states)-1, *r.Loop, r.LoopStart)
	}
	var out document
	out.add(`{"vars":`, r.Variables)
	out.addLines(`,"counterexample":{"state":`, states)
	out.addLines(`,"action":`, edges)
	return out.finish(w, "}}")
}

// document is JSON with a line for each state, which is easy to compare and to edit.
type document struct {
	text []byte
	err  error
}

func (d *document) add(before string, item any) {
	encoded, err := json.Marshal(item)
	d.text, d.err = append(append(d.text, before...), encoded...), errors.Join(d.err, err)
}

func (d *document) addLines(before string, items []any) {
	d.text = append(d.text, before+"["...)
	separator := "\n"
	for _, item := range items {
		d.add(separator, item)
		separator = ",\n"
	}
	d.text = append(d.text, "\n]"...)
}

func (d *document) finish(w io.Writer, end string) error {
	if d.err == nil {
		_, d.err = w.Write(append(d.text, end+"\n"...))
	}
	return d.err
}

func (r *Run) state(step Step, encode func(value.Value) any) members {
	state := members{}
	for i, name := range r.Variables {
		state[name] = encode(step.State[i])
	}
	return state
}

func mapValues(values []value.Value, encode func(value.Value) any) []any {
	items := make([]any, len(values))
	for i, v := range values {
		items[i] = encode(v)
	}
	return items
}

func itfValue(v value.Value) any {
	switch v := v.(type) {
	case value.Int:
		return members{"#bigint": strconv.FormatInt(int64(v), 10)}
	case value.Bool, *value.Str, *value.ModelValue:
		return tlcValue(v)
	case *value.Set:
		return members{"#set": mapValues(v.Elems(), itfValue)}
	case *value.Func:
		if v.IsSeq() {
			return mapValues(v.Values(), itfValue)
		}
		if !slices.ContainsFunc(v.Keys(), isNoField) {
			return byKeyText(v, itfValue)
		}
		var pairs [][2]any
		for i, key := range v.Keys() {
			pairs = append(pairs, [2]any{itfValue(key), itfValue(v.Values()[i])})
		}
		return members{"#map": pairs}
	}
	return members{"#unserializable": v.String()}
}

// isNoField says that a key cannot name a field of an ITF record.
func isNoField(key value.Value) bool {
	return key.Kind() != value.StringKind || strings.HasPrefix(keyText(key), "#")
}

func tlcValue(v value.Value) any {
	switch v := v.(type) {
	case value.Bool:
		return bool(v)
	case value.Int:
		return int64(v)
	case *value.Set:
		return mapValues(v.Elems(), tlcValue)
	case *value.Func:
		if v.IsSeq() {
			return mapValues(v.Values(), tlcValue)
		}
		return byKeyText(v, tlcValue)
	}
	return keyText(v)
}

func byKeyText(f *value.Func, encode func(value.Value) any) members {
	fields := members{}
	for i, key := range f.Keys() {
		fields[keyText(key)] = encode(f.Values()[i])
	}
	return fields
}

// keyText is a string's content, and any other value's TLA+ form.
func keyText(v value.Value) string {
	if s, ok := v.(*value.Str); ok {
		return s.Text()
	}
	return v.String()
}
