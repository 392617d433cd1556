---- MODULE Statistics ----
EXTENDS Naturals
====
