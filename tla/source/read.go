package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxSize is the size in bytes of the largest file that Read accepts.
const MaxSize = 16 << 20

// Errorf makes an Error.
func Errorf(kind Kind, pos Pos, format string, args ...any) *Error {
	return &Error{Kind: kind, Pos: pos, Cause: fmt.Sprintf(format, args...)}
}

// Read reads and decodes a text file. A failure is an *Error of the given kind.
func Read(path string, kind Kind) (*File, error) { return ReadLarge(path, kind, MaxSize) }

// ReadLarge is Read with another limit on the size, for files that programs write.
func ReadLarge(path string, kind Kind, limit int) (*File, error) {
	data, err := readUpTo(path, int64(limit)+1)
	if err != nil {
		if inner := new(fs.PathError); errors.As(err, &inner) {
			err = inner.Err
		}
		return nil, Errorf(kind, Pos{}, "%s: cannot read it: %v", path, err)
	}
	return decode(path, data, kind, limit)
}

func readUpTo(path string, limit int64) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return data, errors.Join(err, f.Close())
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode takes UTF-8, or UTF-16 with a byte order mark, and makes every line end in "\n".
// Bytes that are not UTF-8 are kept, so that they do no harm in a comment and stay distinct elsewhere.
func Decode(name string, data []byte, kind Kind) (*File, error) {
	return decode(name, data, kind, MaxSize)
}

func decode(name string, data []byte, kind Kind, limit int) (*File, error) {
	if len(data) > limit {
		return nil, Errorf(kind, Pos{}, "%s: the file is larger than the limit of %d MiB", name, limit>>20)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, Errorf(kind, Pos{}, "%s: cannot decode it: %v", name, err)
	}
	file := &File{Name: name, Text: string(data)}
	if strings.IndexByte(file.Text, 0) >= 0 {
		return nil, Errorf(kind, Pos{}, "%s: the file has NUL bytes: it is binary, or UTF-16 without a byte order mark; save it as UTF-8", name)
	}
	if strings.IndexByte(file.Text, '\r') >= 0 {
		file.Text = lineEnds.Replace(file.Text)
	}
	return file, nil
}

// Catch, when deferred, turns a panic with an *Error into a returned error.
// Recursive parsers use it to stop at their first fault.
func Catch(err *error) {
	switch r := recover().(type) {
	case nil:
	case *Error:
		*err = r
	default:
		panic(r)
	}
}
