---- MODULE Ladder ----
EXTENDS Integers
VARIABLE x
Init == x = 0
Climb(n) == x + n <= 6 /\ x' = x + n
Next == \E n \in {1, 2} : Climb(n)

InRange == x \in 0..6
Below3 == x < 3
Below5 == x < 5
Below6 == x < 6
Positive == x > 0
AlwaysBelow5 == []Below5
Rises == [][x' > x]_x
ByOne == [][x' = x + 1]_x
Avoids6 == [][x' # 6]_x
NotTo4 == x' # 4
StartsAt1 == x = 1
Both == [](x >= 0) /\ ByOne
====
want: exit=0 --no-deadlock --invariant=InRange --property=Rises InRange=proved Rises=proved states=7
want: exit=0 --no-deadlock Evaluation=proved states=7
want: exit=11 --invariant=InRange Deadlock=violated trace=4
want: exit=12 --invariant=Positive trace=1
The shallowest failure is reported, whatever the order of the list.
want: exit=12 --invariant=Below5 --invariant=Below3 Below3=violated trace=3
want: exit=13 --invariant=Below3 --property=ByOne ByOne=violated trace=2
At equal depth: an invariant, then an action property, then a deadlock.
want: exit=12 --invariant=Below6 --property=Avoids6 Below6=violated trace=4
want: exit=13 --property=Avoids6 Avoids6=violated trace=4
As in TLC, []P is an invariant, and a state predicate is about the initial states.
want: exit=12 --property=AlwaysBelow5 trace=4
want: exit=13 --property=StartsAt1 trace=1
want: exit=12 --invariant=NotTo4 trace=3
want: exit=13 --property=Both Both=violated trace=2
want: exit=13 --all --invariant=InRange --invariant=Below3 --invariant=Below5 --property=ByOne InRange=proved Below3=violated Below5=violated ByOne=violated Deadlock=violated trace=2
want: exit=0 --depth=2 --invariant=Below5 Below5=bounded Deadlock=bounded
want: exit=12 --depth=3 --invariant=Below5 trace=4
want: exit=0 --depth=0 --property=ByOne ByOne=bounded
want: exit=13 --depth=1 --property=ByOne trace=2

