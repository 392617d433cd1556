----------------------------- MODULE Guarantees -----------------------------
(* What the actor lifecycle guarantees.                                     *)
EXTENDS Actors

ASSUME Fault \in {
    "none", "admit-after-death", "always-hook", "answer-early", "drop-keeps-normal", "drop-queue",
    "first-reason-wins", "handle-while-exiting", "ignore-trap", "kill-keeps-reason",
    "late-gets-reason", "leak-killed", "leaky-demonitor", "leaky-unlink", "lose-exit-notice",
    "normal-is-fatal", "notify-early", "panic-over-kill", "parent-as-peer",
    "register-until-reaped", "repeat-down"}

Kinds   == {"message", "request", "signal", "order", "exit", "down"}
Answers == {"replied", "stopped", "noproc"}

TypeOK ==
    /\ actor \in [Ids -> [phase : {"running", "exiting", "dead", "reaped"}, traps : BOOLEAN,
                          reason : Reasons \cup {"none"}, hook : BOOLEAN, killed : BOOLEAN]]
    /\ mailbox \in [Ids -> Seq([kind : Kinds, from : Supervisor..Outside,
                                reason : Reasons \cup {"none"}])]
    /\ links \in [Ids -> SUBSET Ids] /\ monitors \in [Ids -> SUBSET Ids]
    /\ notices \subseteq [kind : {"exit", "down"}, to : Ids, from : Ids,
                          reason : Reasons, late : BOOLEAN]
    /\ request \in [to : Ids \cup {Outside}, status : Answers \cup {"unsent", "queued", "held"},
                    reason : Reasons \cup {"none"}]
    /\ dismissed \in BOOLEAN

Holds(a, kinds, from) ==
    \E i \in DOMAIN mailbox[a] : mailbox[a][i].kind \in kinds /\ mailbox[a][i].from = from

-----------------------------------------------------------------------------
(* Requests                                                                 *)

NoOrphanedRequest ==
    request.status = "queued" => Alive(request.to) /\ Holds(request.to, {"request"}, Outside)

\* A caller hears of an exit only after death, and hears the final reason.
CallerGetsFinalReason ==
    /\ request.status = "held" => Exiting(request.to)
    /\ request.status = "stopped" => ~Alive(request.to) /\ request.reason = actor[request.to].reason

NothingHandledOnceExiting ==
    [][\A a \in Ids : Exiting(a) /\ Exiting(a)' => Len(mailbox'[a]) >= Len(mailbox[a])]_vars

-----------------------------------------------------------------------------
(* Links and monitors                                                       *)

\* Every tie to the dead has its notice.
NoLostNotice ==
    \A a, b \in Ids : ~Alive(b) =>
        /\ b \in links[a] => OnTheWay("exit", a, b) # {}
        /\ b \in monitors[a] => OnTheWay("down", a, b) # {}

\* And every notice has its tie, so none outlasts an unlink or a demonitor.
NoStrayNotice == \A n \in notices : n.from \in IF n.kind = "exit" THEN links[n.to] ELSE monitors[n.to]

GetsDown(a, b) ==
    /\ Len(mailbox'[a]) > Len(mailbox[a])
    /\ LET item == mailbox'[a][Len(mailbox'[a])] IN item.kind = "down" /\ item.from = b

\* A Down uses up a monitor, and nothing else does but demonitor.
OneDownPerMonitor ==
    [][\A a, b \in Ids : Running(a)' /\ ~Demonitor(a, b) =>
          (GetsDown(a, b) <=> b \in monitors[a] \ monitors'[a])]_vars

\* A notice bears the final reason, or "noproc" if the tie was made after death.
NoticesBearReason ==
    [][\A n \in notices' \ notices :
          IF Alive(n.from) THEN ~Alive(n.from)' /\ n.reason = actor'[n.from].reason
          ELSE n.reason = "noproc"]_vars

\* An Exit or a Down comes after everything else that its actor sent.
NoticesComeLast ==
    \A a \in Ids : \A i, j \in DOMAIN mailbox[a] :
        i < j /\ mailbox[a][i].kind \in {"exit", "down"} /\ mailbox[a][j].kind \in {"message", "signal"}
            => mailbox[a][i].from # mailbox[a][j].from

-----------------------------------------------------------------------------
(* Exit signals                                                             *)

\* This step brings a an exit signal other than a kill.
Signalled(a, reason) ==
    \/ \E from \in Ids \cup {Outside} : Signal(from, a, reason)
    \/ \E b \in Ids : DeliverExit(a, b, reason)
    \/ a = 1 /\ reason = "shutdown" /\ Dismiss

TrapsAreRespected ==
    [][\A a \in Ids : actor[a].traps /\ actor'[a] # actor[a] =>
          \A reason \in Reasons : ~Signalled(a, reason)]_vars

NormalSignalIsHarmless ==
    [][\A a \in Ids : actor'[a] # actor[a] => ~Signalled(a, "normal")]_vars

\* An abnormal signal that is not trapped sets the reason, even of an exit that has begun.
LastSignalWins ==
    [][\A a \in Ids : Alive(a) /\ ~actor[a].traps /\ ~actor[a].killed =>
          \A reason \in Reasons \ {"normal"} :
             Signalled(a, reason) => actor'[a].reason = reason]_vars

SignalsSkipHook ==
    [][\A a \in Ids : actor'[a].hook /\ ~actor[a].hook =>
          ~Kill(a) /\ \A reason \in Reasons : ~Signalled(a, reason)]_vars

KillIsFinal == \A a \in Ids : actor[a].killed => actor[a].reason = "killed"

DropIsNeverNormal == [][\A a \in Ids : actor'[a].reason = "normal" => ~Drop(a)]_vars

-----------------------------------------------------------------------------
(* Liveness, under FairSpec                                                 *)

RequestIsAnswered == (request.status \in {"queued", "held"}) ~> (request.status \in Answers)

ExitCompletes == \A a \in Ids : Exiting(a) ~> (actor[a].phase = "reaped")

\* Whether or not it traps exits, and with no need for a kill.
DismissalEndsChild == dismissed ~> (actor[1].phase = "reaped")

\* A tie to the dead ends only by delivery, by being undone, or with its holder.
DownArrives == \A a, b \in Ids : (b \in monitors[a] /\ ~Alive(b)) ~> (b \notin monitors[a])
ExitArrives == \A a, b \in Ids : (b \in links[a] /\ ~Alive(b)) ~> (b \notin links[a])
=============================================================================
