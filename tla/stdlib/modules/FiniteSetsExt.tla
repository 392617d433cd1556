---- MODULE FiniteSetsExt ----
EXTENDS Folds, Functions
LOCAL INSTANCE Naturals
LOCAL INSTANCE FiniteSets
LOCAL INSTANCE InducePrimitives

FoldSet(Op(_, _), base, set) == InduceFoldSet(Op, base, set)
ReduceSet(Op(_, _), set, base) == InduceFoldSet(Op, base, set)
MapThenSumSet(Image(_), set) == InduceFoldSet(LAMBDA e, total : total + Image(e), 0, set)
SumSet(set) == InduceFoldSet(LAMBDA e, total : total + e, 0, set)
ProductSet(set) == InduceFoldSet(LAMBDA e, total : total * e, 1, set)
Quantify(set, Test(_)) == InduceFoldSet(LAMBDA e, count : IF Test(e) THEN count + 1 ELSE count, 0, set)

Max(set) == InduceFoldSet(LAMBDA e, best : IF e > best THEN e ELSE best, CHOOSE e \in set : TRUE, set)
Min(set) == InduceFoldSet(LAMBDA e, best : IF e < best THEN e ELSE best, CHOOSE e \in set : TRUE, set)
ChooseUnique(set, Test(_)) == LET found == {e \in set : Test(e)} IN CHOOSE e \in found : found = {e}

FlattenSet(sets) == UNION sets
SymDiff(a, b) == (a \cup b) \ (a \cap b)
Choices(sets) == InduceFoldSet(LAMBDA set, sofar : {picks \cup {e} : picks \in sofar, e \in set}, {{}}, sets)
====
