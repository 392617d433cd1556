---- MODULE Combinatorics ----
EXTENDS Naturals
LOCAL INSTANCE InducePrimitives

factorial[n \in Nat] == InduceFoldSet(LAMBDA k, product : product * k, 1, 1..n)
choose(n, k) == InduceFoldSet(LAMBDA i, ways : (ways * (n + 1 - i)) \div i, 1, 1..k)
====
