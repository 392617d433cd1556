package check_test

import (
	"fmt"
	"strings"
	"testing"

	"induce/check"
)

func TestChanges(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{`1`, `2`, `x 1 2 [] []`},
		{`[a |-> [b |-> 1, c |-> 1]]`, `[a |-> [b |-> 1, c |-> 2]]`, `x.a.c 1 2 [] []`},
		{`"a b" :> 1`, `"a b" :> 2`, `x["a b"] 1 2 [] []`},
		{`{1, 2, 3}`, `{2, 4}`, `x   [4] [1 3]`},
		{`<<1, 2>>`, `<<1, 2, 3>>`, `x[3]  3 [] []`},
		{`<<1, 2, 3>>`, `<<2, 3>>`, `x <<1, 2, 3>> <<2, 3>> [] []`},
		{`5 :> 1`, `6 :> 1`, `x[6]  1 [] []; x[5] 1  [] []`},
		{`{}`, `<<>>`, `x {} <<>> [] []`},
	} {
		spec := fmt.Sprintf("---- MODULE M ----\nEXTENDS TLC\nVARIABLES x, done\nInit == x = (%s) /\\ done = FALSE\n"+
			"Next == ~done /\\ x' = (%s) /\\ done' = TRUE\n====", c.before, c.after)
		r := check.Run(t.Context(), check.Options{Spec: "M.tla", Files: map[string]string{"M.tla": spec}, Engine: check.Explore})
		if r.ExitStatus != check.ExitDeadlock {
			t.Fatal(r.Err())
		}
		var got []string
		for _, change := range r.MainTrace().Steps[1].Changes {
			if change.Variable == "x" {
				got = append(got, fmt.Sprintf("%s %s %s %v %v", change.Path, change.Old, change.New, change.Added, change.Removed))
			}
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s to %s: %q, want %q", c.before, c.after, got, c.want)
		}
	}
}

// These files are what the first release wrote.
func TestStoredTracesReplay(t *testing.T) {
	for _, name := range []string{"version1.itf.json", "version1.json"} {
		r := check.Replay(t.Context(), check.Options{Spec: "../models/Lease.tla", Consts: []string{"Clients={ann}"}}, "../trace/testdata/"+name)
		if r.Err() != nil || len(r.Run.Steps) != 4 {
			t.Errorf("%s: %v", name, r.Err())
		}
	}
}
