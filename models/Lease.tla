------------------------------- MODULE Lease -------------------------------
(* A server lends one lock for a limited time. A client acts as the owner
   until its own timer runs out. The server's timer starts when it sends the
   grant, so the client must not count from the moment the grant arrives:
   it has to subtract the longest time that the network may take.          *)
EXTENDS Naturals, FiniteSets

CONSTANTS Clients,
          Term,      \* ticks for which the server lends the lock
          MaxDelay,  \* ticks that a grant may spend in the network
          Margin     \* ticks that a client takes off the term

ASSUME Margin < Term

VARIABLES lent,     \* ticks until the server may lend the lock again
          grants,   \* the grants in the network, with their ages
          client    \* each client's phase, and the ticks left on its timer

vars == <<lent, grants, client>>

Init == /\ lent = 0
        /\ grants = {}
        /\ client = [c \in Clients |-> [phase |-> "idle", left |-> 0]]

Ask(c) == /\ client[c].phase = "idle"
          /\ client' = [client EXCEPT ![c].phase = "waiting"]
          /\ UNCHANGED <<lent, grants>>

Grant(c) == /\ client[c].phase = "waiting"
            /\ lent = 0
            /\ lent' = Term
            /\ grants' = grants \cup {[to |-> c, age |-> 0]}
            /\ UNCHANGED client

Receive(c) == \E g \in grants :
                /\ g.to = c
                /\ client' = [client EXCEPT ![c] = [phase |-> "owner", left |-> Term - Margin]]
                /\ grants' = grants \ {g}
                /\ UNCHANGED lent

Countdown(timer) == IF timer.left > 1 THEN [timer EXCEPT !.left = @ - 1]
                    ELSE IF timer.left = 1 THEN [phase |-> "idle", left |-> 0]
                    ELSE timer

Tick == /\ lent > 0
        /\ \A g \in grants : g.age < MaxDelay
        /\ lent' = lent - 1
        /\ grants' = {[g EXCEPT !.age = @ + 1] : g \in grants}
        /\ client' = [c \in Clients |-> Countdown(client[c])]

Next == Tick \/ \E c \in Clients : Ask(c) \/ Grant(c) \/ Receive(c)

Spec == Init /\ [][Next]_vars

Owners == {c \in Clients : client[c].phase = "owner"}

TypeOK == /\ lent \in 0..Term
          /\ grants \subseteq [to : Clients, age : 0..MaxDelay]
          /\ client \in [Clients -> [phase : {"idle", "waiting", "owner"}, left : 0..Term]]

OneOwner == Cardinality(Owners) <= 1

\* A client becomes the owner only after it has asked.
AskFirst == [][\A c \in Owners' \ Owners : client[c].phase = "waiting"]_vars
=============================================================================
