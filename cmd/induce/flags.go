package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"induce/check"
)

// specCommand completes a command whose first argument is a spec, with the flags that say which
// model of it is meant. The arguments are named in command.Use.
func specCommand(command *cobra.Command, o *check.Options) *cobra.Command {
	names := strings.Fields(command.Use)[1:]
	command.Args = func(_ *cobra.Command, args []string) error {
		if len(args) < len(names) {
			return fmt.Errorf("%s is missing", names[len(args)])
		}
		if len(args) > len(names) {
			return fmt.Errorf("unexpected argument %q", args[len(names)])
		}
		o.Spec = args[0]
		return nil
	}
	command.ValidArgsFunction = func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
		if len(args) == 0 {
			return []string{"tla"}, cobra.ShellCompDirectiveFilterFileExt
		}
		return nil, cobra.ShellCompDirectiveDefault
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Config, "config", "", "the TLC configuration `FILE` (default SPEC.cfg)")
	flags.StringArrayVar(&o.Consts, "const", nil, "set a constant, as `NAME=EXPR`; repeatable")
	flags.StringVar(&o.Init, "init", "", "the `NAME` of the initial predicate")
	flags.StringVar(&o.Next, "next", "", "the `NAME` of the next-state action")
	flags.StringVar(&o.CInit, "cinit", "", "the `NAME` of a predicate that constrains the constants")
	flags.StringArrayVar(&o.Include, "include", nil, "also look for modules in `DIR`; repeatable")
	flags.BoolVar(&o.AllowWrites, "allow-writes", false, "let the spec's operators write files")
	flags.DurationVar(&o.Timeout, "timeout", 0, "stop after a `DURATION` such as 30s or 5m, with what is known")
	cobra.CheckErr(command.MarkFlagFilename("config", "cfg"))
	cobra.CheckErr(command.MarkFlagDirname("include"))
	return command
}

// propertyFlags adds the flags that choose what must hold.
func propertyFlags(command *cobra.Command, o *check.Options) {
	flags := command.Flags()
	flags.StringArrayVar(&o.Invariants, "invariant", nil, "check the invariant `NAME` in place of the cfg's lists; repeatable")
	flags.StringArrayVar(&o.Properties, "property", nil, "check the property `NAME` in place of the cfg's lists; repeatable")
	flags.BoolVar(&o.NoDeadlock, "no-deadlock", false, "accept states that have no successor")
}

// engineFlags adds the flags that choose and limit the search.
func engineFlags(command *cobra.Command, o *check.Options) {
	o.Engine = check.Auto
	choiceFlag(command, "engine", &o.Engine, check.Engines)
	flags := command.Flags()
	depthFlag(command, o)
	flags.IntVar(&o.Workers, "workers", 0, "use `N` cores (default all)")
	flags.Func("memory", "give up when the search needs this `SIZE`, such as 2GB (default most of the machine's)", func(text string) error {
		size, err := humanize.ParseBytes(text)
		if err != nil {
			return errors.New("it must be a size, such as 500MB or 2GB")
		}
		o.Memory = size
		return nil
	})
}

func depthFlag(command *cobra.Command, o *check.Options) {
	command.Flags().Func("depth", "look no further than this many `STEPS`", func(text string) error {
		depth, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("it must be a whole number")
		}
		o.Depth = &depth
		return nil
	})
}

// choiceFlag adds a flag that takes one of a few words. *target holds the default.
func choiceFlag[T ~string](command *cobra.Command, name string, target *T, choices []T) {
	var words []string
	for _, choice := range choices {
		words = append(words, string(choice))
	}
	list := strings.Join(words, ", ")
	command.Flags().Func(name, fmt.Sprintf("the %s's `NAME`: %s (default %s)", name, list, *target), func(text string) error {
		if !slices.Contains(words, text) {
			return errors.New("it must be one of " + list)
		}
		*target = T(text)
		return nil
	})
	cobra.CheckErr(command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}
