package circuit

// NamedClause is a clause in a form that outlives its system: over the names of latches.
type NamedClause []NamedBit

// NamedBit says that the latch with a name has a value.
type NamedBit struct {
	Latch string
	Value bool
}

// Remember names the latches of clauses.
func (s *System) Remember(clauses []Clause) []NamedClause {
	named := make([]NamedClause, len(clauses))
	for i, c := range clauses {
		for _, b := range c {
			named[i] = append(named[i], NamedBit{s.Latches[b.Latch()].Name, b.Value()})
		}
	}
	return named
}

// Recall gives the clauses all of whose latches s has.
func (s *System) Recall(named []NamedClause) (clauses []Clause) {
	index := make(map[string]int, len(s.Latches))
	for i, l := range s.Latches {
		index[l.Name] = i
	}
	for _, n := range named {
		var c Clause
		for _, b := range n {
			if latch, ok := index[b.Latch]; ok {
				c = append(c, BitOf(latch, b.Value))
			}
		}
		if len(c) == len(n) {
			clauses = append(clauses, c)
		}
	}
	return clauses
}
