package models

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"induce/suite"
)

func TestWrittenSuiteFindsItsFiles(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "folder")
	if _, err := Write(dir); err != nil {
		t.Fatal(err)
	}
	if _, err := suite.Load(filepath.Join(dir, "suite.toml")); err != nil {
		t.Error(err)
	}
}

func TestWriteChangesNothingIfAFileIsInTheWay(t *testing.T) {
	for _, name := range []string{"suite.toml", "mesi"} {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
		_, err := Write(dir)
		left, _ := fs.Glob(os.DirFS(dir), "*")
		if text, _ := os.ReadFile(filepath.Join(dir, name)); err == nil || len(left) != 1 || string(text) != "mine" {
			t.Errorf("with %s in the way: error %v, files %v, text %q", name, err, left, text)
		}
	}
}
