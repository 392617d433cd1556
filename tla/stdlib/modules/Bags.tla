---- MODULE Bags ----
EXTENDS TLC
LOCAL INSTANCE Naturals
LOCAL INSTANCE InducePrimitives

EmptyBag == <<>>
IsABag(bag) == \A e \in DOMAIN bag : bag[e] \in Nat /\ bag[e] > 0
SetToBag(set) == [e \in set |-> 1]
BagToSet(bag) == DOMAIN bag
BagIn(e, bag) == e \in DOMAIN bag
CopiesIn(e, bag) == IF e \in DOMAIN bag THEN bag[e] ELSE 0
BagCardinality(bag) == InduceFoldSet(LAMBDA e, n : n + bag[e], 0, DOMAIN bag)

a (+) b == [e \in DOMAIN a \cup DOMAIN b |-> CopiesIn(e, a) + CopiesIn(e, b)]
a (-) b == [e \in {d \in DOMAIN a : a[d] > CopiesIn(d, b)} |-> a[e] - CopiesIn(e, b)]
a \sqsubseteq b == \A e \in DOMAIN a : a[e] <= CopiesIn(e, b)

BagUnion(bags) == InduceFoldSet(LAMBDA bag, all : all (+) bag, EmptyBag, bags)
BagOfAll(Image(_), bag) == InduceFoldSet(LAMBDA e, all : all (+) (Image(e) :> bag[e]), EmptyBag, DOMAIN bag)
SubBag(bag) ==
  InduceFoldSet(LAMBDA e, parts : parts \cup {part @@ (e :> n) : part \in parts, n \in 1..bag[e]}, {EmptyBag}, DOMAIN bag)
====
