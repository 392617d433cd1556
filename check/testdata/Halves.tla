---- MODULE Halves ----
\* ENABLED in an instance asks for next values of that module's variables, not of what replaces them.
EXTENDS Integers
VARIABLE half
Init == half = 0
Next == half < 4 /\ half' = half + 1
C == INSTANCE Counter WITH n <- half \div 2, odd <- half \in {2, 3}
Fair == WF_half(Next) => C!Spec
Lazy == WF_half(half < 3 /\ Next) => C!Spec
Movable == C!Movable
====
want: --no-deadlock --invariant=Movable exit=0
want: --no-deadlock --property=Fair exit=0
want: --no-deadlock --property=Lazy exit=13 trace=4
