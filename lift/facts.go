package lift

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"induce/circuit"
)

// A token is a string, a number or an identifier in a latch's name.
var token = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\\?\w+`)

// phrase is a latch's name with holes where a number or a member stands.
type phrase struct {
	pattern string
	words   []string
}

func parse(name string, members []string) phrase {
	var p phrase
	p.pattern = token.ReplaceAllStringFunc(name, func(word string) string {
		if strings.Trim(word, "0123456789") != "" && !slices.Contains(members, word) {
			return word
		}
		p.words = append(p.words, word)
		return "\x00"
	})
	return p
}

type hole struct {
	pattern  string
	position int
}

// wordsAt collects what each hole is filled with.
func wordsAt(phrases []phrase) map[hole][]string {
	words := map[hole][]string{}
	for _, p := range phrases {
		for i, word := range p.words {
			if h := (hole{p.pattern, i}); !slices.Contains(words[h], word) {
				words[h] = append(words[h], word)
			}
		}
	}
	return words
}

// memberHoles finds the holes that name a member, not a number that happens to look like one:
// those where the large instance has each new member, and nothing else that is new.
func memberHoles(small, large []phrase, newMembers []string) map[hole]bool {
	before, holes := wordsAt(small), map[hole]bool{}
	for h, words := range wordsAt(large) {
		words = slices.DeleteFunc(words, func(w string) bool { return slices.Contains(before[h], w) })
		if len(words) == len(newMembers) && !slices.ContainsFunc(words, func(w string) bool { return !slices.Contains(newMembers, w) }) {
			holes[h] = true
		}
	}
	return holes
}

// maxArity is the most members that one fact can name. Any further ones are taken literally.
const maxArity = 4

// fact is a statement about a state that means the same in every instance: a predicate, applied
// to members by their index. Unused arguments are noMember.
type fact struct {
	predicate int
	arguments [maxArity]int8
}

const noMember = -1

// lexicon numbers predicates, and reads the phrases of both instances as facts.
type lexicon struct {
	members    []string
	holes      map[hole]bool
	predicates map[string]int
}

func (x *lexicon) fact(p phrase, prefix string) fact {
	f := fact{arguments: [maxArity]int8{noMember, noMember, noMember, noMember}}
	key, arity := prefix+p.pattern, 0
	for i, word := range p.words {
		if member := slices.Index(x.members, word); member >= 0 && x.holes[hole{p.pattern, i}] && arity < maxArity {
			f.arguments[arity], word = int8(member), ""
			arity++
		}
		key += "\x00" + word
	}
	if _, known := x.predicates[key]; !known {
		x.predicates[key] = len(x.predicates)
	}
	f.predicate = x.predicates[key]
	return f
}

// meaning is a fact, and the bits whose conjunction states it in one instance.
type meaning struct {
	fact fact
	bits []circuit.Bit
}

// vocabulary is the facts that one instance can state.
type vocabulary struct {
	factOf map[circuit.Bit]fact
	bitsOf map[fact][]circuit.Bit
	// valuesOf has, for each latch of an ordered scalar that holds a member, the scalar's values.
	// Such a scalar is read by its value, since "at least" means nothing once members are permuted.
	valuesOf map[int][]meaning
}

func (x *lexicon) vocabulary(sys *circuit.System, phrases []phrase) vocabulary {
	v := vocabulary{map[circuit.Bit]fact{}, map[fact][]circuit.Bit{}, map[int][]meaning{}}
	for latch, p := range phrases {
		for value, prefix := range []string{"+", "-"} {
			b, f := circuit.BitOf(latch, value == 0), x.fact(p, prefix)
			v.factOf[b], v.bitsOf[f] = f, []circuit.Bit{b}
		}
	}
	for _, g := range sys.Groups {
		if g.Kind != circuit.Ordered || len(g.Latches) == 0 {
			continue
		}
		lowest := phrases[g.Latches[0]]
		last := len(lowest.words) - 1
		if !x.holes[hole{lowest.pattern, last}] {
			continue
		}
		var values []meaning
		for i := -1; i < len(g.Latches); i++ {
			p, bits := phrase{lowest.pattern, append(lowest.words[:last:last], below(lowest.words[last]))}, []circuit.Bit{}
			if i >= 0 {
				p, bits = phrases[g.Latches[i]], append(bits, circuit.BitOf(g.Latches[i], true))
			}
			if i+1 < len(g.Latches) {
				bits = append(bits, circuit.BitOf(g.Latches[i+1], false))
			}
			f := x.fact(p, "=")
			values, v.bitsOf[f] = append(values, meaning{f, bits}), bits
		}
		for _, latch := range g.Latches {
			v.valuesOf[latch] = values
		}
	}
	return v
}

func below(number string) string {
	n, _ := strconv.Atoi(number)
	return strconv.Itoa(n - 1)
}

// cases restates what a clause rules out as a union of conjunctions of facts.
func (v vocabulary) cases(clause circuit.Clause) [][]fact {
	cases := [][]fact{nil}
	var split []*meaning
	for _, b := range clause {
		values, ordered := v.valuesOf[b.Latch()]
		if !ordered {
			for i := range cases {
				cases[i] = append(cases[i], v.factOf[b.Not()])
			}
		} else if !slices.Contains(split, &values[0]) {
			split = append(split, &values[0])
			var finer [][]fact
			for _, value := range ruledOut(values, clause) {
				for _, c := range cases {
					finer = append(finer, append(slices.Clone(c), value.fact))
				}
			}
			cases = finer
		}
	}
	return cases
}

// ruledOut returns the values of an ordered scalar that make none of a clause's bits true.
func ruledOut(values []meaning, clause circuit.Clause) []meaning {
	low, high := 0, len(values)
	for i := 1; i < len(values); i++ {
		if atLeast := values[i].bits[0]; slices.Contains(clause, atLeast) {
			high = min(high, i)
		} else if slices.Contains(clause, atLeast.Not()) {
			low = i
		}
	}
	return values[min(low, high):high]
}
