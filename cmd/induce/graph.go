package main

import (
	"io"

	"github.com/spf13/cobra"

	"induce/check"
	"induce/report"
)

func graphCommand() *cobra.Command {
	var o check.Options
	command := specCommand(&cobra.Command{
		Use:   "graph SPEC.tla",
		Short: "Write a small model's state graph for Graphviz",
		Example: `  induce graph Lease.tla --const 'Clients={ann}' | dot -Tsvg > lease.svg
  induce graph Lease.tla --depth 3 --output lease.dot`,
	}, &o)
	depthFlag(command, &o)
	maxStates := command.Flags().Int("max-states", 10_000, "refuse a model of more than `N` states")
	file := fileFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		var diagram *check.Diagram
		result := withStatus(o, func(o check.Options) (result *check.Result) {
			diagram, result = check.Graph(command.Context(), o, *maxStates)
			return result
		})
		return deliver(result, *file, func(w io.Writer) error { return report.DOT(w, diagram) })
	}
	return command
}
