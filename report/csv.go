package report

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"

	"induce/check"
	"induce/suite"
)

// CSV writes a record for each property, answer and action of each entry.
func CSV(w io.Writer, r *suite.Result) error {
	records := [][]string{{"entry", "outcome", "kind", "name", "verdict", "value", "engine", "seconds", "trace_states", "detail"}}
	for _, o := range r.Entries {
		before := len(records)
		add := func(row check.Row, value string) {
			records = append(records, []string{o.Name, string(o.Status), string(row.Kind), row.Name, string(row.Verdict), value,
				row.Engine, decimal(row.Seconds), textIf(row.TraceStates > 0, strconv.Itoa(row.TraceStates)), Evidence(row)})
		}
		if o.Result != nil {
			addRecords(o.Result, add)
		}
		if len(records) == before || o.Detail != "" && (single(r) == nil || o.Result.Error != nil) {
			add(check.Row{Kind: "entry", Reason: o.Detail}, "")
		}
	}
	if len(r.MissingShards) > 0 {
		records = append(records, []string{"", string(suite.NotRun), "shard", "", "", "", "", "", "", missingShards(r)})
	}
	for _, record := range records {
		for i, field := range record {
			record[i] = spreadsheetText(field)
		}
	}
	return csv.NewWriter(w).WriteAll(records)
}

func addRecords(r *check.Result, add func(check.Row, string)) {
	for _, row := range r.Properties {
		add(row, "")
	}
	for _, a := range r.Answers {
		add(check.Row{Kind: "query", Name: questionText(a), Verdict: a.Verdict, Engine: a.Engine,
			Seconds: a.Seconds, TraceStates: a.TraceStates, Reason: a.Reason}, string(a.Value))
	}
	for _, c := range r.Coverage {
		add(check.Row{Kind: "action", Name: c.Action, Reason: string(c.Firing)}, textIf(c.Count > 0, strconv.FormatInt(c.Count, 10)))
	}
}

// formulaStart also looks after a semicolon, where spreadsheets in many locales begin a new cell.
var (
	formulaStart = regexp.MustCompile(`(^|[;\n])([\s"]*[=+\-@])`)
	integer      = regexp.MustCompile(`^-?\d+$`)
)

// spreadsheetText puts an apostrophe before whatever a spreadsheet would evaluate.
func spreadsheetText(field string) string {
	if integer.MatchString(field) {
		return field
	}
	return formulaStart.ReplaceAllString(printable(field), "$1'$2")
}
