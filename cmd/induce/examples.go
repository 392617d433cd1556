package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"induce/models"
)

func examplesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "examples DIR",
		Short: "Write the bundled models into a folder",
		Long: `Examples writes the bundled models and their suite file into DIR. If any of
the files is there already, it writes nothing.`,
		Example: `  induce examples models && induce suite models/suite.toml`,
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			count, err := models.Write(args[0])
			if err != nil {
				return fail(err)
			}
			fmt.Printf("wrote %d files into %s; README.md lists the models\n", count, args[0])
			return nil
		},
	}
}
