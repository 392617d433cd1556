---- MODULE Walker ----
\* Walks east or north on a 100 by 3 field, and can get home from anywhere but the pit at (2, 1).
EXTENDS Integers
VARIABLES x, y
Init == x = 0 /\ y = 0
InPit == x = 2 /\ y = 1
East == x' = x + 1 /\ y' = y
North == y < 2 /\ y' = y + 1 /\ x' = x
Home == x' = 0 /\ y' = 0
Next == ~InPit /\ (East \/ North \/ Home)
Field == x < 100
====
