package main

import (
	"github.com/spf13/cobra"

	"induce/check"
)

func replayCommand() *cobra.Command {
	var o check.Options
	command := specCommand(&cobra.Command{
		Use:   "replay SPEC.tla TRACE",
		Short: "Say whether a recorded run is a behaviour of a spec",
		Long: `Replay follows a run and, if the spec does not allow it, names the first step
that fails and says why (exit status 13). TRACE is one of:

  Apalache's ITF or TLC's JSON, which may leave out variables
  a log with a JSON object for each step: "action", "arguments", "state"
  a schedule with an action or a state predicate on each line, in TLA+`,
		Example: `  induce replay Lease.tla bug.itf.json --config LeaseBroken.cfg
  induce replay Lease.tla schedule.txt --invariant OneOwner`,
	}, &o)
	propertyFlags(command, &o)
	command.Flags().BoolVar(&o.All, "all", false, "also fail if the run breaks a safety property of the cfg")
	out := outputFlags(command)
	out.traceFlag(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		return out.run(o, func(o check.Options) *check.Result { return check.Replay(command.Context(), o, args[1]) })
	}
	return command
}
