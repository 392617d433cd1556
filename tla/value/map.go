package value

// Map is a hash table whose keys are explicit values. The zero Map is empty.
type Map struct {
	entries []mapEntry
	count   int
}

type mapEntry struct {
	hash       uint64
	key, value Value
}

// Len is the number of keys.
func (m *Map) Len() int { return m.count }

// Get gives the value under key, or nil.
func (m *Map) Get(key Value) Value {
	if m.count == 0 {
		return nil
	}
	return m.find(Hash(key), key).value
}

// Put sets the value under key.
func (m *Map) Put(key, v Value) {
	if 4*m.count >= 3*len(m.entries) {
		old := m.entries
		m.entries = make([]mapEntry, max(8, 2*len(old)))
		for _, entry := range old {
			if entry.key != nil {
				*m.find(entry.hash, entry.key) = entry
			}
		}
	}
	hash := Hash(key)
	entry := m.find(hash, key)
	if entry.key == nil {
		m.count++
	}
	*entry = mapEntry{hash, key, v}
}

func (m *Map) find(hash uint64, key Value) *mapEntry {
	for i := hash; ; i++ {
		entry := &m.entries[i&uint64(len(m.entries)-1)]
		if entry.key == nil || entry.hash == hash && Identical(entry.key, key) {
			return entry
		}
	}
}
