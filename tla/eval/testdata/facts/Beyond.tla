---- MODULE Beyond ----
\* What TLC cannot evaluate, or not in good time.
EXTENDS Integers, FiniteSets, Sequences, SequencesExt

RECURSIVE Depth(_)
Depth(n) == IF n = 0 THEN 0 ELSE 1 + Depth(n - 1)
ASSUME Depth(20000) = 20000
fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2]
ASSUME fib[90] = 2880067194370816120
ASSUME 1^(10^18) = 1 /\ 2^62 - 1 + 2^62 = 9223372036854775807
ASSUME Cardinality(SUBSET (1..50)) = 2^50 /\ SUBSET (1..200) # {} /\ Nat \subseteq Int
ASSUME (CHOOSE s \in SUBSET (1..200) : 2 \in s) = {2}
ASSUME LET long == SetToSeq(1..1000) IN <<Append(long, 1)[1001], Append(long, 2)[1001], Append(long, 1)>> = <<1, 2, long \o <<1>>>>
ASSUME {1, "a"} # {1}
====
