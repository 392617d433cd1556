package value

import (
	"sync"
	"sync/atomic"
)

// Pool numbers explicit values from 0, and keeps one copy of each. The copies share their parts.
// It is safe for concurrent use, and takes a lock only for a new value.
type Pool struct {
	table atomic.Pointer[poolTable]
	bytes atomic.Int64
	mutex sync.Mutex
	count int
}

// poolTable is replaced by a larger one when half of its index is in use.
type poolTable struct {
	index  []atomic.Uint64 // the hash's high half, then 1 + the value's number
	values []Value
}

// NewPool returns an empty Pool.
func NewPool() *Pool {
	p := &Pool{}
	p.table.Store(newPoolTable(16))
	return p
}

func newPoolTable(values int) *poolTable {
	return &poolTable{make([]atomic.Uint64, 2*values), make([]Value, values)}
}

// Bytes estimates the memory that the Pool holds.
func (p *Pool) Bytes() int64 { return p.bytes.Load() }

// Value gives the pool's copy of the value with this number.
func (p *Pool) Value(id uint32) Value { return p.table.Load().values[id] }

// ID gives v's number: the same exactly for identical values.
func (p *Pool) ID(v Value) uint32 {
	switch v := v.(type) {
	case *Set:
		if v.pool == p {
			return v.id
		}
	case *Func:
		if v.pool == p {
			return v.id
		}
	}
	hash := Hash(v)
	if id, found := p.table.Load().find(hash, v); found {
		return id
	}
	return p.add(hash, v)
}

func (p *Pool) add(hash uint64, v Value) uint32 {
	v, head, width := p.copyOf(v)
	p.mutex.Lock()
	defer p.mutex.Unlock()
	t := p.table.Load()
	if id, found := t.find(hash, v); found {
		return id
	}
	if p.count == len(t.values) {
		t = t.grown()
		p.table.Store(t)
	}
	id := uint32(p.count)
	if head != nil {
		head.pool, head.id = p, id
		head.hash.Store(hash)
	}
	t.values[id] = v
	t.insert(hash>>32<<32 | uint64(id+1))
	p.count++
	p.bytes.Add(int64(112 + 16*width))
	return id
}

// copyOf gives a new copy of a set or a function, made of this pool's values.
func (p *Pool) copyOf(v Value) (_ Value, head *header, width int) {
	var from, to []Value
	switch old := v.(type) {
	case *Set:
		s := blankSet(old.Len())
		v, head, from, to = s, &s.header, old.elems, s.elems
	case *Func:
		f, vals := Blank(nil, old.Len())
		if old.domain != nil {
			f.domain = p.shared(old.domain).(*Set)
		}
		v, head, from, to = f, &f.header, old.vals, vals
	}
	for i, part := range from {
		to[i] = p.shared(part)
	}
	return v, head, len(from)
}

func (p *Pool) shared(v Value) Value {
	if v.Kind() < SetKind {
		return v
	}
	return p.Value(p.ID(v))
}

func (t *poolTable) find(hash uint64, v Value) (uint32, bool) {
	for i := hash >> 32; ; i++ {
		entry := t.index[i&uint64(len(t.index)-1)].Load()
		if entry == 0 {
			return 0, false
		}
		if id := uint32(entry) - 1; entry>>32 == hash>>32 && Identical(t.values[id], v) {
			return id, true
		}
	}
}

func (t *poolTable) insert(entry uint64) {
	for i := entry >> 32; ; i++ {
		if place := &t.index[i&uint64(len(t.index)-1)]; place.Load() == 0 {
			place.Store(entry)
			return
		}
	}
}

func (t *poolTable) grown() *poolTable {
	larger := newPoolTable(2 * len(t.values))
	copy(larger.values, t.values)
	for i := range t.index {
		if entry := t.index[i].Load(); entry != 0 {
			larger.insert(entry)
		}
	}
	return larger
}
