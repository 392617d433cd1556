-------------------------------- MODULE MESI --------------------------------
(***************************************************************************)
(* Directory-based MESI for one cache line.  N caches exchange messages    *)
(* with a home node over a network that reorders them.  The home serves    *)
(* one request at a time, out of a bounded input buffer.                   *)
(*                                                                         *)
(* Every store is taken to write a value never seen before.  So all that   *)
(* matters of a copy is whether it is fresh, and a store makes every other *)
(* copy stale: in the caches, in memory and in flight.                     *)
(***************************************************************************)
EXTENDS Naturals, FiniteSets

CONSTANTS
    N,             \* cores
    RequestSlots,  \* room for requests in the home's input buffer
    Fault          \* "none", or the defect to plant

ASSUME N >= 2 /\ RequestSlots \in Nat
ASSUME Fault \in {"none", "lost-inv", "late-put", "shared-queue",
                  "few-response-slots", "no-write-back-entry", "silent-evict"}

VARIABLES
    state,      \* of the line, in each cache
    fresh,      \* whether each cache has the newest value
    directory,  \* the home's record: uncached, shared or exclusive
    sharers,
    owner,
    memory,     \* whether memory has the newest value
    serving,    \* the request that the home is busy with
    awaited,    \* the caches that owe the home an InvAck
    link,       \* messages on their way to the home
    buffer,     \* messages in its input buffer
    toCaches    \* messages on their way to a cache

caches == <<state, fresh>>
record == <<directory, sharers, owner>>
home   == <<record, memory, serving, awaited>>
vars   == <<caches, home, link, buffer, toCaches>>

Cores  == 1..N
NoCore == 0
Idle   == [kind |-> "none", core |-> NoCore]

\* A transient state is named from-to.  IS, IM and SM wait for data, the rest for a PutAck.
Stable   == {"I", "S", "E", "M"}
Fetching == {"IS", "IM", "SM"}
Evicting == {"SI", "EI", "MI", "II"}

Puts      == {"PutS", "PutE", "PutM"}
Requests  == {"GetS", "GetM"} \cup Puts
Answers   == {"Data", "EvictedData"}   \* to a forward: from the cache, or its write-back entry
Responses == {"InvAck"} \cup Answers
Grants    == {"GrantS", "GrantE", "GrantM"}
Commands  == {"Inv", "FwdGetS", "FwdGetM", "PutAck"}

\* The home is at one end of every message, and `core` is at the other.
Carry(kind, c, isFresh) == [kind |-> kind, core |-> c, fresh |-> isFresh]
Signal(kind, c)         == Carry(kind, c, FALSE)
Messages(kinds)         == [kind : kinds, core : Cores, fresh : BOOLEAN]

Count(messages, kinds) == Cardinality({m \in messages : m.kind \in kinds})

TypeOK ==
    /\ state \in [Cores -> Stable \cup Fetching \cup Evicting]
    /\ fresh \in [Cores -> BOOLEAN]
    /\ directory \in {"uncached", "shared", "exclusive"}
    /\ sharers \subseteq Cores
    /\ owner \in Cores \cup {NoCore}
    /\ memory \in BOOLEAN
    /\ serving \in [kind : {"GetS", "GetM"}, core : Cores] \cup {Idle}
    /\ awaited \subseteq Cores
    /\ link \subseteq Messages(Requests \cup Responses)
    /\ buffer \subseteq Messages(Requests \cup Responses)
    /\ toCaches \subseteq Messages(Grants \cup Commands)

Init ==
    /\ state = [c \in Cores |-> "I"]
    /\ fresh = [c \in Cores |-> FALSE]
    /\ directory = "uncached" /\ sharers = {} /\ owner = NoCore
    /\ memory = TRUE
    /\ serving = Idle /\ awaited = {}
    /\ link = {} /\ buffer = {} /\ toCaches = {}

Become(c, s) == state' = [state EXCEPT ![c] = s]

Stale(messages) == {Signal(m.kind, m.core) : m \in messages}

\* Core c stores, while `inFlight` is still on its way to the caches.
Write(c, inFlight) ==
    /\ Become(c, "M")
    /\ fresh' = [d \in Cores |-> d = c]
    /\ memory' = FALSE
    /\ link' = Stale(link) /\ buffer' = Stale(buffer) /\ toCaches' = Stale(inFlight)

-----------------------------------------------------------------------------
(* A core's accesses.  It has at most one request outstanding.              *)

Readable(c) == state[c] \in {"S", "SM", "E", "M"}
Writable(c) == state[c] \in {"E", "M"}

Ask(c, waiting, request) ==
    /\ Become(c, waiting)
    /\ link' = link \cup {request}
    /\ UNCHANGED <<fresh, home, buffer, toCaches>>

LoadHit(c)  == Readable(c) /\ UNCHANGED vars
LoadMiss(c) == state[c] = "I" /\ Ask(c, "IS", Signal("GetS", c))

StoreHit(c) ==
    /\ Writable(c)
    /\ Write(c, toCaches)
    /\ UNCHANGED <<record, serving, awaited>>

StoreMiss(c) ==
    /\ state[c] \in {"I", "S"}
    /\ Ask(c, IF state[c] = "S" THEN "SM" ELSE "IM", Signal("GetM", c))

Evict(c) ==
    /\ state[c] \in {"S", "E", "M"}
    /\ CASE state[c] = "M" -> Ask(c, IF Fault = "no-write-back-entry" THEN "I" ELSE "MI",
                                  Carry("PutM", c, fresh[c]))
         [] state[c] = "E" -> Ask(c, "EI", Signal("PutE", c))
         [] state[c] = "S" -> IF Fault = "silent-evict"
                              THEN /\ Become(c, "I")
                                   /\ UNCHANGED <<fresh, home, link, buffer, toCaches>>
                              ELSE Ask(c, "SI", Signal("PutS", c))

-----------------------------------------------------------------------------
(* The input buffer.  Responses have slots of their own, since the home     *)
(* needs them to finish the request that holds up all the others.           *)

ResponseSlots == IF Fault = "few-response-slots" THEN N - 2 ELSE N - 1

HasRoom(kind) ==
    IF Fault = "shared-queue" THEN Cardinality(buffer) < RequestSlots
    ELSE IF kind \in Requests THEN Count(buffer, Requests) < RequestSlots
    ELSE Count(buffer, Responses) < ResponseSlots

Enter(kind, c) ==
    /\ \E m \in link :
          /\ m.kind = kind /\ m.core = c
          /\ HasRoom(kind)
          /\ link' = link \ {m}
          /\ buffer' = buffer \cup {m}
    /\ sharers' = IF Fault = "lost-inv" /\ kind = "GetM" THEN sharers \ {c} ELSE sharers
    /\ UNCHANGED <<caches, directory, owner, memory, serving, awaited, toCaches>>

-----------------------------------------------------------------------------
(* The home.  It records a new holder when the grant arrives, not before.   *)

CanHandle(m) == m.kind \in Responses \/ serving = Idle

Take(m) ==
    /\ m \in buffer /\ CanHandle(m)
    /\ buffer' = buffer \ {m}
    /\ UNCHANGED <<caches, link>>

Send(messages) == toCaches' = toCaches \cup messages

HandleGetS(c) ==
    /\ Take(Signal("GetS", c))
    /\ serving' = [kind |-> "GetS", core |-> c]
    /\ Send({CASE directory = "uncached"  -> Carry("GrantE", c, memory)
               [] directory = "shared"    -> Carry("GrantS", c, memory)
               [] directory = "exclusive" -> Signal("FwdGetS", owner)})
    /\ UNCHANGED <<record, memory, awaited>>

HandleGetM(c) ==
    /\ Take(Signal("GetM", c))
    /\ serving' = [kind |-> "GetM", core |-> c]
    /\ IF directory = "exclusive"
       THEN Send({Signal("FwdGetM", owner)}) /\ UNCHANGED awaited
       ELSE /\ awaited' = sharers \ {c}
            /\ Send(IF awaited' = {} THEN {Carry("GrantM", c, memory)}
                    ELSE {Signal("Inv", d) : d \in awaited'})
    /\ UNCHANGED <<record, memory>>

HandleInvAck(c) ==
    /\ c \in awaited
    /\ Take(Signal("InvAck", c))
    /\ awaited' = awaited \ {c}
    /\ sharers' = sharers \ {c}
    /\ Send(IF awaited' = {} THEN {Carry("GrantM", serving.core, memory)} ELSE {})
    /\ UNCHANGED <<directory, owner, memory, serving>>

\* The owner has answered a forward.  A shared line must be current in memory.
HandleData(c) ==
    /\ serving # Idle
    /\ \E m \in buffer :
          /\ m.kind \in Answers /\ m.core = c
          /\ Take(m)
          /\ IF serving.kind = "GetS"
             THEN /\ memory' = m.fresh
                  /\ directory' = "shared" /\ owner' = NoCore
                  /\ sharers' = IF m.kind = "Data" THEN {c} ELSE {}
                  /\ Send({Carry("GrantS", serving.core, m.fresh)})
             ELSE /\ Send({Carry("GrantM", serving.core, m.fresh)})
                  /\ UNCHANGED <<record, memory>>
    /\ UNCHANGED <<serving, awaited>>

\* A Put is late if a forward took the line away first; its data must then be dropped.
FromOwner(m) ==
    /\ directory = "exclusive"
    /\ owner = m.core \/ (Fault = "late-put" /\ m.kind = "PutM")

HandlePut(c) ==
    /\ \E m \in buffer :
          /\ m.kind \in Puts /\ m.core = c
          /\ Take(m)
          /\ IF FromOwner(m)
             THEN /\ memory' = IF m.kind = "PutM" THEN m.fresh ELSE memory
                  /\ directory' = "uncached" /\ owner' = NoCore
                  /\ UNCHANGED sharers
             ELSE /\ sharers' = sharers \ {c}
                  /\ directory' = IF directory = "shared" /\ sharers' = {}
                                  THEN "uncached" ELSE directory
                  /\ UNCHANGED <<owner, memory>>
    /\ Send({Signal("PutAck", c)})
    /\ UNCHANGED <<serving, awaited>>

-----------------------------------------------------------------------------
(* A cache takes a message at any time.  These tables give its next state;  *)
(* a message that finds it in any other state is a protocol error.          *)

OnInv     == [S |-> "I", SM |-> "IM", SI |-> "II"]
OnFwdGetS == [E |-> "S", M |-> "S", EI |-> "SI", MI |-> "SI"]
OnFwdGetM == [E |-> "I", M |-> "I", EI |-> "II", MI |-> "II"]
OnPutAck  == [s \in Evicting |-> "I"]

Accepts(kind) ==
    CASE kind = "Inv"     -> DOMAIN OnInv
      [] kind = "FwdGetS" -> DOMAIN OnFwdGetS
      [] kind = "FwdGetM" -> DOMAIN OnFwdGetM
      [] kind = "PutAck"  -> DOMAIN OnPutAck
      [] kind = "GrantM"  -> {"IM", "SM"}
      [] OTHER            -> {"IS"}

Arrives(kind, c) == Signal(kind, c) \in toCaches /\ state[c] \in Accepts(kind)

Obey(kind, c, table, replies) ==
    /\ toCaches' = toCaches \ {Signal(kind, c)}
    /\ Become(c, table[state[c]])
    /\ fresh' = [fresh EXCEPT ![c] = @ /\ table[state[c]] \in {"S", "SI"}]
    /\ link' = link \cup replies
    /\ UNCHANGED <<home, buffer>>

Answer(c) == Carry(IF state[c] \in Evicting THEN "EvictedData" ELSE "Data", c, fresh[c])

DeliverInv(c)     == Arrives("Inv", c) /\ Obey("Inv", c, OnInv, {Signal("InvAck", c)})
DeliverFwdGetS(c) == Arrives("FwdGetS", c) /\ Obey("FwdGetS", c, OnFwdGetS, {Answer(c)})
DeliverFwdGetM(c) == Arrives("FwdGetM", c) /\ Obey("FwdGetM", c, OnFwdGetM, {Answer(c)})
DeliverPutAck(c)  == Arrives("PutAck", c) /\ Obey("PutAck", c, OnPutAck, {})

\* The grant frees the home, and the stalled access completes in the same step.
DeliverGrant(c) ==
    /\ \E m \in toCaches :
          /\ m.kind \in Grants /\ m.core = c /\ state[c] \in Accepts(m.kind)
          /\ IF m.kind = "GrantS"
             THEN directory' = "shared" /\ sharers' = sharers \cup {c} /\ UNCHANGED owner
             ELSE directory' = "exclusive" /\ sharers' = {} /\ owner' = c
          /\ IF m.kind = "GrantM"
             THEN Write(c, toCaches \ {m})
             ELSE /\ Become(c, IF m.kind = "GrantS" THEN "S" ELSE "E")
                  /\ fresh' = [fresh EXCEPT ![c] = m.fresh]
                  /\ toCaches' = toCaches \ {m}
                  /\ UNCHANGED <<memory, link, buffer>>
    /\ serving' = Idle
    /\ UNCHANGED awaited

-----------------------------------------------------------------------------
Next == \E c \in Cores :
    \/ LoadHit(c) \/ LoadMiss(c) \/ StoreHit(c) \/ StoreMiss(c) \/ Evict(c)
    \/ \E kind \in Requests \cup Responses : Enter(kind, c)
    \/ HandleGetS(c) \/ HandleGetM(c) \/ HandleInvAck(c) \/ HandleData(c) \/ HandlePut(c)
    \/ DeliverGrant(c) \/ DeliverInv(c) \/ DeliverFwdGetS(c) \/ DeliverFwdGetM(c)
    \/ DeliverPutAck(c)

Spec == Init /\ [][Next]_vars

-----------------------------------------------------------------------------
\* Whatever a load could return is the newest value.
Values == \A c \in Cores : Readable(c) => fresh[c]

\* The home knows where the newest value is.
Authority ==
    /\ \A c \in Cores : Writable(c) => directory = "exclusive" /\ owner = c
    /\ directory # "exclusive" => memory

\* A single writer, or any number of readers.
SWMR == \A c, d \in Cores : Writable(c) /\ Readable(d) => c = d

LegalMessages ==
    /\ \A m \in toCaches : state[m.core] \in Accepts(m.kind)
    /\ \A m \in buffer :
          /\ m.kind = "InvAck" => m.core \in awaited
          /\ m.kind \in Answers => serving # Idle /\ m.core = owner
          /\ m.kind = "GetM" /\ CanHandle(m) => m.core # owner

\* There is a slot for every response, even for those still on the link.
ResponsesFit == Count(link \cup buffer, Responses) <= ResponseSlots

AtRest == link = {} /\ buffer = {} /\ toCaches = {}

\* While there are messages, one of them can move.
Progress ==
    \/ AtRest
    \/ toCaches # {}
    \/ \E m \in link : HasRoom(m.kind)
    \/ \E m \in buffer : CanHandle(m)

ExactAtRest ==
    AtRest =>
        /\ serving = Idle
        /\ \A c \in Cores : state[c] \in Stable
        /\ {c \in Cores : state[c] # "I"} = CASE directory = "uncached"  -> {}
                                              [] directory = "shared"    -> sharers
                                              [] directory = "exclusive" -> {owner}
        /\ memory \/ \E c \in Cores : state[c] = "M" /\ fresh[c]

-----------------------------------------------------------------------------
(* Races, as states in which the racing step is enabled.                    *)

Meets(kind, s) == \E m \in toCaches : m.kind = kind /\ state[m.core] = s
Late(kind)     == \E m \in buffer : m.kind = kind /\ CanHandle(m) /\ m.core # owner

GetMQueuesBehindBusy == serving # Idle /\ \E m \in link : m.kind = "GetM" /\ HasRoom(m.kind)
RequestWaitsForRoom  == \E m \in link : m.kind \in Requests /\ ~HasRoom(m.kind)
LoadHitsInUpgrade    == \E c \in Cores : state[c] = "SM" /\ Readable(c)
=============================================================================
