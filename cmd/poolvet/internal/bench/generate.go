package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"text/template"
)

// A shape is a kind of program. In each, every package imports the one that has the pool type.
type shape string

const (
	deep shape = "deep" // each package imports and calls the one before it
	wide shape = "wide" // main imports them all

	handlers shape = "handlers" // each line of one package is a handler, and all call one service layer
)

var shapes = []shape{deep, wide, handlers}

func (s shape) String() string { return string(s) }

const (
	packageLines = 1000
	faultEvery   = 4  // of the features in a package
	layers       = 20 // of calls in the service layer
)

//go:embed program.tmpl
var programText string

var templates = template.Must(template.New("").Funcs(template.FuncMap{"next": func(n int) int { return n + 1 }}).Parse(programText))

func generateCommand(flags *flag.FlagSet, args []string) error {
	lines, graph := flags.Int("lines", 100_000, "lines of Go"), flags.String("shape", string(deep), "the kind of program: deep, wide or handlers")
	dir, err := parse(flags, args)
	if err != nil {
		return err
	}
	return generate(dir, shape(*graph), *lines)
}

// generate writes a module of exactly so many lines of Go, or of handlers, which uses only the standard library.
func generate(dir string, graph shape, lines int) error {
	if !slices.Contains(shapes, graph) {
		return fmt.Errorf("the shape must be one of %v", shapes)
	}
	if lines < packageLines {
		return fmt.Errorf("a program has at least %d lines", packageLines)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 { // any other trouble shows on writing
		return fmt.Errorf("%s is not empty", dir)
	}
	if graph == handlers {
		return writeAll(dir, map[string][]byte{
			"go.mod": render("module", nil), "main.go": render("main", []string{"api"}), "pool/pool.go": render("pool", nil),
			"service/service.go": render("service", make([]bool, layers)), "api/api.go": render("api", make([]bool, lines)),
		})
	}
	var names []string
	for i := range lines / packageLines {
		names = append(names, fmt.Sprintf("p%d", i))
	}
	top := names
	if graph == deep {
		top = names[len(names)-1:]
	}
	files := map[string][]byte{"go.mod": render("module", nil), "main.go": render("main", top), "pool/pool.go": render("pool", nil)}
	lines -= countLines(files["main.go"]) + countLines(files["pool/pool.go"])
	for i, name := range names {
		p := generated{Name: name}
		if graph == deep && i > 0 {
			p.Previous = names[i-1]
		}
		share := lines / (len(names) - i)
		files[name+"/"+name+".go"] = p.source(share)
		lines -= share
	}
	return writeAll(dir, files)
}

// generated describes a package to the template.
type generated struct {
	Name, Previous string
	Features       []feature
}

type feature struct {
	N      int
	Faulty bool
}

// source returns as many features as fit in the lines, and comments for the rest.
func (p generated) source(lines int) []byte {
	var text []byte
	for next := text; countLines(next) <= lines; next = render("package", p) {
		n := len(p.Features)
		text, p.Features = next, append(p.Features, feature{n, n%faultEvery == faultEvery-1})
	}
	return append(bytes.Repeat([]byte("// Padding.\n"), lines-countLines(text)), text...)
}

func countLines(text []byte) int { return bytes.Count(text, []byte("\n")) }

func render(part string, data any) []byte {
	var b bytes.Buffer
	if err := templates.ExecuteTemplate(&b, part, data); err != nil {
		panic(err) // the template and its data are both ours
	}
	return b.Bytes()
}

func writeAll(dir string, files map[string][]byte) error {
	for name, content := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o666); err != nil {
			return err
		}
	}
	return nil
}
