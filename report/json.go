// Package report renders results for people and for programs.
package report

import (
	"encoding/json"
	"io"
)

// JSON writes a result, or any other report, as indented JSON.
func JSON[T any](w io.Writer, report T) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(report)
}
