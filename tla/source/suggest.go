package source

import (
	"iter"
	"strings"
)

// DidYouMean returns "; did you mean X?" for the candidate nearest to name, or "" if none is near.
func DidYouMean(name string, candidates iter.Seq[string]) string {
	const longest = 100
	if len(name) > longest {
		return ""
	}
	best, limit := "", min(len(name)/3, 3)
	for c := range candidates {
		if c == name || max(len(c)-len(name), len(name)-len(c)) > limit {
			continue
		}
		d := distance(strings.ToLower(name), strings.ToLower(c))
		if d < limit || d == limit && (best == "" || c < best) {
			best, limit = c, d
		}
	}
	if best == "" {
		return ""
	}
	return "; did you mean " + best + "?"
}

// distance counts the insertions, deletions, replacements and swaps that turn a into b.
func distance(a, b string) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range len(b) {
			row[j+1] = min(row[j], old[j+1], old[j]) + 1
			if a[i] == b[j] {
				row[j+1] = old[j]
			} else if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
