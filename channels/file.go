package channels

import (
	"os"

	"induce/tla/source"
)

func readFile(path string, overlay map[string]string) (*source.File, error) {
	if text, ok := overlay[path]; ok {
		return &source.File{Name: path, Text: text}, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, &source.Error{Cause: err.Error()}
	}
	return &source.File{Name: path, Text: string(text)}, nil
}
