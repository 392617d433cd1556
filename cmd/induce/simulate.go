package main

import (
	"github.com/spf13/cobra"

	"induce/check"
)

func simulateCommand() *cobra.Command {
	var o check.Options
	var walks check.Walks
	command := specCommand(&cobra.Command{
		Use:   "simulate SPEC.tla",
		Short: "Take random runs, and count how often each action fires",
		Long: `Simulate takes random runs and checks the safety properties along them. The
same seed gives the same runs. It can find a violation, but proves nothing.`,
		Example: `  induce simulate Lease.tla --seed 7 --steps 20 --trace run.itf.json
  induce simulate Lease.tla --config LeaseBroken.cfg --runs 1000`,
	}, &o)
	propertyFlags(command, &o)
	command.Flags().Uint64Var(&o.Seed, "seed", 0, "the seed `N` of the random choices")
	command.Flags().IntVar(&walks.Steps, "steps", 100, "take up to `K` steps in each run")
	command.Flags().IntVar(&walks.Runs, "runs", 1, "take `N` runs; only a single or a failing run is shown")
	command.Flags().BoolVar(&walks.CountOnly, "count-only", false, "show how often each action fired, and the run only if it fails")
	out := outputFlags(command)
	out.traceFlag(command)
	command.RunE = func(command *cobra.Command, _ []string) error {
		return out.run(o, func(o check.Options) *check.Result { return check.Simulate(command.Context(), o, walks) })
	}
	return command
}
