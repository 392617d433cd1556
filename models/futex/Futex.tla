------------------------------- MODULE Futex -------------------------------
(***************************************************************************)
(* The mutexes of Ulrich Drepper's "Futexes Are Tricky", for N threads     *)
(* that lock and unlock for ever.  Memory is sequentially consistent, and  *)
(* a step is one atomic instruction, one store or one system call.         *)
(***************************************************************************)
EXTENDS Naturals

CONSTANTS
    Mutex,  \* "first", "second", "third", or "retake": the second, retaking with 1
    N,      \* threads
    W       \* bits in the futex word

ASSUME Mutex \in {"first", "second", "third", "retake"}
ASSUME N >= 1 /\ W >= 2

VARIABLES
    word,   \* the futex word
    pc,     \* what each thread does next
    seen    \* first mutex only: what a thread's increment returned, until its wait

vars == <<word, pc, seen>>

Threads == 1..N
Modulus == 2^W
Places  == {"lock", "mark", "wait", "asleep", "retry", "inside",
            "unlock", "clear", "wake", "idle"}

TypeOK == /\ word \in 0..Modulus - 1
          /\ pc \in [Threads -> Places]
          /\ seen \in [Threads -> 0..Modulus - 1]

Init == /\ word = 0
        /\ pc = [t \in Threads |-> "lock"]
        /\ seen = [t \in Threads |-> 0]

Go(t, place) == pc' = [pc EXCEPT ![t] = place]

-----------------------------------------------------------------------------
(* The kernel.  It compares the word and blocks the thread in one step.     *)

Expected(t) == IF Mutex = "first" THEN (seen[t] + 1) % Modulus ELSE 2
AfterWait   == IF Mutex = "first" THEN "lock" ELSE "retry"
Sleepers    == {t \in Threads : pc[t] = "asleep"}

Sleep(t) ==
    /\ pc[t] = "wait" /\ word = Expected(t)
    /\ Go(t, "asleep")
    /\ seen' = [seen EXCEPT ![t] = 0]
    /\ UNCHANGED word

\* futex_wait returns EWOULDBLOCK.
FailWait(t) ==
    /\ pc[t] = "wait" /\ word # Expected(t)
    /\ Go(t, AfterWait)
    /\ seen' = [seen EXCEPT ![t] = 0]
    /\ UNCHANGED word

Wake(t, sleeper) ==
    /\ pc[t] = "wake" /\ pc[sleeper] = "asleep"
    /\ pc' = [pc EXCEPT ![t] = "idle", ![sleeper] = AfterWait]
    /\ UNCHANGED <<word, seen>>

WakeNobody(t) ==
    /\ pc[t] = "wake" /\ Sleepers = {}
    /\ Go(t, "idle")
    /\ UNCHANGED <<word, seen>>

-----------------------------------------------------------------------------
(* The first mutex counts attempts: whoever raises the word from 0 is in.   *)

Increment(t) ==
    /\ Mutex = "first" /\ pc[t] = "lock"
    /\ word' = (word + 1) % Modulus
    /\ seen' = [seen EXCEPT ![t] = word]
    /\ Go(t, IF word = 0 THEN "inside" ELSE "wait")

(* In the others the word is 0 (free), 1 (held) or 2 (held, and a thread    *)
(* may be asleep).                                                          *)

CompareAndSwap(old, new) == word' = IF word = old THEN new ELSE word

\* One attempt to take a free lock by writing `value`.
Attempt(t, value) ==
    /\ CompareAndSwap(0, value)
    /\ Go(t, CASE word = 0 -> "inside" [] word = 2 -> "wait" [] OTHER -> "mark")
    /\ UNCHANGED seen

TryLock(t) ==
    /\ Mutex # "first" /\ pc[t] = "lock"
    /\ Attempt(t, 1)

\* The second mutex announces a waiter, unless the lock has come free.
Mark(t) ==
    /\ Mutex \in {"second", "retake"} /\ pc[t] = "mark"
    /\ CompareAndSwap(1, 2)
    /\ Go(t, IF word = 0 THEN "retry" ELSE "wait")
    /\ UNCHANGED seen

\* A thread that has waited cannot tell whether others still do, so it must write 2.
Retry(t) ==
    /\ Mutex \in {"second", "retake"} /\ pc[t] = "retry"
    /\ Attempt(t, IF Mutex = "retake" THEN 1 ELSE 2)

\* The third mutex does both jobs with one exchange.
Exchange(t) ==
    /\ Mutex = "third" /\ pc[t] \in {"mark", "retry"}
    /\ word' = 2
    /\ Go(t, IF word = 0 THEN "inside" ELSE "wait")
    /\ UNCHANGED seen

Decrement(t) ==
    /\ pc[t] = "unlock"
    /\ word' = word - 1
    /\ Go(t, IF word = 1 THEN "idle" ELSE "clear")
    /\ UNCHANGED seen

\* A plain store.
Clear(t) ==
    /\ pc[t] = "clear"
    /\ word' = 0
    /\ Go(t, "wake")
    /\ UNCHANGED seen

-----------------------------------------------------------------------------
CallUnlock(t) ==
    /\ pc[t] = "inside"
    /\ Go(t, IF Mutex = "first" THEN "clear" ELSE "unlock")
    /\ UNCHANGED <<word, seen>>

CallLock(t) ==
    /\ pc[t] = "idle"
    /\ Go(t, "lock")
    /\ UNCHANGED <<word, seen>>

Atomic(t) == Increment(t) \/ TryLock(t) \/ Mark(t) \/ Retry(t) \/ Exchange(t) \/ Decrement(t)

SystemCall(t) == Sleep(t) \/ FailWait(t) \/ WakeNobody(t) \/ \E u \in Threads : Wake(t, u)

Step(t) == Atomic(t) \/ SystemCall(t) \/ Clear(t) \/ CallUnlock(t) \/ CallLock(t)

Next == \E t \in Threads : Step(t)

Spec == Init /\ [][Next]_vars

-----------------------------------------------------------------------------
MutualExclusion ==
    \A t, u \in Threads : pc[t] = "inside" /\ pc[u] = "inside" => t = u

\* While a thread sleeps, some other is busy with the lock and can still wake it.
NoStrandedSleeper ==
    Sleepers # {} => \E t \in Threads : pc[t] \notin {"asleep", "idle"}

WordAtMostTwo == word <= 2
=============================================================================
