// Package check decides the properties of a TLA+ spec. It runs the engines, confirms their
// counterexamples on the concrete evaluator, and returns one Result.
package check

import (
	"context"
	"errors"
)

// Run checks a spec. Faults in the input are part of the Result, which is never nil. When ctx ends,
// Run returns within a second with what is known.
func Run(ctx context.Context, o Options) *Result {
	return (&Result{Command: "check", Spec: o.Spec}).Fail(errors.New("no engine is built in"))
}

// Query answers questions about a spec's reachable states, in their order. The cfg's properties
// are not checked, and neither is deadlock.
func Query(ctx context.Context, o Options, questions ...Question) *Result {
	return (&Result{Command: "query", Spec: o.Spec}).Fail(errors.New("no engine is built in"))
}
