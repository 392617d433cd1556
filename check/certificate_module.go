package check

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"induce/encode"
	"induce/tla/cfg"
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/value"
)

// certificateModule is the TLA+ form of a certificate.
type certificateModule struct {
	text, config string
	// flags follows the module's path in the command that proves it.
	flags string
}

// moduleWriter writes a module that extends the spec, and a configuration for the same model.
type moduleWriter struct {
	*certifier
	taken map[string]bool
	// spelt names the model values in the module, and declared holds those that it has to declare.
	spelt    map[*value.ModelValue]string
	declared []value.Value
	// settings holds the lines of the configuration's CONSTANTS, after the name that each sets.
	settings    [][2]string
	definitions strings.Builder
}

var identifier = regexp.MustCompile(`^\w*[A-Za-z]\w*$`)

func (c *certifier) asModule(found *discovery) (certificateModule, error) {
	w := &moduleWriter{certifier: c, taken: map[string]bool{}, spelt: map[*value.ModelValue]string{}}
	for _, name := range c.spec.Names() {
		w.taken[name] = true
	}
	w.setConstants()
	replaced := func(name string) bool {
		return slices.ContainsFunc(w.settings, func(s [2]string) bool { return s[0] == name })
	}
	phrasing, err := found.system.Phrase(c.ctx, c.model.Variables, found.invariant,
		encode.Wording{ModelValue: w.modelValue, Fresh: w.unused, Replaced: replaced})
	if err != nil {
		return certificateModule{}, err
	}
	behaviour, err := w.behaviour()
	if err != nil {
		return certificateModule{}, err
	}
	conjuncts := []string{w.define("Types", bulleted(phrasing.Types))}
	w.definitions.WriteString("\n")
	for i, lemma := range phrasing.Lemmas {
		conjuncts = append(conjuncts, w.define("Lemma"+strconv.Itoa(i+1), " "+lemma))
	}
	w.definitions.WriteString("\n")
	invariant := w.define("Certificate", bulleted(conjuncts))
	m := certificateModule{flags: " --inductive " + invariant + w.flags()}

	var text strings.Builder
	mark := `\* ` + certificateMark + certificateVersion + "\n"
	fmt.Fprintf(&text, "%s---- MODULE %s ----\n\\* An inductive invariant of %s, for the constants in %[2]s.cfg. To check it:\n\\*   induce prove %[2]s.tla%[4]s\nEXTENDS %[5]s\n",
		mark, c.module, c.model.Name, strings.ReplaceAll(m.flags, "\n", "\n\\* "), strings.Join(append([]string{c.model.Name}, phrasing.Modules...), ", "))
	text.WriteString(w.stringOrder() + w.declareModelValues())
	m.text = text.String() + "\n" + w.definitions.String() + "====\n"

	m.config = mark
	if len(w.settings) > 0 {
		m.config += "CONSTANTS\n"
	}
	for _, s := range w.settings {
		m.config += "    " + s[0] + s[1] + "\n"
	}
	m.config += behaviour + "INVARIANT " + invariant + "\nCHECK_DEADLOCK FALSE\n"
	return m, nil
}

func bulleted(conjuncts []string) string {
	if len(conjuncts) == 0 {
		return " TRUE"
	}
	return "\n    /\\ " + strings.Join(conjuncts, "\n    /\\ ")
}

func (w *moduleWriter) unused(name string) string {
	for w.taken[name] {
		name += "_"
	}
	return name
}

func (w *moduleWriter) define(name, body string) string {
	name = w.unused(name)
	w.taken[name] = true
	w.definitions.WriteString(name + " ==" + body + "\n")
	return name
}

// named gives a name for an expression from the command line.
func (w *moduleWriter) named(name, text string) string {
	if text = strings.TrimSpace(text); identifier.MatchString(text) && slices.Contains(w.spec.Names(), text) {
		return text
	}
	return w.define(name, "\n    "+strings.ReplaceAll(text, "\n", "\n    "))
}

// modelValue uses a value's own name, unless the spec gives that another meaning.
func (w *moduleWriter) modelValue(v *value.ModelValue) string {
	if w.spelt[v] != "" {
		return w.spelt[v]
	}
	if w.spelt[v] = v.Name(); slices.Contains(w.spec.Names(), v.Name()) {
		if x, err := w.spec.Expr(v.Name()); err == nil && x.Level == core.ConstantLevel {
			if meant, err := w.program.NewEvaluator(w.ctx).Value(x, nil, nil); err == nil && meant == value.Value(v) {
				return v.Name()
			}
		}
	}
	if !identifier.MatchString(v.Name()) {
		w.spelt[v] = "Value"
	}
	w.spelt[v] = w.unused(w.spelt[v])
	w.taken[w.spelt[v]], w.declared = true, append(w.declared, v)
	return w.spelt[v]
}

func (w *moduleWriter) declareModelValues() string {
	var names []string
	for _, v := range value.NewSet(w.declared).Elems() {
		name := w.spelt[v.(*value.ModelValue)]
		names = append(names, name)
		w.set(name, " = "+v.String())
	}
	if names == nil {
		return ""
	}
	return "CONSTANTS " + strings.Join(names, ", ") + "\n"
}

// stringOrder keeps the meaning of CHOOSE, which follows the order in which strings first appear.
func (w *moduleWriter) stringOrder() string {
	m := *w.model
	parts := []*core.Expr{m.Init, m.Next}
	for _, c := range m.Checks {
		parts = append(parts, c.Expr)
	}
	for _, f := range slices.Concat(m.Constraints, m.ActionConstraints) {
		parts = append(parts, f.Expr)
	}
	m.Init = core.Conjoin(parts...)
	if !core.Reaches(m.Init, func(x *core.Expr) bool { return x.Op == core.Choose || x.Op == core.FoldSet || x.Op == core.Native }) {
		return ""
	}
	var words []value.Value
	for text, word := range vocabularyOf(&m).words {
		if word == nil || word.Kind() == value.StringKind {
			words = append(words, m.Names.String(text))
		}
	}
	if words == nil {
		return ""
	}
	return "\\* CHOOSE follows the order in which strings first appear. This is the spec's.\n" +
		w.unused("StringOrder") + " == " + value.NewTuple(value.NewSet(words).Elems()).String() + "\n"
}

// set replaces any earlier setting of the same name, in its place.
func (w *moduleWriter) set(name, rest string) {
	if at := slices.IndexFunc(w.settings, func(s [2]string) bool { return s[0] == name }); at >= 0 {
		w.settings[at][1] = rest
	} else {
		w.settings = append(w.settings, [2]string{name, rest})
	}
}

// setConstants says in TLC's terms what OVERRIDE_ definitions, the configuration and --const do.
func (w *moduleWriter) setConstants() {
	const prefix = "OVERRIDE_"
	for _, name := range w.spec.Names() {
		if target, ok := strings.CutPrefix(name, prefix); ok && w.taken[target] {
			w.set(target, " <- "+name)
		}
	}
	for _, s := range w.spec.Parsed.Settings {
		name, module := s.Name.Text, ""
		if s.Args != nil {
			name += "(" + w.configValues(s.Args) + ")"
		}
		if s.Module.Text != "" {
			module = "[" + s.Module.Text + "] "
		}
		rest := " <- " + module + s.Replacement.Text
		if s.Value != nil {
			rest = " = " + module + w.configValues([]*cfg.Value{s.Value})
		}
		if module == "" {
			w.set(name, rest)
		} else {
			w.settings = append(w.settings, [2]string{name, rest})
		}
	}
	for _, setting := range w.options.Consts {
		name, text, _ := strings.Cut(setting, "=")
		name = strings.TrimSpace(name)
		var rest string
		if v, err := cfg.ParseValue(&source.File{Text: text}); err == nil && w.isPlain(v, name) {
			rest = " = " + w.configValues([]*cfg.Value{v})
		} else {
			rest = " <- " + w.named("Constant", text)
		}
		for _, target := range []string{name, prefix + name} {
			if slices.Contains(w.spec.Names(), target) || strings.Contains(target, "!") && target == name {
				w.set(target, rest)
			}
		}
	}
}

// isPlain reports whether v means in a configuration what it does after --const.
func (w *moduleWriter) isPlain(v *cfg.Value, constant string) bool {
	if v.Kind == cfg.ModelValue {
		return v.Text == constant || !slices.Contains(w.spec.Names(), v.Text)
	}
	return v.Int >= 0 && !strings.Contains(v.Text, `\`) && !slices.ContainsFunc(v.Elems, func(e *cfg.Value) bool { return !w.isPlain(e, constant) })
}

func (w *moduleWriter) configValues(values []*cfg.Value) string {
	texts := make([]string, len(values))
	for i, v := range values {
		switch v.Kind {
		case cfg.Int:
			texts[i] = value.Int(v.Int).String()
		case cfg.Bool:
			texts[i] = value.Bool(v.Int != 0).String()
		case cfg.String:
			texts[i] = `"` + v.Text + `"`
		case cfg.ModelValue:
			texts[i] = v.Text
			if len(w.options.Consts) > 0 {
				w.modelValue(w.model.Names.ModelValue(v.Text)) // an expression after --const may name it
			}
		default:
			texts[i] = "{" + w.configValues(v.Elems) + "}"
		}
	}
	return strings.Join(texts, ", ")
}

// behaviour gives the configuration's lines for it. The constraints become part of the step.
func (w *moduleWriter) behaviour() (string, error) {
	o, c, m := w.options, w.spec.Parsed, w.model
	unconstrained := len(m.Constraints)+len(m.ActionConstraints) == 0
	if unconstrained && c.Specification.Text != "" && o.Init+o.Next == "" {
		return "SPECIFICATION " + c.Specification.Text + "\n", nil
	}
	nameOf := func(x *core.Expr) string {
		if m.ConstInit != nil {
			x = x.Args[len(x.Args)-1]
		}
		if x.Op != core.Call || len(x.Args) > 0 {
			return ""
		}
		if same, err := w.spec.Expr(x.Def.Name); err != nil || same.Def != x.Def {
			return ""
		}
		return x.Def.Name
	}
	init, next := cmp.Or(o.Init, c.Init.Text, nameOf(m.Init)), cmp.Or(o.Next, c.Next.Text, nameOf(m.Next))
	if init == "" || next == "" {
		return "", &encode.Refusal{Cause: "the initial predicate and the next-state action need names: give them with --init and --next"}
	}
	init, next = w.named("Start", init), w.named("Step", next)
	if !unconstrained {
		var parts []string
		for _, f := range slices.Concat(m.Constraints, []core.Formula{{Name: next}}, m.ActionConstraints) {
			parts = append(parts, f.Name)
		}
		next = w.define("NextWithinConstraints", bulleted(parts)+"\n")
	}
	return "INIT " + init + "\nNEXT " + next + "\n", nil
}

// flags names the safety properties that the invariant implies.
func (w *moduleWriter) flags() string {
	var flags []string
	if w.options.CInit != "" {
		flags = append(flags, " --cinit "+shellWord(w.options.CInit))
	}
	for _, c := range w.model.Checks {
		isProperty := slices.Contains(w.options.Properties, c.Name) ||
			slices.ContainsFunc(w.spec.Parsed.Properties, func(n cfg.Name) bool { return n.Text == c.Name })
		switch {
		case slices.ContainsFunc(w.model.Checks, func(other core.Check) bool { return other.Name == c.Name && isTemporal(other) }):
		case c.FromInvariant:
			flags = append(flags, " --invariant "+shellWord(c.Name))
		case isProperty:
			flags = append(flags, " --property "+shellWord(c.Name))
		}
	}
	return strings.Join(slices.Compact(flags), "")
}
