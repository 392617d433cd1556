---- MODULE SequencesExt ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE TLC
LOCAL INSTANCE InducePrimitives

ToSet(s) == {s[place] : place \in DOMAIN s}
SetToSeq(set) == InduceFoldSet(LAMBDA e, s : Append(s, e), <<>>, set)
SetToSortSeq(set, Before(_, _)) == SortSeq(SetToSeq(set), Before)
SetToAllKPermutations(set) == UNION {SetToSeqs(part) : part \in SUBSET set}
TupleOf(set, length) == [1..length -> set]
SeqOf(set, longest) == UNION {TupleOf(set, length) : length \in 0..longest}
BoundedSeq(set, longest) == SeqOf(set, longest)

Cons(e, s) == <<e>> \o s
Snoc(e, s) == Append(s, e)
Last(s) == s[Len(s)]
Front(s) == SubSeq(s, 1, Len(s) - 1)
Reverse(s) == [place \in 1..Len(s) |-> s[Len(s) + 1 - place]]
Contains(s, e) == \E place \in 1..Len(s) : s[place] = e
SeqMod(n, length) == ((n + length - 1) % length) + 1

FoldLeft(Op(_, _), base, s) == InduceFoldSeq(Op, base, s)
FoldRight(Op(_, _), s, base) == InduceFoldSeq(LAMBDA sofar, e : Op(e, sofar), base, Reverse(s))
FoldSeq(Op(_, _), base, s) == InduceFoldSet(LAMBDA place, sofar : Op(s[place], sofar), base, DOMAIN s)
FoldLeftDomain(Op(_, _), base, s) == InduceFoldSet(LAMBDA place, sofar : Op(sofar, place), base, DOMAIN s)
FoldRightDomain(Op(_, _), s, base) == InduceFoldSet(LAMBDA back, sofar : Op(Len(s) + 1 - back, sofar), base, DOMAIN s)
FlattenSeq(parts) == IF Len(parts) = 0 THEN <<>> ELSE InduceFoldSeq(LAMBDA all, part : all \o part, Head(parts), Tail(parts))

\* These give a place in s, or 0.
SelectInSubSeq(s, from, to, Test(_)) ==
  InduceFoldSet(LAMBDA place, found : IF found = 0 /\ Test(s[place]) THEN place ELSE found, 0, from..to)
SelectLastInSubSeq(s, from, to, Test(_)) ==
  InduceFoldSet(LAMBDA back, found : IF found = 0 /\ Test(s[from + to - back]) THEN from + to - back ELSE found, 0, from..to)
SelectInSeq(s, Test(_)) == SelectInSubSeq(s, 1, Len(s), Test)
SelectLastInSeq(s, Test(_)) == SelectLastInSubSeq(s, 1, Len(s), Test)

LOCAL Splice(s, place, removed, added) == SubSeq(s, 1, place - 1) \o added \o SubSeq(s, place + removed, Len(s))

InsertAt(s, place, e) == Splice(s, place, 0, <<e>>)
RemoveAt(s, place) == Splice(s, place, 1, <<>>)
ReplaceAt(s, place, e) == [s EXCEPT ![place] = e]
Remove(s, unwanted) == SelectSeq(s, LAMBDA e : e # unwanted)
RemoveFirstMatch(s, Test(_)) == LET place == SelectInSeq(s, Test) IN IF place = 0 THEN s ELSE RemoveAt(s, place)
RemoveFirst(s, unwanted) == RemoveFirstMatch(s, LAMBDA e : e = unwanted)
ReplaceAll(s, old, new) == [place \in 1..Len(s) |-> IF s[place] = old THEN new ELSE s[place]]

LOCAL StandsAt(part, s, place) == place + Len(part) <= Len(s) + 1 /\ SubSeq(s, place, place + Len(part) - 1) = part

IsPrefix(part, s) == StandsAt(part, s, 1)
IsSuffix(part, s) == Len(part) <= Len(s) /\ StandsAt(part, s, Len(s) + 1 - Len(part))
IsStrictPrefix(part, s) == Len(part) < Len(s) /\ IsPrefix(part, s)
IsStrictSuffix(part, s) == Len(part) < Len(s) /\ IsSuffix(part, s)
Prefixes(s) == {SubSeq(s, 1, to) : to \in 0..Len(s)}
Suffixes(s) == {SubSeq(s, from, Len(s)) : from \in 1..Len(s) + 1}
SubSeqs(s) == UNION {Prefixes(suffix) : suffix \in Suffixes(s)}
AllSubSeqs(s) == InduceFoldSeq(LAMBDA parts, e : parts \cup {Append(part, e) : part \in parts}, {<<>>}, s)
CommonPrefixes(set) == IF set = {} THEN {} ELSE {p \in Prefixes(CHOOSE s \in set : TRUE) : \A s \in set : IsPrefix(p, s)}
LongestCommonPrefix(set) == LET common == CommonPrefixes(set) IN CHOOSE p \in common : Len(p) + 1 = Cardinality(common)

Zip(s, t) == [place \in DOMAIN s \cap DOMAIN t |-> <<s[place], t[place]>>]
Interleave(s, t) ==
  CASE Len(s) = Len(t) ->
    IF Len(s) = 0 THEN <<<<>>, <<>>>> ELSE FlattenSeq([place \in DOMAIN s |-> <<<<s[place]>>, <<t[place]>>>>])

IndexFirstSubSeq(part, s) == CHOOSE place \in 1..Len(s) + 1 : StandsAt(part, s, place)
ReplaceSubSeqAt(place, new, old, s) == Splice(s, place, Len(old), new)
ReplaceFirstSubSeq(new, old, s) ==
  IF \E place \in 1..Len(s) + 1 : StandsAt(old, s, place) THEN ReplaceSubSeqAt(IndexFirstSubSeq(old, s), new, old, s) ELSE s
ReplaceAllSubSeqs(new, old, s) ==
  LET RECURSIVE From(_)
      From(place) == IF place > Len(s) THEN SubSeq(s, 1, 0)
                     ELSE IF Len(old) = 0 THEN new \o SubSeq(s, place, place) \o From(place + 1)
                     ELSE IF StandsAt(old, s, place) THEN new \o From(place + Len(old))
                     ELSE SubSeq(s, place, place) \o From(place + 1)
  IN  IF s = old THEN new ELSE From(1)
====
