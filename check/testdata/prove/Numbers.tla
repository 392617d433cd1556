---- MODULE Numbers ----
\* Each line that starts with "prove" gives an invariant, a verdict, and words of the reason.
EXTENDS Integers
VARIABLES x, y

Init == x = 0 /\ y = 0
Swap == x' = y /\ y' = x + 2
Halve == x > 10 /\ x % 4 = 0 /\ x' = (x \div 4) * 2 /\ y' = y
Next == Swap \/ Halve

Types == x \in Int /\ y \in Int
\* prove Even: proved
Even == Types /\ x % 2 = 0 /\ y % 2 = 0
\* prove Positive: failed: Swap does not preserve
Positive == Types /\ x >= 0
\* prove Positive 2: failed: Swap does not preserve
\* prove Sum: proved
Sum == Types /\ x >= 0 /\ y >= 0
\* prove NotAtFirst: failed: is false in an initial state
NotAtFirst == Sum /\ x + y > 0
\* prove Small 3: failed: Swap does not preserve
Small == Sum /\ y < 4
\* prove Huge: unknown: more than 64 bits
Huge == Sum /\ (x \div 4000000000) \div 4000000000 < 9 /\ (y \div 4000000000) \div 4000000000 < 9
====
