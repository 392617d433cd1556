---- MODULE Typed ----
EXTENDS Integers, Sequences, Apalache, Variants

ASSUME ApaFoldSet(Append, <<>>, 1..2) = <<1, 2>> /\ ApaFoldSeqLeft(-, 9, <<1, 2>>) = 6 /\ Repeat(Append, 2, <<>>) = <<1, 2>>
ASSUME MkSeq(2, LAMBDA n : -n) = <<-1, -2>> /\ FunAsSeq(<<4, 5>>, 1, 2) = <<4>> /\ SetAsFun({<<1, 7>>}) = <<7>> /\ Guess({3}) = 3
ASSUME VariantFilter("A", {Variant("A", 1), Variant("B", 2)}) = {1} /\ VariantGetOrElse("A", Variant("B", 2), 0) = 0
====
