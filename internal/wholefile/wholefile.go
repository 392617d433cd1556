// Package wholefile writes files whole or not at all.
package wholefile

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/google/renameio/v2/maybe"
)

// Write replaces the file with what render writes. If anything fails, the old file stays.
func Write(path string, render func(io.Writer) error) error {
	var content bytes.Buffer
	if err := render(&content); err != nil {
		return err
	}
	if err := replace(path, content.Bytes()); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, rootCause(err))
	}
	return nil
}

func replace(path string, content []byte) error {
	// A rename would replace a device, a pipe or a link itself, instead of what it leads to.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return os.WriteFile(path, content, 0o666)
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return maybe.WriteFile(path, content, 0o666)
}

// rootCause drops the name of the temporary file, which means nothing to the user.
func rootCause(err error) error {
	switch e := err.(type) {
	case *os.PathError:
		return e.Err
	case *os.LinkError:
		return e.Err
	}
	return err
}
