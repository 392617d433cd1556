package main

import (
	"errors"

	"github.com/spf13/cobra"

	"induce/check"
)

func proveCommand() *cobra.Command {
	var o check.Options
	var induction check.Induction
	command := specCommand(&cobra.Command{
		Use:   "prove SPEC.tla",
		Short: "Prove that an invariant is inductive, with Z3",
		Long: `Prove checks that the invariant holds initially, that every step from any state
that satisfies it keeps it, and that each --invariant and --property follows.
Integers have no bounds. Deadlock is not checked, and the configuration's
invariants, properties, constraints, symmetry and view are not used.

Exit status: 0 proved, 3 unknown, 12 an obligation fails; errors as for check.`,
		Example: `  induce prove Tickets.tla --inductive Inductive --invariant MutualExclusion
  induce prove Queue.tla --inductive 'TypeOK /\ Ordered' --k 2`,
	}, &o)
	flags := command.Flags()
	flags.StringVar(&induction.Invariant, "inductive", "", "the `NAME` of the inductive invariant; required")
	flags.IntVar(&induction.K, "k", 1, "let a step assume the invariant in the last `N` states")
	propertyFlags(command, &o)
	flags.Lookup("invariant").Usage = "also prove that the invariant `NAME` follows; it may have primes; repeatable"
	flags.Lookup("property").Usage = "also prove that the safety property `NAME` follows; repeatable"
	flags.Lookup("no-deadlock").Hidden = true
	flags.IntVar(&o.Workers, "workers", 0, "run up to `N` Z3 processes (default one for each core)")
	z3Flag(command, &o)
	out := outputFlags(command)
	out.traceFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		switch {
		case induction.Invariant == "":
			return errors.New("--inductive NAME is missing")
		case induction.K < 1:
			return errors.New("--k must be at least 1")
		}
		return out.run(o, func(o check.Options) *check.Result { return check.Prove(command.Context(), o, induction) })
	}
	return command
}

func z3Flag(command *cobra.Command, o *check.Options) {
	command.Flags().StringVar(&o.Z3, "z3", "", "the `PATH` of the solver (default z3 on PATH)")
}
