package check

import (
	"induce/tla/core"
	"induce/tla/value"
)

// vocabulary is the names that a model's Init and Next use.
type vocabulary struct {
	defs map[string][]*core.Def
	// words maps a text to the string or model value that it spells, or to nil if it spells both.
	words map[string]value.Value
	seen  map[*core.Expr]bool
	known map[*core.Def]bool
}

func vocabularyOf(m *core.Model) *vocabulary {
	v := &vocabulary{map[string][]*core.Def{}, map[string]value.Value{}, map[*core.Expr]bool{}, map[*core.Def]bool{}}
	v.addExprs(m.Init, m.Next)
	return v
}

func (v *vocabulary) addExprs(exprs ...*core.Expr) {
	for _, x := range exprs {
		if x == nil || v.seen[x] {
			continue
		}
		v.seen[x] = true
		v.addExprs(x.Args...)
		v.addValues(x.Value)
		v.addValues(x.Fields...)
		for _, bound := range x.Bounds {
			v.addExprs(bound.Set)
		}
		for _, update := range x.Updates {
			v.addExprs(update.Path...)
			v.addExprs(update.Value)
		}
		if def := x.Def; def != nil && !v.known[def] {
			v.known[def], v.defs[def.Name] = true, append(v.defs[def.Name], def)
			v.addExprs(def.Body)
		}
	}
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
