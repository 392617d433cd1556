---- MODULE Ledger ----
\* A function whose domain grows and shrinks, and a bag.
EXTENDS Naturals, TLC, Bags
VARIABLES owner, bag
Keys == {"a", "b"} \X {1, 2}
Init == owner = <<>> /\ bag = EmptyBag
Claim == \E k \in Keys, v \in BOOLEAN : owner' = owner @@ (k :> v) /\ UNCHANGED bag
Drop == \E <<name, n>> \in DOMAIN owner :
          /\ owner[name, n] /\ BagCardinality(bag) < 3
          /\ owner' = [k \in DOMAIN owner \ {<<name, n>>} |-> ~owner[k]]
          /\ bag' = bag (+) SetToBag({name})
Spend == \E name \in BagToSet(bag) : bag' = bag (-) SetToBag({name}) /\ UNCHANGED owner
Next == Claim \/ Drop \/ Spend
====
