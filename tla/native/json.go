package native

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"induce/tla/value"
)

var jsonOperators = map[string]Operator{
	"ToJson": {Pure, func(c *Call, a arguments) value.Value {
		return c.Names.Computed(string(appendJSON(nil, a.explicit(0))))
	}},
	"ToJsonArray": {Pure, func(c *Call, a arguments) value.Value {
		if a[0].Kind() == value.SetKind {
			return c.Names.Computed(string(appendJSON(nil, a.set(0))))
		}
		return c.Names.Computed(string(appendArray(nil, a.sequence(0))))
	}},
	"ToJsonObject": {Pure, func(c *Call, a arguments) value.Value {
		return c.Names.Computed(string(appendObject(nil, as[*value.Func](a[0], "a function"))))
	}},
	"JsonSerialize": {Prints, func(c *Call, a arguments) value.Value {
		return c.replaceFile(a.text(0), append(appendJSON(nil, a.explicit(1)), '\n'))
	}},
	"ndJsonSerialize": {Prints, func(c *Call, a arguments) value.Value { return c.replaceFile(a.text(0), jsonLines(a.sequence(1))) }},
	"JsonDeserialize": {Pure, func(c *Call, a arguments) value.Value {
		values := c.readJSON(a.text(0))
		if len(values) != 1 {
			refusef("%s holds %d JSON values, not one", a.text(0), len(values))
		}
		return values[0]
	}},
	"ndJsonDeserialize": {Pure, func(c *Call, a arguments) value.Value { return value.NewTuple(c.readJSON(a.text(0))) }},
}

func jsonLines(values []value.Value) (data []byte) {
	for _, v := range values {
		data = append(appendJSON(data, v), '\n')
	}
	return data
}

func appendJSON(data []byte, v value.Value) []byte {
	switch v := v.(type) {
	case value.Bool:
		return append(data, must(json.Marshal(v))...)
	case value.Int:
		return append(data, v.String()...)
	case *value.Set:
		return appendArray(data, v.Elems())
	case *value.Func:
		if v.IsSeq() {
			return appendArray(data, v.Values())
		}
		return appendObject(data, v)
	}
	return append(data, must(json.Marshal(plain(v)))...)
}

func appendArray(data []byte, values []value.Value) []byte {
	data = append(data, '[')
	for i, v := range values {
		if i > 0 {
			data = append(data, ',')
		}
		data = appendJSON(data, v)
	}
	return append(data, ']')
}

func appendObject(data []byte, f *value.Func) []byte {
	data = append(data, '{')
	for i, key := range f.Keys() {
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(data, must(json.Marshal(plain(key)))...), ':')
		data = appendJSON(data, f.Values()[i])
	}
	return append(data, '}')
}

// readJSON gives the values that follow one another in a file.
func (c *Call) readJSON(name string) (values []value.Value) {
	decoder := json.NewDecoder(strings.NewReader(c.readFile(name)))
	decoder.UseNumber()
	for {
		var decoded any
		if err := decoder.Decode(&decoded); errors.Is(err, io.EOF) {
			return values
		} else if err != nil {
			refusef("%s: JSON value %d: %w", name, len(values)+1, err)
		}
		values = append(values, c.fromJSON(name, decoded))
	}
}

func (c *Call) fromJSON(file string, decoded any) value.Value {
	switch decoded := decoded.(type) {
	case bool:
		return value.Bool(decoded)
	case string:
		return c.Names.Computed(decoded)
	case json.Number:
		n, err := decoded.Int64()
		if err != nil {
			refusef("%s: the number %s is not a 64-bit integer", file, decoded)
		}
		return value.Box(n)
	case []any:
		values := make([]value.Value, len(decoded))
		for i, element := range decoded {
			values[i] = c.fromJSON(file, element)
		}
		return value.NewTuple(values)
	case map[string]any:
		fields := map[string]value.Value{}
		for name, member := range decoded {
			fields[name] = c.fromJSON(file, member)
		}
		return c.record(fields)
	}
	refusef("%s: null has no TLA+ value", file)
	return nil
}
