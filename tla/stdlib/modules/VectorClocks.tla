---- MODULE VectorClocks ----
EXTENDS Naturals, Sequences, Functions
LOCAL INSTANCE InducePrimitives

LOCAL TimeAt(clock, node) == IF node \in DOMAIN clock THEN clock[node] ELSE 0

\* No entry's clock is covered by that of an entry before it.
IsCausalOrder(log, Clock(_)) ==
  \A later \in 1..Len(log) : \A earlier \in 1..later - 1 :
    \E node \in DOMAIN Clock(log[later]) : TimeAt(Clock(log[later]), node) > TimeAt(Clock(log[earlier]), node)

\* An entry that happened before another has a smaller sum of times.
CausalOrder(log, Clock(_), Node(_), Nodes(_)) ==
  LET Sum(clock) == InduceFoldSet(LAMBDA node, total : total + clock[node], 0, Nodes(clock))
      ranked == {<<Sum(Clock(log[place])), place>> : place \in DOMAIN log}
  IN  InduceFoldSet(LAMBDA rank, sorted : Append(sorted, log[rank[2]]), <<>>, ranked)
====
