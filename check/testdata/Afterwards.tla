---- MODULE Afterwards ----
EXTENDS Integers, TLC
CONSTANT Longest
VARIABLE x
Init == x = 0
Next == x' = (x + 1) % 4
Reached == TLCGet("stats").diameter = Longest
====
want: exit=0 --const=Longest=4 Reached=proved engines=auto,explore
want: exit=10 --const=Longest=5 Reached=violated engines=auto,explore
