// Package resolve turns a spec and its configuration into a core.Model.
package resolve

import (
	"errors"

	"induce/tla/core"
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
}

// Load reads a spec and applies its configuration. Its errors are *source.Error.
func Load(Options) (*Spec, error) { return nil, errors.New("resolve: not written yet") }

// Expr resolves any expression in the root module's scope.
func (s *Spec) Expr(text string) (*core.Expr, error) {
	return nil, errors.New("resolve: not written yet")
}
