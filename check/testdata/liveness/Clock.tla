---- MODULE Clock ----
\* The time has no bound.
EXTENDS Integers
VARIABLE time
Tick == time' = time + 1
Lazy == time = 0 /\ [][Tick]_time
Spec == Lazy /\ WF_time(Tick)
Parity == time % 2
Ticks == []<><<time' > time>>_time
Settles == <>[](time % 2 = 0)
====
