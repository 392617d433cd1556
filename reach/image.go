package reach

import "slices"

// Steps is some of a system's steps.
type Steps struct {
	// at holds the relations by their first level. stays is set if one of them is the identity.
	at    [][]*relation
	stays bool
	// moves holds the moves of all a level's relations, by level and value.
	moves                                  []map[uint32][]move
	forward, back, reaching, closed, swept memo
	// lastTop is the last level at which a relation starts.
	lastTop int
}

func (s *Space) newSteps(relations []*relation) *Steps {
	m := memo{meter: s.meter}
	t := &Steps{at: make([][]*relation, len(s.levels)), moves: make([]map[uint32][]move, len(s.levels)), forward: m, back: m, reaching: m, closed: m, swept: m, lastTop: -1}
	for _, r := range relations {
		if r == nil {
			t.stays = true
		} else if !slices.Contains(t.at[r.level], r) {
			t.at[r.level], t.lastTop = append(t.at[r.level], r), max(t.lastTop, r.level)
		}
	}
	return t
}

func (s *Space) movesAt(t *Steps, level int, value uint32) []move {
	if len(t.at[level]) == 0 {
		return nil
	}
	moves, ok := t.moves[level][value]
	if !ok {
		for _, r := range t.at[level] {
			moves = append(moves, s.movesOf(r, value)...)
		}
		if t.moves[level] == nil {
			t.moves[level] = map[uint32][]move{}
		}
		t.moves[level][value] = moves
	}
	return moves
}

// draft is a node under construction whose children may still grow. The recursion goes down a level
// each time, so one draft for each level is enough.
type draft struct {
	children []node // by value
	queued   []bool
	// values lists those with a child, and queue those whose child has grown.
	values, queue []uint32
}

func (s *Space) grow(d *draft, value uint32, more node) {
	if more == empty {
		return
	}
	old := d.children[value]
	if old == empty {
		d.values = append(d.values, value)
	}
	if d.children[value] = s.union(old, more); d.children[value] != old && !d.queued[value] {
		d.queued[value], d.queue = true, append(d.queue, value)
	}
}

func (s *Space) finish(d *draft) node {
	slices.Sort(d.values)
	base := len(s.stack)
	for _, value := range d.values {
		s.push(value, d.children[value])
		d.children[value], d.queued[value] = empty, false
	}
	d.values, d.queue = d.values[:0], d.queue[:0]
	return s.pop(base)
}

// image returns the states that r leads to from n. With closed, n is saturated, and so is the result:
// closed under those of its relations that start at this level or below. This is the saturation of
// Ciardo, Lüttgen and Siminiceanu.
func (s *Space) image(level int, n node, r *relation, closed *Steps) node {
	if r == nil {
		return n
	}
	known := &s.images
	if closed != nil && level <= closed.lastTop {
		known = &closed.closed
	}
	if result, ok := known.get(uint32(n), r.id); ok {
		return node(result)
	}
	d := &s.levels[level].draft
	for _, e := range s.edges(n) {
		if level < r.level {
			s.grow(d, e.value, s.image(level+1, e.child, r, closed))
			continue
		}
		for _, m := range s.movesOf(r, e.value) {
			s.grow(d, m.to, s.image(level+1, e.child, m.rest, closed))
		}
	}
	if closed != nil {
		s.close(closed, level, d)
	}
	result := s.finish(d)
	known.put(uint32(n), r.id, uint32(result))
	return result
}

// post returns the states one step after n.
func (s *Space) post(t *Steps, level int, n node) node {
	if n <= unit {
		return pickIf(t.stays, n)
	}
	if result, ok := t.forward.get(uint32(n), 0); ok {
		return node(result)
	}
	d := &s.levels[level].draft
	for _, e := range s.edges(n) {
		s.grow(d, e.value, s.post(t, level+1, e.child))
		for _, m := range s.movesAt(t, level, e.value) {
			s.grow(d, m.to, s.image(level+1, e.child, m.rest, nil))
		}
	}
	result := s.finish(d)
	t.forward.put(uint32(n), 0, uint32(result))
	return result
}

func pickIf(yes bool, n node) node {
	if yes {
		return n
	}
	return empty
}

// source returns the states of from that r leads into to. Going back only within a known set needs
// no inverse relation, and meets no unreachable state.
func (s *Space) source(level int, from node, r *relation, to node) node {
	if to == empty || r == nil {
		return s.meet(from, to)
	}
	// Forgetting a pair's number only loses its entries in sources, since no number is given twice.
	pair, ok := s.pairs.get(uint32(from), r.id)
	if !ok {
		if s.lastPair++; s.lastPair == 0 {
			must(ErrTooLarge)
		}
		pair = s.lastPair
		s.pairs.put(uint32(from), r.id, pair)
	}
	if result, ok := s.sources.get(pair, uint32(to)); ok {
		return node(result)
	}
	base := len(s.stack)
	for _, e := range s.edges(from) {
		if level < r.level {
			s.push(e.value, s.source(level+1, e.child, r, s.child(to, e.value)))
		} else {
			s.push(e.value, s.sourceOfMoves(level, e.child, s.movesOf(r, e.value), to))
		}
	}
	result := s.pop(base)
	s.sources.put(pair, uint32(to), uint32(result))
	return result
}

func (s *Space) sourceOfMoves(level int, child node, moves []move, to node) (some node) {
	for _, m := range moves {
		some = s.union(some, s.source(level+1, child, m.rest, s.child(to, m.to)))
	}
	return some
}

// pre returns the states of from that have a step into to.
func (s *Space) pre(t *Steps, level int, from, to node) node {
	if from <= unit || to == empty {
		return pickIf(t.stays, min(from, to))
	}
	if result, ok := t.back.get(uint32(from), uint32(to)); ok {
		return node(result)
	}
	base := len(s.stack)
	for _, e := range s.edges(from) {
		below := s.pre(t, level+1, e.child, s.child(to, e.value))
		s.push(e.value, s.union(below, s.sourceOfMoves(level, e.child, s.movesAt(t, level, e.value), to)))
	}
	result := s.pop(base)
	t.back.put(uint32(from), uint32(to), uint32(result))
	return result
}

// reaching returns the states of within that have a path inside it to its subset to, by saturation.
func (s *Space) reaching(t *Steps, level int, within, to node) node {
	if to == empty || to == within {
		return to
	}
	if result, ok := t.reaching.get(uint32(within), uint32(to)); ok {
		return node(result)
	}
	d, edges := &s.levels[level].draft, s.edges(within)
	for _, e := range edges {
		s.grow(d, e.value, s.reaching(t, level+1, e.child, s.child(to, e.value)))
	}
	for grown := len(t.at[level]) > 0; grown; {
		grown = false
		for _, e := range slices.Backward(edges) {
			old := d.children[e.value]
			more := old
			for _, m := range s.movesAt(t, level, e.value) {
				more = s.union(more, s.source(level+1, e.child, m.rest, d.children[m.to]))
			}
			if more != old {
				s.grow(d, e.value, s.reaching(t, level+1, e.child, more))
				grown = true
			}
			s.meter.step()
		}
	}
	result := s.finish(d)
	t.reaching.put(uint32(within), uint32(to), uint32(result))
	return result
}
