package main

import (
	"io"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"induce/check"
	"induce/report"
)

// formats holds the renderers of one result, by the name that --format takes.
var formats = map[string]func(io.Writer, *check.Result) error{
	"table": func(w io.Writer, r *check.Result) error { return terminal(os.Stdout).Table(w, r) },
	"json":  report.JSON[*check.Result],
}

// output is where a command's result goes.
type output struct {
	format string
}

// outputFlags adds the flags that say how to show a result.
func outputFlags(command *cobra.Command) *output {
	out := &output{format: "table"}
	choiceFlag(command, "format", &out.format, slices.Sorted(maps.Keys(formats)))
	return out
}

// run calls do with a progress line and a place for Print, and shows its result.
func (out *output) run(o check.Options, do func(check.Options) *check.Result) error {
	status := newStatusLine()
	o.Print, o.Progress = status, status.show
	result := do(o)
	status.clear()
	return out.show(result)
}

// show writes the report to standard output and any error to standard error. What it returns
// gives the command the result's exit status.
func (out *output) show(r *check.Result) error {
	if err := formats[out.format](os.Stdout, r); err != nil {
		return fail(err)
	}
	return conclude(r)
}

// fail reports an error that is no mistake in the arguments.
func fail(err error) error { return conclude(new(check.Result).Fail(err)) }

func conclude(r *check.Result) error {
	if r.Error != nil {
		_ = terminal(os.Stderr).Problem(os.Stderr, r.Error) // there is nowhere left to complain
	}
	return exitStatus(r.ExitStatus)
}

// terminal is the style that suits a stream.
func terminal(stream *os.File) report.Terminal {
	width, _, err := term.GetSize(int(stream.Fd()))
	if err != nil {
		return report.Terminal{}
	}
	return report.Terminal{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}
