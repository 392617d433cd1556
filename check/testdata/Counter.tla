---- MODULE Counter ----
\* What Halves refines.
EXTENDS Integers
VARIABLES n, odd
Parity == odd = (n % 2 = 1)
Step == n < 2 /\ \E d \in {1} : n' = n + d /\ odd' \in BOOLEAN /\ Parity'
Spec == n = 0 /\ ~odd /\ [][Step]_<<n, odd>> /\ WF_<<n, odd>>(Step)
Movable == n < 2 <=> ENABLED Step
====
