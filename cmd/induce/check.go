package main

import (
	"github.com/spf13/cobra"

	"induce/check"
)

func checkCommand() *cobra.Command {
	var o check.Options
	command := specCommand(&cobra.Command{
		Use:   "check SPEC.tla",
		Short: "Prove a spec's properties, or find a shortest counterexample",
		Long: `Check decides the invariants and properties of a spec's configuration, and
looks for deadlock. It stops at the first violation, unless --all is given.

Exit status: 0 proved or bounded, 3 unknown; violated: 10 assumption,
11 deadlock, 12 invariant, 13 property, 14 Assert; errors: 2 usage,
75 evaluation, 150 spec, 151 configuration, 255 anything else.`,
		Example: `  induce check Lease.tla
  induce check Lease.tla --config LeaseBroken.cfg --trace bug.itf.json
  induce check Lease.tla --const 'Clients={a, b, c, d}' --timeout 1m
  induce check Counter.tla --init Init --next Next --invariant Small --depth 20`,
	}, &o)
	propertyFlags(command, &o)
	command.Flags().BoolVar(&o.All, "all", false, "decide every property instead of stopping at a violation")
	command.Flags().BoolVar(&o.Coverage, "coverage", false, "also list the actions that can never fire")
	engineFlags(command, &o)
	command.Flags().StringVar(&o.Certificate, "certificate", "", "write the proof to `DIR`, as SMT-LIB and as TLA+, and have Z3 check it")
	cobra.CheckErr(command.MarkFlagDirname("certificate"))
	z3Flag(command, &o)
	out := outputFlags(command)
	out.traceFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		return out.run(o, func(o check.Options) *check.Result { return check.Run(command.Context(), o) })
	}
	return command
}
