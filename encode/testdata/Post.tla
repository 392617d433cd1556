---- MODULE Post ----
(* Clerks that are alike, with every kind of value that a permutation can move. *)
EXTENDS Naturals, Sequences, FiniteSets, TLC
CONSTANTS Clerks, Nobody
VARIABLES desk, letters, queue, owed, last

Init == /\ desk = Nobody /\ letters = {} /\ queue = <<>>
        /\ owed = <<>> /\ last = Nobody

Join(c) == Len(queue) < 2 /\ queue' = Append(queue, c) /\ UNCHANGED <<desk, letters, owed>>
Sit(c) == queue # <<>> /\ Head(queue) = c /\ desk' = c /\ queue' = Tail(queue) /\ UNCHANGED <<letters, owed>>
Write(c) == /\ desk = c /\ Cardinality(letters) < 2
            /\ \E to \in Clerks \ {c} : letters' = letters \cup {[from |-> c, to |-> to]}
            /\ UNCHANGED <<desk, queue, owed>>
Read(c) == \E l \in letters :
             /\ l.to = c /\ letters' = letters \ {l} /\ owed' = (c :> l.from) @@ owed
             /\ UNCHANGED <<desk, queue>>
Next == \E c \in Clerks : (Join(c) \/ Sit(c) \/ Write(c) \/ Read(c)) /\ last' = c

Alike == Permutations(Clerks)
Present == <<desk, <<letters, queue>>, [debts |-> owed]>>
====
