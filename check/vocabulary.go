package check

import (
	"slices"

	"induce/tla/core"
	"induce/tla/value"
	"induce/trace"
)

// vocabulary is the names that a model's Init and Next use.
type vocabulary struct {
	defs map[string][]*core.Def
	// words maps a text to the string or model value that it spells, or to nil if it spells both.
	words map[string]value.Value
}

func vocabularyOf(m *core.Model) *vocabulary {
	v := &vocabulary{map[string][]*core.Def{}, map[string]value.Value{}}
	core.Walk(func(x *core.Expr) bool {
		v.addValues(x.Value)
		v.addValues(x.Fields...)
		if def := x.Def; def != nil && !slices.Contains(v.defs[def.Name], def) {
			v.defs[def.Name] = append(v.defs[def.Name], def)
		}
		return true
	}, m.Init, m.Next)
	return v
}

// call is the action that a name and arguments stand for, or nil if that cannot be told.
func (v *vocabulary) call(name string, patterns []*trace.Pattern) *core.Expr {
	arguments, defs := trace.ExactAll(patterns, v.words), v.defs[name]
	if arguments == nil || len(defs) != 1 || defs[0].Nested || len(defs[0].Params) != len(arguments) ||
		slices.ContainsFunc(defs[0].Params, func(p *core.Local) bool { return p.Arity > 0 }) {
		return nil
	}
	call := core.NewCall(defs[0], defs[0].Pos)
	if call.Level != core.ActionLevel {
		return nil
	}
	for _, argument := range arguments {
		call.Args = append(call.Args, core.NewLiteral(argument, call.Pos))
	}
	return call
}

func (v *vocabulary) addValues(values ...value.Value) {
	for _, val := range values {
		switch val := val.(type) {
		case *value.Str:
			v.addWord(val.Text(), val)
		case *value.ModelValue:
			v.addWord(val.Name(), val)
		case *value.Set:
			v.addValues(val.Elems()...)
		case *value.Func:
			v.addValues(val.Keys()...)
			v.addValues(val.Values()...)
		}
	}
}

func (v *vocabulary) addWord(text string, word value.Value) {
	if other, ok := v.words[text]; ok && other != word {
		word = nil
	}
	v.words[text] = word
}
