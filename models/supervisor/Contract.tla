------------------------------ MODULE Contract ------------------------------
(***************************************************************************)
(* What the dynamic supervisor guarantees.  Rules about events are action  *)
(* properties over the change of state, so they do not trust the actions.  *)
(***************************************************************************)
EXTENDS Supervisor

ASSUME Fault \in {
    "none", "blame-shutdown", "charge-first-start", "commit-after-close", "done-early",
    "expire-reservation", "fail-early", "flush-as-ok", "free-early", "free-retry", "id-finds-slot",
    "ignore-after-close", "ignore-cap", "ignore-fence", "keep-timer", "lose-retry",
    "lose-stop-signal", "newest-first", "no-abort", "no-deadline", "no-escalation", "no-refund",
    "ok-early", "one-at-a-time", "overlap", "overspend", "parallel-starts", "publish-early",
    "reopen", "reply-early", "restart-after-close", "restart-normal", "restart-temporary",
    "restart-terminated", "retire-permanent", "retry-first-start", "revise-stuck", "skip-signal",
    "stay-published", "stuck-fails-all", "stuck-is-ok", "uncounted-restart"}

Answers == {"ok", "full", "stopped"} \cup Unready
Results == {"ok", "not-found", "stale", "stuck", "stopped"}

TypeOK ==
    /\ child \in [Children ->
          [policy : Policies, slot : Holding \cup {"unused", "queued", "rejected", "removed"},
           live : 0..1, ending : Unready \cup {"none", "normal", "crash", "dirty"},
           wasReady : BOOLEAN, published : BOOLEAN, signalled : BOOLEAN, terminated : BOOLEAN,
           stuck : BOOLEAN, answer : Answers \cup {"none", "waiting"}]]
    /\ call \in [Calls ->
          [result : Results \cup {"unused", "queued", "active"}, target : Children \cup {Nobody},
           by : {"id", "slot", "fenced"}, stale : BOOLEAN]]
    /\ queue \in Seq([kind : {"start", "exit", "retry"}, id : Children]
                     \cup [kind : {"terminate"}, id : Calls])
    /\ busy \in Children \cup {Nobody}
    /\ gate \in {"open", "signalling", "waiting", "done"}
    /\ failure \in {"none", "exhausted", "stuck"}
    /\ reserved \in Nat /\ charged \in Nat

Goes(c, from, to) == child[c].slot \in from /\ child'[c].slot \in to
Begins(c)         == child'[c].live > child[c].live
Restarts(c)       == Begins(c) /\ child[c].slot # "queued"
AtHead(kind, i)   == queue # <<>> /\ Head(queue) = Op(kind, i)

\* The loop takes child c's exit off the queue.
Decides(c) == Open /\ AtHead("exit", c) /\ child'[c].slot # "exited"

-----------------------------------------------------------------------------
(* Admission                                                                *)

ArrivalOrder ==
    [][/\ \A c \in Children :
             /\ Goes(c, {"queued"}, {"starting", "rejected"}) => AtHead("start", c)
             /\ Goes(c, {"exited"}, {"starting", "backoff"}) => AtHead("exit", c)
             /\ Goes(c, {"due"}, {"starting"}) => AtHead("retry", c)
       /\ \A k \in Calls :
             call[k].result = "queued" /\ call'[k].result # "queued" => AtHead("terminate", k)]_vars

OneStartAtATime == Cardinality(In({"starting"})) <= 1

WithinCap == Cardinality(In(Holding)) <= Cap

OkMeansReady == \A c \in Children : child[c].answer = "ok" => child[c].wasReady

NoCommitAfterClose ==
    [][\A c \in Children :
          \/ Open
          \/ /\ child'[c].answer = "ok" => child[c].answer = "ok"
             /\ child'[c].ending = "ignored" => child[c].ending = "ignored"]_vars

FirstStartNotRetried == [][\A c \in Children : Restarts(c) => child[c].wasReady]_vars

RefusedAfterCleanup ==
    \A c \in Children : child[c].answer \in Unready =>
        child[c].stuck \/ (child[c].slot = "removed" /\ child[c].live = 0)

AnswerGivesCause ==
    \A c \in Children : child[c].answer \in Unready => child[c].answer = child[c].ending

-----------------------------------------------------------------------------
(* Generations and restarts                                                 *)

OneGeneration == \A c \in Children : child[c].live <= 1

PublishedIsRunning ==
    \A c \in Children : child[c].published => child[c].slot = "running" /\ child[c].live = 1

FreedAfterFinalizing ==
    [][\A c \in Children : child'[c].slot = "removed" =>
          child[c].slot \in {"finalizing", "removed"} /\ child[c].live = 0]_vars

TemporaryNeverRestarts ==
    [][\A c \in Children : Restarts(c) => child[c].policy # "temporary"]_vars

\* An exit leads to a restart, or to exhaustion, exactly if the table says so.
RestartsFollowTable ==
    [][\A c \in Children : Decides(c) =>
          (Restartable(child[c]) <=> child'[c].slot \in {"starting", "backoff"} \/ failure' # failure)]_vars

EveryRestartCharged == [][charged' = charged + 1 <=> \E c \in Children : Restarts(c)]_vars

ReservationsMatch == reserved = Cardinality(In(Pending))

WithinBudget == reserved + charged <= Budget

ExhaustionCloses ==
    [][\A c \in Children : Decides(c) /\ Restartable(child[c]) /\ reserved + charged >= Budget =>
          failure' = "exhausted" /\ gate' # "open"]_vars

\* Nothing fails the supervisor but a spent budget, or a stuck child that the table would restart.
StuckIsIsolated ==
    [][failure' # failure =>
          \E c \in Children :
             /\ Restartable(child[c])
             /\ \/ Decides(c) /\ reserved + charged >= Budget
                \/ child'[c].stuck /\ ~child[c].stuck]_vars

-----------------------------------------------------------------------------
(* Termination                                                              *)

TerminatedNeverRestarts == [][\A c \in Children : Begins(c) => ~child[c].terminated]_vars

NoPublishAfterStop ==
    [][\A c \in Children : child'[c].published /\ ~child[c].published =>
          Open /\ ~child[c].terminated]_vars

ResultsAreTrue ==
    \A k \in Calls :
        LET ch == child[call[k].target] IN
        /\ call[k].result = "ok" => ch.slot = "removed" /\ ~ch.stuck
        /\ call[k].result = "stuck" => ch.stuck
        /\ call[k].result = "active" => busy = call[k].target /\ ~ch.stuck

\* A call that names a generation never reaches a later one.
FenceHolds == \A k \in Calls : call[k].result \in {"active", "ok"} => ~call[k].stale

AnswersAreFinal ==
    [][/\ \A k \in Calls : call[k].result \in Results => call'[k].result = call[k].result
       /\ \A c \in Children : child[c].answer \in Answers => child'[c].answer = child[c].answer]_vars

-----------------------------------------------------------------------------
(* Shutdown                                                                 *)

NeverReopens == [][gate' = "open" => Open]_vars

NoGenerationAfterClose == [][\A c \in Children : Begins(c) => Open]_vars

QueuedCallsAreStopped ==
    [][\A k \in Calls : ~Open /\ call[k].result = "queued" =>
          call'[k].result \in {"queued", "stopped"}]_vars

SignalledBeforeWaiting == gate \in {"waiting", "done"} => Unsignalled = {}

NoOrphans == gate = "done" => In(Holding) = {} /\ \A c \in Children : child[c].live = 0

-----------------------------------------------------------------------------
(* Liveness, each under the weakest of the specifications that gives it     *)

\* UntimedSpec
ShutdownAnswersStarts ==
    \A c \in Children : (~Open /\ child[c].answer = "waiting") ~> (child[c].answer \in Answers)

\* CallerSpec
StartsAnswered == \A c \in Children : (child[c].answer = "waiting") ~> (child[c].answer \in Answers)

TerminatesAnswered ==
    \A k \in Calls : (call[k].result \in {"queued", "active"}) ~> (call[k].result \in Results)

FanOutCompletes == (gate = "signalling") ~> (gate = "waiting")

\* FairSpec
ShutdownCompletes == ~Open ~> (gate = "done")

ChildrenRecover ==
    \A c \in Children :
        (child[c].slot \in {"cleaning", "exited"} \cup Pending /\ Restartable(child[c]))
            ~> (child[c].slot = "starting" \/ child[c].terminated \/ ~Open)
=============================================================================
