---- MODULE Possible ----
\* A _POSSIBLE predicate must hold in some state, or on some step, within the constraint.
EXTENDS Naturals
CONSTANTS Goal, From
VARIABLE n
Init == n = 0
Next == n' = n + 2
Small == n < 7
Arrives == n = Goal
Leaves == n = From /\ n' > n
====
want: exit=0 Arrives=proved Leaves=proved engines=auto,symbolic,ic3,explore
want: --const=Goal=3 exit=10 Arrives=violated Leaves=proved engines=auto,symbolic,ic3,explore
want: --const=Goal=8 exit=10 Arrives=violated engines=auto,symbolic,ic3,explore
want: --const=From=6 exit=10 Arrives=proved Leaves=violated engines=auto,symbolic,ic3,explore
