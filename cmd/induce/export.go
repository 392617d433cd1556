package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"

	"induce/check"
	"induce/circuit"
)

func exportCommand() *cobra.Command {
	var o check.Options
	command := specCommand(&cobra.Command{
		Use:   "export SPEC.tla",
		Short: "Write a model's safety checks as a circuit, in binary AIGER",
		Long: `Export writes one output, which becomes true when a safety property fails,
the model deadlocks, evaluation fails, or a value outgrows its encoding.
So a hardware model checker that proves it false has proved the model.`,
		Example: `  induce export Lease.tla --output lease.aig
  abc -c 'read lease.aig; pdr'`,
	}, &o)
	propertyFlags(command, &o)
	file := fileFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		if *file == "" && terminal(os.Stdout).Width > 0 {
			return errors.New("AIGER is binary: give --output FILE, or redirect standard output")
		}
		var system *circuit.System
		result := withStatus(o, func(o check.Options) (result *check.Result) {
			system, result = check.Export(command.Context(), o)
			return result
		})
		return deliver(result, *file, func(w io.Writer) error { return circuit.WriteAIGER(w, system) })
	}
	return command
}
