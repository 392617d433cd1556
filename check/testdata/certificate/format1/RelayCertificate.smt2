; induce certificate, format 1
; A proof for the module Relay. It is valid if every check below is unsat.
; module: Relay.tla, sha256 78cd1e5cc07fe31c5acc17a5090cb31f5a9ecd4bafd6bdc2ad726cc61a59122c
; constant: Runners={b}
; rules out: a violation of Level
; rules out: a violation of NotPast
; rules out: a violation of Grows
; rules out: deadlock
; rules out: an evaluation error, and any value that the bits cannot hold
(set-info :smt-lib-version 2.6)
(set-logic QF_UF)

; The bits of a state, with what each says.
(declare-const s0 Bool) ; baton \notin {None}
(declare-const s1 Bool) ; Len(queue) >= 1
(declare-const s2 Bool) ; Len(queue) >= 2
(declare-const s3 Bool) ; b \in DOMAIN times
(declare-const s4 Bool) ; level >= 0
(declare-const s5 Bool) ; (wide \div 1) % 2 = 1
(declare-const s6 Bool) ; (wide \div 2) % 2 = 1
(declare-const s7 Bool) ; (wide \div 4) % 2 = 1
(declare-const s8 Bool) ; (wide \div 8) % 2 = 1
(declare-const s9 Bool) ; (wide \div 16) % 2 = 1
(declare-const s10 Bool) ; (wide \div 32) % 2 = 1
(declare-const s11 Bool) ; (wide \div 64) % 2 = 1

; The invariant, one lemma a line.
(define-fun invariant ((s0 Bool)(s1 Bool)(s2 Bool)(s3 Bool)(s4 Bool)(s5 Bool)(s6 Bool)(s7 Bool)(s8 Bool)(s9 Bool)(s10 Bool)(s11 Bool)) Bool (and true true
  (or (not s0) s4)
  (or s1 (not s2))
  (or s11 (not s6))
  (or s11 (not s5))
  (or s11 (not s7))
  (or s11 (not s8))
  (or s11 (not s9))
  (or (not s10) s11)
))

; Initially, by Init: the invariant holds, and nothing fails.
(push 1)
(declare-const s8_next Bool)
(assert (= s8_next true))
(declare-const s9_next Bool)
(assert (= s9_next true))
(declare-const s11_next Bool)
(assert (= s11_next true))
(assert (and true (not (invariant false false false false false false false false s8_next s9_next false s11_next))))
(check-sat)
(pop 1)

; From here on, the state satisfies the invariant.
(assert (invariant s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11))

; Nothing fails in the state.
(push 1)
(declare-const b29 Bool)
(assert (= b29 (and (not s5) (not s6))))
(declare-const b25 Bool)
(assert (= b25 (and (not s1) (not s2))))
(declare-const b26 Bool)
(assert (= b26 (and (not s0) (not b25))))
(declare-const b27 Bool)
(assert (= b27 (and (not s1) b26)))
(assert (or (and (not s11) (or s10 s9 s8 s7 (not b29))) (and (not b27) s2 (not s0) b25)))
(check-sat)
(pop 1)

; The step Start keeps the invariant, and nothing fails on it.
(push 1)
(declare-const s0_next Bool)
(assert (= s0_next true))
(declare-const s1_next Bool)
(assert (= s1_next s2))
(declare-const s2_next Bool)
(assert (= s2_next false))
(declare-const s4_next Bool)
(assert (= s4_next true))
(declare-const b25 Bool)
(assert (= b25 (and (not s1) (not s2))))
(declare-const b26 Bool)
(assert (= b26 (and (not s0) (not b25))))
(assert (and b26 (or (not (invariant s0_next s1_next s2_next s3 s4_next s5 s6 s7 s8 s9 s10 s11)) (and (or (not s11) s11) (or (and (or s10 (not s10)) (or (and (or s9 (not s9)) (or (and (or s8 (not s8)) (or (and (or s7 (not s7)) (or (and (or s6 (not s6)) (or (and (or s5 (not s5)) s5 (not s5)) (and s6 (not s6)))) (and s7 (not s7)))) (and s8 (not s8)))) (and s9 (not s9)))) (and s10 (not s10)))) (and (not s11) s11)) (or (and (or (not s11) (not s11)) (or s11 s11)) (and (or (not s10) (not s10)) (or s10 s10)) (and (or (not s9) (not s9)) (or s9 s9)) (and (or (not s8) (not s8)) (or s8 s8)) (and (or (not s7) (not s7)) (or s7 s7)) (and (or (not s6) (not s6)) (or s6 s6)) (and (or (not s5) (not s5)) (or s5 s5)))))))
(check-sat)
(pop 1)

; The step Finish keeps the invariant, and nothing fails on it.
(push 1)
(declare-const s0_next Bool)
(assert (= s0_next false))
(declare-const s3_next Bool)
(assert (= s3_next true))
(declare-const s4_next Bool)
(assert (= s4_next false))
(declare-const s5_next Bool)
(assert (= s5_next (or (and (not s5) s11) (and s5 (not s11)))))
(declare-const b28 Bool)
(assert (= b28 (and s5 s6)))
(declare-const b29 Bool)
(assert (= b29 (and (not s5) (not s6))))
(declare-const s6_next Bool)
(assert (= s6_next (or (and s11 (not b28) (not b29)) (and s6 (not s11)))))
(declare-const b31 Bool)
(assert (= b31 (and s7 b28)))
(declare-const s7_next Bool)
(assert (= s7_next (or (and s11 (not b31) (or s7 b28)) (and s7 (not s11)))))
(declare-const b34 Bool)
(assert (= b34 (and s8 b31)))
(declare-const s8_next Bool)
(assert (= s8_next (or (and s11 (not b34) (or s8 b31)) (and s8 (not s11)))))
(declare-const b37 Bool)
(assert (= b37 (and s9 b34)))
(declare-const s9_next Bool)
(assert (= s9_next (or (and s11 (not b37) (or s9 b34)) (and s9 (not s11)))))
(declare-const b40 Bool)
(assert (= b40 (and s10 b37)))
(declare-const s10_next Bool)
(assert (= s10_next (or (and s11 (not b40) (or s10 b37)) (and s10 (not s11)))))
(declare-const b65 Bool)
(assert (= b65 (and s11 (or (not s11) (not b40)) (or s11 b40))))
(declare-const s11_next Bool)
(assert (= s11_next b65))
(declare-const b67 Bool)
(assert (= b67 (and s4 (or (and s11 (not b40)) (not b65)))))
(assert (or (and (and s0 b67) (or (not (invariant s0_next s1 s2 s3_next s4_next s5_next s6_next s7_next s8_next s9_next s10_next s11_next)) (and (or (not s11) s11_next) (or (and (or s10 (not s10_next)) (or (and (or s9 (not s9_next)) (or (and (or s8 (not s8_next)) (or (and (or s7 (not s7_next)) (or (and (or s6 (not s6_next)) (or (and (or s5 (not s5_next)) s5 (not s5_next)) (and s6 (not s6_next)))) (and s7 (not s7_next)))) (and s8 (not s8_next)))) (and s9 (not s9_next)))) (and s10 (not s10_next)))) (and (not s11) s11_next)) (or (and (or (not s11) (not s11_next)) (or s11 s11_next)) (and (or (not s10) (not s10_next)) (or s10 s10_next)) (and (or (not s9) (not s9_next)) (or s9 s9_next)) (and (or (not s8) (not s8_next)) (or s8 s8_next)) (and (or (not s7) (not s7_next)) (or s7 s7_next)) (and (or (not s6) (not s6_next)) (or s6 s6_next)) (and (or (not s5) (not s5_next)) (or s5 s5_next)))))) (and s0 (not b67))))
(check-sat)
(pop 1)

; The step Join(b) keeps the invariant, and nothing fails on it.
(push 1)
(declare-const s1_next Bool)
(assert (= s1_next true))
(declare-const b25 Bool)
(assert (= b25 (and (not s1) (not s2))))
(declare-const s2_next Bool)
(assert (= s2_next (not b25)))
(assert (and (not s2) (or (not (invariant s0 s1_next s2_next s3 s4 s5 s6 s7 s8 s9 s10 s11)) (and (or (not s11) s11) (or (and (or s10 (not s10)) (or (and (or s9 (not s9)) (or (and (or s8 (not s8)) (or (and (or s7 (not s7)) (or (and (or s6 (not s6)) (or (and (or s5 (not s5)) s5 (not s5)) (and s6 (not s6)))) (and s7 (not s7)))) (and s8 (not s8)))) (and s9 (not s9)))) (and s10 (not s10)))) (and (not s11) s11)) (or (and (or (not s11) (not s11)) (or s11 s11)) (and (or (not s10) (not s10)) (or s10 s10)) (and (or (not s9) (not s9)) (or s9 s9)) (and (or (not s8) (not s8)) (or s8 s8)) (and (or (not s7) (not s7)) (or s7 s7)) (and (or (not s6) (not s6)) (or s6 s6)) (and (or (not s5) (not s5)) (or s5 s5)))))))
(check-sat)
(pop 1)

; The step error keeps the invariant, and nothing fails on it.
(push 1)
(declare-const b25 Bool)
(assert (= b25 (and (not s1) (not s2))))
(declare-const b26 Bool)
(assert (= b26 (and (not s0) (not b25))))
(declare-const b27 Bool)
(assert (= b27 (and (not s1) b26)))
(assert (or (and false (or (not (invariant s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 s10 s11)) (and (or (not s11) s11) (or (and (or s10 (not s10)) (or (and (or s9 (not s9)) (or (and (or s8 (not s8)) (or (and (or s7 (not s7)) (or (and (or s6 (not s6)) (or (and (or s5 (not s5)) s5 (not s5)) (and s6 (not s6)))) (and s7 (not s7)))) (and s8 (not s8)))) (and s9 (not s9)))) (and s10 (not s10)))) (and (not s11) s11)) (or (and (or (not s11) (not s11)) (or s11 s11)) (and (or (not s10) (not s10)) (or s10 s10)) (and (or (not s9) (not s9)) (or s9 s9)) (and (or (not s8) (not s8)) (or s8 s8)) (and (or (not s7) (not s7)) (or s7 s7)) (and (or (not s6) (not s6)) (or s6 s6)) (and (or (not s5) (not s5)) (or s5 s5)))))) b27))
(check-sat)
(pop 1)
