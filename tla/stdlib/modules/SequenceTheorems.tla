---- MODULE SequenceTheorems ----
EXTENDS Sequences, Integers, Functions, WellFoundedInduction
====
