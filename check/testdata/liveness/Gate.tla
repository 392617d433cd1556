---- MODULE Gate ----
\* A gate opens and shuts. While it is open, a count can rise, up to 3.
EXTENDS Integers, Sequences
VARIABLES open, count
vars == <<open, count>>
Init == open = FALSE /\ count = 0
Flip == open' = ~open /\ count' = count
Pass(n) == open /\ count = n /\ count' = n + 1 /\ open' = open
Next == Flip \/ \E n \in 0..2 : Pass(n)

Unfair == Init /\ [][Next]_vars
Weak == Unfair /\ WF_vars(Flip) /\ \A n \in 0..2 : WF_vars(Pass(n))
Strongly(A) == SF_vars(A)
Strong == Unfair /\ WF_vars(Flip) /\ \A n \in 0..2 : Strongly(Pass(n))
Assumed == Unfair /\ \A n \in 0..2 : count = n ~> count > n
Impossible == Weak /\ <>[]open
Early == count < 2

Finishes == <>(count = 3)
KeepsFlipping == []<><<Flip>>_open
CountsThrough == \A <<a, b>> \in {<<0, 1>>, <<1, 3>>} : LET At(n) == count = n IN At(a) ~> At(b)
RECURSIVE Visits(_)
Visits(s) == IF s = <<>> THEN TRUE ELSE <>(count = Head(s) /\ Visits(Tail(s)))
InOrder == Visits(<<1, 2, 3>>)
OutOfOrder == Visits(<<2, 1>>)
EachOf(F(_), S) == \A e \in S : F(e)
ByOperator == \A m \in {0, 1} : EachOf(LAMBDA n : <>(count = n + m), {1, 2})
Guarded == count > 0 => <>(6 \div count = 2)
AnsweredByStep == [](count = 1 => <><<Pass(2)>>_vars)
OverState == \A n \in 0..count : <>(count = n)
Undefined == []<>(6 \div (2 - count) < 0)
====
