---- MODULE SequencesExtTheorems ----
EXTENDS Sequences, SequencesExt, Integers, Functions, WellFoundedInduction
====
