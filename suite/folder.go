package suite

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"induce/check"
	"induce/tla/source"
)

// loadFolder makes a check of each cfg file that has a module beside it. Hidden folders are skipped.
func loadFolder(root string) ([]Entry, error) {
	var configs []string
	modules := map[string][]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(file string, d fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case file != "." && strings.HasPrefix(d.Name(), "."):
			if d.IsDir() {
				return fs.SkipDir
			}
		case d.IsDir():
		case path.Ext(file) == ".cfg":
			configs = append(configs, file)
		case path.Ext(file) == ".tla":
			modules[path.Dir(file)] = append(modules[path.Dir(file)], stem(file))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w", root, err)
	}
	var entries []Entry
	for _, config := range configs {
		beside := modules[path.Dir(config)]
		if len(beside) == 0 {
			continue
		}
		name := strings.TrimSuffix(config, ".cfg")
		e := Entry{Name: name, Group: name, Kind: Check, Expect: Expectation{Verdict: check.Proved}}
		e.Options.Config = filepath.Join(root, config)
		if module := moduleFor(stem(config), beside); module != "" {
			e.Options.Spec = filepath.Join(root, path.Dir(config), module+".tla")
		} else {
			e.unrunnable = &source.Error{Kind: source.InUsage, Cause: fmt.Sprintf(
				"cannot tell which module %s configures: start its name with the module's, or use a suite file", config)}
		}
		entries = append(entries, e)
	}
	if len(entries) == 0 {
		return nil, &source.Error{Kind: source.InUsage, Cause: root + " has no cfg file with a module beside it"}
	}
	return entries, nil
}

// moduleFor picks the only module, or the one with the longest name that starts the cfg's.
func moduleFor(config string, modules []string) string {
	if len(modules) == 1 {
		return modules[0]
	}
	matches := slices.DeleteFunc(slices.Clone(modules), func(m string) bool { return !strings.HasPrefix(config, m) })
	return slices.Max(append(matches, "")) // of two prefixes, the longer sorts last
}

func stem(file string) string {
	return strings.TrimSuffix(filepath.Base(file), filepath.Ext(file))
}
