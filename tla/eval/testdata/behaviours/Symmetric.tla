---- MODULE Symmetric ----
EXTENDS Naturals, TLC
CONSTANTS Nodes, Colours
VARIABLES links, paint
Init == links = {} /\ paint \in {[n \in Nodes |-> c] : c \in Colours}
Perms == Permutations(Nodes) \cup Permutations(Colours)

\* The graphs on four unnamed nodes, and the ways to split those in two.
Link == \E a, b \in Nodes : a # b /\ links' = links \cup {{a, b}} /\ UNCHANGED paint        \* states: 11
Paint == \E n \in Nodes, c \in Colours : paint' = [paint EXCEPT ![n] = c] /\ UNCHANGED links \* states: 3
====
