---- MODULE Fenced ----
EXTENDS Integers
VARIABLE x
Init == x = 0
Next == x' = x + 1
Fence == x <= 3
Below4 == x < 4
Below5 == x < 5
Shown == [double |-> 2 * x]
====
want: exit=0 --invariant=Below5 Below5=proved Deadlock=proved states=4 note='constraint Fence'
The first state beyond the constraint is still checked.
want: exit=12 --invariant=Below4 trace=5
