package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"induce/check"
	"induce/internal/wholefile"
	"induce/report"
	"induce/suite"
)

// suiteFormats holds the renderers of a suite's result, by the name that --format takes.
var suiteFormats = map[string]func(io.Writer, *suite.Result) error{
	"table":    func(w io.Writer, r *suite.Result) error { return terminal(os.Stdout).Suite(w, r) },
	"json":     report.JSON[*suite.Result],
	"markdown": report.Markdown,
	"junit":    report.JUnit,
	"csv":      report.CSV,
	"html":     report.HTML,
}

// asSuite makes a renderer of suites show a lone result.
func asSuite(render func(io.Writer, *suite.Result) error) func(io.Writer, *check.Result) error {
	return func(w io.Writer, r *check.Result) error { return render(w, suite.Of(r)) }
}

// suiteOutput adds --format, and returns what shows a result and gives the command its exit status.
func suiteOutput(command *cobra.Command) func(*suite.Result) error {
	format := "table"
	choiceFlag(command, "format", &format, slices.Sorted(maps.Keys(suiteFormats)))
	return func(r *suite.Result) error {
		if err := suiteFormats[format](os.Stdout, r); err != nil {
			return fail(err)
		}
		return exitStatus(r.ExitStatus)
	}
}

func suiteCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "suite FILE.toml|FOLDER",
		Short: "Run a project's checks, and compare each with its expected outcome",
		Long: `Suite runs the entries of a suite file side by side. Given a folder, it checks
every cfg file under it.

Exit status: 0 every expectation is met, 1 some is not, 3 some entry has no
outcome; 151 the suite file is faulty.`,
		Example: `  induce suite models/suite.toml --only 'mesi/*'
  induce suite specs/ --format html > report.html
  induce suite suite.toml --shard 2/4 --results shard-2.json`,
		Args: cobra.ExactArgs(1),
	}
	var o suite.Options
	flags := command.Flags()
	flags.SortFlags = false
	only := flags.StringArray("only", nil, "run only the entries that match `PATTERN`, with * and ?; repeatable")
	exclude := flags.StringArray("exclude", nil, "leave out the entries that match `PATTERN`; repeatable")
	flags.Func("shard", "run part `I/N` of the entries, counting from 1", func(text string) error {
		shard, err := suite.ParseShard(text)
		o.Shard = &shard
		return err
	})
	list := flags.Bool("list", false, "print the entries' names, and run nothing")
	flags.IntVar(&o.Jobs, "jobs", 0, "run `N` entries at a time (default one for each core)")
	flags.DurationVar(&o.Timeout, "timeout", 0, "give each entry this `DURATION`, in place of the file's limits")
	results := flags.String("results", "", "also keep the JSON report in `FILE`, brought up to date as entries finish")
	show := suiteOutput(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		if o.Jobs < 0 || o.Timeout < 0 {
			return errors.New("--jobs and --timeout must not be negative")
		}
		whole, err := suite.Load(args[0])
		if err != nil {
			return fail(err)
		}
		s, err := whole.Select(*only, *exclude)
		if err != nil {
			return err
		}
		if *list {
			for _, name := range s.Names(o.Shard) {
				fmt.Println(name)
			}
			return nil
		}
		keeper := resultsFile{path: *results, saved: -1}
		if err := keeper.vet(); err != nil {
			return err
		}
		status := newStatusLine()
		o.Print = status
		o.Progress = func(r *suite.Result) {
			finished := len(r.Entries) - r.Count(suite.NotRun)
			status.show(check.Progress{Elapsed: time.Duration(r.Seconds * float64(time.Second)), Decided: finished, Rows: len(r.Entries)})
			if finished > keeper.saved && keeper.save(r) == nil { // the last save reports any failure
				keeper.saved = finished
			}
		}
		result := s.Run(command.Context(), o)
		status.clear()
		saveErr := keeper.save(result)
		if exit := show(result); saveErr == nil {
			return exit
		}
		return fail(saveErr)
	}
	return command
}

// resultsFile keeps what has finished on disk, in case the process is killed.
type resultsFile struct {
	path  string
	saved int // entries
}

// vet refuses to replace a file that is not a report, such as the suite file itself.
func (f *resultsFile) vet() error {
	if info, err := os.Stat(f.path); err != nil || info.Size() == 0 {
		return nil
	}
	if _, err := suite.Read(f.path); err != nil {
		return fmt.Errorf("%s exists and is not a report, so --results will not replace it", f.path)
	}
	return nil
}

func (f *resultsFile) save(r *suite.Result) error {
	if f.path == "" {
		return nil
	}
	return wholefile.Write(f.path, func(w io.Writer) error { return report.JSON(w, r) })
}
