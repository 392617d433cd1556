package check_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"induce/check"
	"induce/internal/smt"
)

const relay = "testdata/certificate/Relay"

func readText(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func proveRelay(t *testing.T, folder string, files map[string]string) *check.Result {
	o := check.Options{Spec: filepath.Join(folder, "RelayCertificate.tla"), Files: files, Invariants: []string{"Level", "NotPast"}, Properties: []string{"Grows"}}
	return check.Prove(t.Context(), o, check.Induction{Invariant: "Certificate", NoDiagnosis: true})
}

func verify(t *testing.T, script string) error {
	z3, err := smt.Find("")
	if err == nil {
		_, err = smt.Verify(t.Context(), z3, script)
	}
	return err
}

func TestCertificates(t *testing.T) {
	for name, c := range map[string]struct {
		config string
		consts []string
	}{
		"plain":       {},
		"constants":   {consts: []string{"Most=4 - 1", "Runners={c, d}"}},
		"constraints": {config: "CONSTANT Most = 9\nCONSTRAINT Short\nACTION_CONSTRAINT Steady"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			files := map[string]string{relay + ".cfg": readText(t, relay+".cfg") + c.config}
			r := check.Run(t.Context(), check.Options{Spec: relay + ".tla", Files: files, Consts: c.consts, Certificate: folder})
			if err := r.Err(); err != nil || r.Properties[len(r.Properties)-1].Kind != check.CertificateRow {
				t.Fatalf("%v: %+v", err, r.Properties)
			}
			if err := proveRelay(t, folder, nil).Err(); err != nil {
				t.Errorf("%v\n%s", err, readText(t, filepath.Join(folder, "RelayCertificate.tla")))
			}
		})
	}
}

// TestStoredCertificate checks a certificate of format 1, and that it is no proof without any one lemma.
func TestStoredCertificate(t *testing.T) {
	const folder = "testdata/certificate/format1"
	path := filepath.Join(folder, "RelayCertificate.tla")
	module, script := readText(t, path), readText(t, filepath.Join(folder, "RelayCertificate.smt2"))
	if err := errors.Join(proveRelay(t, folder, nil).Err(), verify(t, script)); err != nil {
		t.Fatal(err)
	}
	lemmas := regexp.MustCompile(`    /\\ Lemma\w+\n`).FindAllString(module, -1)
	clauses := regexp.MustCompile(`(?m)^  \S.*\n`).FindAllString(script, -1)
	for _, lemma := range lemmas[:3] {
		if r := proveRelay(t, folder, map[string]string{path: strings.Replace(module, lemma, "", 1)}); r.Verdict != check.Failed {
			t.Errorf("without %s: %s", lemma, r.Verdict)
		}
	}
	for _, clause := range clauses[:3] {
		if err := verify(t, strings.Replace(script, "\n"+clause, "\n", 1)); !errors.Is(err, smt.ErrRejected) {
			t.Errorf("without %s: %v", clause, err)
		}
	}
}
