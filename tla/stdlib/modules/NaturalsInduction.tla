---- MODULE NaturalsInduction ----
EXTENDS Integers, TLAPS
NatInductiveDefConclusion(f, first, Step(_, _)) == f = [n \in Nat |-> IF n = 0 THEN first ELSE Step(f[n - 1], n)]
NatInductiveDefHypothesis(f, first, Step(_, _)) == f = CHOOSE g : NatInductiveDefConclusion(g, first, Step)
FiniteNatInductiveDefConclusion(f, first, Step(_, _), low, high) ==
  f = [n \in low..high |-> IF n = low THEN first ELSE Step(f[n - 1], n)]
FiniteNatInductiveDefHypothesis(f, first, Step(_, _), low, high) ==
  f = CHOOSE g : FiniteNatInductiveDefConclusion(g, first, Step, low, high)
====
