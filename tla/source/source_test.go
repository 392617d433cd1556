package source_test

import (
	"slices"
	"strings"
	"testing"

	"induce/tla/source"
)

func TestDecode(t *testing.T) {
	for _, data := range []string{
		"é\nb\n", "é\r\nb\r\n", "é\rb\r", "\xef\xbb\xbfé\r\nb\n",
		"\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00", "\xfe\xff\x00\xe9\x00\n\x00b\x00\n",
	} {
		if f, err := source.Decode("f", []byte(data), source.InSpec); err != nil || f.Text != "é\nb\n" {
			t.Errorf("%q: got %+v, %v", data, f, err)
		}
	}
	for data, want := range map[string]string{"a\x00b\x00": "UTF-16", strings.Repeat(" ", source.MaxSize+1): "limit of 16 MiB"} {
		if _, err := source.Decode("f", []byte(data), source.InSpec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestPosCountsCharacters(t *testing.T) {
	pos := source.Pos{File: &source.File{Name: "f", Text: "a\n∀x\nb"}, Offset: 5}
	if pos.String() != "f:2:2" || pos.LineText() != "∀x" {
		t.Errorf("got %s in %q", pos, pos.LineText())
	}
}

func TestDidYouMean(t *testing.T) {
	for name, want := range map[string]string{"Tpye": "Type", "typeok": "TypeOK", "X": "x", "y": "", "Other": ""} {
		if want != "" {
			want = "; did you mean " + want + "?"
		}
		if got := source.DidYouMean(name, slices.Values([]string{"x", "Type", "TypeOK"})); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
