package channels

import (
	"cmp"
	"context"
	"slices"
)

// The wait rule. When no task can move, each is at one of its waits or has finished, and any two
// that share a channel agree about what it holds. The rule removes every wait that no remaining
// wait of some neighbour agrees with, until nothing changes. A state in which nothing moves has
// all its waits among those left, so if only the tasks' ends are left, there is no deadlock.

// wait is a config where a task may stand for ever: it blocks there, or it has finished.
type wait struct {
	*config
	task    *task
	done    bool
	removed bool
	views   []*view
	owes    []*debt
}

// stance is what a wait says about one channel.
type stance byte

const (
	listens   stance = 1 << iota // it wants a message, or room
	needsOpen                    // it would not be waiting if every sender were spent
	isSpent
	isFresh // it has sent none of its count
)

// view is a class of waits that look the same to one neighbour.
type view struct {
	look
	side    *side
	waits   []*wait
	left    int // of the waits, those not removed
	support int // the opposite views before this one are removed or disagree
}

type look struct {
	stances string // a stance for each shared channel
	balance int
	done    bool
}

// side is one task's half of its tie with a neighbour.
type side struct {
	handles  []*handle // on the shared channels, in the same order on both sides
	views    []*view
	opposite *side
	cleared  bool // the exact check has shown that these two never hold each other up
	queued   bool
}

// debt ties the waits that need some sender to hold a channel open to the senders' waits that do.
type debt struct {
	debtors   int
	creditors []*wait
}

type rule struct {
	system   *System
	readings []*reading // by task, as are waits and sides
	waits    [][]*wait
	sides    []map[*task]*side
	misuse   *config // a place where a task, read alone, breaks the rules of its handles
	queue    []*side
}

func applyRule(ctx context.Context, s *System, inline bool) (*rule, error) {
	r := &rule{system: s}
	if err := r.readTasks(ctx, inline); err != nil {
		return nil, err
	}
	r.collectWaits()
	r.tieNeighbours()
	r.tieDebts()
	return r, r.prune(ctx)
}

// readTasks reads servers, which have few channels, before their clients, which gain the most from
// knowing when replies can end. A task that was read before such a fact came is read again.
func (r *rule) readTasks(ctx context.Context, inline bool) error {
	reader := &reader{inline: inline, forRule: true, endsAfter: map[*channel][]*handle{}}
	r.readings = make([]*reading, len(r.system.tasks))
	order := slices.Clone(r.system.tasks)
	slices.SortStableFunc(order, func(a, b *task) int { return cmp.Compare(len(a.handles), len(b.handles)) })
	senderOf := map[*task]map[*channel]*handle{}
	for _, t := range order {
		senderOf[t] = map[*channel]*handle{}
		for _, h := range t.handles {
			if h.sends {
				senderOf[t][h.channel] = h
			}
		}
	}
	stale := map[*task]bool{}
	for pass := range 2 {
		for _, t := range order {
			if pass > 0 && !stale[t] {
				continue
			}
			reading, err := reader.read(ctx, t)
			if err != nil {
				return err
			}
			r.readings[t.index], stale[t] = reading, false
			for replies, requests := range reading.endedBeforeClose() {
				client := replies.receiver.task
				for _, c := range requests {
					if h := senderOf[client][c.channel]; h != nil && !slices.Contains(reader.endsAfter[replies], h) {
						reader.endsAfter[replies], stale[client] = append(reader.endsAfter[replies], h), true
					}
				}
			}
		}
	}
	return nil
}

// endedBeforeClose gives, for each stream that the task closes, those it has always seen end by then.
func (r *reading) endedBeforeClose() map[*channel][]*handle {
	ended := map[*channel][]*handle{}
	for _, f := range r.frames {
		for _, c := range f.configs {
			if c.node.op != opClose {
				continue
			}
			candidates, met := ended[c.node.handle.channel]
			if !met {
				candidates = slices.Clone(r.task.handles)
			}
			ended[c.node.handle.channel] = slices.Clone(slices.DeleteFunc(candidates, func(h *handle) bool {
				return h.kind != stream || h.sends || !c.spent(h)
			}))
		}
	}
	return ended
}

func (r *rule) collectWaits() {
	r.waits = make([][]*wait, len(r.readings))
	for i, reading := range r.readings {
		for _, f := range reading.frames {
			for _, c := range f.configs {
				if done := reading.finished(c); done || c.blocks {
					r.waits[i] = append(r.waits[i], &wait{config: c, task: reading.task, done: done})
				}
				if r.misuse == nil && c.misuse != "" {
					r.misuse = c
				}
			}
		}
	}
}

func (w *wait) stance(h *handle) (s stance) {
	if w.spent(h) {
		s = isSpent
	} else if h.kind == counted && h.sends && w.knowledge.get(h.slot) == 0 {
		s = isFresh
	}
	for _, a := range w.arms {
		if a.handle == h {
			s |= listens
			if !a.isSend && (a.onEnd != nil || a.kind == counted) {
				s |= needsOpen
			}
		}
	}
	return s
}

func (r *rule) tieNeighbours() {
	r.sides = make([]map[*task]*side, len(r.readings))
	for i := range r.sides {
		r.sides[i] = map[*task]*side{}
	}
	for _, c := range r.system.channels {
		for _, sender := range c.senders {
			from, to := sender.task, c.receiver.task
			mine := r.sides[from.index][to]
			if mine == nil {
				mine = &side{}
				mine.opposite = &side{opposite: mine}
				r.sides[from.index][to], r.sides[to.index][from] = mine, mine.opposite
				r.enqueue(mine)
				r.enqueue(mine.opposite)
			}
			mine.handles = append(mine.handles, sender)
			mine.opposite.handles = append(mine.opposite.handles, c.receiver)
		}
	}
	for _, s := range r.queue {
		r.classify(s)
	}
}

func (r *rule) classify(s *side) {
	t := s.handles[0].task
	slot, balanced := r.readings[t.index].balances[s.opposite.handles[0].task]
	views := map[look]*view{}
	stances := make([]byte, len(s.handles))
	for _, w := range r.waits[t.index] {
		for i, h := range s.handles {
			stances[i] = byte(w.stance(h))
		}
		l := look{string(stances), lostBalance, w.done}
		if balanced {
			l.balance = w.knowledge.get(slot)
		}
		v := views[l]
		if v == nil {
			v = &view{look: l, side: s}
			views[l], s.views = v, append(s.views, v)
		}
		v.waits, v.left, w.views = append(v.waits, w), v.left+1, append(w.views, v)
	}
}

// tieDebts covers channels with several senders, where no single one must be the holder.
func (r *rule) tieDebts() {
	var debts []*debt
	for _, c := range r.system.channels {
		if len(c.senders) == 1 {
			continue
		}
		d := &debt{}
		for _, w := range r.waits[c.receiver.task.index] {
			if w.stance(c.receiver)&needsOpen != 0 {
				d.creditors = append(d.creditors, w)
			}
		}
		for _, h := range c.senders {
			for _, w := range r.waits[h.task.index] {
				if w.stance(h)&(listens|isSpent) == 0 {
					d.debtors, w.owes = d.debtors+1, append(w.owes, d)
				}
			}
		}
		debts = append(debts, d)
	}
	for _, d := range debts {
		if d.debtors == 0 {
			r.remove(d.creditors)
		}
	}
}

// agrees reports whether two neighbours can stand at such waits at once, with neither able to move.
func (v *view) agrees(other *view) bool {
	least, most := 0, 0 // messages in the channels that the two have to themselves
	mineHeld, otherHeld := v.done, other.done
	for i, h := range v.side.handles {
		sender, receiver := stance(v.stances[i]), stance(other.stances[i])
		if h.peer() != nil {
			mineHeld, otherHeld = mineHeld || sender&listens != 0, otherHeld || receiver&listens != 0
		}
		if !h.sends {
			sender, receiver = receiver, sender
		}
		full, empty := sender&listens != 0, receiver&(listens|isSpent) != 0
		if h.peer() != nil && sender&isFresh != 0 {
			empty = true
		}
		if full && empty || receiver&isSpent != 0 && sender&isSpent == 0 {
			return false
		}
		if h.peer() == nil {
			continue
		}
		if receiver&needsOpen != 0 && sender&isSpent != 0 {
			return false
		}
		if full {
			least += h.depth
		}
		if !empty {
			most += h.depth
		}
	}
	if v.side.cleared && mineHeld && otherHeld && (!v.done || !other.done) {
		return false
	}
	between, known := v.between(other)
	return !known || least <= between && between <= most
}

// between is the number of messages on their way between the two: the sum of their balances.
func (v *view) between(other *view) (messages int, known bool) {
	return v.balance + other.balance, v.balance != lostBalance && other.balance != lostBalance
}

func (r *rule) enqueue(s *side) {
	if !s.queued {
		s.queued, r.queue = true, append(r.queue, s)
	}
}

func (r *rule) remove(waits []*wait) {
	for _, w := range waits {
		if w.removed {
			continue
		}
		w.removed = true
		for _, v := range w.views {
			if v.left--; v.left == 0 {
				r.enqueue(v.side.opposite)
			}
		}
		for _, d := range w.owes {
			if d.debtors--; d.debtors == 0 {
				r.remove(d.creditors)
			}
		}
	}
}

func (r *rule) prune(ctx context.Context) error {
	for len(r.queue) > 0 {
		s := r.queue[0]
		r.queue, s.queued = r.queue[1:], false
		others := s.opposite.views
		for _, v := range s.views {
			if err := ctx.Err(); err != nil {
				return err
			}
			if v.left == 0 {
				continue
			}
			for v.support < len(others) && (others[v.support].left == 0 || !v.agrees(others[v.support])) {
				v.support++
			}
			if v.support == len(others) {
				r.remove(v.waits)
			}
		}
	}
	return nil
}

// clear takes in that a and b never hold each other up, and goes on removing.
func (r *rule) clear(ctx context.Context, a, b *task) error {
	for _, s := range []*side{r.sides[a.index][b], r.sides[b.index][a]} {
		s.cleared = true
		r.enqueue(s)
	}
	return r.prune(ctx)
}
