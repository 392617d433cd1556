package smt

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"induce/circuit"
)

const checkSat = "(check-sat)\n"

// Certificate is a script that shows that a system hits no target: each of its checks is unsat
// exactly when the invariant does its part. It starts with the lines of heading, as comments.
func Certificate(heading string, system *circuit.System, invariant []circuit.Clause) string {
	var roots []circuit.Lit
	for _, t := range system.Targets {
		roots = append(roots, t.Bad)
	}
	for _, a := range slices.Concat(system.Initial, system.Actions) {
		roots = append(roots, a.Guard)
		for _, u := range a.Updates {
			roots = append(roots, u.Value)
		}
		for _, f := range a.Faults {
			roots = append(roots, f.When)
		}
	}
	c := &certifier{Script: NewTerms(system.Graph, nil, roots).NewScript(), system: system}
	for line := range strings.Lines(heading) {
		c.comment(strings.TrimRight(line, "\n"))
	}
	c.Printf("(set-info :smt-lib-version 2.6)\n(set-logic QF_UF)\n")
	c.declareState()
	c.defineInvariant(invariant)
	for _, a := range system.Initial {
		c.check("Initially, by "+a.Name+": the invariant holds, and nothing fails.", func() string { return c.initially(a) })
	}
	c.Printf("\n; From here on, the state satisfies the invariant.\n(assert %s)\n", holdsIn(c.now))
	c.check("Nothing fails in the state.", func() string { return c.hits(circuit.InState) })
	for _, a := range system.Actions {
		c.check("The step "+a.Name+" keeps the invariant, and nothing fails on it.", func() string { return c.step(a) })
	}
	return c.Take()
}

type certifier struct {
	*Script
	system *circuit.System
	// now names the latches.
	now []string
}

// comment keeps a spec's text on the one line.
func (c *certifier) comment(text string) {
	c.Printf("; %s\n", strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

func (c *certifier) declareState() {
	c.Printf("\n; The bits of a state, with what each says.\n")
	for i, l := range c.system.Latches {
		c.now = append(c.now, "s"+strconv.Itoa(i))
		c.nodes[l.Now.Node()] = c.now[i]
		c.Printf("(declare-const %s Bool) ", c.now[i])
		c.comment(l.Name)
	}
}

func (c *certifier) defineInvariant(invariant []circuit.Clause) {
	c.Printf("\n; The invariant, one lemma a line.\n(define-fun invariant (")
	for _, name := range c.now {
		c.Printf("(%s Bool)", name)
	}
	c.Printf(") Bool (and true true\n")
	for _, clause := range invariant {
		bits := make([]string, len(clause))
		for i, b := range clause {
			if bits[i] = c.now[b.Latch()]; !b.Value() {
				bits[i] = "(not " + bits[i] + ")"
			}
		}
		c.Printf("  %s\n", anyOf(bits))
	}
	c.Printf("))\n")
}

func holdsIn(state []string) string {
	if len(state) == 0 {
		return "invariant"
	}
	return "(invariant " + strings.Join(state, " ") + ")"
}

func anyOf(terms []string) string {
	switch terms = slices.DeleteFunc(terms, func(t string) bool { return t == "false" }); len(terms) {
	case 0:
		return "false"
	case 1:
		return terms[0]
	}
	return "(or " + strings.Join(terms, " ") + ")"
}

func (c *certifier) check(claim string, failure func() string) {
	c.Printf("\n")
	c.comment(claim)
	c.Push()
	c.Printf("(assert %s)\n"+checkSat, failure())
	c.Pop()
}

func (c *certifier) hits(moment circuit.Moment) string {
	var some []string
	for _, t := range c.system.Targets {
		if t.Moment == moment {
			some = append(some, c.Term(t.Bad))
		}
	}
	return anyOf(some)
}

// after declares the latches that an action updates, and gives the whole state.
func (c *certifier) after(a circuit.Action, before []string) []string {
	state := slices.Clone(before)
	for _, u := range a.Updates {
		state[u.Latch] = c.now[u.Latch] + "_next"
		c.declare(state[u.Latch], "Bool", c.Term(u.Value))
	}
	return state
}

// fails says that trying an action hits a target, or that taking it does or breaks the invariant.
func (c *certifier) fails(a circuit.Action, after []string, moment circuit.Moment) string {
	some := []string{"(and " + c.Term(a.Guard) + " " + anyOf([]string{"(not " + holdsIn(after) + ")", c.hits(moment)}) + ")"}
	for _, f := range a.Faults {
		some = append(some, c.Term(f.When))
	}
	return anyOf(some)
}

func (c *certifier) initially(a circuit.Action) string {
	after := c.after(a, slices.Repeat([]string{"false"}, len(c.now)))
	for i, l := range c.system.Latches {
		c.nodes[l.Now.Node()] = after[i]
	}
	return c.fails(a, after, circuit.Initially)
}

func (c *certifier) step(a circuit.Action) string {
	after := c.after(a, c.now)
	for i, l := range c.system.Latches {
		c.nodes[l.Next.Node()] = after[i]
	}
	return c.fails(a, after, circuit.OnStep)
}

// ErrRejected is in the error for a certificate that is no proof.
var ErrRejected = errors.New("the certificate is rejected")

// Verify runs a certificate's text, and gives the number of its checks if Z3 finds all unsat.
func Verify(ctx context.Context, program, certificate string) (checks int, err error) {
	solver, err := Start(ctx, program)
	if err != nil {
		return 0, err
	}
	defer solver.Close()
	// A comment may quote the command, but never at the start of a line.
	parts := strings.SplitAfter(certificate, "\n"+checkSat)
	for _, part := range parts[:len(parts)-1] {
		checks++
		if fails, err := solver.Satisfiable(part); err != nil {
			return 0, err
		} else if fails {
			return 0, fmt.Errorf("%w: check %d is sat", ErrRejected, checks)
		}
	}
	if checks == 0 {
		return 0, fmt.Errorf("%w: it has no check", ErrRejected)
	}
	return checks, nil
}
