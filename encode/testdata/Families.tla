---- MODULE Families ----
\* Sets of sets, subsets picked by inputs, CHOOSE, and recursion that the state ends.
EXTENDS Integers, FiniteSets
VARIABLES family, total, least
RECURSIVE Sum(_)
Sum(S) == IF S = {} THEN 0 ELSE LET x == CHOOSE y \in S : TRUE IN x + Sum(S \ {x})
Init == family = {} /\ total = 0 /\ least = {}
Add == \E s \in SUBSET (-1..3) :
         /\ Cardinality(family) < 2 /\ Cardinality(s) \in 1..2
         /\ family' = family \cup {s}
         /\ total' = Sum(UNION family')
         /\ least' = CHOOSE t \in family' : TRUE
Shift == family' = {{(x * x) % 3 : x \in s} : s \in family} /\ total' = total \div -2 /\ UNCHANGED least
Next == Add \/ Shift
====
