---- MODULE Twins ----
\* ENABLED in an instance gives each of its variables a next value, though one variable replaces both.
VARIABLE z
---- MODULE Pair ----
VARIABLES a, b
CanPart == ENABLED (a' = "left" /\ b' = "right")
====
Init == z = "left"
Next == z' = "right"
P == INSTANCE Pair WITH a <- z, b <- z
CanPart == P!CanPart
====
want: --invariant=CanPart exit=0 states=2
