package check

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"induce/circuit"
	"induce/encode"
	"induce/internal/smt"
	"induce/internal/wholefile"
	"induce/tla/core"
)

// certificateMark is in the first line of every file of a certificate, before the format's version.
const (
	certificateMark    = "induce certificate, format "
	certificateVersion = "1"
)

// discovery is an invariant that IC3 found for a system.
type discovery struct {
	system    *encode.System
	invariant []circuit.Clause
}

// certifier writes the proof that a check finds.
type certifier struct {
	*session
	folder, z3 string
	// module names the certificate's module, and its files.
	module string
	// copies holds the spec's modules by file name, except those that are in the folder themselves.
	copies map[string]string
}

// newCertifier finds what is wrong with a request for a certificate before the search starts.
// It gives nil if there is no such request.
func (s *session) newCertifier() (c *certifier, err error) {
	o := s.options
	if o.Certificate == "" {
		return nil, nil
	}
	if o.Depth != nil || o.Engine == BMC || o.Engine == Explore {
		return nil, usageError("a certificate is a proof by the engine ic3, so it goes with neither --depth nor the engines bmc and explore")
	}
	c = &certifier{session: s, folder: o.Certificate, module: s.model.Name + "Certificate", copies: map[string]string{}}
	if c.z3, err = smt.Find(o.Z3); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(c.folder, 0o777); err != nil {
		return nil, usageError("cannot make the certificate's folder: %v", err)
	}
	for _, path := range s.spec.Files {
		if path == s.spec.Config || isSameFile(path, c.path(filepath.Base(path))) {
			continue
		}
		text, inMemory := o.Files[path]
		if !inMemory {
			data, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			text = string(data)
		}
		c.copies[filepath.Base(path)] = text
	}
	return c, c.requireRoom()
}

func (c *certifier) path(name string) string { return filepath.Join(c.folder, name) }

func isSameFile(a, b string) bool {
	x, err := os.Stat(a)
	y, otherErr := os.Stat(b)
	return err == nil && otherErr == nil && os.SameFile(x, y)
}

func digest(text string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(text))) }

// requireRoom lets a file be replaced only if an earlier certificate wrote it.
func (c *certifier) requireRoom() error {
	earlier, _ := os.ReadFile(c.path(c.module + ".smt2")) // without it, no copy is known to be ours
	for _, name := range append(slices.Sorted(maps.Keys(c.copies)), c.module+".smt2", c.module+".tla", c.module+".cfg") {
		data, err := os.ReadFile(c.path(name))
		old := string(data)
		firstLine, _, _ := strings.Cut(old, "\n")
		switch text, isCopy := c.copies[name]; {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return usageError("cannot write the certificate: %v", err)
		case isCopy && (old == text || strings.Contains(string(earlier), digest(old))):
		case isCopy || !strings.Contains(firstLine, certificateMark):
			return usageError("the certificate would replace %s, which no certificate wrote: choose another folder", c.path(name))
		}
	}
	return nil
}

// certify writes the certificate for a settled agenda, and has Z3 check it.
func (c *certifier) certify(a *agenda) error {
	found := a.findings[evaluationGoal].discovery
	if a.failures > 0 || found == nil {
		c.note("no certificate was written, since there is no proof of safety")
		return nil
	}
	row := Row{Name: "Certificate", Kind: CertificateRow, Verdict: Unknown, Engine: "z3"}
	c.update(func(r *Result) { r.Properties = append(r.Properties, row) })
	c.setActivity(func() string { return "checking the certificate" })
	script := smt.Certificate(c.heading(), found.system.Circuit, found.invariant)
	files := maps.Clone(c.copies)
	files[c.module+".smt2"] = script
	module, err := c.asModule(found)
	refusal, refused := errors.AsType[*encode.Refusal](err)
	if err != nil && !refused {
		return err
	} else if !refused {
		files[c.module+".tla"], files[c.module+".cfg"] = module.text, module.config
	}
	if err := c.write(files); err != nil {
		return err
	}
	c.note("to check the certificate: z3 " + shellWord(c.path(c.module+".smt2")))
	if refused {
		c.note("the certificate has no TLA+ form: " + refusal.Error())
	} else {
		c.note("or: induce prove " + shellWord(c.path(c.module+".tla")) + module.flags)
	}
	if slices.ContainsFunc(c.model.Checks, isTemporal) {
		c.note("the certificate does not cover the temporal properties")
	}
	switch checks, err := smt.Verify(c.ctx, c.z3, script); {
	case errors.Is(err, smt.ErrRejected):
		return c.internalError(err.Error(), "")
	case err == nil:
		row.Verdict, row.Lemmas, row.Reason = Proved, len(found.invariant), fmt.Sprintf("%d checks", checks)
	case c.ctx.Err() == nil:
		row.Reason = err.Error()
	}
	row.Seconds = c.seconds()
	c.update(func(r *Result) { r.Properties[len(r.Properties)-1] = row })
	return nil
}

func isTemporal(c core.Check) bool { return c.Kind == core.OnEveryBehaviour }

// write also removes what an earlier certificate has and this one lacks.
func (c *certifier) write(files map[string]string) error {
	if err := c.requireRoom(); err != nil {
		return err
	}
	for _, name := range []string{c.module + ".tla", c.module + ".cfg"} {
		if _, ok := files[name]; !ok {
			if err := os.Remove(c.path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	for name, text := range files {
		err := wholefile.Write(c.path(name), func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// heading says what the SMT-LIB form proves, and of what.
func (c *certifier) heading() string {
	lines := []string{certificateMark + certificateVersion, "A proof for the module " + c.model.Name + ". It is valid if every check below is unsat."}
	for _, name := range slices.Sorted(maps.Keys(c.copies)) {
		lines = append(lines, "module: "+name+", sha256 "+digest(c.copies[name]))
	}
	for _, setting := range c.options.Consts {
		lines = append(lines, "constant: "+setting)
	}
	for _, f := range slices.Concat(c.model.Constraints, c.model.ActionConstraints) {
		lines = append(lines, "within: "+f.Name)
	}
	for _, check := range c.model.Checks {
		if !isTemporal(check) {
			lines = append(lines, "rules out: a violation of "+check.Name)
		}
	}
	if c.model.CheckDeadlock {
		lines = append(lines, "rules out: deadlock")
	}
	return strings.Join(append(slices.Compact(lines), "rules out: an evaluation error, and any value that the bits cannot hold"), "\n")
}

// shellWord quotes text for sh, if it has to.
func shellWord(text string) string {
	if text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz0123456789_./-") == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
