---- MODULE Climb ----
\* The top is far beyond what sampling sees, so the shape must be widened.
EXTENDS Naturals
VARIABLE n
Init == n = 0
Next == n < 20000 /\ n' = n + 1
====
