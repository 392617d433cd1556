---- MODULE Dials ----
\* No random run sets every dial, so none sees the prize.
EXTENDS Naturals
VARIABLES dials, prize
Init == dials = [i \in 1..24 |-> FALSE] /\ prize = 0
Turn == \E i \in 1..24 : dials' = [dials EXCEPT ![i] = ~@] /\ UNCHANGED prize
Win == (\A i \in 1..24 : dials[i]) /\ prize' = 7 /\ UNCHANGED dials
Next == Turn \/ Win
====
