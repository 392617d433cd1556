---- MODULE Recursion ----
EXTENDS Integers, Sequences, FiniteSets

RECURSIVE Even(_), Odd(_), Sum(_), Lazy(_, _), Twice(_), Subsets(_), Ask(_, _)
Even(n) == IF n = 0 THEN TRUE ELSE Odd(n - 1)
Odd(n) == IF n = 0 THEN FALSE ELSE Even(n - 1)
ASSUME Even(10) /\ Odd(7) /\ ~Odd(10)

Sum(s) == IF s = {} THEN 0 ELSE LET e == CHOOSE e \in s : TRUE IN Sum(s \ {e}) + e
ASSUME Sum(1..100) = 5050

\* An argument that is not needed may fail.
Lazy(s, first) == IF s = <<>> THEN 0 ELSE first + Lazy(Tail(s), Head(Tail(s)))
ASSUME Lazy(<<1, 2, 3>>, 1) = 6
Unless(c, a, b) == IF c THEN a ELSE b
Twice(n) == LET half == Twice(n - 1) IN Unless(n = 0, 1, half + half)
ASSUME Twice(30) = 1073741824

Map(F(_), s) == LET RECURSIVE Over(_)
                    Over(t) == IF t = <<>> THEN t ELSE <<F(Head(t))>> \o Over(Tail(t))
                IN  Over(s)
ASSUME \A k \in 1..2 : Map(LAMBDA n : n + k, <<1, 2>>) = <<1 + k, 2 + k>>
ASSUME Map(LAMBDA s : Map(LAMBDA n : n + Len(s), s), <<<<1>>, <<1, 2>>>>) = <<<<2>>, <<3, 4>>>>

\* Bound variables keep their values across a recursive call.
Subsets(s) == {s} \cup UNION {{t \cup {e} : t \in Subsets(s \ {e})} \cup Subsets(s \ {e}) : e \in s}
ASSUME Subsets(1..4) = SUBSET (1..4)

fib[n \in Nat] == IF n < 2 THEN n ELSE fib[n - 1] + fib[n - 2]
ASSUME fib[15] = 610
paths[a \in 0..4, b \in 0..4] == IF a = 0 \/ b = 0 THEN 1 ELSE paths[a - 1, b] + paths[a, b - 1]
ASSUME paths[4, 4] = 70 /\ Cardinality(DOMAIN paths) = 25
Powers(base) == LET p[n \in 1..3] == IF n = 1 THEN base ELSE base * p[n - 1] IN p
ASSUME {Powers(b) : b \in 2..3} = {<<2, 4, 8>>, <<3, 9, 27>>}
Scaled(k) == LET f[n \in Nat] == IF n = 0 THEN 0 ELSE k + f[n - 1] IN f
ASSUME \A k \in 1..3 : Scaled(k)[4] = 4 * k
Ask(f, n) == IF n = 0 THEN 0 ELSE f[n - 1] + Ask(f, n - 1)
sums[n \in 0..5] == 1 + Ask(sums, n)
ASSUME sums[5] = 32
size[n \in 1..3] == Cardinality(DOMAIN size) + n
ASSUME size[1] = 4
ways[i \in 0..4] == [j \in 0..4 |-> IF i = 0 \/ j = 0 THEN 1 ELSE ways[i - 1][j] + ways[i][j - 1] + j - j]
ASSUME ways[4][4] = 70 /\ ways[1] = [j \in 0..4 |-> j + 1]
cube[i \in 0..1] == [j \in 0..1 |-> [k \in 0..3 |-> IF k = 0 THEN i + j ELSE cube[i][j][k - 1] + k]]
ASSUME cube[1][1][3] = 8

ASSUME LET RECURSIVE Outer(_)
      Outer(n) == LET RECURSIVE Inner(_)
                      Inner(k) == IF k = 0 THEN (IF n = 0 THEN 1 ELSE Outer(n - 1)) ELSE Inner(k - 1) + n
                  IN  Inner(2) + Inner(0)
  IN  Outer(2) = 16
====
