---- MODULE InducePrimitives ----
====
