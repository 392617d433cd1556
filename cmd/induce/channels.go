package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"induce/channels"
	"induce/check"
)

func channelsCommand() *cobra.Command {
	var o channels.Options
	var emit bool
	command := &cobra.Command{
		Use:   "channels FILE.tasks",
		Short: "Prove that tasks which talk over bounded channels cannot deadlock",
		Long: `Channels proves that a system of tasks cannot deadlock and can always finish.
A rule reads each task alone. Where it cannot decide, the system is translated
to TLA+ and checked exactly, and a failure is shown as a shortest run.`,
		Example: `  induce channels shell.tasks
  induce channels chatters-1.tasks --exact --format json`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions([]string{"tasks"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.BoolVar(&o.Exact, "exact", false, "run the exact check alone, without the rule")
	flags.BoolVar(&o.DeadlockOnly, "deadlock-only", false, "do not decide whether every state can reach the end")
	flags.BoolVar(&o.All, "all", false, "decide every property instead of stopping at the first violation")
	flags.BoolVar(&emit, "emit", false, "print the system as a TLA+ module, and check nothing")
	flags.DurationVar(&o.Timeout, "timeout", 0, "stop after a `DURATION` such as 30s or 5m, with what is known")
	engineFlags(command, &o.Options)
	out := outputFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if o.Spec = args[0]; emit {
			if err := emitModule(command, o); err != nil {
				return fail(err)
			}
			return nil
		}
		return out.run(o.Options, func(withProgress check.Options) *check.Result {
			o.Options = withProgress
			return channels.Check(command.Context(), o)
		})
	}
	return command
}

func emitModule(command *cobra.Command, o channels.Options) error {
	system, err := channels.Load(o)
	if err != nil {
		return err
	}
	module, err := system.TLA(command.Context())
	if err != nil {
		return err
	}
	_, err = io.WriteString(os.Stdout, module)
	return err
}
