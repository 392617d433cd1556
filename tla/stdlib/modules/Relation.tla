---- MODULE Relation ----
LOCAL INSTANCE InducePrimitives

LOCAL RelatesAll(R(_, _), set) == \A a, b \in set : a = b \/ R(a, b) \/ R(b, a)

IsReflexiveUnder(R(_, _), set) == \A a \in set : R(a, a)
IsIrreflexiveUnder(R(_, _), set) == ~\E a \in set : R(a, a)
IsSymmetricUnder(R(_, _), set) == \A a, b \in set : R(a, b) => R(b, a)
IsAntiSymmetricUnder(R(_, _), set) == \A a, b \in set : a = b \/ ~R(a, b) \/ ~R(b, a)
IsAsymmetricUnder(R(_, _), set) == \A a, b \in set : R(a, b) => ~R(b, a)
IsTransitiveUnder(R(_, _), set) == \A a, b \in set : R(a, b) => \A c \in set : R(b, c) => R(a, c)
IsStrictlyPartiallyOrderedUnder(R(_, _), set) == IsIrreflexiveUnder(R, set) /\ IsTransitiveUnder(R, set)
IsPartiallyOrderedUnder(R(_, _), set) == IsReflexiveUnder(R, set) /\ IsAntiSymmetricUnder(R, set) /\ IsTransitiveUnder(R, set)
IsStrictlyTotallyOrderedUnder(R(_, _), set) == IsStrictlyPartiallyOrderedUnder(R, set) /\ RelatesAll(R, set)
IsTotallyOrderedUnder(R(_, _), set) == IsPartiallyOrderedUnder(R, set) /\ RelatesAll(R, set)

\* The same, for a relation given as a function from pairs to Booleans.
IsReflexive(r, set) == IsReflexiveUnder(LAMBDA a, b : r[a, b], set)
IsIrreflexive(r, set) == IsIrreflexiveUnder(LAMBDA a, b : r[a, b], set)
IsSymmetric(r, set) == IsSymmetricUnder(LAMBDA a, b : r[a, b], set)
IsAntiSymmetric(r, set) == IsAntiSymmetricUnder(LAMBDA a, b : r[a, b], set)
IsAsymmetric(r, set) == IsAsymmetricUnder(LAMBDA a, b : r[a, b], set)
IsTransitive(r, set) == IsTransitiveUnder(LAMBDA a, b : r[a, b], set)
IsStrictlyPartiallyOrdered(r, set) == IsStrictlyPartiallyOrderedUnder(LAMBDA a, b : r[a, b], set)
IsPartiallyOrdered(r, set) == IsPartiallyOrderedUnder(LAMBDA a, b : r[a, b], set)
IsStrictlyTotallyOrdered(r, set) == IsStrictlyTotallyOrderedUnder(LAMBDA a, b : r[a, b], set)
IsTotallyOrdered(r, set) == IsTotallyOrderedUnder(LAMBDA a, b : r[a, b], set)

\* Warshall's algorithm.
TransitiveClosure(r, set) ==
  InduceFoldSet(LAMBDA via, known : [a, b \in set |-> known[a, b] \/ (known[a, via] /\ known[via, b])],
                [a, b \in set |-> r[a, b]], set)
ReflexiveTransitiveClosure(r, set) == TransitiveClosure([a, b \in set |-> a = b \/ r[a, b]], set)
IsConnected(r, set) == ReflexiveTransitiveClosure(r, set) = [a, b \in set |-> TRUE]
====
