---- MODULE Mailboxes ----
\* Queues of records whose fields differ, and a null mixed with records.
EXTENDS Naturals, Sequences
VARIABLES box, held
None == [kind |-> "none"]
Procs == {"p", "q"}
Init == box = [p \in Procs |-> <<>>] /\ held = None
Post(p, m) == Len(box[p]) < 2 /\ box' = [box EXCEPT ![p] = Append(@, m)] /\ UNCHANGED held
Take(p) == box[p] # <<>> /\ held' = Head(box[p]) /\ box' = [box EXCEPT ![p] = Tail(@)]
Purge(p) == box' = [box EXCEPT ![p] = SelectSeq(@, LAMBDA m : m.kind # "ping")] /\ UNCHANGED held
Spill == /\ held.kind = "data" /\ Len(box[held.to]) = 0 /\ held' = None
         /\ box' = [box EXCEPT ![held.to] = SubSeq(box["p"] \o box["q"], 1, Len(box["p"]))]
Next == \/ \E p \in Procs : Post(p, [kind |-> "ping"]) \/ Take(p) \/ Purge(p)
        \/ \E p \in Procs, n \in 1..2 : Post("p", [kind |-> "data", to |-> p, size |-> n])
        \/ Spill
====
