// Package resolve turns a spec and its configuration into a core.Model.
//
// It works in four passes. The modules are parsed in SANY's order, which ranks the strings. Their
// units are then translated one by one, and checked for names, arities and levels. An INSTANCE
// translates its module again, with the module's constants and variables bound to the substitutions;
// the parameters of an instance, as in I(x) == INSTANCE M, become hidden leading parameters of every
// definition that it copies. Third, the configuration replaces the bodies of constants and overridden
// definitions, after which levels and recursion are worked out again. Last, the specification and the
// properties are split into the parts of a Model.
package resolve

import (
	"maps"
	"slices"
	"sync"

	"induce/tla/cfg"
	"induce/tla/core"
	"induce/tla/source"
	"induce/tla/syntax"
	"induce/tla/value"
)

// Options names the inputs, and what the command line changes in the configuration.
type Options struct {
	// Spec is the root module's file.
	Spec string
	// Config is the configuration's file. By default it is Spec's namesake, if there is one.
	Config string
	// Include lists folders that are searched for modules after Spec's own.
	Include []string
	// Consts holds NAME=EXPR settings. Each sets a constant, or replaces OVERRIDE_NAME or NAME.
	Consts []string
	// Invariants and Properties, if either has a name, replace both of the configuration's lists.
	Invariants, Properties []string
	// Init and Next replace the configuration's behaviour.
	Init, Next string
	// CInit names a predicate that constrains the constants which have no value.
	CInit string
	// NoDeadlock turns the deadlock check off.
	NoDeadlock bool
	// Overlay maps file paths to contents that are used in place of the disk's.
	Overlay map[string]string
}

// Spec is a loaded model, with the root module's names.
type Spec struct {
	Model *core.Model
	// Files lists the files that were read: the root module, the others, then any configuration.
	Files []string
	// Config is the configuration's file, or "" if there was none.
	Config string
	// Parsed is the configuration, with what the command line replaces in it.
	Parsed *cfg.Config

	mutex    sync.Mutex
	resolver *resolver
}

// resolver holds the state of one Load. Its methods panic with a *source.Error at the first fault.
type resolver struct {
	*loader
	model *core.Model
	root  *scope
	// shared holds the modules without constants or variables, which need only one translation.
	shared map[*syntax.Module]*scope
	free   map[*syntax.Module]bool
	// first holds each module's first translation, for overrides that name a module.
	first map[string]*scope
	// copies lists the translations of each definition.
	copies map[origin][]*symbol
	// overridden holds the names that the configuration or the command line sets.
	overridden map[string]bool
	// constants lists the declared constants of the root module and those that it extends.
	constants []*symbol
	// declared holds those, and the variables, by name.
	declared map[string]*symbol
	// unfinished lists the definitions that finish has not seen yet, and finished holds the others.
	unfinished []*core.Def
	finished   map[*core.Def]bool
	// inlined holds the definitions whose calls become their bodies: primitives and rigid variables.
	inlined     map[*core.Def]bool
	modelValues map[string]value.Value
	primed      map[*core.Local]bool
	// instantiating lists the modules whose INSTANCE is being translated.
	instantiating []*syntax.Module
	// inTheorem is set while a fault is unlikely to be shown, and so not worth a hint.
	inTheorem   bool
	depth, size int
}

// Load reads a spec and applies its configuration. Its errors are *source.Error.
func Load(options Options) (spec *Spec, err error) {
	defer source.Catch(&err)
	r := &resolver{
		loader:      newLoader(options),
		shared:      map[*syntax.Module]*scope{},
		free:        map[*syntax.Module]bool{},
		first:       map[string]*scope{},
		copies:      map[origin][]*symbol{},
		overridden:  map[string]bool{},
		declared:    map[string]*symbol{},
		finished:    map[*core.Def]bool{},
		inlined:     map[*core.Def]bool{},
		modelValues: map[string]value.Value{},
		primed:      map[*core.Local]bool{},
	}
	module := r.parseRoot()
	config, configPath := r.parseConfig()
	r.model = &core.Model{Name: module.Name, Names: value.NewTable()}
	r.noteSettings(config.Settings)
	r.parseImports(module, nil)
	for _, m := range r.parsed {
		r.rank(m.Words)
	}
	r.refuseUntranslated()
	r.root = r.translate(module, &instantiation{}, nil)
	r.applySettings(config.Settings)
	r.buildModel(config, configPath != "")
	spec = &Spec{Model: r.model, Files: r.files, Config: configPath, Parsed: config, resolver: r}
	if configPath != "" {
		spec.Files = append(spec.Files, configPath)
	}
	return spec, nil
}

// Names lists, in order, the names that the root module declares, defines or imports.
func (s *Spec) Names() []string { return slices.Sorted(maps.Keys(s.resolver.root.names)) }

// Expr resolves any expression in the root module's scope, where the configuration's model values
// are also known by name. Its errors are *source.Error of kind InUsage. It is safe for concurrent use.
func (s *Spec) Expr(text string) (e *core.Expr, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	defer source.Catch(&err)
	r := s.resolver
	r.depth, r.size, r.unfinished = 0, 0, nil
	return r.closed(r.text(&source.File{Name: "expression", Text: text}, source.InUsage, source.Pos{})), nil
}

func (r *resolver) rank(words []string) {
	for _, word := range words {
		r.model.Names.String(word)
	}
}

// text resolves an expression from outside the spec. Its faults are of the given kind, at pos if that is set.
func (r *resolver) text(file *source.File, kind source.Kind, pos source.Pos) *core.Expr {
	var e *core.Expr
	if err := attempt(func() {
		n, _, err := syntax.ParseExpr(file)
		check(err)
		e = r.expr(env{scope: r.root, file: file, outside: true}, n)
	}); err != nil {
		if err.Kind = kind; pos.File != nil {
			err.Pos = pos
		}
		panic(err)
	}
	return e
}

func fail(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(source.InSpec, pos, format, args...))
}

func failConfig(pos source.Pos, format string, args ...any) {
	panic(source.Errorf(source.InConfig, pos, format, args...))
}

// check passes on a *source.Error.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

// attempt returns the fault, if any, at which f stopped.
func attempt(f func()) *source.Error {
	var err error
	func() {
		defer source.Catch(&err)
		f()
	}()
	fault, _ := err.(*source.Error)
	return fault
}
