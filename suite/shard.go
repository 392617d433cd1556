package suite

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Shard is one of Count parts of a suite, counted from 1. Entries are dealt out in turn, which
// spreads each sweep, and so the work, over all the shards.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

// ParseShard reads the form I/N.
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, indexErr := strconv.Atoi(before)
	count, countErr := strconv.Atoi(after)
	if shard := (Shard{index, count}); indexErr == nil && countErr == nil && shard.valid() {
		return shard, nil
	}
	return Shard{}, errors.New("it must be I/N, with I from 1 to N, such as 2/4")
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }
func (s Shard) valid() bool    { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxEntries }

// Names lists the entries of a shard, or of the whole suite if it is nil.
func (s *Suite) Names(shard *Shard) []string {
	var names []string
	for _, i := range s.indexes(shard) {
		names = append(names, s.Entries[i].Name)
	}
	return names
}

func (s *Suite) indexes(shard *Shard) []int {
	var indexes []int
	for i := range s.Entries {
		if shard == nil || i%shard.Count == shard.Index-1 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// plan digests what the entries ask for. It leaves out what may differ between the machines of one
// run: folders and time limits.
func (s *Suite) plan() string {
	digest := sha256.New()
	encoder := json.NewEncoder(digest)
	for _, e := range s.Entries {
		o := e.Options
		_ = encoder.Encode(struct { // plain data into a hash cannot fail
			Words     [][]string
			Depth     *int
			Expect    Expectation
			Questions string
		}{[][]string{
			{e.Name, string(e.Kind), filepath.Base(o.Spec), filepath.Base(o.Config), o.Init, o.Next, o.CInit, e.Inductive},
			o.Consts, o.Invariants, o.Properties,
		}, o.Depth, e.Expect, fmt.Sprint(e.Questions)})
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// Merge joins the shards of one run. If some are missing, the result lists them and does not pass.
func Merge(parts ...*Result) (*Result, error) {
	if len(parts) == 0 {
		return nil, errors.New("there is nothing to merge")
	}
	first := parts[0]
	merged := &Result{Schema: Schema, Command: Command, Suite: first.Suite, Plan: first.Plan, Entries: []Outcome{}}
	if len(parts) == 1 && first.Shard == nil {
		merged.Entries, merged.Seconds, merged.MissingShards = first.Entries, first.Seconds, first.MissingShards
		merged.conclude()
		return merged, nil
	}
	given := map[Shard]bool{}
	for _, part := range parts {
		switch {
		case part.Shard == nil:
			return nil, fmt.Errorf("a result of %s is not a shard, so it cannot be merged", part.Suite)
		case part.Plan != first.Plan:
			return nil, fmt.Errorf("shards %s and %s have different entries: their suite files or patterns differ", first.Shard, part.Shard)
		case part.Shard.Count != first.Shard.Count:
			return nil, fmt.Errorf("shards %s and %s are not of one run", first.Shard, part.Shard)
		case given[*part.Shard]:
			return nil, fmt.Errorf("shard %s is given twice", part.Shard)
		}
		given[*part.Shard] = true
		merged.Entries = append(merged.Entries, part.Entries...)
		merged.Seconds = max(merged.Seconds, part.Seconds)
	}
	for i := range first.Shard.Count {
		if shard := (Shard{i + 1, first.Shard.Count}); !given[shard] {
			merged.MissingShards = append(merged.MissingShards, shard)
		}
	}
	slices.SortFunc(merged.Entries, func(a, b Outcome) int { return cmp.Compare(a.Index, b.Index) })
	merged.conclude()
	return merged, nil
}
