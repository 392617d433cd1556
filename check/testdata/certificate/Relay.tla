---- MODULE Relay ----
\* Its names clash with a certificate's and with a model value, and its variables have every sort of shape.
EXTENDS Integers, Sequences, TLC
CONSTANTS Runners, None, Most
VARIABLES baton, queue, times, laps, level, wide, a

Types == {"fast", "easy"}
Lemma1 == CHOOSE t \in Types : TRUE
Init == baton = None /\ queue = <<>> /\ times = <<>> /\ laps = 1 /\ level = -1 /\ wide = -40 /\ a = Lemma1
Join(r) == Len(queue) < Most /\ queue' = Append(queue, [who |-> r, pace |-> Lemma1]) /\ UNCHANGED <<baton, times, laps, level, wide, a>>
Start == /\ baton = None /\ queue # <<>> /\ baton' = Head(queue) /\ queue' = Tail(queue) /\ level' = 0
         /\ UNCHANGED <<times, laps, wide, a>>
Finish == /\ baton # None /\ baton' = None /\ times' = (baton.who :> <<baton.pace, level>>) @@ times
          /\ laps' = laps + 1 /\ level' = -1 /\ wide' = (IF wide < 0 THEN wide + 1 ELSE wide) /\ UNCHANGED <<queue, a>>
Next == Start \/ Finish \/ \E r \in Runners : Join(r)
Spec == Init /\ [][Next]_<<baton, queue, times, laps, level, wide, a>>

Level == \A r \in DOMAIN times : times[r][2] = 0
NotPast == wide <= 0
Grows == [][wide' >= wide]_wide
Short == Len(queue) < 2
Steady == wide' = wide
====
