---- MODULE Assumed ----
EXTENDS Integers
CONSTANT N
ASSUME Positive == N >= 0
ASSUME 12 \div N > 1
VARIABLE x
Init == x \in 3..N
Next == x' = x
====
want: exit=0 --const=N=4 states=2
want: exit=10 --const=N=-1 Positive=violated
want: exit=10 --const=N=12
want: exit=75 --const=N=0 error=Assumed.tla:5:
want: exit=0 --const=N=2 states=0 note=vacuous
want: exit=151 error=N
