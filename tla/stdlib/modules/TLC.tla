---- MODULE TLC ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE InducePrimitives

TLCEval(v) == v

\* An insertion sort, which keeps equal elements in their order.
SortSeq(s, Before(_, _)) ==
  LET Insert(sorted, e) ==
        LET n == Len(sorted)
            Passes(k, i) == IF k = n - i + 1 /\ Before(e, sorted[k]) THEN k - 1 ELSE k
            at == InduceFoldSeq(Passes, n, [i \in 1..n |-> i])
        IN  Append(SubSeq(sorted, 1, at), e) \o SubSeq(sorted, at + 1, n)
  IN  InduceFoldSeq(Insert, <<>>, s)
====
