---- MODULE Fenced ----
\* States beyond either kind of constraint are not counted.
EXTENDS Naturals, Sequences
VARIABLES n, log
Init == n = 0 /\ log = <<>>
Next == \E d \in 1..3 : n' = n + d /\ log' = IF d = 2 THEN log ELSE Append(log, n % 2 = 0)
Small == n < 9
Gentle == n' - n < 3 \/ Len(log) > 1
====
