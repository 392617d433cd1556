package native

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"induce/internal/wholefile"
	"induce/tla/source"
	"induce/tla/value"
)

var runsProgram = Operator{Pure, func(*Call, arguments) value.Value {
	refusef("this operator would run a program, which checking a spec never does")
	return nil
}}

var fileOperators = map[string]Operator{
	"IOExec": runsProgram, "IOEnvExec": runsProgram, "IOExecTemplate": runsProgram, "IOEnvExecTemplate": runsProgram,
	"IOEnv": {Pure, func(c *Call, _ arguments) value.Value {
		variables := map[string]value.Value{}
		for _, entry := range os.Environ() {
			name, text, _ := strings.Cut(entry, "=")
			variables[name] = c.Names.Computed(text)
		}
		return c.record(variables)
	}},
	"atoi": {Pure, func(_ *Call, a arguments) value.Value {
		n, err := strconv.ParseInt(a.text(0), 10, 64)
		if err != nil {
			check(value.Mismatch("an integer in decimal digits", a[0]))
		}
		return value.Box(n)
	}},
	"zeroPadN": {Pure, func(c *Call, a arguments) value.Value {
		return c.Names.Computed(fmt.Sprintf("%0*d", min(a.count(1), 1<<10), a.natural(0)))
	}},
	"Serialize":       {Prints, serialize},
	"Deserialize":     {Pure, deserialize},
	"InduceWriteText": {Prints, func(c *Call, a arguments) value.Value { return c.replaceFile(a.text(0), []byte(a.text(1))) }},

	"CSVWrite": {Volatile, func(c *Call, a arguments) value.Value {
		return c.appendToFile(a.text(2), []byte(fillTemplate(a.text(0), a.sequence(1))+"\n"))
	}},
	"CSVWriteRecord": {Volatile, csvWriteRecord},
	"CSVRead":        {Pure, csvRead},
	"CSVRecords":     {Volatile, func(c *Call, a arguments) value.Value { return value.Int(len(c.readLines(a.text(0)))) }},
}

// path takes a relative name from the folder of the module that gives it.
func (c *Call) path(name string) string {
	if filepath.IsAbs(name) || c.Pos.File == nil {
		return name
	}
	return filepath.Join(filepath.Dir(c.Pos.File.Name), name)
}

func (c *Call) tryReadFile(name string) (string, error) {
	path := c.path(name)
	c.mutex.Lock()
	stale := c.unwritten[path]
	c.mutex.Unlock()
	if stale {
		refusef("%s is read after the spec was not allowed to write it; %s", name, writeHint)
	}
	file, err := source.Read(path, source.InEvaluation)
	if err != nil {
		return "", errors.New(err.Error()) // to be placed at the operator
	}
	return file.Text, nil
}

func (c *Call) readFile(name string) string { return must(c.tryReadFile(name)) }

// readLines takes a missing file as an empty one.
func (c *Call) readLines(name string) (lines []string) {
	if _, err := os.Stat(c.path(name)); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for line := range strings.Lines(c.readFile(name)) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

const writeHint = "--allow-writes permits that"

// write runs a change to a file if that is allowed, and otherwise says once that it did not.
func (c *Call) write(name string, change func(path string) error) value.Value {
	path := c.path(name)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.allowWrites {
		check(change(path))
		return value.Bool(true)
	}
	if len(c.unwritten) == 0 {
		_, _ = fmt.Fprintf(c.output, "%s: skipped writing %s and any other file; %s\n", c.Pos, name, writeHint)
	}
	c.unwritten[path] = true
	return value.Bool(true)
}

func (c *Call) replaceFile(name string, data []byte) value.Value {
	return c.write(name, func(path string) error {
		return wholefile.Write(path, func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	})
}

func (c *Call) appendToFile(name string, data []byte) value.Value {
	return c.write(name, func(path string) error {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		_, err = file.Write(data)
		return errors.Join(err, file.Close())
	})
}

func (c *Call) outcome(output string, err error) value.Value {
	status, complaint := 0, ""
	if err != nil {
		status, complaint = 1, err.Error()
	}
	return c.record(map[string]value.Value{
		"exitValue": value.Int(status), "stdout": c.Names.Computed(output), "stderr": c.Names.Computed(complaint),
	})
}

func serialize(c *Call, a arguments) value.Value {
	var data []byte
	result := value.Value(value.Bool(true))
	switch format := c.requiredField(a[2], "format").text(0); format {
	case "TXT":
		data, result = []byte(a.text(0)), c.outcome("", nil)
	case "NDJSON":
		data = jsonLines(a.sequence(0))
	default:
		refusef("Serialize knows the formats TXT and NDJSON, but not %s", format)
	}
	var options []value.Value
	if field := c.field(a[2], "openOptions"); field != nil {
		options = field.sequence(0)
	}
	has := func(option string) bool { return slices.Contains(options, value.Value(c.Names.Computed(option))) }
	if _, err := os.Lstat(c.path(a.text(1))); err == nil && has("CREATE_NEW") {
		return c.outcome("", fs.ErrExist)
	}
	if has("APPEND") {
		c.appendToFile(a.text(1), data)
	} else {
		c.replaceFile(a.text(1), data)
	}
	return result
}

func deserialize(c *Call, a arguments) value.Value {
	if format := c.requiredField(a[1], "format").text(0); format != "TXT" {
		refusef("Deserialize knows the format TXT, but not %s", format)
	}
	return c.outcome(c.tryReadFile(a.text(0)))
}

var placeholder = regexp.MustCompile(`%(\d+\$)?[s%n]`)

// fillTemplate knows Java's %s, %1$s, %n and %%.
func fillTemplate(template string, values []value.Value) string {
	next := 0
	return placeholder.ReplaceAllStringFunc(template, func(found string) string {
		switch found {
		case "%%":
			return "%"
		case "%n":
			return "\n"
		}
		place, err := strconv.Atoi(strings.TrimSuffix(found[1:], "$s"))
		if err != nil {
			next++
			place = next
		}
		if place < 1 || place > len(values) {
			refusef("the template %q has no value for %s", template, found)
		}
		return show(values[place-1])
	})
}

func csvWriteRecord(c *Call, a arguments) value.Value {
	record := as[*value.Func](a[0], "a record")
	line := func(values []value.Value, text func(value.Value) string) string {
		cells := make([]string, len(values))
		for i, v := range values {
			cells[i] = text(v)
		}
		return strings.Join(cells, a.text(1)) + "\n"
	}
	text := line(record.Values(), show)
	if a.boolean(2) {
		text = line(record.Keys(), plain) + text
	}
	return c.appendToFile(a.text(3), []byte(text))
}

func csvRead(c *Call, a arguments) value.Value {
	columns := a.sequence(0)
	var rows []value.Value
	for number, line := range c.readLines(a.text(2)) {
		cells := strings.Split(line, a.text(1))
		if len(cells) < len(columns) {
			refusef("%s:%d: expected %d columns, but found %d", a.text(2), number+1, len(columns), len(cells))
		}
		fields := map[string]value.Value{}
		for i := range columns {
			fields[columns.text(i)] = c.Names.Computed(cells[i])
		}
		rows = append(rows, c.record(fields))
	}
	return value.NewTuple(rows)
}
