---- MODULE Relay ----
\* ENABLED, composition, a primed parameter, and an action under a universal quantifier.
EXTENDS Naturals
VARIABLES lamp, n, stuck
Set(variable, to) == variable' = to
Init == lamp \in [1..3 -> BOOLEAN] /\ n = 0 /\ stuck = FALSE
Raise == n < 4 /\ lamp[(n % 3) + 1] /\ Set(n, n + 1) /\ UNCHANGED <<lamp, stuck>>
Rewire == /\ lamp' \in {f \in [1..3 -> BOOLEAN] : f[1] # lamp[2]}
          /\ \A i \in 1..n : i < 3 => n' \in {0, i}
          /\ n = 0 => n' = 0
          /\ stuck' = ~ENABLED <<Raise>>_n
Next == (Raise \cdot Raise) \/ Rewire
====
