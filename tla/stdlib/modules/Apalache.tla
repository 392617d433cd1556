---- MODULE Apalache ----
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE InducePrimitives

target := v == target = v
Guess(set) == CHOOSE e \in set : TRUE
SetAsFun(pairs) == [key \in {pair[1] : pair \in pairs} |-> (CHOOSE pair \in pairs : pair[1] = key)[2]]
MkSeq(length, At(_)) == [place \in 1..length |-> At(place)]
FunAsSeq(f, length, capacity) == [place \in 1..(IF length < capacity THEN length ELSE capacity) |-> f[place]]
ApaFoldSet(Op(_, _), base, set) == InduceFoldSet(LAMBDA e, sofar : Op(sofar, e), base, set)
ApaFoldSeqLeft(Op(_, _), base, s) == InduceFoldSeq(Op, base, s)
Repeat(Op(_, _), times, base) == InduceFoldSet(LAMBDA round, sofar : Op(sofar, round), base, 1..times)

\* Hints to Apalache's solver.
Skolem(formula) == formula
Expand(set) == set
ConstCardinality(formula) == formula
====
