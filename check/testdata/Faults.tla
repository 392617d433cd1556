---- MODULE Faults ----
EXTENDS Integers, Sequences, TLC
VARIABLE x
Table == <<5, 6, 7>>
Init == x = 1
Next == x' = (x % 4) + 1
Lookup == x' = x + 1 /\ Table[x] > 0
Guarded == x' = x + 1 /\ Assert(x < 3, "x got to three")

Small == x < 9
Below4 == x < 4
InTable == Table[x] > 0
====
want: exit=75 --next=Lookup --invariant=Small Evaluation=error Small=unknown trace=4 error=Faults.tla:7:
want: exit=14 --next=Guarded Assert=violated trace=3 error='x got to three'
want: exit=75 --invariant=InTable InTable=error trace=4 error=Faults.tla:12:
An error in an invariant leaves the others to be decided.
want: exit=75 --all --invariant=Small --invariant=InTable InTable=error Small=proved Deadlock=proved
Invariants are evaluated up to the first false one.
want: exit=12 --invariant=Below4 --invariant=InTable Below4=violated trace=4
The error in Next is one step deeper than the state that it starts from.
want: exit=12 --next=Lookup --invariant=Below4 trace=4
want: exit=0 --next=Lookup --depth=3
With --all, a false invariant does not hide the error in a later one.
want: exit=75 --all --invariant=Below4 --invariant=InTable Below4=violated InTable=error
