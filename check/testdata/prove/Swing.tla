---- MODULE Swing ----
\* Each line that starts with "prove" gives an invariant, a verdict, and words of the reason.
EXTENDS Integers, TLC
VARIABLES x, y, unread

Init == x = 1 /\ y = 2 /\ unread \in Nat
Next == x' = y /\ y' = x /\ Assert(x # 77, "unlucky") /\ UNCHANGED unread

Types == x \in Int /\ y \in Int /\ unread \in Nat
\* prove Low: failed: Next does not preserve
\* prove Low 2: proved: by 2-induction
Low == Types /\ x < 5
\* prove One 2: failed: Next does not preserve
One == Types /\ x = 1
\* prove Types: failed: Next cannot be evaluated
Both == Low /\ y < 5
Below == x + y < 9
Far == x + y < 3
Swaps == x' = y
Stays == x' = x
Always == [][x' + y' = x + y]_<<x, y>>
Returns == []<>(x = 1)
====
