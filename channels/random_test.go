package channels

import (
	"fmt"
	"maps"
	"testing"

	"induce/check"
	"induce/tla/source"
)

const randomSystems = 300

func compiled(t testing.TB, text string) *System {
	t.Helper()
	s, err := Parse(&source.File{Name: "test.tasks", Text: text})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return s
}

func optionsFor(text string) Options {
	return Options{Options: check.Options{Spec: "test.tasks", Files: map[string]string{"test.tasks": text}, Workers: 1}}
}

// ruleAlone says which rows the rule proves with no help from the exact check.
func ruleAlone(t testing.TB, s *System) (handles, deadlock, finish bool) {
	t.Helper()
	r, err := applyRule(t.Context(), s, false)
	if err != nil {
		t.Fatal(err)
	}
	loop, err := r.endless(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	handles = r.misuse == nil
	deadlock = handles && len(r.cycle()) == 0
	return handles, deadlock, deadlock && loop == nil && r.undrained() == nil
}

func TestRuleAgreesWithExactCheck(t *testing.T) {
	free, accepted, stuck := 0, 0, 0
	for seed := range uint64(randomSystems) {
		text := randomSystem(seed, seed%2 == 0)
		o := optionsFor(text)
		o.All, o.Engine = true, check.Explore
		both := Check(t.Context(), o)
		o.Exact = true
		exact := Check(t.Context(), o)
		if exact.Error != nil || both.Error != nil {
			t.Fatalf("seed %d: %v, %v\n%s", seed, exact.Error, both.Error, text)
		}
		handles, deadlock, finish := ruleAlone(t, compiled(t, text))
		for i, byRule := range []bool{handles, deadlock, finish} {
			want := exact.Properties[i]
			if want.Verdict == check.Unknown || byRule && want.Verdict != check.Proved || both.Properties[i].Verdict != want.Verdict {
				t.Fatalf("seed %d: %s is %s exactly, %s with the rule, and accepted by the rule alone: %v\n%s",
					seed, want.Name, want.Verdict, both.Properties[i].Verdict, byRule, text)
			}
		}
		switch {
		case exact.Properties[1].Verdict == check.Violated:
			stuck++
		case deadlock:
			free, accepted = free+1, accepted+1
		default:
			free++
		}
	}
	t.Logf("%d stuck; the rule accepts %d of the %d that are free of deadlock", stuck, accepted, free)
	if 2*accepted < free || min(free, stuck) < randomSystems/5 {
		t.Error("too few systems are accepted, or the sample is one-sided")
	}
}

// waitsOf maps each wait, without the calls that lead to it, to whether the rule removes it.
func waitsOf(t *testing.T, s *System, inline bool) map[string]bool {
	r, err := applyRule(t.Context(), s, inline)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]bool{}
	for _, waits := range r.waits {
		for _, w := range waits {
			all[fmt.Sprintf("%s %s %v %s %x", w.task.name, w.node.pos, w.done, w.wanted(), w.knowledge)] = w.removed
		}
	}
	return all
}

func TestSummarisedAndInlinedCallsGiveTheSameWaits(t *testing.T) {
	for seed := range uint64(randomSystems) {
		text := randomSystem(seed, true)
		s := compiled(t, text)
		if summarised, inlined := waitsOf(t, s, false), waitsOf(t, s, true); len(inlined) == 0 || !maps.Equal(summarised, inlined) {
			t.Fatalf("seed %d:\nsummarised %v\ninlined %v\n%s", seed, summarised, inlined, text)
		}
	}
}

// Thirty levels of functions that each call the next twice make a billion calls when inlined.
func TestCallsAreReadOnce(t *testing.T) {
	text := `chan ask, reply depth 1
		task server { for range ask { send reply } }
		task client { f30(); close ask }
		func f0() { send ask; recv reply }`
	for i := range 30 {
		text += fmt.Sprintf("\nfunc f%d() { f%d(); f%[2]d() }", i+1, i)
	}
	if _, _, finish := ruleAlone(t, compiled(t, text)); !finish {
		t.Error("the rule does not accept it")
	}
}

// What a client knows of each server must add up, not multiply, while it asks and as it hangs up.
func TestClientOfManyServers(t *testing.T) {
	var asks, hangUps string
	text := `func serve(ask, reply) { for range ask { send reply }; close reply }
		func call(ask, reply) { send ask; if recv reply {} }
		func hangUp(ask, reply) { close ask; for range reply {} }`
	for i := range 40 {
		text += fmt.Sprintf("\nchan a%d, r%[1]d depth 1 task s%[1]d { serve(a%[1]d, r%[1]d) }", i)
		asks += fmt.Sprintf("if any { call(a%d, r%[1]d) }\n", i)
		hangUps += fmt.Sprintf("hangUp(a%d, r%[1]d)\n", i)
	}
	if _, _, finish := ruleAlone(t, compiled(t, text+" task client { for any {"+asks+"}"+hangUps+"}")); !finish {
		t.Error("the rule does not accept it")
	}
}
