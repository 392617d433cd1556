---- MODULE UndirectedGraphs ----
LOCAL INSTANCE InduceWalks

IsUndirectedGraph(g) == DOMAIN g = {"node", "edge"} /\ g.edge \subseteq {{a, b} : a, b \in g.node}
IsLoopFreeUndirectedGraph(g) == IsUndirectedGraph(g) /\ \A n \in g.node : {n} \notin g.edge
UndirectedSubgraph(g) ==
  UNION {[node : {nodes}, edge : SUBSET (g.edge \cap {{a, b} : a, b \in nodes})] : nodes \in SUBSET g.node}

Path(g) == InduceWalks(g.node, LAMBDA a, b : {a, b} \in g.edge)
SimplePath(g) == InduceSimpleWalks(g.node, LAMBDA a, b : {a, b} \in g.edge)

LOCAL Component(start, g) == InduceReachable(start, g.node, LAMBDA a, b : {a, b} \in g.edge)

ConnectedComponents(g) == {Component(n, g) : n \in g.node}
AreConnectedIn(from, to, g) == to \in Component(from, g)
IsStronglyConnected(g) == g.node # {} /\ Component(CHOOSE n \in g.node : TRUE, g) = g.node
====
