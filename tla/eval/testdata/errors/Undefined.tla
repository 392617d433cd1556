---- MODULE Undefined ----
EXTENDS Integers, Sequences, FiniteSets, TLC, SequencesExt, IOUtils, Json

RECURSIVE Use(_, _)
Use(n, v) == IF n = 0 THEN v ELSE Use(n - 1, v)
half[n \in 1..3] == n \div 2

ASSUME 1 \div 0 = 0                         \* error: divides by zero
ASSUME 1 % (-2) = 0                         \* error: must be positive
ASSUME 0^0 = 1                              \* error: is undefined
ASSUME 2^(10^9) = 0                         \* error: overflows
ASSUME 2^62 + 2^62 = 0                      \* error: overflows
ASSUME (0 - 2^62) * 2 - 1 = 0               \* error: overflows
ASSUME 1 = "1"                              \* error: cannot compare
ASSUME <<1>> = <<"1">>                      \* error: cannot compare
ASSUME "a" \in {1}                          \* error: cannot compare
ASSUME "a" \in Nat                          \* error: cannot tell whether
ASSUME 1 + TRUE = 2                         \* error: expected an integer, but found TRUE
ASSUME 1 /\ TRUE                            \* error: expected TRUE or FALSE
ASSUME \E n \in 3 : TRUE                    \* error: expected a set
ASSUME \E <<a, b>> \in {1} : TRUE           \* error: expected a tuple of 2
ASSUME <<1>>[2] = 1                         \* error: 2 is not in the domain
ASSUME half[4] = 2                          \* error: 4 is not in the
ASSUME [a |-> 1].b = 1                      \* error: has no field "b"
ASSUME [1 EXCEPT ![1] = 1] = 1              \* error: expected a function
ASSUME Head(<<>>) = 1                       \* error: empty sequence
ASSUME Len(0 :> 1) = 1                      \* error: expected a sequence
ASSUME SubSeq(<<1>>, 1, 2) = <<>>           \* error: places 1..2
ASSUME Last(<<>>) = 1                       \* error: 0 is not in the domain
ASSUME CHOOSE b \in BOOLEAN : FALSE         \* error: CHOOSE found no element
ASSUME CHOOSE b : b                         \* error: has no bound
ASSUME CASE FALSE -> TRUE                   \* error: no arm
ASSUME \A n \in Nat : TRUE                  \* error: cannot list the elements of Nat
ASSUME {s \in SUBSET {1} : Head(<<>>)} = {}   \* error: empty sequence
ASSUME Use(3, Tail(<<>>))                   \* error: empty sequence
ASSUME Assert(FALSE, "why")                 \* error: assertion failed: "why"
ASSUME TLCGet(3)                            \* error: has no value
ASSUME IOExec(<<"true">>) = 0               \* error: would run a program
ASSUME JsonDeserialize("absent.json") = 0   \* error: cannot read
====
