package check

import (
	"fmt"

	"induce/tla/core"
	"induce/tla/eval"
	"induce/tla/value"
)

// appendStep adds a state to a trace. A long run has few places and changes little in each step,
// so places and texts are shared.
func (r *replayer) appendStep(t *Trace, label eval.Label, state eval.State) {
	if r.places[label.Pos] == nil {
		r.places[label.Pos] = Locate(label.Pos)
	}
	step := Step{Action: label.Name, RawArguments: label.Args, Location: r.places[label.Pos], State: make([]Binding, len(state))}
	for _, argument := range label.Args {
		step.Arguments = append(step.Arguments, argument.String())
	}
	for i, v := range state {
		if n := len(t.Steps); n > 0 && value.Identical(t.Steps[n-1].State[i].Raw, v) {
			step.State[i] = t.Steps[n-1].State[i]
		} else {
			step.State[i] = bind(r.model.Variables[i].Name, v)
		}
	}
	t.Steps = append(t.Steps, step)
}

func bind(name string, v value.Value) Binding { return Binding{Name: name, Value: v.String(), Raw: v} }

func initialLabel(m *core.Model) eval.Label {
	if m.Init.Op == core.Call {
		return eval.Label{Name: m.Init.Def.Name, Pos: m.Init.Def.Pos}
	}
	return eval.Label{Name: "Init", Pos: m.Init.Pos}
}

// decorate adds the alias and the changes to a trace's steps.
func (r *replayer) decorate(trace *Trace, states []eval.State) {
	if r.model.Alias != nil {
		if aliases, err := r.aliases(states); err != nil {
			trace.Notes = append(trace.Notes, "the variables are shown, because the ALIAS fails: "+err.Error())
		} else {
			for i, alias := range aliases {
				trace.Steps[i].Alias = alias
			}
		}
	}
	for i := 1; i < len(trace.Steps); i++ {
		trace.Steps[i].Changes = changesBetween(trace.Steps[i-1].Shown(), trace.Steps[i].Shown())
	}
}

// aliases evaluates the ALIAS on each state and its successor; the last state stutters.
func (r *replayer) aliases(states []eval.State) ([][]Binding, error) {
	aliases := make([][]Binding, len(states))
	for i, state := range states {
		r.evaluator.SetLevel(i + 1)
		v, err := r.evaluator.Value(r.model.Alias, state, states[min(i+1, len(states)-1)])
		if err == nil {
			v, err = value.Explicit(v)
		}
		if err != nil {
			return nil, err
		}
		record, ok := v.(*value.Func)
		if !ok {
			return nil, fmt.Errorf("its value is %s, not a record", v.Kind())
		}
		for j, key := range record.Keys() {
			name := key.String()
			if field, ok := key.(*value.Str); ok {
				name = field.Text()
			}
			aliases[i] = append(aliases[i], bind(name, record.Values()[j]))
		}
	}
	return aliases, nil
}
