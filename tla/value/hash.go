package value

import (
	"math/bits"
	"sync/atomic"
)

// header is what sets and functions remember about themselves.
type header struct {
	hash atomic.Uint64 // 0 until it is asked for
	// A Pool sets these on its own copy of a value, before anyone sees the copy.
	pool *Pool
	id   uint32
	lazy bool // some value of this function is not explicit
}

// differs reports whether the two values are known to differ without a look inside.
func (h *header) differs(other *header) bool {
	a, b := h.hash.Load(), other.hash.Load()
	return a != b && a != 0 && b != 0
}

// Hash gives identical values the same number, in every run.
func Hash(v Value) uint64 {
	switch v := v.(type) {
	case Int:
		return mix(uint64(v))
	case *Str:
		return v.hash
	case *ModelValue:
		return v.hash
	case Bool:
		return 0x6a09e667f3bcc908 << v.rank()
	case *Set:
		return v.hashed()
	case *Func:
		h := v.hash.Load()
		if h == 0 {
			h = 0x3c6ef372fe94f82b
			if v.domain != nil {
				h = v.domain.hashed()
			}
			h = hashList(h, v.vals)
			v.hash.Store(h)
		}
		return h
	}
	if forced, err := Explicit(v); err == nil {
		return Hash(forced)
	}
	return hashText(v.String())
}

func (s *Set) hashed() uint64 {
	h := s.hash.Load()
	if h == 0 {
		h = hashList(0x510e527fade682d1, s.elems)
		s.hash.Store(h)
	}
	return h
}

func hashList(h uint64, list []Value) uint64 {
	for _, v := range list {
		h = Combine(h, Hash(v))
	}
	return mix(h) | 1<<63
}

// Combine folds the hash next into h. The order matters.
func Combine(h, next uint64) uint64 { return mix(bits.RotateLeft64(h, 23) + next) }

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return high ^ low
}

func hashText(text string) uint64 {
	h := uint64(len(text))
	for i := range len(text) {
		h = Combine(h, uint64(text[i]))
	}
	return mix(h ^ 0x9b05688c2b3e6c1f)
}
