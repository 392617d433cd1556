---- MODULE PastTheEnd ----
\* Unrolled past the longest sequence, this recursion always faults and would never end.
EXTENDS Naturals, Sequences
VARIABLES s, sorted
RECURSIVE Rises(_, _)
Rises(q, i) == CASE i + 1 = Len(q) -> TRUE [] q[i + 1] > q[i + 2] -> FALSE [] OTHER -> Rises(q, i + 1)
Init == s = <<1>> /\ sorted = TRUE
Next == Len(s) < 4 /\ \E v \in 1..3 : s' = Append(s, v) /\ sorted' = Rises(s', 0)
====
