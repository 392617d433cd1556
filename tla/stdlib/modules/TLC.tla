---- MODULE TLC ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE InducePrimitives

TLCEval(v) == v

\* An insertion sort, which keeps equal elements in their order.
SortSeq(s, Before(_, _)) ==
  LET Insert(sorted, e) ==
        LET n == Len(sorted)
            at == n - CHOOSE passed \in 0..n : passed = n \/ ~Before(e, sorted[n - passed])
        IN  Append(SubSeq(sorted, 1, at), e) \o SubSeq(sorted, at + 1, n)
  IN  InduceFoldSeq(Insert, <<>>, s)
====
