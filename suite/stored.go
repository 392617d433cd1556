package suite

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"induce/check"
	"induce/tla/source"
)

// maxWrittenSize limits files that programs write, which outgrow those that people do.
const maxWrittenSize = 1 << 30

// Read opens JSON reports and joins them: the shards of one suite, or the results of single commands.
func Read(paths ...string) (*Result, error) {
	var shards []*Result
	var singles []*check.Result
	for _, path := range paths {
		shard, single, err := readReport(path)
		switch {
		case err != nil:
			return nil, err
		case shard != nil:
			shards = append(shards, shard)
		default:
			singles = append(singles, single)
		}
	}
	if shards == nil {
		return Of(singles...), nil
	}
	merged, err := Merge(shards...)
	if singles != nil {
		err = errors.New("a suite's results cannot be merged with those of other commands")
	}
	if err != nil {
		return nil, &source.Error{Kind: source.InUsage, Cause: err.Error()}
	}
	return merged, nil
}

// readReport returns one of the two kinds of result.
func readReport(path string) (*Result, *check.Result, error) {
	file, err := source.ReadLarge(path, source.InUsage, maxWrittenSize)
	if err != nil {
		return nil, nil, err
	}
	var head struct {
		Schema  int
		Command string
		Verdict string
	}
	if err := decode(file, &head); err != nil {
		return nil, nil, err
	}
	switch {
	case head.Schema > Schema:
		return nil, nil, badReport(file, 0, fmt.Sprintf("it has schema %d, and this induce reads up to %d", head.Schema, Schema))
	case head.Schema < 1 || head.Verdict == "":
		return nil, nil, badReport(file, 0, "it lacks a schema or a verdict")
	case head.Command != Command:
		var single check.Result
		if err := decode(file, &single); err != nil {
			return nil, nil, err
		}
		if !wellFormed(&single) {
			return nil, nil, badReport(file, 0, "its matrix is not rectangular")
		}
		return nil, &single, nil
	}
	var r Result
	if err := decode(file, &r); err != nil {
		return nil, nil, err
	}
	if r.Entries == nil || r.Shard != nil && !r.Shard.valid() {
		return nil, nil, badReport(file, 0, "its entries are missing, or its shard is out of range")
	}
	for _, o := range r.Entries {
		if o.Result == nil && o.Status != NotRun || o.Result != nil && !wellFormed(o.Result) {
			return nil, nil, badReport(file, 0, fmt.Sprintf("the result of %q is missing or malformed", o.Name))
		}
	}
	return &r, nil, nil
}

func wellFormed(r *check.Result) bool {
	m := r.Matrix
	return m == nil || len(m.Cells) == len(m.Conjuncts) &&
		!slices.ContainsFunc(m.Cells, func(cells []check.Cell) bool { return len(cells) != len(m.Actions) })
}

func decode[T any](file *source.File, into *T) error {
	err := json.Unmarshal([]byte(file.Text), into)
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return badReport(file, fault.Offset-1, fault.Error())
	}
	if fault, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return badReport(file, fault.Offset-1, "unexpected "+fault.Value)
	}
	return err
}

func badReport(file *source.File, offset int64, why string) error {
	pos := source.Pos{File: file, Offset: min(max(int(offset), 0), len(file.Text))}
	return &source.Error{Kind: source.InUsage, Pos: pos, Cause: "this is not a JSON report of induce: " + why}
}
