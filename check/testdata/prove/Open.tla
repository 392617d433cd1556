---- MODULE Open ----
\* Each line that starts with "prove" gives an invariant, a verdict, and words of the reason.
EXTENDS Integers, Sequences, FiniteSets
VARIABLES queue, issued, last

Lanes == {"a", "b"}
Init == queue = [l \in Lanes |-> <<>>] /\ issued = {} /\ last = 0
Put(l) == /\ Len(queue[l]) < 4 /\ Cardinality(issued) < 2
          /\ last' = last + 1 /\ issued' = issued \cup {last'}
          /\ queue' = [queue EXCEPT ![l] = Append(@, last')]
Take(l) == queue[l] # <<>> /\ queue' = [queue EXCEPT ![l] = Tail(@)] /\ UNCHANGED <<issued, last>>
Forget == \E n \in issued : issued' = issued \ {n} /\ UNCHANGED <<queue, last>>
Next == Forget \/ \E l \in Lanes : Put(l) \/ Take(l)

Queues == queue \in [Lanes -> Seq(Nat)]
Short(n) == \A l \in Lanes : Len(queue[l]) <= n
Few == issued \subseteq Nat /\ Cardinality(issued) <= 2
Issued == last \in Nat /\ \A n \in issued : n <= last

\* prove Bounded: proved
Bounded == Queues /\ Short(4) /\ Few /\ Issued
\* prove Backwards: proved
Backwards == Issued /\ Few /\ Short(4) /\ Queues
\* prove Filtered: proved
Filtered == queue \in [Lanes -> {q \in Seq(Nat) : Len(q) < 5}] /\ Few /\ Issued
\* prove Piecewise: proved
Piecewise == /\ DOMAIN queue = Lanes /\ Few /\ last >= 0
             /\ \A l \in DOMAIN queue : /\ DOMAIN queue[l] = 1..Len(queue[l]) /\ Len(queue[l]) \in 0..4
                                        /\ \A i \in 1..Len(queue[l]) : queue[l][i] \in Int
\* prove Cases: proved
Cases == Queues /\ Short(4) /\ Few /\ (last = 0 \/ last \in Nat \ {0})
\* prove TooShort: failed: Put does not preserve
TooShort == Queues /\ Short(3) /\ Few /\ Issued
\* prove AnyLength: unknown: the size of queue.a is open
AnyLength == Queues /\ Few /\ Issued
\* This is false, but only of queues that are longer than those tried.
\* prove PastTheCap: unknown: the size of queue.a is open
PastTheCap == Queues /\ Few /\ Issued /\ \A l \in Lanes : Len(queue[l]) # 5
\* prove AnyNumber: unknown: the size of issued is open
AnyNumber == Queues /\ Short(4) /\ issued \subseteq Nat /\ Issued
\* prove OpenAndWrong: failed: Put does not preserve
OpenAndWrong == Queues /\ Few /\ Issued /\ last < 1000000000000
\* prove Untyped: unknown: does not say what last can be
Untyped == Queues /\ Short(4) /\ Few
\* prove Partial: failed: cannot be evaluated in a state that the other conjuncts allow
Partial == Bounded /\ (last > 0 => Head(queue["a"]) >= 0)
====
