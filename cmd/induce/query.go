package main

import (
	"github.com/spf13/cobra"

	"induce/check"
)

func queryCommand() *cobra.Command {
	var o check.Options
	command := specCommand(&cobra.Command{
		Use:   "query SPEC.tla",
		Short: "Ask questions about a spec's reachable states",
		Long: `Query answers any number of questions, in order.
EXPR is any TLA+ expression over the spec's names. The exit status is 0
when every question is answered, whatever the answer, and 3 when one is not.`,
		Example: `  induce query Lease.tla --reach 'Owners = {ann}'
  induce query Lease.tla --count TRUE --max 'Cardinality(grants)' --format json`,
	}, &o)
	var questions []check.Question
	ask := func(kind check.QuestionKind, usage string) {
		command.Flags().Func(string(kind), usage, func(expr string) error {
			questions = append(questions, check.Question{Kind: kind, Expr: expr})
			return nil
		})
	}
	ask(check.Reach, "find a shortest run to a state that satisfies `EXPR`, or prove there is none")
	ask(check.Count, "count the reachable states that satisfy `EXPR`")
	ask(check.Min, "find the least value of `EXPR`, with a run to it")
	ask(check.Max, "find the greatest value of `EXPR`, with a run to it")
	ask(check.AlwaysReach, "decide whether every reachable state can get to one that satisfies `EXPR`")
	where := command.Flags().String("where", "", "look only at the states that satisfy `EXPR`")
	engineFlags(command, &o)
	out := outputFlags(command)
	out.traceFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		for i := range questions {
			questions[i].Where = *where
		}
		return out.run(o, func(o check.Options) *check.Result { return check.Query(command.Context(), o, questions...) })
	}
	return command
}
