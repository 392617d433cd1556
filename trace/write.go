package trace

import (
	"encoding/json"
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
	var states []members
	for i, step := range r.Steps {
		state, meta := r.state(step, itfValue), members{"index": i}
		if i > 0 && step.Action != "" {
			meta["action"], meta["arguments"] = step.Action, mapValues(step.Arguments, itfValue)
		}
		state["#meta"] = meta
		states = append(states, state)
	}
	root := members{
		"#meta": members{"format": "ITF", "source": r.Source, versionKey: version},
		"vars":  r.Variables, "states": states,
	}
	if r.Loop != nil {
		root["loop"] = r.LoopStart
	}
	return writeJSON(w, root)
}

// WriteTLC writes what TLC's "-dumpTrace json" does, and its "-loadTrace json" reads.
func (r *Run) WriteTLC(w io.Writer) error {
	states, edges := [][]any{}, [][]any{}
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
	return writeJSON(w, members{"counterexample": members{"state": states, "action": edges}, "vars": r.Variables})
}

func writeJSON(w io.Writer, root members) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	return encoder.Encode(root)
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
