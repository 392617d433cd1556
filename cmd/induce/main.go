// Command induce is a symbolic model checker for TLA+.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"induce/check"
)

// version is set by the linker in a release.
var version string

// ballast is never touched, so it takes no memory. It keeps the collector from running every few
// megabytes while the heap is small, which is all of a short run.
var ballast = make([]byte, 24<<20)

func main() {
	status := run()
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second Ctrl-C ends the process at once

	command, err := rootCommand().ExecuteContextC(ctx)
	if status, ok := errors.AsType[exitStatus](err); ok {
		return int(status)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "error: %v\n%s\n", err, advice(command, os.Args[1:]))
		return check.ExitUsage
	}
	return check.ExitOK
}

// tlcFlags has the flags that people bring from TLC, with what does the same here.
var tlcFlags = map[string]string{
	"-config": "--config", "-deadlock": "--no-deadlock", "-workers": "--workers", "-continue": "--all",
	"-coverage": "--coverage", "-dumpTrace": "--trace", "-simulate": "induce simulate", "-dump": "induce graph",
}

// advice follows the error for a mistake in the arguments.
func advice(command *cobra.Command, args []string) string {
	if len(args) > 0 && strings.HasSuffix(args[0], ".tla") {
		return fmt.Sprintf("To check it, use 'induce check %s'.", args[0])
	}
	for _, arg := range args {
		if ours, ok := tlcFlags[arg]; ok {
			return fmt.Sprintf("For TLC's %s, use '%s'.", arg, ours)
		}
	}
	return fmt.Sprintf("See '%s --help'.", command.CommandPath())
}

// exitStatus is the error of a command that has already said what went wrong. Any other error
// that a command returns is a mistake in its arguments.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "induce",
		Short: "A symbolic model checker for TLA+",
		Long: `induce checks unmodified TLA+ specs and TLC configurations. It proves their
properties, or shows a shortest run that breaks one.`,
		Example: `  induce check Lease.tla
  induce check Lease.tla --config LeaseBroken.cfg`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(checkCommand())
	root.AddCommand(proveCommand())
	root.AddCommand(queryCommand())
	root.AddCommand(channelsCommand())
	root.AddCommand(replayCommand())
	root.AddCommand(simulateCommand())
	root.AddCommand(graphCommand())
	root.AddCommand(exportCommand())
	root.AddCommand(suiteCommand(), reportCommand(), examplesCommand())
	return root
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
