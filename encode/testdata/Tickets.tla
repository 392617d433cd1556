---- MODULE Tickets ----
\* No guard reads the tickets, which grow for ever; a guard does read the load.
EXTENDS Naturals
VARIABLES ticket, served, load
Init == ticket = 0 /\ served = 0 /\ load = 0
Next == \/ load < 3 /\ load' = load + 1 /\ ticket' = ticket + 1 /\ UNCHANGED served
        \/ load > 0 /\ load' = load - 1 /\ served' = ticket /\ UNCHANGED ticket
Behind == served <= ticket
====
