package eval

import (
	"slices"

	"induce/tla/value"
)

// chooser picks one image of a state under a symmetry. It goes through the variables in order, and
// keeps the permutations under which the variable has the least hash, so that only one image is ever
// built. If two hashes collide, symmetric states may stay apart, but no others are taken as one.
type chooser struct {
	*symmetry
	all      *candidates
	interned map[uint64]*candidates
	known    cache[ranking]
	state    State
}

type candidates struct {
	members []int32 // places in the group
	hash    uint64
}

// ranking is what some candidates make of a value.
type ranking struct {
	under *candidates
	of    value.Value
	// hashes has one for each candidate, or is nil if the value has nothing to move.
	hashes []uint64
	// least holds the candidates with the least hash, once that has been asked for.
	least *candidates
}

const (
	mostRankings = 1 << 16
	// mostHashes bounds the cache of a large group.
	mostHashes = 1 << 23
)

func newChooser(y *symmetry) *chooser {
	c := &chooser{symmetry: y, all: &candidates{}, interned: map[uint64]*candidates{}, known: newCache[ranking](min(mostRankings, mostHashes/len(y.group)))}
	for i := range y.group {
		c.all.members = append(c.all.members, int32(i))
	}
	return c
}

func (c *chooser) canonical(s State) State {
	left := c.all
	for _, v := range s {
		if len(left.members) > 1 && mayMove(v) {
			r := c.rank(left, v)
			if r.least == nil {
				r.least = c.narrow(r)
			}
			left = r.least
		}
	}
	c.state = c.state[:0]
	for _, v := range s {
		c.state = append(c.state, c.permute(left.members[0], v))
	}
	return c.state
}

func mayMove(v value.Value) bool {
	kind := v.Kind()
	return kind == value.ModelKind || kind >= value.SetKind
}

func (c *chooser) narrow(r *ranking) *candidates {
	if r.hashes == nil {
		return r.under
	}
	least, best := slices.Min(r.hashes), &candidates{}
	for i, member := range r.under.members {
		if r.hashes[i] == least {
			best.members, best.hash = append(best.members, member), value.Combine(best.hash, uint64(member)+1)
		}
	}
	if len(best.members) == len(r.under.members) {
		return r.under
	}
	if old := c.interned[best.hash]; old != nil && slices.Equal(old.members, best.members) {
		return old
	}
	if len(c.interned) > c.known.most {
		clear(c.interned)
	}
	c.interned[best.hash] = best
	return best
}

// rank returns a place in the cache, which the next call may reuse.
func (c *chooser) rank(under *candidates, v value.Value) *ranking {
	r := c.known.at(value.Combine(under.hash, value.Hash(v)))
	if r.under != under || !value.Identical(r.of, v) {
		c.known.misses++
		*r = ranking{under: under, of: v, hashes: c.hashImages(under, v)}
	}
	return r
}

func (c *chooser) hashesOf(under *candidates, v value.Value) []uint64 {
	if !mayMove(v) {
		return nil
	}
	return c.rank(under, v).hashes
}

// hashImages hashes a set or a function as a sum over its parts, which no reordering changes.
func (c *chooser) hashImages(under *candidates, v value.Value) (hashes []uint64) {
	var fixed uint64
	add := func(key, part value.Value) {
		keys, parts := c.hashesOf(under, key), c.hashesOf(under, part)
		k, p := value.Hash(key), value.Hash(part)
		if keys == nil && parts == nil {
			fixed += scramble(k, p)
			return
		}
		if hashes == nil {
			hashes = make([]uint64, len(under.members))
		}
		for i := range hashes {
			if keys != nil {
				k = keys[i]
			}
			if parts != nil {
				p = parts[i]
			}
			hashes[i] += scramble(k, p)
		}
	}
	switch v := v.(type) {
	case *value.ModelValue:
		if at := c.points.Index(v); at >= 0 {
			for _, member := range under.members {
				hashes = append(hashes, uint64(c.group[member][at])+1)
			}
		}
	case *value.Set:
		for _, elem := range v.Elems() {
			add(value.Bool(true), elem)
		}
		fixed++
	case *value.Func:
		for i, key := range v.Keys() {
			add(key, v.Values()[i])
		}
	}
	for i, hash := range hashes {
		hashes[i] = scramble(hash, fixed)
	}
	return hashes
}

// scramble mixes well enough that sums of its results seldom collide.
func scramble(a, b uint64) uint64 {
	x := (a^a>>32)*0xd6e8feb86659fd93 + b + 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
