package resolve

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"induce/tla/cfg"
	"induce/tla/source"
	"induce/tla/stdlib"
	"induce/tla/syntax"
)

// loader finds and parses files.
type loader struct {
	options Options
	overlay map[string]string
	modules map[string]*syntax.Module
	// parsed lists the modules in the order in which SANY reads them.
	parsed     []*syntax.Module
	visited    map[*syntax.Module]bool
	primitives map[*syntax.Module][]stdlib.Primitive
	library    map[*source.File]bool
	files      []string
}

func newLoader(options Options) *loader {
	l := &loader{
		options:    options,
		overlay:    map[string]string{},
		modules:    map[string]*syntax.Module{},
		visited:    map[*syntax.Module]bool{},
		primitives: map[*syntax.Module][]stdlib.Primitive{},
		library:    map[*source.File]bool{},
	}
	for path, text := range options.Overlay {
		l.overlay[filepath.Clean(path)] = text
	}
	return l
}

func (l *loader) exists(path string) bool {
	if _, ok := l.overlay[filepath.Clean(path)]; ok {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

func (l *loader) read(path string, kind source.Kind) *source.File {
	var file *source.File
	var err error
	if text, ok := l.overlay[filepath.Clean(path)]; ok {
		file, err = source.Decode(path, []byte(text), kind)
	} else {
		file, err = source.Read(path, kind)
	}
	check(err)
	return file
}

// withExtension adds the extension that TLC lets users leave out.
func (l *loader) withExtension(path, extension string) string {
	if !l.exists(path) && l.exists(path+extension) {
		return path + extension
	}
	return path
}

func (l *loader) parse(file *source.File, from int) *syntax.Module {
	m, err := syntax.ParseFrom(file, from)
	check(err)
	l.modules[m.Name] = m
	l.parsed = append(l.parsed, m)
	return m
}

func (l *loader) parseRoot() *syntax.Module {
	path := l.withExtension(l.options.Spec, ".tla")
	l.files = append(l.files, path)
	return l.parse(l.read(path, source.InSpec), 0)
}

func (l *loader) parseConfig() (*cfg.Config, string) {
	path := l.options.Config
	if path != "" {
		path = l.withExtension(path, ".cfg")
	} else if path = strings.TrimSuffix(l.files[0], filepath.Ext(l.files[0])) + ".cfg"; !l.exists(path) {
		return &cfg.Config{}, ""
	}
	config, err := cfg.Parse(l.read(path, source.InConfig))
	check(err)
	return config, path
}

// parseImports parses what m extends and instantiates, then what those do. chain holds m's importers.
func (l *loader) parseImports(m *syntax.Module, chain []string) {
	l.visited[m] = true
	chain = append(chain, m.Name)
	imports := slices.Concat(m.Extends, m.Instances)
	inner := map[string]bool{}
	eachSubmodule(m, func(sub *syntax.Module) {
		inner[sub.Name] = true
		imports = append(imports, sub.Extends...)
	})
	imports = slices.DeleteFunc(imports, func(id syntax.Ident) bool { return inner[id.Name] })
	for _, id := range imports {
		if at := slices.Index(chain, id.Name); at >= 0 {
			fail(source.Pos{File: m.File, Offset: id.Offset}, "modules may not import each other in a circle: %s -> %s",
				strings.Join(chain[at:], " -> "), id.Name)
		}
		if l.modules[id.Name] == nil {
			l.find(id.Name, source.Pos{File: m.File, Offset: id.Offset})
		}
	}
	for _, id := range imports {
		if imported := l.modules[id.Name]; imported != nil && !l.visited[imported] {
			l.parseImports(imported, chain)
		}
	}
}

func eachSubmodule(m *syntax.Module, visit func(*syntax.Module)) {
	for _, u := range m.Units {
		if u.Kind == syntax.Submodule {
			visit(u.Module)
			eachSubmodule(u.Module, visit)
		}
	}
}

func (l *loader) folders() []string {
	return append([]string{filepath.Dir(l.files[0])}, l.options.Include...)
}

// find parses the named module if there is one. If not, it may still be a submodule of an extended one.
func (l *loader) find(name string, pos source.Pos) {
	for _, folder := range l.folders() {
		if path := filepath.Join(folder, name+".tla"); l.exists(path) {
			l.files = append(l.files, path)
			if m := l.parse(l.read(path, source.InSpec), 0); m.Name != name {
				fail(source.Pos{File: m.File, Offset: m.Offset}, "the module in %s.tla must be named %s, not %s (it is imported at %s)",
					name, name, m.Name, pos)
			}
			return
		}
	}
	root := l.parsed[0]
	if at := syntax.FindNamedModule(root.File, root.End, name); at >= 0 {
		l.parse(root.File, at)
	} else if text, primitives, ok := stdlib.Module(name); ok {
		m := l.parse(&source.File{Name: name + ".tla (built in)", Text: text}, 0)
		l.primitives[m], l.library[m.File] = primitives, true
	}
}

func (l *loader) missing(name string, pos source.Pos) {
	known := stdlib.Names()
	for _, folder := range l.folders() {
		entries, _ := os.ReadDir(folder) // only for a hint
		for _, entry := range entries {
			if stem, ok := strings.CutSuffix(entry.Name(), ".tla"); ok {
				known = append(known, stem)
			}
		}
	}
	hint := source.DidYouMean(name, slices.Values(known))
	if hint == "" {
		hint = "; add its folder with --include"
	}
	fail(pos, "cannot find module %s: it is not built in, and there is no %s.tla beside the spec%s", name, name, hint)
}

// exporter names a built-in module that defines the name, or gives "".
func exporter(name string) string {
	for _, module := range slices.Concat(standardModules, stdlib.Names()) {
		text, primitives, ok := stdlib.Module(module)
		if !ok || strings.HasPrefix(module, "Induce") {
			continue
		}
		if slices.ContainsFunc(primitives, func(p stdlib.Primitive) bool { return syntax.Canonical(p.Name) == name }) {
			return module
		}
		m, err := syntax.Parse(&source.File{Text: text})
		if err == nil && slices.ContainsFunc(m.Units, func(u *syntax.Unit) bool { return u.Name == name && !u.Local }) {
			return module
		}
	}
	return ""
}

var standardModules = []string{"Naturals", "Integers", "Sequences", "FiniteSets", "Bags", "TLC"}
