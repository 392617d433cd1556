---- MODULE Assignment ----
EXTENDS Integers
VARIABLES x, y
vars == <<x, y>>
Start(v) == v \in {0}
Init == Start(x) /\ y = x

Bump(v) == v' = (v + 1) % 3
Put(target, v) == target = v
Both(A, B) == A /\ B
Counter(limit) == INSTANCE Counter WITH count <- y
RECURSIVE Climb(_, _), Ahead(_, _)
Climb(v, n) == IF n = 0 THEN v' = 0 ELSE v' = n \/ Climb(v, n - 1)
Ahead(v, n) == IF n = 0 THEN v' ELSE Ahead(v + 1, n - 1)
total == x + y
Stuck == x > 5 /\ UNCHANGED vars

ByName == Both(Bump(x), Put(y', x'))                                           \* states: 3
Instance == Counter(4)!Step /\ UNCHANGED x                                     \* states: 5
ThroughLet == (LET new == x' IN new) = 1 /\ y' = 0                             \* states: 2
Member == x' \in 0..3 /\ x' \in 2..9 /\ y' = x'                                \* states: 3
SecondIsATest == x' = 1 /\ x' = 2 /\ y' = 0                                    \* states: 1
KeptIsATest == x' \in 0..2 /\ UNCHANGED vars                                   \* states: 1
KeptSum == x' \in 0..2 /\ y' \in -1..0 /\ UNCHANGED total                      \* states: 2
LetFollowsBranch == LET new == x' IN (x' = 1 \/ x' = 2) /\ y' = new            \* states: 3
PrimedDefinition == Bump(x) /\ y' \in 0..2 /\ total' = 2 /\ total < 9          \* states: 4
Every == \A n \in 1..2 : \E v \in 1..2 : IF n = 1 THEN x' = v \/ x' = v + 2 ELSE y' = v  \* states: 9
Implied == (x = 0 => x' = 1) /\ (x # 0 => x' = 2) /\ y' = 0                    \* states: 3
Arms == CASE x = 0 -> x' = 1 /\ y' = y [] OTHER -> UNCHANGED x /\ Bump(y)      \* states: 4
Recursive == Climb(x, 3) /\ Climb(y, 1)                                        \* states: 8
RecursivePrime == Bump(x) /\ y' = Ahead(x, 2) /\ y' = x' + 2                   \* states: 4
Stutter == [x' = 1 /\ y' = 1]_vars                                             \* states: 2
Change == <<x' \in 0..1 /\ y' = 0>>_x /\ x' = 0                                \* states: 1
Enabled == ~ENABLED Stuck /\ ENABLED (x' = 9 /\ x < 2) /\ x' = x + 1 /\ y' = y \* states: 3
EnabledNext == x' \in 0..9 /\ y' = y /\ (ENABLED Stuck)'                       \* states: 5
Composed == ((Bump(x) /\ y' = y) \cdot (y' = x /\ x' = x)) /\ y' # x             \* states: 3
Narrowed == \E s \in SUBSET (1..99) : (\A n \in s : n < 3) /\ x' \in s /\ y' = 0  \* states: 3
Unassigned == Bump(x)                                                          \* error: leaves y' unassigned
ReadEarly == y' = x' /\ x' = 1                                                 \* error: x' is read before
Infinite == x' \in Nat /\ y' = 0                                               \* error: cannot list
====
