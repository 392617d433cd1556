---- MODULE TLCExt ----
LOCAL INSTANCE TLC

AssertEq(a, b) == a = b \/ Print(<<"AssertEq: these differ", a, b>>, FALSE)
TLCGetAndSet(key, Op(_, _), operand, default) ==
  CHOOSE old \in {TLCGetOrDefault(key, default)} : TLCSet(key, Op(old, operand))
TLCNoOp(v) == v
TLCCache(v, key) == v
TLCDefer(v) == TRUE
PickSuccessor(wanted) == TRUE
====
