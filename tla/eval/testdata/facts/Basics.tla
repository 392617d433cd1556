---- MODULE Basics ----
EXTENDS Integers, Sequences, FiniteSets, TLC
CONSTANTS m1, m2

ASSUME (-7) \div 2 = -4 /\ 7 \div (-2) = -4 /\ (-7) % 3 = 2 /\ 2^10 = 1024 /\ (-1)^1001 = -1 /\ 0^5 = 0
ASSUME TRUE \/ 1 \div 0 = 0
ASSUME FALSE => Head(<<>>)
ASSUME (CASE 1 = 1 -> "a" [] 2 = 2 -> "b") = "a" /\ (CASE FALSE -> 1 [] OTHER -> 2) = 2
ASSUME m1 # m2 /\ m1 # 1 /\ {} # m1 /\ m1 \notin Nat /\ m1 \notin [a : Nat] /\ 1 \notin {m1, 2}

ASSUME (CHOOSE s \in {"zebra", "aardvark"} : TRUE) = "zebra"
ASSUME (CHOOSE m \in {m2, m1} : TRUE) = m1
ASSUME (CHOOSE s \in {{1, 2}, {9}} : TRUE) = {9}
ASSUME (CHOOSE s \in SUBSET (1..20) : Cardinality(s) = 2 /\ 1 \notin s) = {2, 3}
ASSUME (CHOOSE f \in [1..2 -> 1..3] : f[1] # f[2]) = <<1, 2>>
ASSUME (CHOOSE <<a, b>> \in (1..3) \X (1..3) : a > b) = <<2, 1>>

ASSUME {a + b : a \in 1..2, b \in {10, 20}} = {11, 12, 21, 22}
ASSUME {<<a, b>> \in (1..2) \X (1..2) : a < b} = {<<1, 2>>}
ASSUME UNION {1..2, {5}} = {1, 2, 5} /\ UNION {} = {} /\ (1..5) \ (2..4) = {1, 5} /\ (1..5) \cap {0, 3} = {3}
ASSUME Cardinality(SUBSET (1..10)) = 1024 /\ Cardinality([1..3 -> BOOLEAN]) = 8 /\ Cardinality(1..1000000000) = 1000000000
ASSUME [{} -> {}] = {<<>>} /\ [{1} -> {}] = {} /\ [a : {}, b : {1}] = {} /\ 3..1 = {}
ASSUME {SUBSET {1}, {{}, {1}}} = {{{}, {1}}}
ASSUME 1..1000 = {n \in 0..1000 : n > 0}
ASSUME <<1, -1>> \in Seq(Int) /\ <<1, -1>> \notin Seq(Nat) /\ (2 :> 1) \notin Seq(Nat)
ASSUME [a |-> 1, b |-> {"x"}] \in [a : Nat \ {0}, b : SUBSET STRING] /\ [a |-> 1] \notin [a : Nat, b : Nat]
ASSUME <<4, 6>> \in [1..2 -> {n \in Nat : n % 2 = 0}] /\ 3 \in Nat \cup {-1} /\ Nat \cap {-1, 1} = {1}
ASSUME <<7>> \in UNION {[1..n -> Nat] : n \in 0..2}
ASSUME {2} \in {s \in SUBSET (1..2) : (CHOOSE n \in s : TRUE) = 2}
ASSUME {5, 150} \in SUBSET (1..200) /\ {1, 2} \subseteq Nat
ASSUME \A k \in 1..3 : LET above == {n \in Nat : n > k} IN k + 1 \in above /\ k \notin above
ASSUME IsFiniteSet(SUBSET {1}) /\ ~IsFiniteSet(Nat)

ASSUME [n \in 1..2 |-> n] = <<1, 2>> /\ [s \in {"a"} |-> 1] = [a |-> 1] /\ [n \in {} |-> 1] = <<>>
ASSUME [a \in 1..2, b \in {5} |-> a + b][2, 5] = 7 /\ DOMAIN [a, b \in {1} |-> 0] = {<<1, 1>>}
ASSUME [<<1, 2>> EXCEPT ![1] = @ + 1, ![1] = @ * 5] = <<10, 2>>
ASSUME [[a |-> <<1, 2>>] EXCEPT !.a[2] = [<<@>> EXCEPT ![1] = @ + 1]] = [a |-> <<1, <<3>>>>]
ASSUME [(0 :> 1) EXCEPT ![5] = 1 \div 0] = (0 :> 1)
ASSUME (1 :> "a" @@ 1 :> "b" @@ 2 :> "c") = <<"a", "c">>
ASSUME [n \in Nat |-> n * n][12] = 144 /\ [[n \in Nat |-> n] EXCEPT ![3] = 0][3] = 0
ASSUME LET inverse[n \in 0..2] == 2 \div n IN inverse[1] = 2
ASSUME [a |-> Nat].a \cap {1} = {1}

ASSUME Append(<<1>>, 2) \o Tail(<<0, 3>>) = <<1, 2, 3>> /\ SubSeq(<<1, 2, 3>>, 2, 3) = <<2, 3>> /\ SubSeq(<<>>, 5, 4) = <<>>
ASSUME SelectSeq(<<1, 2, 3>>, LAMBDA n : n # 2) = <<1, 3>>
ASSUME "ab" \o "c" = "abc" /\ Len("abc") = 3 /\ SubSeq("abc", 2, 2) = "b" /\ Tail("abc") = "bc"
ASSUME SortSeq(<<3, 1, 2, 1>>, <) = <<1, 1, 2, 3>>
ASSUME SortSeq(<<<<2, 1>>, <<1, 2>>, <<2, 0>>>>, LAMBDA a, b : a[1] < b[1]) = <<<<1, 2>>, <<2, 1>>, <<2, 0>>>>
ASSUME Cardinality(Permutations({m1, m2})) = 2 /\ RandomElement({4}) = 4
ASSUME ToString(<<1, "a", {m1}, [f |-> TRUE], 0 :> 1>>) = "<<1, \"a\", {m1}, [f |-> TRUE], (0 :> 1)>>"
====
