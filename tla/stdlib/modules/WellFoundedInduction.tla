---- MODULE WellFoundedInduction ----
EXTENDS NaturalsInduction
OpToRel(Related(_, _), set) == {<<a, b>> \in set \X set : Related(a, b)}
SetLessThan(top, r, set) == {e \in set : <<e, top>> \in r}
PreImage(Image(_), set, r) == OpToRel(LAMBDA a, b : <<Image(a), Image(b)>> \in r, set)
IsTransitivelyClosedOn(r, set) == \A a, b, c \in set : {<<a, b>>, <<b, c>>} \subseteq r => <<a, c>> \in r
IsWellFoundedOn(r, set) == \A part \in (SUBSET set) \ {{}} : \E least \in part : SetLessThan(least, r, part) = {}
TransitiveClosureOn(r, set) ==
  OpToRel(LAMBDA a, b : \A wider \in SUBSET (set \X set) :
            (r \cap (set \X set) \subseteq wider /\ IsTransitivelyClosedOn(wider, set)) => <<a, b>> \in wider, set)
LexPairOrdering(first, second, firsts, seconds) ==
  OpToRel(LAMBDA a, b : <<a[1], b[1]>> \in first \/ (a[1] = b[1] /\ <<a[2], b[2]>> \in second), firsts \X seconds)
LexProductOrdering(r, set, length) ==
  OpToRel(LAMBDA a, b : \E at \in 1..length : <<a[at], b[at]>> \in r /\ \A i \in 1..at - 1 : a[i] = b[i], [1..length -> set])

WFInductiveDefines(f, set, Rule(_, _)) == f = [e \in set |-> Rule(f, e)]
OpDefinesFcn(f, set, Rule(_, _)) == f = CHOOSE g : WFInductiveDefines(g, set, Rule)
WFInductiveUnique(set, Rule(_, _)) == \A f, g : WFInductiveDefines(f, set, Rule) /\ WFInductiveDefines(g, set, Rule) => f = g
WFDefOn(r, set, Rule(_, _)) ==
  \A f, g : \A e \in set : (\A below \in SetLessThan(e, r, set) : f[below] = g[below]) => Rule(f, e) = Rule(g, e)
====
