---- MODULE Grid ----
\* A walk on a square grid, with something for each way that a search can end.
EXTENDS Integers, TLC
CONSTANT N
VARIABLES x, y, steps
vars == <<x, y, steps>>

Init == x = 0 /\ y = 0 /\ steps = 0
Right == x < N /\ x' = x + 1 /\ UNCHANGED <<y, steps>>
Up == y < N /\ y' = y + 1 /\ UNCHANGED <<x, steps>>
Next == Right \/ Up
Dividing == Next \/ (6 \div (3 - x) < 0 /\ UNCHANGED vars)
Counting == x' = (x + 1) % 3 /\ y' = y /\ steps' = steps + 1
Marking == Next \/ (x = 0 /\ y = 0 /\ steps = 0 /\ x' = 9 /\ y' = 9 /\ steps' = TLCGet("level"))
Exiting == Next /\ TLCSet("exit", x = 2)
Huge == x \in SUBSET (1..40) /\ y = 0 /\ steps = 0

InGrid == x \in 0..N /\ y \in 0..N
XBelow3 == x < 3
YBelow3 == y < 3
YBelow4 == y < 4
Divides == 6 \div (3 - y) > 0
NotThirdStep == [][x' < 3]_vars
AtOrigin == x = 0
OffOrigin == x # 0
Near == x + y < 3
Shallow == TLCGet("level") < 4
LevelIsDistance == TLCGet("level") = x + y + 1
BelowDiagonal == y' <= x'
Position == <<x, y>>
====
