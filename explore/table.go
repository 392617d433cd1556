package explore

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/zeebo/xxh3"
	"golang.org/x/sys/cpu"

	"induce/internal/memory"
)

// slab is a growing array of rows. Rows never move, so that others can read while one goroutine adds.
type slab[T uint32 | uint64] struct {
	width  int
	shift  uint
	chunks atomic.Pointer[[][]T]
	// The writer's count is kept off the cache line that every reader needs.
	_   cpu.CacheLinePad
	len int
	// spare is what is left of the block that chunks are cut from.
	spare []T
}

func newSlab[T uint32 | uint64](width int) *slab[T] {
	const chunkBits = 13
	s := &slab[T]{width: width, shift: uint(max(0, chunkBits-bits.Len(uint(width-1))))}
	s.chunks.Store(new([][]T))
	return s
}

func (s *slab[T]) row(i int) []T {
	at := (i & (1<<s.shift - 1)) * s.width
	return (*s.chunks.Load())[i>>s.shift][at : at+s.width]
}

// grow adds a row and returns it.
func (s *slab[T]) grow() []T {
	if chunks := *s.chunks.Load(); s.len>>s.shift == len(chunks) {
		size := s.width << s.shift
		if len(s.spare) == 0 {
			const mostInBlock = 256
			s.spare = memory.Table[T](size * min(1+len(chunks)/4, mostInBlock))
		}
		more := append(chunks, s.spare[:size:size])
		s.spare = s.spare[size:]
		s.chunks.Store(&more)
	}
	s.len++
	return s.row(s.len - 1)
}

// appendRows appends the rows from first up to end.
func (s *slab[T]) appendRows(to []T, first, end int) []T {
	chunks, size := *s.chunks.Load(), 1<<s.shift
	for first < end {
		at := first & (size - 1)
		n := min(end-first, size-at)
		to = append(to, chunks[first>>s.shift][at*s.width:(at+n)*s.width]...)
		first += n
	}
	return to
}

// forget frees the chunks that lie before row end. Nobody may be reading.
func (s *slab[T]) forget(end int) {
	chunks := *s.chunks.Load()
	for i := end>>s.shift - 1; i >= 0 && chunks[i] != nil; i-- {
		chunks[i] = nil
	}
}

// table numbers distinct keys in the order they are added. One goroutine at a time adds, and any
// number find; these may miss the latest keys.
type table struct {
	keys  *slab[uint64]
	index atomic.Pointer[index]
}

// index is open addressing with linear probing. A slot holds the high half of a key's hash above
// its number plus one. Its home comes from the top bits, so growing reads no key and writes in order.
type index struct {
	slots []uint64
	shift uint
}

const (
	absent  = ^uint32(0)
	maxKeys = 1<<31 - 1
)

func newTable(width int) *table {
	t := &table{keys: newSlab[uint64](width)}
	t.index.Store(&index{slots: make([]uint64, 1<<8), shift: 64 - 8})
	return t
}

func (t *table) len() int { return t.keys.len }

func hashKey(key []uint64) uint64 {
	h := uint64(0x2545f4914f6cdd1d)
	for _, word := range key {
		hi, lo := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		h = hi ^ lo
	}
	return h * 0xd6e8feb86659fd93
}

func appendFingerprint(to, row []uint64) []uint64 {
	h := xxh3.Hash128(unsafe.Slice((*byte)(unsafe.Pointer(&row[0])), 8*len(row)))
	return append(to, h.Lo, h.Hi)
}

func sameRow(a, b []uint64) bool {
	for i, word := range a {
		if word != b[i] {
			return false
		}
	}
	return true
}

// probe returns the key's number, or absent and the free slot where it belongs.
func (t *table) probe(x *index, key []uint64, hash uint64) (id uint32, free *uint64) {
	for at := int(hash >> x.shift); ; at = (at + 1) & (len(x.slots) - 1) {
		slot := atomic.LoadUint64(&x.slots[at])
		if slot == 0 {
			return absent, &x.slots[at]
		}
		if id := uint32(slot) - 1; (slot^hash)>>32 == 0 && sameRow(key, t.keys.row(int(id))) {
			return id, nil
		}
	}
}

func (t *table) find(key []uint64, hash uint64) uint32 {
	id, _ := t.probe(t.index.Load(), key, hash)
	return id
}

// warm reads the slots where these hashes belong. The reads do not wait for each other, so their
// cache misses overlap. The result only keeps them from being optimised away.
func (t *table) warm(hashes []uint64) (sum uint64) {
	x := t.index.Load()
	for _, hash := range hashes {
		sum += atomic.LoadUint64(&x.slots[hash>>(x.shift&63)])
	}
	return sum
}

// findAll appends the number of each of up to `lanes` keys, or absent. Each pass over the keys waits for memory only once.
func (t *table) findAll(ids []uint32, keys, hashes []uint64) (_ []uint32, warmed uint64) {
	var scratch [lanes + 1]uint32
	warmed = t.warm(hashes)
	x, width := t.index.Load(), t.keys.width
	for _, hash := range hashes {
		at := int(hash >> (x.shift & 63))
		slot := atomic.LoadUint64(&x.slots[at])
		for slot != 0 && (slot^hash)>>32 != 0 {
			at = (at + 1) & (len(x.slots) - 1)
			slot = atomic.LoadUint64(&x.slots[at])
		}
		ids = append(ids, uint32(slot)-1)
	}
	chunks, shift := *t.keys.chunks.Load(), t.keys.shift&63
	present, n := scratch[:], 0
	for _, id := range ids {
		present[n] = id
		n += int(^id >> 31)
	}
	for _, id := range present[:n] {
		row := chunks[id>>shift][int(id&(1<<shift-1))*width:]
		warmed += row[0] + row[width-1]
	}
	for i, id := range ids {
		if key := keys[i*width : (i+1)*width]; id != absent && !sameRow(key, chunks[id>>shift][int(id&(1<<shift-1))*width:]) {
			ids[i] = t.find(key, hashes[i])
		}
	}
	return ids, warmed
}

// add returns the key's number, and whether it is new.
func (t *table) add(key []uint64, hash uint64) (id uint32, added bool) {
	x := t.index.Load()
	id, free := t.probe(x, key, hash)
	if id != absent {
		return id, false
	}
	id = uint32(t.len())
	copy(t.keys.grow(), key)
	atomic.StoreUint64(free, hash>>32<<32|uint64(id+1))
	if t.len() > x.capacity() {
		t.index.Store(x.doubled())
	}
	return id, true
}

// growth is the size in bytes of the new index that adding n keys may need.
func (t *table) growth(n int) uint64 {
	if x := t.index.Load(); t.len()+n > x.capacity() {
		return 16 * uint64(len(x.slots))
	}
	return 0
}

func (x *index) capacity() int { return len(x.slots) / 8 * 5 }

func (x *index) doubled() *index {
	y := &index{slots: memory.Table[uint64](2 * len(x.slots)), shift: x.shift - 1}
	for _, slot := range x.slots {
		if slot != 0 {
			at := int(slot >> y.shift)
			for y.slots[at] != 0 {
				at = (at + 1) & (len(y.slots) - 1)
			}
			y.slots[at] = slot
		}
	}
	return y
}
