---- MODULE Lamps ----
\* Lamps that are switched on one at a time; only the last one switched is told apart.
EXTENDS FiniteSets, Naturals, TLC
CONSTANTS Lamp, None
VARIABLES on, last

Init == on = {} /\ last = None
Next == \E l \in Lamp \ on : on' = on \cup {l} /\ last' = l
Alike == Permutations(Lamp)
FewOn == Cardinality(on) < 5
====
