------------------------------ MODULE Tickets ------------------------------
(***************************************************************************)
(* A ticket lock whose counters grow for ever, so that no search of its    *)
(* states can finish.  `induce prove` checks an inductive invariant.       *)
(***************************************************************************)
EXTENDS Naturals

CONSTANT N  \* threads

VARIABLES
    issued,   \* tickets handed out so far
    serving,  \* the ticket whose turn it is
    pc,
    ticket    \* the last one that each thread drew

vars == <<issued, serving, pc, ticket>>

Threads == 1..N

Init ==
    /\ issued = 0 /\ serving = 0
    /\ pc = [t \in Threads |-> "idle"]
    /\ ticket = [t \in Threads |-> 0]

Draw(t) ==
    /\ pc[t] = "idle" /\ pc' = [pc EXCEPT ![t] = "waiting"]
    /\ ticket' = [ticket EXCEPT ![t] = issued]
    /\ issued' = issued + 1
    /\ UNCHANGED serving

Enter(t) ==
    /\ pc[t] = "waiting" /\ ticket[t] = serving
    /\ pc' = [pc EXCEPT ![t] = "inside"]
    /\ UNCHANGED <<issued, serving, ticket>>

Leave(t) ==
    /\ pc[t] = "inside" /\ pc' = [pc EXCEPT ![t] = "idle"]
    /\ serving' = serving + 1
    /\ UNCHANGED <<issued, ticket>>

Next == \E t \in Threads : Draw(t) \/ Enter(t) \/ Leave(t)

Spec == Init /\ [][Next]_vars

-----------------------------------------------------------------------------
MutualExclusion == \A t, u \in Threads : pc[t] = "inside" /\ pc[u] = "inside" => t = u

TypeOK ==
    /\ issued \in Nat /\ serving \in Nat
    /\ pc \in [Threads -> {"idle", "waiting", "inside"}]
    /\ ticket \in [Threads -> Nat]

\* True of every reachable state, but too weak to be inductive.
Naive == TypeOK /\ MutualExclusion

\* Outstanding tickets are distinct and not yet past, and whoever is inside has the current one.
Inductive ==
    /\ TypeOK
    /\ serving <= issued
    /\ \A t \in Threads : pc[t] # "idle" => serving <= ticket[t] /\ ticket[t] < issued
    /\ \A t \in Threads : pc[t] = "inside" => ticket[t] = serving
    /\ \A t, u \in Threads : t # u /\ pc[t] # "idle" /\ pc[u] # "idle" => ticket[t] # ticket[u]
=============================================================================
