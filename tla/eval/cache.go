package eval

// cache keeps one entry for each hash. It starts small, and starts again larger when it has missed enough to be full.
type cache[T any] struct {
	entries      []T
	misses, most int
}

func newCache[T any](most int) cache[T] {
	return cache[T]{entries: make([]T, min(most, 256)), most: most}
}

func (c *cache[T]) at(hash uint64) *T {
	if c.misses > len(c.entries) && len(c.entries) < c.most {
		c.entries, c.misses = make([]T, min(c.most, 4*len(c.entries))), 0
	}
	return &c.entries[hash%uint64(len(c.entries))]
}
