package native

import (
	"html"
	"math"
	"regexp"
	"strings"

	"induce/tla/value"
)

var svgOperators = map[string]Operator{
	"SVGElemToString": {Pure, func(c *Call, a arguments) value.Value {
		var text strings.Builder
		c.writeElement(&text, a[0])
		return c.Names.Computed(text.String())
	}},
	// NodeOfRingNetwork(x, y, radius, n, m) places the nth of m nodes on a circle.
	"NodeOfRingNetwork": {Pure, func(c *Call, a arguments) value.Value {
		if a.integer(4) == 0 {
			refusef("a ring of 0 nodes has no places")
		}
		sin, cos := math.Sincos(2 * math.Pi * float64(a.integer(3)) / float64(a.integer(4)))
		at := func(centre int, offset float64) value.Value {
			return value.Int(float64(a.integer(centre)) + float64(a.integer(2))*offset)
		}
		return c.record(map[string]value.Value{"x": at(0, cos), "y": at(1, sin)})
	}},
}

var xmlName = regexp.MustCompile(`^[A-Za-z][\w:.-]*$`)

func checkedName(v value.Value) string {
	name := arguments{v}.text(0)
	if !xmlName.MatchString(name) {
		check(value.Mismatch("the name of an SVG element or attribute", v))
	}
	return name
}

func (c *Call) writeElement(text *strings.Builder, element value.Value) {
	name := checkedName(c.requiredField(element, "name")[0])
	text.WriteString("<" + name)
	attributes := as[*value.Func](c.requiredField(element, "attrs")[0], "a record")
	for i, key := range attributes.Keys() {
		// A field name cannot hold the hyphen of an attribute such as font-size.
		text.WriteString(" " + strings.ReplaceAll(checkedName(key), "_", "-") + "='" + html.EscapeString(plain(attributes.Values()[i])) + "'")
	}
	text.WriteString(">")
	for _, child := range c.requiredField(element, "children").sequence(0) {
		c.writeElement(text, child)
	}
	text.WriteString(html.EscapeString(plain(c.requiredField(element, "innerText")[0])) + "</" + name + ">")
}
