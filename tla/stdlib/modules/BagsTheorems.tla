---- MODULE BagsTheorems ----
EXTENDS Bags, Integers, FiniteSets
====
