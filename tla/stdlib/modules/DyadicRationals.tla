---- MODULE DyadicRationals ----
LOCAL INSTANCE Integers
LOCAL INSTANCE Sequences
LOCAL INSTANCE TLC
LOCAL INSTANCE InducePrimitives

LOCAL Lowest(num, den) == LET common == InduceGCD(num, den) IN [num |-> num \div common, den |-> den \div common]

Zero == [num |-> 0, den |-> 1]
One == [num |-> 1, den |-> 1]
IsDyadicRational(r) == r.den > 0 /\ InduceGCD(r.den, 2^62) = r.den
Half(r) == Lowest(r.num, 2 * r.den)
Add(r, s) ==
  LET den == IF r.den < s.den THEN s.den ELSE r.den
  IN  IF r = Zero THEN s ELSE Lowest(r.num * (den \div r.den) + s.num * (den \div s.den), den)
PrettyPrint(r) == ToString(r.num) \o (IF r \in {Zero, One} THEN "" ELSE "/" \o ToString(r.den))
====
