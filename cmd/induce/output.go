package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"induce/check"
	"induce/internal/wholefile"
	"induce/report"
)

// formats holds the renderers of one result, by the name that --format takes.
var formats = map[string]func(io.Writer, *check.Result) error{
	"table":    func(w io.Writer, r *check.Result) error { return terminal(os.Stdout).Table(w, r) },
	"json":     report.JSON[*check.Result],
	"markdown": asSuite(report.Markdown),
	"junit":    asSuite(report.JUnit),
	"csv":      asSuite(report.CSV),
	"html":     asSuite(report.HTML),
}

// output is where a command's result goes.
type output struct {
	format string
	// traceFile is empty unless the user wants the trace saved.
	traceFile string
}

// outputFlags adds the flags that say how to show a result.
func outputFlags(command *cobra.Command) *output {
	out := &output{format: "table"}
	choiceFlag(command, "format", &out.format, slices.Sorted(maps.Keys(formats)))
	return out
}

func (out *output) traceFlag(command *cobra.Command) {
	command.Flags().StringVar(&out.traceFile, "trace", "", "save the trace as `FILE`: Apalache's format if it ends in .itf.json, else TLC's JSON")
}

// run calls do with a progress line and a place for Print, and shows its result.
func (out *output) run(o check.Options, do func(check.Options) *check.Result) error {
	if out.traceFile != "" && !strings.HasSuffix(out.traceFile, ".json") {
		return errors.New("the name of the --trace file must end in .itf.json or .json")
	}
	result := withStatus(o, do)
	// The trace goes first, since a reader that closes the pipe ends the process.
	unsaved := out.saveTrace(result)
	status := out.show(result)
	if unsaved != nil {
		return fail(unsaved)
	}
	return status
}

func withStatus(o check.Options, do func(check.Options) *check.Result) *check.Result {
	status := newStatusLine()
	defer status.clear()
	o.Print, o.Progress = status, status.show
	return do(o)
}

func (out *output) saveTrace(r *check.Result) error {
	if out.traceFile == "" {
		return nil
	}
	trace := r.MainTrace()
	if trace == nil {
		if r.Error == nil {
			r.Notes = append(r.Notes, "there is no trace, so "+out.traceFile+" was not written")
		}
		return nil
	}
	return wholefile.Write(out.traceFile, func(w io.Writer) error {
		if strings.HasSuffix(out.traceFile, ".itf.json") {
			return trace.WriteITF(w, r.Spec)
		}
		return trace.WriteTLC(w)
	})
}

// show writes the report to standard output and any error to standard error. What it returns
// gives the command the result's exit status.
func (out *output) show(r *check.Result) error {
	if err := formats[out.format](os.Stdout, r); err != nil {
		return fail(err)
	}
	return conclude(r)
}

// fileFlag is for a command whose product is a file, not a report.
func fileFlag(command *cobra.Command) *string {
	return command.Flags().StringP("output", "o", "", "write to `FILE` (default standard output)")
}

// deliver writes such a product, or says why there is none.
func deliver(r *check.Result, file string, render func(io.Writer) error) error {
	var err error
	switch {
	case r.ExitStatus != check.ExitOK:
		err = terminal(os.Stderr).Table(os.Stderr, r)
	case file == "":
		err = render(os.Stdout)
	default:
		err = wholefile.Write(file, render)
	}
	if err != nil {
		return fail(err)
	}
	if r.ExitStatus == check.ExitOK {
		for _, note := range r.Notes {
			fmt.Fprintln(os.Stderr, "note:", note)
		}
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
