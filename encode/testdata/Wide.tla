---- MODULE Wide ----
\* Integers with too many values for an order encoding, negative ones too, and a recursive function.
EXTENDS Integers
VARIABLES x, steps
Halvings[n \in Nat] == IF n < 2 THEN 0 ELSE 1 + Halvings[n \div 2]
Init == x \in -70..70 /\ steps = 0
Next == \/ x' = ((x * 7 + 3) % 211) - 100 /\ UNCHANGED steps
        \/ x > 0 /\ steps' = Halvings[x] /\ x' = (-x) \div 3
====
