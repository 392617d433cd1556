\* induce certificate, format 1
---- MODULE RelayCertificate ----
\* An inductive invariant of Relay, for the constants in RelayCertificate.cfg. To check it:
\*   induce prove RelayCertificate.tla --inductive Certificate --invariant Level --invariant NotPast --property Grows
EXTENDS Relay, Integers, Naturals, Sequences
\* CHOOSE follows the order in which strings first appear. This is the spec's.
StringOrder == <<"fast", "easy", "who", "pace">>
CONSTANTS a_, b

Types_ ==
    /\ baton \in {None} \cup ([who : {b}, pace : {"fast"}])
    /\ queue \in Seq([who : {b}, pace : {"fast"}])
    /\ Len(queue) \in 0..2
    /\ DOMAIN times \subseteq {b}
    /\ (\A key1 \in DOMAIN times : (DOMAIN times[key1] = {1, 2} /\ times[key1][1] \in {"fast"} /\ times[key1][2] \in {0}))
    /\ laps >= 1
    /\ level \in {-1, 0}
    /\ wide \in -64..63
    /\ a \in {"fast"}

Lemma1_ == (wide \div 1) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma2 == (wide \div 16) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma3 == (wide \div 2) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma4 == (wide \div 32) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma5 == (wide \div 4) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma6 == (wide \div 8) % 2 = 1 => (wide \div 64) % 2 = 1
Lemma7 == baton \notin {None} => level >= 0

Certificate ==
    /\ Types_
    /\ Lemma1_
    /\ Lemma2
    /\ Lemma3
    /\ Lemma4
    /\ Lemma5
    /\ Lemma6
    /\ Lemma7
====
