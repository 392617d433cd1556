package check_test

import (
	"context"
	"fmt"

	"induce/check"
)

func ExampleRun() {
	result := check.Run(context.Background(), check.Options{Spec: "../models/Lease.tla"})
	fmt.Println(result.Verdict)

	result = check.Run(context.Background(), check.Options{Spec: "../models/Lease.tla", Consts: []string{"Margin=0"}})
	fmt.Println(result.Err())
	// Output:
	// proved
	// OneOwner: violated in state 10
}

func ExampleQuery() {
	const spec = `
---- MODULE Doubling ----
EXTENDS Naturals
VARIABLE n
Init == n = 1
Next == n' = (2 * n) % 11
====`
	o := check.Options{Spec: "Doubling.tla", Files: map[string]string{"Doubling.tla": spec}, Init: "Init", Next: "Next"}
	answer := check.Query(context.Background(), o, check.Question{Kind: check.Max, Expr: "n"}).Answers[0]
	fmt.Println(string(answer.Value))
	for _, step := range answer.Trace.Steps {
		fmt.Println(step.Action, step.State[0].Value)
	}
	// Output:
	// 10
	// Init 1
	// Next 2
	// Next 4
	// Next 8
	// Next 5
	// Next 10
}
