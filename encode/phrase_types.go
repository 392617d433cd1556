package encode

import (
	"fmt"
	"slices"
	"strings"

	"induce/term"
	"induce/tla/value"
)

// typing gives conjuncts that hold exactly when text has a value that the cell has room for.
// depth counts the quantifiers around them.
func (p *phraser) typing(c *cell, text string, depth int) []string {
	if set := p.room(c); set != "" {
		return []string{text + ` \in ` + set}
	}
	var compound []string
	switch {
	case c.hasFunc:
		compound = p.functionTyping(c, text, depth)
	case c.unknown.Lo == term.NoLower:
		compound = []string{fmt.Sprintf(`(%s >= 0 \/ %[1]s < 0)`, text)}
	default:
		compound = []string{fmt.Sprintf("%s >= %d", text, c.unknown.Lo)}
	}
	if len(c.atoms) == 0 {
		return compound
	}
	return []string{"(" + text + ` \in ` + p.spellSet(c.atoms) + ` \/ ` + enclosed(compound) + ")"}
}

func enclosed(conjuncts []string) string {
	if len(conjuncts) == 1 {
		return conjuncts[0]
	}
	return "(" + strings.Join(conjuncts, ` /\ `) + ")"
}

// room is the set of a cell's values, or "" if it has no short expression.
func (p *phraser) room(c *cell) string {
	atoms, compound := p.spellSet(c.atoms), ""
	switch {
	case atoms == "{FALSE, TRUE}":
		return "BOOLEAN"
	case c.ints != nil:
		compound = p.integerRoom(c)
	case c.hasFunc:
		compound = p.functionRoom(c)
	case c.universe != nil:
		compound = "SUBSET " + p.spell(c.universe)
	default:
		return atoms
	}
	if compound == "" || len(c.atoms) == 0 {
		return compound
	}
	return atoms + ` \cup (` + compound + ")"
}

func (p *phraser) integerRoom(c *cell) string {
	p.uses("Naturals")
	span := func(lo, hi int64) string { return p.spell(value.Int(lo)) + ".." + p.spell(value.Int(hi)) }
	switch n := len(c.values); {
	case c.unknown == nil && n == 0 && c.signed:
		return span(-1<<(len(c.digits)-1), 1<<(len(c.digits)-1)-1)
	case c.unknown == nil && n == 0:
		return span(0, 1<<len(c.digits)-1)
	case n > 2 && c.values[n-1]-c.values[0] == int64(n-1):
		return span(c.values[0], c.values[n-1])
	case n > 0:
		elems := make([]value.Value, n)
		for i, v := range c.values {
			elems[i] = value.Int(v)
		}
		return p.spellSet(elems)
	case c.unknown.Lo == term.NoLower && !p.Replaced("Int"):
		p.uses("Integers")
		return "Int"
	case c.unknown.Lo == 0 && !p.Replaced("Nat"):
		return "Nat"
	}
	return ""
}

func keysOfSlots(slots []slot, onlyAlways bool) (keys []value.Value) {
	for _, s := range slots {
		if s.always || !onlyAlways {
			keys = append(keys, s.key)
		}
	}
	return keys
}

func allSame(texts []string) bool { return len(slices.Compact(slices.Clone(texts))) == 1 }

func (p *phraser) partRooms(c *cell) []string {
	rooms := make([]string, len(c.parts))
	for i, part := range c.parts {
		rooms[i] = p.room(part)
	}
	return rooms
}

func (p *phraser) functionRoom(c *cell) string {
	keys, rooms := keysOfSlots(c.slots, true), p.partRooms(c)
	switch {
	case len(c.slots) == 0:
		return "{<<>>}"
	case len(keys) < len(c.slots) || slices.Contains(rooms, ""):
		return ""
	case !slices.ContainsFunc(keys, func(key value.Value) bool { return !isField(key) }):
		for i, key := range keys {
			rooms[i] = selector(key)[1:] + " : " + rooms[i]
		}
		return "[" + strings.Join(rooms, ", ") + "]"
	case allSame(rooms):
		return "[" + p.spellSet(keys) + " -> " + rooms[0] + "]"
	}
	return ""
}

func (p *phraser) functionTyping(c *cell, text string, depth int) (conjuncts []string) {
	keys, always, domain := keysOfSlots(c.slots, false), keysOfSlots(c.slots, true), "DOMAIN "+text
	switch {
	case len(always) == len(keys):
		conjuncts = []string{domain + " = " + p.spellSet(keys)}
	case c.sequence:
		p.uses("Naturals")
		p.uses("Sequences")
		length := fmt.Sprintf(`Len(%s) \in %d..%d`, text, len(always), len(keys))
		if rooms := p.partRooms(c); allSame(rooms) && rooms[0] != "" && !p.Replaced("Seq") {
			return []string{text + ` \in Seq(` + rooms[0] + ")", length}
		}
		conjuncts = []string{domain + " = 1..Len(" + text + ")", length}
	default:
		conjuncts = []string{domain + ` \subseteq ` + p.spellSet(keys)}
		if len(always) > 0 {
			conjuncts = append(conjuncts, p.spellSet(always)+` \subseteq `+domain)
		}
	}
	key, bodies := p.Fresh(fmt.Sprintf("key%d", depth+1)), make([]string, len(c.parts))
	for i, part := range c.parts {
		bodies[i] = enclosed(p.typing(part, text+"["+key+"]", depth+1))
	}
	if allSame(bodies) {
		return append(conjuncts, `(\A `+key+` \in `+domain+" : "+bodies[0]+")")
	}
	for i, s := range c.slots {
		own := p.typing(c.parts[i], p.selected(text, s.key), depth)
		if !s.always {
			own = []string{"(" + p.spell(s.key) + ` \in ` + domain + " => " + enclosed(own) + ")"}
		}
		conjuncts = append(conjuncts, own...)
	}
	return conjuncts
}
