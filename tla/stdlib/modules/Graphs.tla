---- MODULE Graphs ----
LOCAL INSTANCE InduceWalks

IsDirectedGraph(g) == DOMAIN g = {"node", "edge"} /\ g.edge \in SUBSET (g.node \X g.node)
Transpose(g) == [node |-> g.node, edge |-> {<<to, from>> : <<from, to>> \in g.edge}]
IsUndirectedGraph(g) == IsDirectedGraph(g) /\ Transpose(g) = g
DirectedSubgraph(g) == UNION {[node : {nodes}, edge : SUBSET (g.edge \cap (nodes \X nodes))] : nodes \in SUBSET g.node}
UndirectedSubgraph(g) == {part \in DirectedSubgraph(g) : Transpose(part) = part}

Path(g) == InduceWalks(g.node, LAMBDA a, b : <<a, b>> \in g.edge)
SimplePath(g) == InduceSimpleWalks(g.node, LAMBDA a, b : <<a, b>> \in g.edge)

LOCAL Reached(start, g) == InduceReachable(start, g.node, LAMBDA a, b : <<a, b>> \in g.edge)

AreConnectedIn(from, to, g) == to \in Reached(from, g)
ConnectionsIn(g) == LET reached == [n \in g.node |-> Reached(n, g)] IN [from, to \in g.node |-> to \in reached[from]]
IsStronglyConnected(g) == \A n \in g.node : Reached(n, g) = g.node
IsTreeWithRoot(g, root) ==
  /\ IsDirectedGraph(g)
  /\ \A <<child, parent>> \in g.edge : child # root /\ \A other \in g.node \ {parent} : <<child, other>> \notin g.edge
  /\ g.node \subseteq Reached(root, Transpose(g))
====
