---- MODULE Community ----
EXTENDS Integers, Sequences, FiniteSets, TLC, TLCExt, Bags, BagsExt, SequencesExt, FiniteSetsExt, Functions, Folds,
        Bitwise, Combinatorics, Relation, Randomization, Json, IOUtils, VectorClocks

bag == 1 :> 2 @@ 5 :> 1
ASSUME BagCardinality(bag) = 3 /\ IsABag(bag) /\ CopiesIn(2, bag) = 0 /\ BagIn(5, bag) /\ BagToSet(bag) = {1, 5}
ASSUME bag (+) SetToBag({5}) = (1 :> 2 @@ 5 :> 2) /\ bag (-) SetToBag({1, 5, 6}) = <<1>> /\ SetToBag({1}) \sqsubseteq bag
ASSUME Cardinality(SubBag(bag)) = 6 /\ BagOfAll(LAMBDA e : 0, bag) = 0 :> 3 /\ BagUnion({bag, <<1>>}) = (1 :> 3 @@ 5 :> 1)
ASSUME BagAdd(bag, 5)[5] = 2 /\ BagRemove(bag, 5) = <<2>> /\ BagRemoveAll(bag, 1) = 5 :> 1 /\ SumBag(bag) = 7 /\ ProductBag(bag) = 5
ASSUME FoldBag(Append, <<>>, bag) = <<1, 1, 5>>

ASSUME FoldSet(Cons, <<>>, 1..3) = <<3, 2, 1>> /\ ReduceSet(Cons, 1..3, <<>>) = <<3, 2, 1>>
ASSUME MapThenFoldSet(Cons, <<>>, LAMBDA n : 2 * n, Max, 1..3) = <<6, 4, 2>>
ASSUME FoldFunction(Cons, <<>>, <<7, 8>>) = <<8, 7>> /\ FoldFunctionOnSet(Cons, <<>>, <<7, 8, 9>>, {1, 3}) = <<9, 7>>
ASSUME FoldSeq(Cons, <<>>, <<7, 8>>) = <<8, 7>> /\ FoldLeft(Append, <<0>>, <<7, 8>>) = <<0, 7, 8>> /\ FoldRight(Cons, <<7, 8>>, <<0>>) = <<7, 8, 0>>
ASSUME FoldLeftDomain(Append, <<>>, <<7, 8>>) = <<1, 2>> /\ FoldRightDomain(Cons, <<7, 8>>, <<>>) = <<1, 2>>
ASSUME SumSet(1..4) = 10 /\ ProductSet(1..4) = 24 /\ MapThenSumSet(LAMBDA n : 1, 1..4) = 4 /\ Quantify(1..4, LAMBDA n : n > 1) = 3
ASSUME Max({-3, 2}) = 2 /\ Min({-3, 2}) = -3 /\ SymDiff(1..2, 2..3) = {1, 3} /\ ChooseUnique(1..3, LAMBDA n : n > 2) = 3
ASSUME kSubset(2, 1..3) = {{1, 2}, {1, 3}, {2, 3}} /\ Choices({{1, 2}, {2}}) = {{1, 2}, {2}}

ASSUME AntiFunction(<<2, 3, 1>>) = <<3, 1, 2>> /\ Inverse(<<2>>, {1}, {1, 2}) = <<1, 1>> /\ Pointwise(<<1>>, <<2>>, +) = <<3>>
ASSUME RestrictValues(<<5, 6>>, LAMBDA v : v > 5) = 2 :> 6 /\ RestrictDomain(<<5, 6>>, LAMBDA k : k = 1) = <<5>> /\ IsRestriction(<<5>>, <<5, 6>>)
ASSUME Cardinality(Injection(1..2, 1..3)) = 6 /\ Cardinality(Surjection(1..3, 1..2)) = 6 /\ Bijection(1..2, 1..3) = {} /\ ~ExistsSurjection({1}, {})

ASSUME SetToSeq({3, 1}) = <<1, 3>> /\ SetToSortSeq(1..3, >) = <<3, 2, 1>> /\ SetToSeqs({4, 5}) = {<<4, 5>>, <<5, 4>>}
ASSUME Cardinality(SetToAllKPermutations(1..3)) = 16 /\ Cardinality(SeqOf(BOOLEAN, 2)) = 7 /\ ToSet(<<1, 1>>) = {1}
ASSUME Reverse(<<1, 2>>) = <<2, 1>> /\ Front(<<1, 2>>) = <<1>> /\ Last(<<1, 2>>) = 2 /\ SeqMod(6, 3) = 3 /\ SeqMod(7, 3) = 1
ASSUME InsertAt(<<1, 3>>, 2, 2) = <<1, 2, 3>> /\ RemoveAt(<<1, 2>>, 1) = <<2>> /\ ReplaceAll(<<1, 2, 1>>, 1, 0) = <<0, 2, 0>>
ASSUME Remove(<<1, 2, 1>>, 1) = <<2>> /\ RemoveFirst(<<1, 2, 1>>, 1) = <<2, 1>> /\ Contains(<<1, 2>>, 2)
ASSUME SelectInSeq(<<5, 6, 6>>, LAMBDA n : n = 6) = 2 /\ SelectLastInSeq(<<5, 6, 6>>, LAMBDA n : n = 6) = 3
ASSUME SelectInSubSeq(<<6, 5, 6, 6>>, 2, 4, LAMBDA n : n = 6) = 3 /\ SelectLastInSubSeq(<<6, 5, 6, 6>>, 2, 3, LAMBDA n : n = 6) = 3
ASSUME IsPrefix(<<1>>, <<1, 2>>) /\ ~IsPrefix(<<1, 2>>, <<1>>) /\ IsStrictSuffix(<<2>>, <<1, 2>>) /\ IsPrefix("a", "ab")
ASSUME LongestCommonPrefix({<<1, 2, 3>>, <<1, 2, 4>>}) = <<1, 2>> /\ Cardinality(SubSeqs(<<1, 2, 3>>)) = 7 /\ Cardinality(AllSubSeqs(<<1, 2, 3>>)) = 8
ASSUME FlattenSeq(<<<<1>>, <<2, 3>>>>) = <<1, 2, 3>> /\ Zip(<<1, 2>>, <<3>>) = <<<<1, 3>>>> /\ Interleave(<<1>>, <<2>>) = <<<<1>>, <<2>>>>
ASSUME IndexFirstSubSeq(<<2>>, <<1, 2, 2>>) = 2 /\ ReplaceFirstSubSeq(<<0>>, <<2>>, <<1, 2, 2>>) = <<1, 0, 2>>
ASSUME ReplaceAllSubSeqs("x", "ab", "abcab") = "xcx"

ASSUME (12 & 10) = 8 /\ (12 | 10) = 14 /\ (12 ^^ 10) = 6 /\ Not(5) = 2 /\ shiftR(12, 2) = 3
ASSUME factorial[5] = 120 /\ choose(5, 2) = 10
successor == [a, b \in 1..3 |-> b = a + 1]
ASSUME TransitiveClosure(successor, 1..3) = [a, b \in 1..3 |-> a < b] /\ ~IsTransitive(successor, 1..3) /\ ~IsConnected(successor, 1..3)
ASSUME IsTotallyOrderedUnder(<=, 1..3) /\ IsStrictlyTotallyOrderedUnder(<, 1..3) /\ ~IsPartiallyOrderedUnder(<, 1..3)

ASSUME Cardinality(RandomSubset(3, [1..20 -> BOOLEAN])) = 3 /\ RandomSetOfSubsets(2, 1, 1..3) \subseteq SUBSET (1..3)
ASSUME ToJson([a |-> <<1, TRUE, {"s"}>>]) = "{\"a\":[1,true,[\"s\"]]}" /\ ToJson(0 :> 1) = "{\"0\":1}" /\ atoi("-12") = -12
ASSUME TLCGetOrDefault(7, 1) = 1 /\ AssertEq(1, 1)

early == [node |-> "a", clock |-> [a |-> 1]]
late == [node |-> "b", clock |-> [a |-> 1, b |-> 1]]
ASSUME CausalOrder(<<late, early>>, LAMBDA e : e.clock, LAMBDA e : e.node, LAMBDA c : DOMAIN c) = <<early, late>>
ASSUME IsCausalOrder(<<early, late>>, LAMBDA e : e.clock) /\ ~IsCausalOrder(<<late, early>>, LAMBDA e : e.clock)

D == INSTANCE DyadicRationals
ASSUME D!Add(D!Half(D!One), D!Half(D!One)) = D!One /\ D!PrettyPrint(D!Half(D!One)) = "1/2" /\ ~D!IsDyadicRational([num |-> 1, den |-> 6])

G == INSTANCE Graphs
tree == [node |-> 1..3, edge |-> {<<2, 1>>, <<3, 2>>}]
ASSUME G!IsTreeWithRoot(tree, 1) /\ ~G!IsTreeWithRoot(tree, 3) /\ ~G!IsStronglyConnected(tree) /\ G!ConnectionsIn(tree)[3, 1]
ASSUME Cardinality(G!SimplePath(tree)) = 6 /\ <<3, 2>> \in G!Path(tree) /\ Cardinality(G!DirectedSubgraph(tree)) = 13
U == INSTANCE UndirectedGraphs
pair == [node |-> 1..3, edge |-> {{1, 2}}]
ASSUME U!ConnectedComponents(pair) = {{1, 2}, {3}} /\ U!IsLoopFreeUndirectedGraph(pair) /\ ~U!AreConnectedIn(1, 3, pair)

S == INSTANCE SVG
ASSUME S!SVGElemToString(S!Group(<<S!Group(<<>>, <<>>)>>, [font_size |-> "2"])) = "<g font-size='2'><g></g></g>"
ASSUME S!NodeOfRingNetwork(0, 0, 10, 1, 4) = [x |-> 0, y |-> 10]
====
