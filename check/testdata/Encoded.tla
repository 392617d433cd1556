---- MODULE Encoded ----
EXTENDS Naturals
VARIABLES lamp, ticket, served
Init == lamp = FALSE /\ ticket = 0 /\ served = 0
Next == lamp' = ~lamp /\ ticket' = ticket + 1 /\ served' = IF lamp THEN ticket ELSE served
Forgetful == lamp' = ~lamp
ThroughLet == (LET next == lamp' IN next) = ~lamp /\ UNCHANGED <<ticket, served>>

Typed == ticket \in Nat /\ served \in Nat
Early == served < 300
====
A step that leaves a variable unassigned is an error, not a deadlock.
want: exit=75 --next=Forgetful error=unassigned
want: exit=0 --next=ThroughLet states=2
No search ends on counters that grow for ever, but no guard reads them.
want: exit=0 --invariant=Typed Typed=proved Deadlock=proved note='counters in served, ticket' engines=auto,symbolic,ic3
A property that does read one gets its exact value.
want: exit=12 --invariant=Early trace=303 engines=auto,symbolic,explore
