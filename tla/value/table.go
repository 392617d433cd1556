package value

import (
	"cmp"
	"math"
	"sync"
)

// Str is a string. Equal strings of one Table are the same pointer.
type Str struct{ name }

// Kind is StringKind.
func (*Str) Kind() Kind { return StringKind }

// Text is the string's content, without quotes.
func (s *Str) Text() string { return s.text }

// ModelValue is a value that equals only itself.
type ModelValue struct{ name }

// Kind is ModelKind.
func (*ModelValue) Kind() Kind { return ModelKind }

// Name is the model value's name.
func (m *ModelValue) Name() string { return m.text }

type name struct {
	text  string
	rank  int
	index int // in Table.names
	hash  uint64
}

func (n *name) compare(other *name) int {
	if n.rank != other.rank {
		return cmp.Compare(n.rank, other.rank)
	}
	return cmp.Compare(n.text, other.text)
}

// Table interns the strings and model values of one model. As in TLC, they are ordered by the first
// appearance of their text, as either. It is safe for concurrent use.
type Table struct {
	mutex   sync.RWMutex
	strings map[string]*Str
	models  map[string]*ModelValue
	count   int
}

// NewTable returns an empty Table.
func NewTable() *Table {
	return &Table{strings: map[string]*Str{}, models: map[string]*ModelValue{}}
}

// String interns a string of the spec's text.
func (t *Table) String(text string) *Str { return t.intern(text, true) }

// Computed interns a string made during evaluation. A new one ranks after those of the spec's text,
// by its content, so that its place does not depend on which engine or worker met it first.
func (t *Table) Computed(text string) *Str { return t.intern(text, false) }

func (t *Table) intern(text string, ranked bool) *Str {
	t.mutex.RLock()
	s := t.strings[text]
	t.mutex.RUnlock()
	if s != nil {
		return s
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if s = t.strings[text]; s == nil {
		s = &Str{name{text: text, rank: math.MaxInt, index: t.count, hash: hashText(text)}}
		if ranked {
			s.rank = t.count
		}
		t.count++
		t.strings[text] = s
	}
	return s
}

// ModelValue interns a model value.
func (t *Table) ModelValue(text string) *ModelValue {
	s := t.String(text)
	t.mutex.Lock()
	defer t.mutex.Unlock()
	m := t.models[text]
	if m == nil {
		m = &ModelValue{name{text: text, rank: s.rank, index: t.count, hash: mix(s.hash + 1)}}
		t.count++
		t.models[text] = m
	}
	return m
}
