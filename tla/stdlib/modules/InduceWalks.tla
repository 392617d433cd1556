---- MODULE InduceWalks ----
LOCAL INSTANCE Naturals
LOCAL INSTANCE Sequences
LOCAL INSTANCE InducePrimitives

\* What Graphs and UndirectedGraphs share. Linked(a, b) says that one step leads from a to b.
InduceWalks(nodes, Linked(_, _)) ==
  {walk \in Seq(nodes) : Len(walk) > 0 /\ \A place \in 2..Len(walk) : Linked(walk[place - 1], walk[place])}

InduceSimpleWalks(nodes, Linked(_, _)) ==
  LET Onward(walk) == {n \in nodes : Linked(walk[Len(walk)], n) /\ \A place \in DOMAIN walk : walk[place] # n}
      Longer(round, walks) == walks \cup UNION {{Append(walk, n) : n \in Onward(walk)} : walk \in walks}
  IN  InduceFoldSet(Longer, {<<n>> : n \in nodes}, nodes)

InduceReachable(start, nodes, Linked(_, _)) ==
  InduceFoldSet(LAMBDA round, seen : {n \in nodes : n \in seen \/ \E m \in seen : Linked(m, n)}, {start} \cap nodes, nodes)
====
