---- MODULE Folds ----
\* The element that is picked first is combined last.
MapThenFoldSet(Op(_, _), base, Image(_), Pick(_), set) ==
  LET RECURSIVE Over(_)
      Over(left) == IF left = {} THEN base
                    ELSE LET picked == Pick(left) IN Op(Image(picked), Over(left \ {picked}))
  IN  Over(set)
====
