---- MODULE Limits ----
EXTENDS Integers, Sequences, FiniteSets, TLC, FiniteSetsExt

RECURSIVE Endless(_), Nested(_), Double(_)
Endless(n) == 1 + Endless(n + 1)
Nested(n) == Nested(Nested(n))
Double(s) == Double(s \o s)
endless[n \in Nat] == endless[n + 1]

ASSUME Endless(0) = 0                                \* limit: recursion is too deep
ASSUME Nested(0) = 0                                 \* limit: recursion is too deep
ASSUME endless[0] = 0                                \* limit: recursion is too deep
ASSUME Double("text") = 0                            \* limit: too long
ASSUME \A s \in SUBSET (1..200) : TRUE               \* limit: too large to list
ASSUME Cardinality(SUBSET (1..200)) = 0              \* limit: too large to list
ASSUME {[1..40 -> BOOLEAN]} = {}                     \* limit: too large to list
ASSUME {1..10^12} = {}                               \* limit: too large to list
ASSUME {n : n \in 1..10^9} = {}                      \* limit: too large to list
ASSUME [n \in 1..10^9 |-> 0] = <<>>                  \* limit: too large to list
ASSUME SUBSET (1..31) \subseteq (SUBSET Nat) \ {}  \* limit: too large to list
ASSUME {(1..2^31) \ Nat} = {}                        \* limit: too large to list
ASSUME ToString(FoldSet(LAMBDA n, v : <<v, v>>, 0, 1..99)) = ""  \* limit: too long
ASSUME Permutations(1..20) = {}                      \* limit: too many permutations
ASSUME kSubset(50, 1..100) = {}                      \* limit: too large to list
====
