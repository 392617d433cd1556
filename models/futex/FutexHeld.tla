----------------------------- MODULE FutexHeld -----------------------------
(***************************************************************************)
(* Thread 1 holds the lock and never moves.  The others should go to       *)
(* sleep; `wasted` counts their waits that return at once instead.  A run  *)
(* ends if a second thread gets in.                                        *)
(***************************************************************************)
EXTENDS Futex

VARIABLE wasted

HeldInit ==
    /\ word = 1
    /\ pc = [t \in Threads |-> IF t = 1 THEN "inside" ELSE "lock"]
    /\ seen = [t \in Threads |-> 0]
    /\ wasted = 0

Contend(t) ==
    /\ MutualExclusion
    /\ Step(t)
    /\ wasted' = IF pc[t] = "wait" /\ word # Expected(t) THEN wasted + 1 ELSE wasted

HeldSpec == HeldInit /\ [][\E t \in 2..N : Contend(t)]_<<vars, wasted>>
=============================================================================
