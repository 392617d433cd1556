---- MODULE TwoErrors ----
\* Both initial states fail one step on: 0 in the ACTION_CONSTRAINT, and 1 in Next, which ranks first.
EXTENDS Naturals
VARIABLE x
Init == x \in {0, 1}
Next == x' = 2 \div (1 - x)
Allowed == 1 \div (x' - 2) = 0
====
want: exit=75 trace=1 error=TwoErrors.tla:6:
