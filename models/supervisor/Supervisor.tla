----------------------------- MODULE Supervisor -----------------------------
(***************************************************************************)
(* A dynamic supervisor in the manner of Erlang's simple_one_for_one and   *)
(* Elixir's DynamicSupervisor, for a runtime that cannot force a child to  *)
(* end.  Callers start and terminate children at any time.  One control    *)
(* loop serves them, the children's exits and the retry timers from one    *)
(* queue, and finishes each operation before it takes the next.            *)
(*                                                                         *)
(* A child may restart any number of times.  Its generations need no       *)
(* numbers: a terminate call only has to know if the one it named is past. *)
(* The guarantees are in Contract.tla.                                     *)
(***************************************************************************)
EXTENDS Naturals, Sequences, FiniteSets

CONSTANTS
    N,         \* children; each is asked for at most once
    Policies,  \* their restart types
    K,         \* terminate calls
    Lookups,   \* the ways in which those name a child
    Cap,       \* the most children held at a time
    Budget,    \* the most restarts in one window of time
    Backoff,   \* whether a restart waits for a timer
    Fault      \* "none", or the defect to plant

ASSUME Policies \subseteq {"permanent", "transient", "temporary"}
ASSUME Lookups \subseteq {"id", "slot", "fenced"}

VARIABLES
    child, call,
    queue,     \* operations waiting for the loop
    busy,      \* the child that the loop is waiting for
    gate,      \* "open", "signalling", "waiting" or "done"
    failure,   \* why the supervisor gave up, if it did
    reserved,  \* restarts granted, and waiting out their backoff
    charged    \* restarts made within the window

status == <<gate, failure>>
budget == <<reserved, charged>>
vars   == <<child, call, queue, busy, status, budget>>

Children == 1..N
Calls    == 1..K
Nobody   == 0

Pending == {"backoff", "due"}   \* a restart is granted: its timer runs, or has fired
Holding == {"starting", "running", "cleaning", "exited", "finalizing"} \cup Pending

Unready == {"failed", "ignored", "aborted"}   \* ways to end before becoming ready

NewChild(policy) ==
    [policy     |-> policy,
     slot       |-> "unused",
     live       |-> 0,        \* generations that have not finished their cleanup
     ending     |-> "none",   \* how the latest generation ended
     wasReady   |-> FALSE,    \* some generation has become ready
     published  |-> FALSE,    \* callers can reach it
     signalled  |-> FALSE,    \* it has been told to stop
     terminated |-> FALSE,    \* a terminate call has found it
     stuck      |-> FALSE,    \* it has missed a deadline
     answer     |-> "none"]   \* to the call that started it

NewCall == [result |-> "unused", target |-> Nobody, by |-> "slot", stale |-> FALSE]

Init ==
    /\ \E policy \in [Children -> Policies] : child = [c \in Children |-> NewChild(policy[c])]
    /\ call = [k \in Calls |-> NewCall]
    /\ queue = <<>> /\ busy = Nobody
    /\ gate = "open" /\ failure = "none"
    /\ reserved = 0 /\ charged = 0

Open        == gate = "open"
In(slots)   == {c \in Children : child[c].slot \in slots}
Op(kind, i) == [kind |-> kind, id |-> i]

Set(c, record)  == child' = [child EXCEPT ![c] = record]
Move(c, slot)   == child' = [child EXCEPT ![c].slot = slot]
Answer(k, with) == call' = [call EXCEPT ![k].result = with]
Release(c)      == busy' = IF busy = c THEN Nobody ELSE busy
GiveUp(why)     == gate' = "signalling" /\ failure' = why

\* The restart table.  A cleanup that reports a failure ends "dirty"; one that hangs does not.
Restartable(ch) ==
    /\ ch.wasReady /\ ~ch.terminated /\ ch.ending # "ignored"
    /\ \/ ch.policy = "permanent"
       \/ ch.policy = "transient" /\ ch.ending # "normal"

\* What the supervisor takes the table to say.
WillRestart(ch) ==
    CASE Fault = "restart-temporary"  -> Restartable([ch EXCEPT !.policy = "permanent"])
      [] Fault = "restart-terminated" -> Restartable([ch EXCEPT !.terminated = FALSE])
      [] Fault = "retry-first-start"  -> Restartable([ch EXCEPT !.wasReady = TRUE])
      [] Fault = "restart-normal"     -> Restartable([ch EXCEPT !.ending = "crash"])
      [] Fault = "retire-permanent"   -> Restartable(ch) /\ ch.ending # "normal"
      [] OTHER                        -> Restartable(ch)

-----------------------------------------------------------------------------
(* Callers, and time.                                                       *)

StartChild(c) ==
    /\ child[c].slot = "unused"
    /\ IF Open
       THEN /\ Set(c, [child[c] EXCEPT !.slot = "queued", !.answer = "waiting"])
            /\ queue' = Append(queue, Op("start", c))
       ELSE /\ Set(c, [child[c] EXCEPT !.slot = "rejected", !.answer = "stopped"])
            /\ UNCHANGED queue
    /\ UNCHANGED <<call, busy, status, budget>>

\* By "id" or "fenced", the caller names a generation, which may be stale already.
TerminateChild(k, c, by) ==
    /\ call[k].result = "unused" /\ child[c].wasReady
    /\ \E stale \in IF by = "slot" THEN {FALSE} ELSE BOOLEAN :
          call' = [call EXCEPT ![k] = [result |-> IF Open THEN "queued" ELSE "stopped",
                                       target |-> c, by |-> by, stale |-> stale]]
    /\ queue' = IF Open THEN Append(queue, Op("terminate", k)) ELSE queue
    /\ UNCHANGED <<child, busy, status, budget>>

TimerFires(c) ==
    /\ Open /\ child[c].slot = "backoff"
    /\ Move(c, "due")
    /\ queue' = IF Fault = "lose-retry" THEN queue ELSE Append(queue, Op("retry", c))
    /\ UNCHANGED <<call, busy, status, budget>>

WindowSlides ==
    /\ \/ charged > 0 /\ charged' = charged - 1 /\ UNCHANGED reserved
       \/ Fault = "expire-reservation" /\ reserved > 0 /\ reserved' = reserved - 1
          /\ UNCHANGED charged
    /\ UNCHANGED <<child, call, queue, busy, status>>

-----------------------------------------------------------------------------
(* The control loop.                                                        *)

Chosen == IF Fault = "newest-first" THEN queue[Len(queue)] ELSE Head(queue)
Others == IF Fault = "newest-first" THEN SubSeq(queue, 1, Len(queue) - 1) ELSE Tail(queue)

Serving(kind, i) ==
    /\ Open \/ (Fault = "restart-after-close" /\ kind = "retry")
    /\ busy = Nobody \/ (Fault = "parallel-starts" /\ kind = "start")
    /\ queue # <<>> /\ Chosen = Op(kind, i)

Construct(c) ==
    /\ Set(c, [child[c] EXCEPT !.slot = "starting", !.live = @ + 1, !.ending = "none",
                               !.published = (Fault = "publish-early"),
                               !.answer = IF Fault = "ok-early" THEN "ok" ELSE @])
    /\ busy' = c

Full ==
    CASE Fault = "ignore-cap"        -> FALSE
      [] Fault = "uncounted-restart" -> Cardinality(In(Holding \ {"cleaning", "exited"})) >= Cap
      [] OTHER                       -> Cardinality(In(Holding)) >= Cap

Admit(c) ==
    /\ Serving("start", c) /\ queue' = Others
    /\ IF Full
       THEN Set(c, [child[c] EXCEPT !.slot = "rejected", !.answer = "full"]) /\ UNCHANGED busy
       ELSE Construct(c)
    /\ charged' = IF Fault = "charge-first-start" THEN charged + 1 ELSE charged
    /\ UNCHANGED <<call, status, reserved>>

Retire(c) == Move(c, IF Fault = "free-early" THEN "removed" ELSE "finalizing") /\ busy' = c

Exhausted == reserved + charged >= IF Fault = "overspend" THEN Budget + 1 ELSE Budget

Decide(c) ==
    /\ Serving("exit", c) /\ queue' = Others
    /\ UNCHANGED call
    /\ IF ~WillRestart(child[c]) \/ (Exhausted /\ Fault = "no-escalation")
       THEN Retire(c) /\ UNCHANGED <<status, budget>>
       ELSE IF Exhausted
       THEN Retire(c) /\ GiveUp("exhausted") /\ UNCHANGED budget
       ELSE IF Backoff
       THEN Move(c, "backoff") /\ reserved' = reserved + 1 /\ UNCHANGED <<busy, status, charged>>
       ELSE /\ Construct(c)
            /\ charged' = IF Fault = "free-retry" /\ child[c].ending = "failed"
                          THEN charged ELSE charged + 1
            /\ UNCHANGED <<status, reserved>>

Retry(c) ==
    /\ Serving("retry", c) /\ queue' = Others
    /\ Construct(c)
    /\ reserved' = reserved - 1 /\ charged' = charged + 1
    /\ UNCHANGED <<call, status>>

Refund(c) ==
    reserved' = IF child[c].slot \in Pending /\ Fault # "no-refund" THEN reserved - 1 ELSE reserved

Refusal(k) ==
    LET ch == child[call[k].target] IN
    IF ch.slot \notin Holding THEN "not-found"
    ELSE IF call[k].stale /\ call[k].by = "id" /\ Fault # "id-finds-slot" THEN "not-found"
    ELSE IF call[k].stale /\ call[k].by = "fenced" /\ Fault # "ignore-fence" THEN "stale"
    ELSE IF ch.stuck THEN "stuck"
    ELSE "none"

\* The target is looked up now, not when the call was made.
Terminate(k) ==
    LET c == call[k].target
        alive == child[c].slot \in {"running", "cleaning"}
    IN  /\ Serving("terminate", k)
        /\ IF Refusal(k) # "none"
           THEN Answer(k, Refusal(k)) /\ queue' = Others /\ UNCHANGED <<child, busy, reserved>>
           ELSE /\ Answer(k, IF Fault = "reply-early" THEN "ok" ELSE "active")
                /\ Set(c, [child[c] EXCEPT !.terminated = TRUE,
                                           !.signalled = (Fault # "lose-stop-signal"),
                                           !.slot = IF alive THEN @ ELSE "finalizing"])
                /\ queue' = SelectSeq(Others, LAMBDA op : op \notin {Op("exit", c), Op("retry", c)})
                /\ busy' = c
                /\ Refund(c)
        /\ UNCHANGED <<status, charged>>

-----------------------------------------------------------------------------
(* A generation's life.                                                     *)

Ready(c) ==
    /\ child[c].slot = "starting"
    /\ Open \/ Fault = "commit-after-close"
    /\ Set(c, [child[c] EXCEPT !.slot = "running", !.wasReady = TRUE, !.published = TRUE,
                               !.answer = IF @ = "waiting" THEN "ok" ELSE @])
    /\ call' = [k \in Calls |-> IF call[k].target = c /\ call[k].by # "slot"
                                THEN [call[k] EXCEPT !.stale = TRUE] ELSE call[k]]
    /\ Release(c)
    /\ UNCHANGED <<queue, status, budget>>

End(c, how) ==
    /\ Set(c, [child[c] EXCEPT !.slot = "cleaning", !.ending = how,
                               !.published = @ /\ Fault = "stay-published"])
    /\ UNCHANGED <<call, queue, busy, status, budget>>

\* An error in the factory or in initialisation, or the start-up deadline.
StartFails(c) == child[c].slot = "starting" /\ End(c, "failed")

Ignore(c) ==
    /\ child[c].slot = "starting" /\ (Open \/ Fault = "ignore-after-close")
    /\ End(c, "ignored")

Exit(c, how) == child[c].slot = "running" /\ End(c, how)

Obey(c) == child[c].signalled /\ Exit(c, "normal")

\* An operation that waits for this child takes its exit directly; any other exit queues.
CleanedUp(c, dirty) ==
    LET ch == [child[c] EXCEPT !.live = IF Fault = "overlap" THEN @ ELSE @ - 1,
                               !.ending = IF dirty THEN "dirty" ELSE @]
    IN  /\ child[c].slot = "cleaning" /\ (dirty => child[c].ending = "normal")
        /\ IF ~Open \/ ch.stuck \/ (busy = c /\ ~WillRestart(ch))
           THEN Set(c, [ch EXCEPT !.slot = "finalizing"]) /\ UNCHANGED <<queue, busy>>
           ELSE /\ Set(c, [ch EXCEPT !.slot = "exited"])
                /\ queue' = Append(queue, Op("exit", c))
                /\ Release(c)
        /\ UNCHANGED <<call, status, budget>>

\* Whoever waits for child c gets an answer, and the loop goes on.
Settle(c, ch, result) ==
    /\ Set(c, [ch EXCEPT !.answer = IF @ # "waiting" THEN @
                                    ELSE IF Fault = "blame-shutdown" /\ ~Open THEN "aborted"
                                    ELSE ch.ending])
    /\ call' = [k \in Calls |->
                  IF /\ call[k].target = c
                     /\ call[k].result = "active" \/ (Fault = "revise-stuck" /\ call[k].result = "stuck")
                  THEN [call[k] EXCEPT !.result = result] ELSE call[k]]
    /\ Release(c)
    /\ UNCHANGED <<queue, budget>>

\* The retained arguments are dropped, and only then is the slot free.
Finalize(c) ==
    /\ \/ child[c].slot = "finalizing"
       \/ child[c].slot = "cleaning" /\ child[c].ending = "failed" /\ Fault = "fail-early"
    /\ Settle(c, [child[c] EXCEPT !.slot = "removed"], "ok")
    /\ UNCHANGED status

\* A stuck child keeps its slot.  It is fatal only if it stands in its replacement's way.
MissDeadline(c) ==
    LET ch == child[c] IN
    /\ ~ch.stuck /\ Fault # "no-deadline"
    /\ ch.slot \in {"cleaning", "finalizing"} \/ (ch.slot = "running" /\ ch.signalled)
    /\ Settle(c, [ch EXCEPT !.stuck = TRUE], IF Fault = "stuck-is-ok" THEN "ok" ELSE "stuck")
    /\ IF Open /\ ch.slot = "cleaning" /\ (WillRestart(ch) \/ Fault = "stuck-fails-all")
       THEN GiveUp("stuck") ELSE UNCHANGED status

-----------------------------------------------------------------------------
(* Shutdown.                                                                *)

Enter(phase) == gate' = phase /\ UNCHANGED <<child, call, queue, busy, failure, budget>>

Close  == Open /\ Enter("signalling")
Reopen == Fault = "reopen" /\ gate = "done" /\ Enter("open")

Abort(c) == ~Open /\ Fault # "no-abort" /\ child[c].slot = "starting" /\ End(c, "aborted")

\* The queue is emptied, even while the loop is waiting for a child.
Flush ==
    /\ ~Open /\ queue # <<>>
    /\ queue' = Tail(queue)
    /\ LET i == Head(queue).id IN
       CASE Head(queue).kind = "start" ->
                /\ Set(i, [child[i] EXCEPT !.slot = "rejected", !.answer = "stopped"])
                /\ UNCHANGED <<call, reserved>>
         [] Head(queue).kind = "terminate" ->
                /\ Answer(i, IF Fault = "flush-as-ok" THEN "ok" ELSE "stopped")
                /\ UNCHANGED <<child, reserved>>
         [] OTHER -> Move(i, "finalizing") /\ Refund(i) /\ UNCHANGED call
    /\ UNCHANGED <<busy, status, charged>>

CancelTimer(c) ==
    /\ ~Open /\ child[c].slot = "backoff" /\ Fault # "keep-timer"
    /\ Move(c, "finalizing") /\ Refund(c)
    /\ UNCHANGED <<call, queue, busy, status, charged>>

Unsignalled == {c \in In({"running"}) : ~child[c].signalled}

Signal(c) ==
    /\ gate = "signalling" /\ c \in Unsignalled
    /\ Fault = "one-at-a-time" => \A d \in In(Holding) : ~child[d].signalled
    /\ child' = [child EXCEPT ![c].signalled = TRUE]
    /\ UNCHANGED <<call, queue, busy, status, budget>>

AllSignalled ==
    /\ gate = "signalling" /\ (Unsignalled = {} \/ Fault = "skip-signal")
    /\ Enter("waiting")

Finish ==
    /\ gate = "waiting" /\ queue = <<>> /\ (In(Holding) = {} \/ Fault = "done-early")
    /\ Enter("done")

-----------------------------------------------------------------------------
Serve == (\E c \in Children : Admit(c) \/ Decide(c) \/ Retry(c)) \/ \E k \in Calls : Terminate(k)

WindDown ==
    \/ Flush \/ AllSignalled \/ Finish
    \/ \E c \in Children : Abort(c) \/ CancelTimer(c) \/ Signal(c)

Next ==
    \/ Serve \/ WindDown \/ Close \/ Reopen \/ WindowSlides
    \/ \E c \in Children :
          \/ StartChild(c) \/ TimerFires(c)
          \/ \E k \in Calls, by \in Lookups : TerminateChild(k, c, by)
          \/ Ready(c) \/ StartFails(c) \/ Ignore(c)
          \/ \E how \in {"normal", "crash"} : Exit(c, how)
          \/ \E dirty \in BOOLEAN : CleanedUp(c, dirty)
          \/ Finalize(c) \/ MissDeadline(c)

Spec == Init /\ [][Next]_vars

\* The supervisor's own code runs, and its timers and cleanup deadlines fire.
UntimedSpec ==
    /\ Spec /\ WF_vars(Serve) /\ WF_vars(WindDown)
    /\ \A c \in Children : WF_vars(TimerFires(c) \/ MissDeadline(c))

\* So do the start-up deadlines.  No child's code is assumed to return.
CallerSpec == UntimedSpec /\ \A c \in Children : WF_vars(StartFails(c))

\* Children do stop and clean up in the end.
FairSpec == CallerSpec /\ \A c \in Children : WF_vars(Obey(c) \/ CleanedUp(c, FALSE) \/ Finalize(c))
=============================================================================
