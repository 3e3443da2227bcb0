// Package fix applies the fixes that come with findings.
package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"maps"
	"os"
	"slices"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/atomicfile"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A File is one file before and after its fixes.
type File struct {
	Name     string
	Old, New []byte
}

// Plan works out the fixed files, by name, and the findings that stay unfixed:
// those with no fix, or with one that overlaps an earlier finding's.
func Plan(findings []check.Finding) (files []File, unfixed []check.Finding, err error) {
	edits, sources := map[string][]check.Edit{}, map[string][]byte{}
	for _, f := range findings {
		if f.Fix == nil {
			unfixed = append(unfixed, f)
		} else if merged, ok := merge(edits[f.Fix.File], f.Fix.Edits); ok {
			edits[f.Fix.File], sources[f.Fix.File] = merged, f.Fix.Source
		} else {
			unfixed = append(unfixed, f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(edits)) {
		fixed, err := apply(sources[name], edits[name])
		if err != nil {
			return nil, nil, fmt.Errorf("the fixes for %s do not give valid Go, so no file was changed: %w", name, err)
		}
		files = append(files, File{name, sources[name], fixed})
	}
	return files, unfixed, nil
}

// merge adds all of a fix's edits to the accepted ones, or fails. An edit that
// two fixes share, such as a new import, is made once.
func merge(accepted, fix []check.Edit) ([]check.Edit, bool) {
	merged := accepted
	for _, e := range fix {
		shared := false
		for _, a := range accepted {
			if a.Start.Offset == e.Start.Offset && a == e {
				shared = true
			} else if a.Start.Offset < e.End.Offset && e.Start.Offset < a.End.Offset {
				return nil, false
			}
		}
		if !shared {
			merged = append(merged, e)
		}
	}
	return merged, true
}

// apply also formats the file, as go vet -fix does, but keeps its line ends and
// byte order mark.
func apply(old []byte, edits []check.Edit) ([]byte, error) {
	slices.SortStableFunc(edits, func(a, b check.Edit) int {
		return cmp.Or(cmp.Compare(a.Start.Offset, b.Start.Offset), cmp.Compare(a.End.Offset, b.End.Offset))
	})
	var text []byte
	done := 0
	for _, e := range edits {
		if e.Start.Offset < done {
			return nil, fmt.Errorf("a fix overlaps itself on line %d", e.Start.Line)
		}
		text = append(append(text, old[done:e.Start.Offset]...), e.Text...)
		done = e.End.Offset
	}
	text, err := format.Source(append(text, old[done:]...))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(old, []byte(source.BOM)) {
		text = append([]byte(source.BOM), text...)
	}
	return source.WithLineEndsOf(old, text), nil
}

// Write saves the files, or none of them if one is read-only or was edited during the analysis.
func Write(files []File) error {
	for _, f := range files {
		if err := atomicfile.CheckWritable(f.Name); err != nil {
			return fmt.Errorf("%w, so no file was changed; -diff prints the fixes", err)
		}
		now, err := os.ReadFile(f.Name)
		if err != nil {
			return err
		}
		if !bytes.Equal(now, f.Old) {
			return fmt.Errorf("%s was edited while poolvet ran, so no file was changed; run it again", f.Name)
		}
	}
	for _, f := range files {
		if err := atomicfile.Write(f.Name, f.New); err != nil {
			return err
		}
	}
	return nil
}
