------------------------------- MODULE Actors -------------------------------
(***************************************************************************)
(* How actors end, with Erlang's links, monitors and exit signals.  Actor  *)
(* 1 is the child of a supervisor, and each actor has started the next one *)
(* and is linked to it.  An actor goes through four phases:                *)
(*                                                                         *)
(*   running   it handles its mailbox                                      *)
(*   exiting   it handles nothing more; its stop hook may still send, and  *)
(*             its exit reason can still change                            *)
(*   dead      the reason is final, requests have their answers, and there *)
(*             is a notice for every link and monitor                      *)
(*   reaped    its state is destroyed, and those notices may be delivered  *)
(*                                                                         *)
(* Operations may be repeated without limit.  The model is finite because  *)
(* whatever would overfill a mailbox waits.  See Guarantees.tla.           *)
(***************************************************************************)
EXTENDS Naturals, Sequences

CONSTANTS
    N,           \* actors
    Backlog,     \* the longest mailbox
    Operations,  \* those that this instance uses
    Fault        \* "none", or the defect to plant

AllOperations == {"trap", "send", "link", "unlink", "monitor", "demonitor", "signal", "kill",
                  "panic", "drop", "request", "shutdown"}

ASSUME N >= 2 /\ Backlog >= 1 /\ Operations \subseteq AllOperations

VARIABLES
    actor,
    mailbox,
    links,     \* links[a]: the actors whose death will send a an exit signal
    monitors,  \* monitors[a]: the actors whose death will send it a Down
    notices,   \* exit signals and Downs on their way from the dead
    request,   \* one call from outside
    dismissed  \* the supervisor has told actor 1 to shut down

ties == <<links, monitors, notices>>
vars == <<actor, mailbox, ties, request, dismissed>>

Ids        == 1..N
Supervisor == 0
Outside    == N + 1
Parent(a)  == a - 1
Reasons    == {"normal", "shutdown", "panic", "killed", "noproc"}

Running(a) == actor[a].phase = "running"
Exiting(a) == actor[a].phase = "exiting"
Alive(a)   == Running(a) \/ Exiting(a)
Uses(op)   == op \in Operations

Item(kind, from, reason) == [kind |-> kind, from |-> from, reason |-> reason]

Notice(kind, to, from, reason, late) ==
    [kind |-> kind, to |-> to, from |-> from, reason |-> reason, late |-> late]

Init ==
    /\ actor = [a \in Ids |-> [phase  |-> "running",
                               traps  |-> FALSE,    \* exit signals arrive as messages
                               reason |-> "none",
                               hook   |-> FALSE,    \* the stop hook runs
                               killed |-> FALSE]]
    /\ mailbox = [a \in Ids |-> <<>>]
    /\ links = [a \in Ids |-> {b \in Ids : b = Parent(a) \/ a = Parent(b)}]
    /\ monitors = [a \in Ids |-> {}]
    /\ notices = {}
    /\ request = [to |-> Outside, status |-> "unsent", reason |-> "none"]
    /\ dismissed = FALSE

Post(a, item) ==
    /\ Len(mailbox[a]) < Backlog
    /\ mailbox' = [mailbox EXCEPT ![a] = Append(@, item)]

BeginExit(a, reason, hook) ==
    actor' = [actor EXCEPT ![a].phase = "exiting", ![a].reason = reason,
                           ![a].hook = hook \/ Fault = "always-hook"]

(* An exit signal other than a kill arrives at a.  One that is not trapped  *)
(* ends the actor without its hook, or replaces the reason of an exit that  *)
(* has begun.  A trapped signal from the parent is an order to stop.        *)
Receive(a, kind, from, reason) ==
    LET traps == actor[a].traps /\ Fault # "ignore-trap"
        fatal == ~traps /\ (reason # "normal" \/ Fault = "normal-is-fatal")
        order == from = Parent(a) /\ Fault # "parent-as-peer"
    IN  IF Running(a) /\ traps
        THEN Post(a, Item(IF order THEN "order" ELSE kind, from, reason)) /\ UNCHANGED actor
        ELSE /\ UNCHANGED mailbox
             /\ IF Running(a) /\ fatal THEN BeginExit(a, reason, FALSE)
                ELSE IF Exiting(a) /\ fatal /\ ~actor[a].killed /\ Fault # "first-reason-wins"
                THEN actor' = [actor EXCEPT ![a].reason = reason]
                ELSE UNCHANGED actor

-----------------------------------------------------------------------------
(* What an actor's own code can do.                                         *)

SetTrap(a) ==
    /\ Uses("trap") /\ Running(a)
    /\ actor' = [actor EXCEPT ![a].traps = ~@]
    /\ UNCHANGED <<mailbox, ties, request, dismissed>>

Send(a, b) ==
    /\ Uses("send") /\ (Running(a) \/ (Exiting(a) /\ actor[a].hook)) /\ Alive(b)
    /\ Post(b, Item("message", a, "none"))
    /\ UNCHANGED <<actor, ties, request, dismissed>>

\* The actor stops itself, or its owner stops it.  No trap prevents this.
Stop(a, reason) ==
    /\ Running(a)
    /\ BeginExit(a, reason, TRUE)
    /\ UNCHANGED <<mailbox, ties, request, dismissed>>

Panic(a) ==
    /\ Uses("panic") /\ Alive(a) /\ (~actor[a].killed \/ Fault = "panic-over-kill")
    /\ IF Running(a) THEN BeginExit(a, "panic", TRUE)
       ELSE actor' = [actor EXCEPT ![a].reason = "panic"]
    /\ UNCHANGED <<mailbox, ties, request, dismissed>>

\* A registration is atomic with death: it is in time, or it is answered "noproc".
TooLate(b) == IF Fault = "register-until-reaped" THEN actor[b].phase = "reaped" ELSE ~Alive(b)

NoProc(kind, a, b) ==
    Notice(kind, a, b, IF Fault = "late-gets-reason" THEN actor[b].reason ELSE "noproc", TRUE)

Link(a, b) ==
    /\ Uses("link") /\ Running(a) /\ b \notin links[a]
    /\ IF ~TooLate(b)
       THEN /\ links' = [links EXCEPT ![a] = @ \cup {b}, ![b] = @ \cup {a}]
            /\ UNCHANGED <<actor, notices>>
       ELSE IF actor[a].traps
       THEN /\ links' = [links EXCEPT ![a] = @ \cup {b}]
            /\ notices' = notices \cup {NoProc("exit", a, b)}
            /\ UNCHANGED actor
       ELSE BeginExit(a, "noproc", FALSE) /\ UNCHANGED <<links, notices>>
    /\ UNCHANGED <<mailbox, monitors, request, dismissed>>

Monitor(a, b) ==
    /\ Uses("monitor") /\ Running(a) /\ b \notin monitors[a]
    /\ monitors' = [monitors EXCEPT ![a] = @ \cup {b}]
    /\ notices' = IF TooLate(b) THEN notices \cup {NoProc("down", a, b)} ELSE notices
    /\ UNCHANGED <<actor, mailbox, links, request, dismissed>>

OnTheWay(kind, a, b) == {n \in notices : n.kind = kind /\ n.to = a /\ n.from = b}

\* Undoing a tie cancels a notice on its way, but not one already in the mailbox.
Unlink(a, b) ==
    /\ Uses("unlink") /\ Running(a) /\ b \in links[a]
    /\ links' = [links EXCEPT ![a] = @ \ {b}, ![b] = @ \ {a}]
    /\ notices' = IF Fault = "leaky-unlink" THEN notices ELSE notices \ OnTheWay("exit", a, b)
    /\ UNCHANGED <<actor, mailbox, monitors, request, dismissed>>

Demonitor(a, b) ==
    /\ Uses("demonitor") /\ Running(a) /\ b \in monitors[a]
    /\ monitors' = [monitors EXCEPT ![a] = @ \ {b}]
    /\ notices' = IF Fault = "leaky-demonitor" THEN notices ELSE notices \ OnTheWay("down", a, b)
    /\ UNCHANGED <<actor, mailbox, links, request, dismissed>>

Signal(from, a, reason) ==
    /\ Uses("signal") /\ (from \in Ids => Alive(from))
    /\ Receive(a, "signal", from, reason)
    /\ UNCHANGED <<ties, request, dismissed>>

\* The caller of a handler that panics is held until the reason is final.
Handle(a) ==
    /\ Running(a) \/ (Exiting(a) /\ Fault = "handle-while-exiting")
    /\ mailbox[a] # <<>>
    /\ mailbox' = [mailbox EXCEPT ![a] = Tail(@)]
    /\ LET item == Head(mailbox[a]) IN
       CASE item.kind = "order" -> BeginExit(a, item.reason, TRUE) /\ UNCHANGED request
         [] item.kind = "request" ->
                \/ request' = [request EXCEPT !.status = "replied"] /\ UNCHANGED actor
                \/ /\ Uses("panic") /\ BeginExit(a, "panic", TRUE)
                   /\ request' = IF Fault = "answer-early"
                                 THEN [request EXCEPT !.status = "stopped", !.reason = "panic"]
                                 ELSE [request EXCEPT !.status = "held"]
         [] OTHER -> UNCHANGED <<actor, request>>
    /\ UNCHANGED <<ties, dismissed>>

-----------------------------------------------------------------------------
(* Death.                                                                   *)

NoticesOf(b, reason) ==
    {Notice("exit", a, b, reason, FALSE) :
        a \in {x \in Ids : b \in links[x] /\ Fault # "lose-exit-notice"}}
    \cup {Notice("down", a, b, reason, FALSE) : a \in {x \in Ids : b \in monitors[x]}}

DieOf(a, reason) ==
    /\ actor' = [actor EXCEPT ![a].phase = "dead", ![a].reason = reason,
                              ![a].traps = FALSE, ![a].hook = FALSE]
    /\ mailbox' = [mailbox EXCEPT ![a] = <<>>]
    /\ links' = [links EXCEPT ![a] = {}]
    /\ monitors' = [monitors EXCEPT ![a] = {}]
    /\ notices' = {n \in notices : n.to # a} \cup NoticesOf(a, reason)
    /\ request' = IF request.to = a /\ request.status \in {"queued", "held"} /\ Fault # "drop-queue"
                  THEN [request EXCEPT !.status = "stopped", !.reason = reason] ELSE request
    /\ UNCHANGED dismissed

Die(a) == Exiting(a) /\ DieOf(a, actor[a].reason)

\* The runtime discards the actor, which must not pass for a normal exit.
Drop(a) ==
    /\ Uses("drop") /\ Alive(a)
    /\ DieOf(a, IF Running(a) \/ (actor[a].reason = "normal" /\ Fault # "drop-keeps-normal")
                THEN "killed" ELSE actor[a].reason)

Reap(a) ==
    /\ actor[a].phase = "dead" /\ ~(Fault = "leak-killed" /\ actor[a].killed)
    /\ actor' = [actor EXCEPT ![a].phase = "reaped"]
    /\ UNCHANGED <<mailbox, ties, request, dismissed>>

NotifyEarly(a) ==
    /\ Fault = "notify-early" /\ Exiting(a)
    /\ notices' = notices \cup NoticesOf(a, actor[a].reason)
    /\ UNCHANGED <<actor, mailbox, links, monitors, request, dismissed>>

Due(n) == n.late \/ actor[n.from].phase = "reaped" \/ Fault = "notify-early"

DeliverExit(a, b, reason) ==
    /\ \E n \in OnTheWay("exit", a, b) :
          n.reason = reason /\ Due(n) /\ notices' = notices \ {n}
    /\ links' = [links EXCEPT ![a] = @ \ {b}]
    /\ Receive(a, "exit", b, reason)
    /\ UNCHANGED <<monitors, request, dismissed>>

DeliverDown(a, b) ==
    /\ \E n \in OnTheWay("down", a, b) :
          /\ Due(n)
          /\ notices' = IF Fault = "repeat-down" THEN notices ELSE notices \ {n}
          /\ IF Running(a) THEN Post(a, Item("down", b, n.reason)) ELSE UNCHANGED mailbox
    /\ monitors' = [monitors EXCEPT ![a] = @ \ {b}]
    /\ UNCHANGED <<actor, links, request, dismissed>>

-----------------------------------------------------------------------------
(* The world outside.                                                       *)

Request(a) ==
    /\ Uses("request") /\ request.status = "unsent"
    /\ IF Alive(a) \/ Fault = "admit-after-death"
       THEN /\ request' = [request EXCEPT !.to = a, !.status = "queued"]
            /\ Post(a, Item("request", Outside, "none"))
       ELSE request' = [request EXCEPT !.to = a, !.status = "noproc"] /\ UNCHANGED mailbox
    /\ UNCHANGED <<actor, ties, dismissed>>

Dismiss ==
    /\ Uses("shutdown") /\ ~dismissed /\ dismissed' = TRUE
    /\ Receive(1, "signal", Supervisor, "shutdown")
    /\ UNCHANGED <<ties, request>>

\* A kill cannot be trapped.  A hook that has begun runs on.
Kill(a) ==
    /\ Uses("kill") /\ Alive(a)
    /\ actor' = [actor EXCEPT ![a].phase = "exiting", ![a].killed = TRUE,
                              ![a].reason = IF Exiting(a) /\ Fault = "kill-keeps-reason"
                                            THEN @ ELSE "killed"]
    /\ UNCHANGED <<mailbox, ties, request, dismissed>>

-----------------------------------------------------------------------------
Deliver(a, b) == DeliverDown(a, b) \/ \E reason \in Reasons : DeliverExit(a, b, reason)

Next ==
    \/ Dismiss
    \/ \E a \in Ids :
          \/ SetTrap(a) \/ Panic(a) \/ Handle(a) \/ Request(a) \/ Kill(a)
          \/ Die(a) \/ Drop(a) \/ Reap(a) \/ NotifyEarly(a)
          \/ \E reason \in {"normal", "shutdown"} :
                Stop(a, reason) \/ \E from \in (Ids \ {a}) \cup {Outside} : Signal(from, a, reason)
          \/ \E b \in Ids \ {a} :
                \/ Send(a, b) \/ Link(a, b) \/ Unlink(a, b) \/ Monitor(a, b) \/ Demonitor(a, b)
                \/ Deliver(a, b)

Spec == Init /\ [][Next]_vars

\* Handlers, hooks and destructors return, and a notice gets its turn at a busy mailbox.
FairSpec ==
    /\ Spec
    /\ \A a \in Ids :
          /\ WF_vars(Handle(a) \/ Die(a) \/ Reap(a))
          /\ \A b \in Ids \ {a} :
                /\ SF_vars(DeliverDown(a, b))
                /\ SF_vars(\E reason \in Reasons : DeliverExit(a, b, reason))
=============================================================================
