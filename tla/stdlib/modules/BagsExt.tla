---- MODULE BagsExt ----
LOCAL INSTANCE Integers
LOCAL INSTANCE Bags
LOCAL INSTANCE InducePrimitives

BagAdd(bag, e) == bag (+) (e :> 1)
BagRemove(bag, e) == bag (-) (e :> 1)
BagRemoveAll(bag, e) == [d \in DOMAIN bag \ {e} |-> bag[d]]

FoldBag(Op(_, _), base, bag) ==
  LET Copies(e, start) == InduceFoldSet(LAMBDA n, sofar : Op(sofar, e), start, 1..bag[e])
  IN  InduceFoldSet(Copies, base, DOMAIN bag)

MapThenFoldBag(Op(_, _), base, Image(_), Pick(_), bag) ==
  LET Copies(e) == InduceFoldSet(LAMBDA n, sofar : Op(sofar, Image(e)), base, 1..bag[e])
      RECURSIVE Over(_)
      Over(left) == IF left = {} THEN base ELSE Op(Copies(CHOOSE e \in left : TRUE), Over(left \ {CHOOSE e \in left : TRUE}))
  IN  Over(DOMAIN bag)

SumBag(bag) == InduceFoldSet(LAMBDA e, total : total + e * bag[e], 0, DOMAIN bag)
ProductBag(bag) == FoldBag(LAMBDA total, e : total * e, 1, bag)
====
