package suite

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"induce/check"
)

// key is one setting of an entry, and the kinds of entry that take it.
type key struct {
	kinds []Kind
	set   func(*draft, node)
}

var (
	onSpecs    = []Kind{Check, Control, Prove, Query, Replay, Simulate}
	searches   = []Kind{Check, Control, Query}
	assertions = []Kind{Check, Prove, Replay, Simulate}
	failables  = []Kind{Check, Control, Prove, Replay, Simulate, Channels}

	expectable = []check.Verdict{check.Proved, check.Bounded, check.Violated, check.Failed, check.Errored}
)

var keys = map[string]key{
	"name":    {kinds, func(d *draft, n node) { d.Group = n.text() }},
	"spec":    {kinds, func(d *draft, n node) { d.Options.Spec = n.file() }},
	"timeout": {kinds, func(d *draft, n node) { d.Options.Timeout = n.duration() }},

	"config":   {onSpecs, func(d *draft, n node) { d.Options.Config = n.file() }},
	"include":  {onSpecs, func(d *draft, n node) { d.Options.Include = each(n, node.file) }},
	"init":     {onSpecs, func(d *draft, n node) { d.Options.Init = n.text() }},
	"next":     {onSpecs, func(d *draft, n node) { d.Options.Next = n.text() }},
	"cinit":    {onSpecs, func(d *draft, n node) { d.Options.CInit = n.text() }},
	"consts":   {onSpecs, (*draft).setConsts},
	"sweep":    {onSpecs, (*draft).setSweep},
	"deadlock": {[]Kind{Check, Simulate}, func(d *draft, n node) { d.Options.NoDeadlock = !n.flag() }},

	"invariants": {assertions, func(d *draft, n node) { d.Options.Invariants = each(n, node.text) }},
	"properties": {assertions, func(d *draft, n node) { d.Options.Properties = each(n, node.text) }},
	"engine":     {searches, func(d *draft, n node) { d.Options.Engine = oneOf(n, check.Engines) }},
	"depth":      {searches, func(d *draft, n node) { d.Options.Depth = new(int(n.natural())) }},

	"expect": {[]Kind{Check, Prove, Replay, Simulate, Channels}, func(d *draft, n node) { d.Expect.Verdict = oneOf(n, expectable) }},
	"breaks": {failables, func(d *draft, n node) { d.Expect.Breaks = n.text() }},
	"steps":  {failables, func(d *draft, n node) { d.Expect.Steps = new(n.natural()) }},
	"states": {[]Kind{Check}, func(d *draft, n node) { d.Expect.States = new(n.natural()) }},

	"fault":       {[]Kind{Control}, func(d *draft, n node) { d.Fault = n.text() }},
	"fault_const": {[]Kind{Control}, func(d *draft, n node) { d.faultConst = n.identifier(n.text()) }},
	"inductive":   {[]Kind{Prove}, func(d *draft, n node) { d.Inductive = n.text() }},
	"ask":         {[]Kind{Query}, (*draft).setQuestions},
	"answers":     {[]Kind{Query}, func(d *draft, n node) { d.answers, d.answersAt = each(n, node.answer), n }},
	"trace":       {[]Kind{Replay}, func(d *draft, n node) { d.Trace = n.file() }},
	"seed":        {[]Kind{Simulate}, func(d *draft, n node) { d.Options.Seed = uint64(n.natural()) }},
	"length":      {[]Kind{Simulate}, func(d *draft, n node) { d.Length = int(n.natural()) }},
	"fires":       {[]Kind{Simulate}, func(d *draft, n node) { d.Expect.Fires = each(n, node.text) }},
}

// keysOf lists the keys that an entry of a kind takes.
func keysOf(kind Kind) []string {
	names := []string{"cases"}
	for name, k := range keys {
		if slices.Contains(k.kinds, kind) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// file reads the path of something that exists, relative to the suite file.
func (n node) file() string {
	path := filepath.FromSlash(n.text())
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(n.doc.file.Name), path)
	}
	if _, err := os.Stat(path); err != nil {
		n.refuse("cannot find %s", path)
	}
	return path
}

func (n node) duration() time.Duration {
	text, _ := n.value.(string)
	duration, err := time.ParseDuration(text)
	if err != nil || duration <= 0 {
		n.refuse(`%s must be a time such as "30s" or "5m"`, n.key)
	}
	return duration
}

var identifier = regexp.MustCompile(`^\w+$`)

func (n node) identifier(name string) string {
	if !identifier.MatchString(name) {
		n.refuse("%q cannot be the name of a constant", name)
	}
	return name
}

// expression reads a constant's value as TLA+ text.
func (n node) expression() string {
	switch value := n.value.(type) {
	case int64, bool:
		return strings.ToUpper(fmt.Sprint(value))
	case string:
		return n.text()
	}
	n.refuse(`%s must be a whole number, true, false, or TLA+ in a string, such as "{1, 2}"`, n.key)
	return ""
}

func (n node) answer() json.RawMessage {
	switch value := n.value.(type) {
	case int64, bool:
		return json.RawMessage(fmt.Sprint(value))
	}
	n.refuse("%s must be a whole number, true or false", n.key)
	return nil
}

func (d *draft) setConsts(n node) {
	for _, m := range n.members() {
		d.setConst(constant{name: m.identifier(m.key), values: []string{m.expression()}, named: d.inCase})
	}
}

func (d *draft) setSweep(n node) {
	for _, m := range n.members() {
		d.setConst(constant{name: m.identifier(m.key), values: each(m, node.expression), named: true})
	}
}

var questionKinds = map[string]check.QuestionKind{
	"reach": check.Reach, "count": check.Count, "min": check.Min, "max": check.Max, "always_reach": check.AlwaysReach,
}

func (d *draft) setQuestions(n node) {
	d.Questions, d.Expect.Answers = nil, nil
	for _, item := range n.items() {
		var question check.Question
		var expected ExpectedAnswer
		for _, m := range item.members() {
			switch kind, asks := questionKinds[m.key]; {
			case asks && question.Kind != "":
				m.refuse("this table already asks a question; give each its own")
			case asks:
				question.Kind, question.Expr = kind, m.text()
			case m.key == "where":
				question.Where = m.text()
			case m.key == "value":
				expected.Value = m.answer()
			case m.key == "steps":
				expected.Steps = new(m.natural())
			default:
				m.refuse("unknown key %q; a question takes reach, count, min, max or always_reach, and where, value and steps", m.key)
			}
		}
		if question.Kind == "" {
			item.refuse("a question needs one of reach, count, min, max, always_reach")
		}
		d.Questions, d.Expect.Answers = append(d.Questions, question), append(d.Expect.Answers, expected)
	}
}
