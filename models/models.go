// Package models holds the bundled specs, their pages and their suite file.
package models

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

//go:embed *.md *.toml *.tla *.cfg */*
var files embed.FS

// Write copies the models into dir and returns the number of files. It overwrites nothing, and
// when it fails it leaves none of them behind.
func Write(dir string) (int, error) {
	if dir == "" {
		return 0, errors.New("the folder's name is empty")
	}
	var made []string
	count := 0
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		path := filepath.Join(dir, name)
		_, absent := os.Lstat(path)
		switch {
		case absent == nil && entry.IsDir():
		case absent == nil:
			return fmt.Errorf("%s is there already, so nothing was written", path)
		default:
			made = append(made, path)
		}
		if !entry.IsDir() {
			count++
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	if err := os.CopyFS(dir, files); err != nil {
		for _, path := range slices.Backward(made) {
			_ = os.Remove(path) // it may not have been made yet
		}
		return 0, err
	}
	return count, nil
}
