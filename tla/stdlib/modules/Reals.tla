---- MODULE Reals ----
EXTENDS Integers
====
