//go:build unix

package check

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/load"
)

// A program is testdata/program.txtar on disk, with a cache and a module cache of its own.
type program struct {
	*testing.T
	root  string
	files []*template

	config   load.Config
	env      map[string]string
	question question
	identity string // of the poolvet that checks it
}

// A template is a file in pieces. Each piece is one of its options.
type template struct {
	name   string
	pieces []*piece
}

type piece struct {
	options []string
	chosen  int
}

var choice = regexp.MustCompile(`«.*?»|[^«\n]*\n?`)

func newProgram(t *testing.T) *program {
	archive, err := txtar.ParseFile("testdata/program.txtar")
	p := &program{T: t, root: t.TempDir(), identity: "first"}
	p.must(err)
	p.config = load.Config{Dir: p.path("app"), Patterns: []string{"./..."}}
	p.env = map[string]string{"CGO_ENABLED": "0"}
	for name, value := range map[string]string{
		"REAL_PATH": os.Getenv("PATH"), "PATH": p.path("bin") + ":" + os.Getenv("PATH"), "GO_LOG": p.path("log"),
		"GOMODCACHE": p.path("modules"), "GOPROXY": "file://" + p.path("proxy"), "GOSUMDB": "off", "GOFLAGS": "-modcacherw",
		"GOWORK": "", "GOTOOLCHAIN": "local",
	} {
		t.Setenv(name, value)
	}
	for _, f := range archive.Files {
		file := &template{name: f.Name}
		for _, text := range choice.FindAllString(string(f.Data), -1) {
			if strings.HasPrefix(text, "«") {
				text = strings.ReplaceAll(strings.Trim(text, "«»"), "; ", "\n")
			}
			file.pieces = append(file.pieces, &piece{options: strings.Split(text, "¦")})
		}
		p.files = append(p.files, file)
		if !strings.HasPrefix(f.Name, "modules/") {
			p.write(file, false)
		}
	}
	p.install("v1.0.0")
	p.install("v1.1.0")
	return p
}

func (p *program) must(errs ...error) {
	p.Helper()
	if err := errors.Join(errs...); err != nil {
		p.Fatal(err)
	}
}

func (p *program) path(name string) string { return filepath.Join(p.root, name) }

func (p *program) file(name string) *template {
	return p.files[slices.IndexFunc(p.files, func(f *template) bool { return f.name == name })]
}

func (f *template) text() (text []byte) {
	for _, piece := range f.pieces {
		text = append(text, piece.options[piece.chosen]...)
	}
	return text
}

// longAgo is old enough for the go command to trust a file's size and time.
var longAgo = time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)

func (p *program) write(f *template, backdated bool) {
	name, text := p.path(f.name), f.text()
	if len(bytes.TrimSpace(text)) == 0 {
		p.must(os.RemoveAll(name))
		return
	}
	p.must(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, text, 0o777))
	if backdated {
		p.must(os.Chtimes(name, longAgo, longAgo))
	}
}

// install has the go command download a version of example.com/installed from a folder.
func (p *program) install(version string) {
	module, goMod := "example.com/installed@"+version, []byte("module example.com/installed\ngo 1.22\n")
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for name, text := range map[string][]byte{"go.mod": goMod, "installed.go": p.file("modules/" + module + "/installed.go").text()} {
		f, err := w.Create(module + "/" + name)
		p.must(err)
		_, err = f.Write(text)
		p.must(err)
	}
	base := p.path("proxy/example.com/installed/@v/" + version)
	p.must(w.Close(), os.MkdirAll(filepath.Dir(base), 0o777), os.WriteFile(base+".zip", zipped.Bytes(), 0o666),
		os.WriteFile(base+".mod", goMod, 0o666), os.WriteFile(base+".info", []byte(`{"Version":"`+version+`"}`), 0o666))

	download := exec.Command("go", "mod", "download", "-json", module)
	download.Dir = p.root
	out, err := download.Output()
	var sums struct{ Sum, GoModSum string }
	p.must(err, json.Unmarshal(out, &sums))
	goSum, _ := os.ReadFile(p.path("app/go.sum")) // at first there is none
	module = strings.Replace(module, "@", " ", 1)
	p.must(os.WriteFile(p.path("app/go.sum"), append(goSum, module+" "+sums.Sum+"\n"+module+"/go.mod "+sums.GoModSum+"\n"...), 0o666))
}

// An outcome is what one run gave, and what work it took.
type outcome struct {
	result  string
	checked []string // the last elements of the packages' paths, sorted
	listed  bool
}

// run checks the program as a build of poolvet that signs its results.
func (p *program) run(c *cache.Cache, env ...string) (o outcome) {
	var mu sync.Mutex
	analysis := p.question.analysis()
	analysis.Check = func(pkg *load.Package) (packageReport, *driver.Facts) {
		r, facts := p.question.checkPackage(pkg)
		r.Targets = []string{p.identity}
		mu.Lock()
		defer mu.Unlock()
		o.checked = append(o.checked, filepath.Base(pkg.Path))
		return r, facts
	}
	cfg := p.config
	cfg.Cache, cfg.Env = c, env
	for name, value := range p.env {
		cfg.Env = append(cfg.Env, name+"="+value)
	}
	p.must(os.RemoveAll(p.path("log")))
	loaded, err := load.Run(cfg, analysis)
	if err != nil {
		return outcome{result: err.Error(), listed: true}
	}
	text, err := json.MarshalIndent(loaded, "", " ")
	log, logErr := os.ReadFile(p.path("log"))
	p.must(err, logErr)
	slices.Sort(o.checked)
	o.result, o.listed = string(text), bytes.Contains(log, []byte("list"))
	return o
}
