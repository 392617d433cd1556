// Package stdlib holds the modules that a spec can use without a file of its own.
//
// An operator is either TLA+ text or a Primitive. Text is preferred, since every engine then gives it
// the same meaning from one definition.
package stdlib

import (
	"embed"
	"strings"

	"induce/tla/core"
)

// Primitive is an operator with no TLA+ text. When Op is core.Native, Name goes into Expr.Name.
type Primitive struct {
	Name string
	Op   core.Op
	// Params holds the arity of each parameter.
	Params []int
}

//go:embed modules/*.tla
var files embed.FS

// Module gives a built-in module. Its primitives are in scope in its text, and it exports them.
func Module(name string) (text string, primitives []Primitive, ok bool) {
	data, err := files.ReadFile("modules/" + name + ".tla")
	if err != nil {
		return "", nil, false
	}
	return string(data), primitivesOf[name], true
}

// Names lists the built-in modules.
func Names() []string {
	entries, _ := files.ReadDir("modules") // embedded, so it is there
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), ".tla")
	}
	return names
}
