package suite

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"induce/check"
	"induce/tla/source"
)

const (
	// Version is that of the suite file's format.
	Version = 1
	// maxEntries stops a sweep that nobody could have meant.
	maxEntries = 100_000
)

func loadFile(path string) ([]Entry, error) {
	file, err := source.Read(path, source.InConfig)
	if err != nil {
		return nil, err
	}
	root, err := parseDocument(file)
	if err != nil {
		return nil, err
	}
	entries := readEntries(root)
	if root.doc.fault != nil {
		return nil, root.doc.fault
	}
	for _, e := range entries {
		if err := e.vet(); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func readEntries(root node) []Entry {
	type table struct {
		node
		kind Kind
	}
	var tables []table
	var defaults []node
	for _, m := range root.members() {
		switch {
		case m.key == "version":
			if version := m.natural(); version != Version {
				m.refuse("this induce reads version %d of the suite format, not %d", Version, version)
			}
		case m.key == "defaults":
			defaults = readDefaults(m)
		case slices.Contains(kinds, Kind(m.key)):
			as[[]any](m, "written [["+m.key+"]], with double brackets")
			for _, item := range m.items() {
				tables = append(tables, table{item, Kind(m.key)})
			}
		default:
			m.refuse("unknown key %q; a suite has version, defaults, %s", m.key, listed(kinds))
		}
	}
	if len(tables) == 0 {
		root.refuse("the suite has no entry; start one with [[check]]")
	}
	slices.SortStableFunc(tables, func(a, b table) int { return inFileOrder(a.node, b.node) })
	list := entryList{names: map[string]bool{}}
	for _, t := range tables {
		d := draft{Entry: Entry{Kind: t.kind}, faultConst: "Fault"}
		for _, m := range defaults {
			if k := keys[m.key]; slices.Contains(k.kinds, t.kind) {
				k.set(&d, m)
			}
		}
		list.addTable(d, t.node)
	}
	return list.entries
}

// readDefaults checks every default, also those that no entry takes.
func readDefaults(table node) []node {
	members := table.members()
	for _, m := range members {
		if k, known := keys[m.key]; known {
			k.set(new(draft), m)
		} else {
			m.refuse("unknown key %q in defaults", m.key)
		}
	}
	return members
}

// draft is an entry that defaults, its own table and one of its cases fill in, in turn.
// Setters replace slices rather than change them, since cases share their table's.
type draft struct {
	Entry
	inCase     bool
	faultConst string
	constants  []constant
	answers    []json.RawMessage
	answersAt  node
}

// constant has one value, or those of a sweep.
type constant struct {
	name   string
	values []string
	named  bool // it tells entries apart, and so goes into their names
}

func (d *draft) setConst(c constant) {
	others := slices.DeleteFunc(slices.Clone(d.constants), func(old constant) bool { return old.name == c.name })
	d.constants = append(others, c)
}

type entryList struct {
	entries []Entry
	names   map[string]bool
}

func (l *entryList) addTable(d draft, table node) {
	var cases []node
	for _, m := range table.members() {
		switch k := keys[m.key]; {
		case m.key == "cases" && d.inCase:
			m.refuse("a case cannot have cases")
		case m.key == "cases":
			cases = m.items()
		case slices.Contains(k.kinds, d.Kind):
			k.set(&d, m)
		default:
			m.refuse("unknown key %q; [[%s]] takes %s", m.key, d.Kind, listed(keysOf(d.Kind)))
		}
	}
	if cases == nil {
		d.complete(table)
		l.addSweep(d.Entry, d.constants, table)
	}
	d.inCase = true
	for _, c := range cases {
		l.addTable(d, c)
	}
}

// addSweep adds an entry for each combination of the constants' values.
func (l *entryList) addSweep(e Entry, constants []constant, table node) {
	if table.doc.fault != nil {
		return
	}
	if len(constants) == 0 {
		if l.names[e.Name] {
			table.refuse("an earlier entry is also called %q; give this one a name", e.Name)
		}
		if len(l.entries) == maxEntries {
			table.refuse("the suite has more than %d entries", maxEntries)
		}
		l.names[e.Name] = true
		l.entries = append(l.entries, e)
		return
	}
	c := constants[0]
	for _, value := range c.values {
		instance := e
		instance.Options.Consts = append(slices.Clip(e.Options.Consts), c.name+"="+value)
		if c.named {
			instance.Name += " " + c.name + "=" + strings.ReplaceAll(value, `"`, "")
		}
		l.addSweep(instance, constants[1:], table)
	}
}

var stringEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// complete checks that the draft has what its kind needs, and fills in what follows from it.
func (d *draft) complete(table node) {
	need := func(ok bool, key string) {
		if !ok {
			table.refuse("this %s entry needs the key %q", d.Kind, key)
		}
	}
	need(d.Options.Spec != "", "spec")
	d.Group = cmp.Or(d.Group, stem(cmp.Or(d.Trace, d.Options.Config, d.Options.Spec)))
	d.Name = d.Group
	switch d.Kind {
	case Control:
		need(d.Expect.Breaks != "", "breaks")
		if d.Fault != "" {
			d.setConst(constant{name: d.faultConst, values: []string{`"` + stringEscapes.Replace(d.Fault) + `"`}})
			d.Name += " " + d.Fault
		}
		d.Name += " " + d.Expect.Breaks
	case Prove:
		need(d.Inductive != "", "inductive")
	case Replay:
		need(d.Trace != "", "trace")
	case Simulate:
		need(d.Length > 0, "length")
	case Query:
		need(d.Questions != nil, "ask")
		d.completeAnswers()
	}
	d.completeExpectation(table)
}

func (d *draft) completeAnswers() {
	if d.answers == nil {
		return
	}
	if len(d.answers) != len(d.Questions) {
		d.answersAt.refuse("answers has %d values, but ask has %d", len(d.answers), len(d.Questions))
		return
	}
	d.Expect.Answers = slices.Clone(d.Expect.Answers)
	for i, value := range d.answers {
		d.Expect.Answers[i].Value = value
	}
}

func (d *draft) completeExpectation(table node) {
	x := &d.Expect
	fails := x.Breaks != "" || x.Steps != nil
	switch {
	case x.Verdict != "":
	case fails && d.Kind == Prove:
		x.Verdict = check.Failed
	case fails:
		x.Verdict = check.Violated
	case d.Options.Depth != nil || d.Kind == Simulate:
		x.Verdict = check.Bounded
	default:
		x.Verdict = check.Proved
	}
	if fails && (x.Verdict == check.Proved || x.Verdict == check.Bounded) {
		table.refuse("breaks and steps describe a counterexample, but this entry expects %q", x.Verdict)
	}
	if x.States != nil {
		if d.Options.Engine = cmp.Or(d.Options.Engine, check.Explore); d.Options.Engine != check.Explore {
			table.refuse(`only the engine "explore" counts states`)
		}
	}
}
