----------------------------- MODULE FutexCost -----------------------------
(***************************************************************************)
(* A meter on thread 1's current call of lock or unlock.  A call can take  *)
(* any number of steps, so the meter gives up past a horizon, and says so. *)
(* The first mutex's counter is kept from wrapping.                        *)
(***************************************************************************)
EXTENDS Futex

MaxCalls == 3  \* system calls in one lock or unlock
MaxSpin  == 4  \* atomic operations between two system calls

VARIABLES
    found,     \* the word at the call's first atomic operation, with 2 for "2 or more"
    calls,     \* system calls so far
    atomics,   \* atomics[k]: atomic operations made after k system calls
    beyond     \* the call has passed the horizon

meter == <<found, calls, atomics, beyond>>

NoAtomics == [k \in 0..MaxCalls |-> 0]

CostInit == Init /\ found = 0 /\ calls = 0 /\ atomics = NoAtomics /\ beyond = FALSE

Reset(gaveUp) == found' = 0 /\ calls' = 0 /\ atomics' = NoAtomics /\ beyond' = gaveUp

CountAtomic ==
    IF beyond \/ atomics[calls] = MaxSpin THEN Reset(TRUE)
    ELSE /\ atomics' = [atomics EXCEPT ![calls] = @ + 1]
         /\ found' = IF atomics # NoAtomics THEN found ELSE IF word > 2 THEN 2 ELSE word
         /\ UNCHANGED <<calls, beyond>>

CountSystemCall ==
    IF beyond \/ calls = MaxCalls THEN Reset(TRUE)
    ELSE calls' = calls + 1 /\ UNCHANGED <<found, atomics, beyond>>

Metered ==
    \/ Atomic(1) /\ CountAtomic
    \/ SystemCall(1) /\ CountSystemCall
    \/ Clear(1) /\ UNCHANGED meter
    \/ (CallLock(1) \/ CallUnlock(1)) /\ Reset(FALSE)

Wraps(t) == Mutex = "first" /\ pc[t] = "lock" /\ word = Modulus - 1

CostNext ==
    \/ ~Wraps(1) /\ Metered
    \/ \E t \in 2..N : ~Wraps(t) /\ Step(t) /\ UNCHANGED meter

CostSpec == CostInit /\ [][CostNext]_<<vars, meter>>

-----------------------------------------------------------------------------
(* The terms of the cost tables.                                            *)

Locked   == pc[1] = "inside" /\ ~beyond
Unlocked == pc[1] = "idle" /\ ~beyond

\* A finished lock that first found `value` and went on to wait `waits` times.
LockedAfter(value, waits) == Locked /\ found = value /\ calls = waits

BeforeFirstWait == atomics[0]
ExtraTrip       == atomics[1]
WholeCall       == atomics[0] + atomics[1] + atomics[2] + atomics[3]
=============================================================================
