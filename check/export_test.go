package check_test

import (
	"testing"

	"induce/check"
	"induce/induct"
)

func TestAnExportHasRoomForRareValues(t *testing.T) {
	system, result := check.Export(t.Context(), check.Options{Spec: "testdata/Dials.tla"})
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	if proof, err := induct.Prove(t.Context(), system, induct.Options{}); err != nil || !proof.Proved {
		t.Errorf("the circuit of a correct spec is not proved: %v", err)
	}
}
