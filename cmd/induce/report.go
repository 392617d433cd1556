package main

import (
	"github.com/spf13/cobra"

	"induce/suite"
)

func reportCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "report RESULT.json...",
		Short: "Merge JSON reports, and show them in any format",
		Long: `Report merges the shards of a suite, or the reports of single commands.

Exit status: 0 every expectation is met, 1 some is not, 3 a shard or an
outcome is missing; 2 the files are not reports of one run.`,
		Example: `  induce report shard-*.json
  induce report results.json --format html > report.html`,
		Args: cobra.MinimumNArgs(1),
	}
	show := suiteOutput(command)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		merged, err := suite.Read(paths...)
		if err != nil {
			return fail(err)
		}
		return show(merged)
	}
	return command
}
