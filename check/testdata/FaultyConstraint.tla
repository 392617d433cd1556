---- MODULE FaultyConstraint ----
\* The trace of an error in a constraint ends with the state on which it fails.
EXTENDS Integers
VARIABLE n
Init == n = 2
Next == n' = n - 1
Divides == 6 \div n' > 0
====
want: exit=75 trace=3
