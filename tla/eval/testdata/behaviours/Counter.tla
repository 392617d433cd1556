---- MODULE Counter ----
EXTENDS Naturals
CONSTANT limit
VARIABLE count
Step == count < limit /\ count' = count + 1
====
