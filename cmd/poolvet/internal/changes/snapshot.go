package changes

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

// A snapshot is the file system as it would be with a commit checked out, in a
// temporary directory. The folders around the repository are linked into it, so
// a go.work above or a replace directive that leaves it means what it does outside.
type snapshot struct {
	dir   string
	files *os.Root // keeps writes from following a link out of dir
	repo  string

	borrowed map[string]bool // the ignored files that were copied from the work tree
	edited   map[string]bool // the directories in which a Go file has since changed or gone
}

// makeDir makes a temporary directory. Cached results hold paths, so its name is the same
// from run to run, unless another run has that or was killed before removing it.
func makeDir(repo string) (string, error) {
	for attempt := 0; ; attempt++ {
		dir := filepath.Join(os.TempDir(), fmt.Sprintf("poolvet-base-%.6x-%d", cache.NewHash(repo).Sum(), attempt))
		if err := os.Mkdir(dir, 0o700); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

func takeSnapshot(repo *repository, commit string) (*snapshot, error) {
	dir, err := makeDir(repo.root)
	if err != nil {
		return nil, err
	}
	s := &snapshot{dir: realPath(dir), repo: repo.root, borrowed: map[string]bool{}, edited: map[string]bool{}}
	if s.files, err = os.OpenRoot(dir); err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	if err = s.files.MkdirAll(local(repo.root), 0o777); err == nil {
		err = s.export(repo, commit)
	}
	if err != nil {
		s.remove()
		return nil, err
	}
	s.surround()
	return s, nil
}

func (s *snapshot) remove() {
	_, _ = s.files.Close(), os.RemoveAll(s.dir) // the results do not depend on it
}

func local(path string) string {
	return filepath.Join(".", path[len(filepath.VolumeName(path)):])
}

// inside returns the snapshot's counterpart of an absolute path.
func (s *snapshot) inside(path string) string { return filepath.Join(s.dir, local(realPath(path))) }

// outside is the inverse of inside. It leaves a path alone that is not in the snapshot.
func (s *snapshot) outside(path string) string {
	if rest, ok := strings.CutPrefix(path, s.dir); ok {
		return filepath.VolumeName(s.repo) + rest
	}
	return path
}

// isSource reports whether the go command or cgo may read a file. Embedded files are not needed.
func isSource(path string) bool {
	return filepath.Base(path) == "modules.txt" || slices.Contains(sourceExtensions, strings.ToLower(filepath.Ext(path)))
}

var sourceExtensions = strings.Fields(".go .mod .sum .work .c .cc .cpp .cxx .m .h .hh .hpp .hxx .inc .def .f .for .f90 .s .sx .swig .swigcxx .pc")

func (s *snapshot) export(repo *repository, commit string) error {
	entries, err := repo.entries(commit)
	if err != nil {
		return err
	}
	var wanted []entry
	for _, e := range entries {
		if e.mode == submoduleMode {
			// Without it the packages that need it fail, and say so.
			if sub, err := openRepository(e.path); err == nil && sub.root == e.path {
				_ = s.export(sub, e.object)
			}
		} else if e.mode == linkMode || isSource(e.path) {
			wanted = append(wanted, e)
		}
	}
	if err := repo.read(wanted, s.restore); err != nil {
		return err
	}
	return s.borrowIgnored(repo)
}

func (s *snapshot) restore(e entry, content []byte) error {
	if e.mode == linkMode {
		s.link(e.path, s.redirect(string(content)))
		return nil
	}
	if filepath.Ext(e.path) == ".go" {
		if now, _ := os.ReadFile(e.path); !bytes.Equal(withoutCR(now), withoutCR(content)) {
			s.edited[filepath.Dir(e.path)] = true
		}
	}
	return s.write(e.path, content)
}

func withoutCR(text []byte) []byte { return bytes.ReplaceAll(text, []byte("\r"), nil) }

// borrowIgnored adds what no commit holds and a build may need, such as generated code.
func (s *snapshot) borrowIgnored(repo *repository) error {
	ignored, err := repo.list("ls-files", "--others", "--ignored", "--exclude-standard", "--directory")
	if err != nil {
		return err
	}
	untracked, err := repo.list("ls-files", "--others", "--exclude-standard")
	if err != nil {
		return err
	}
	for _, name := range untracked {
		if filepath.Base(name) == "go.work" { // which is often neither committed nor ignored
			ignored = append(ignored, name)
		}
	}
	for _, name := range ignored {
		err := filepath.WalkDir(filepath.Join(repo.root, name), func(path string, d fs.DirEntry, err error) error {
			if err != nil {
				return nil // nor can the go command read it
			}
			// Caches of modules and of builds are kept in such folders.
			if d.IsDir() && (strings.HasPrefix(d.Name(), ".") || strings.Contains(d.Name(), "@v") || path == s.dir) {
				return fs.SkipDir
			}
			if _, err := s.files.Lstat(local(path)); err == nil || d.IsDir() {
				return nil
			}
			s.borrowed[path] = isSource(path)
			return s.copy(path, d)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *snapshot) surround() {
	for dir := s.repo; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		siblings, _ := os.ReadDir(filepath.Dir(dir)) // what is missing makes a package fail, and say so
		for _, d := range siblings {
			switch path := filepath.Join(filepath.Dir(dir), d.Name()); {
			case path == dir:
			case d.IsDir():
				s.link(path, path)
			default:
				_ = s.copy(path, d)
			}
		}
	}
}

// copy does not link to a file, since the go command may write to go.sum or go.work.sum.
func (s *snapshot) copy(path string, d fs.DirEntry) error {
	if target, err := os.Readlink(path); err == nil {
		s.link(path, s.redirect(target))
	} else if d.Type().IsRegular() && isSource(path) {
		if content, err := os.ReadFile(path); err == nil {
			return s.write(path, content)
		}
	}
	return nil
}

// link may fail, as on Windows without the privilege. The packages that need it then do, and say so.
func (s *snapshot) link(path, target string) {
	if s.files.MkdirAll(local(filepath.Dir(path)), 0o777) == nil {
		_ = s.files.Symlink(target, local(path))
	}
}

func (s *snapshot) write(path string, content []byte) error {
	if err := s.files.MkdirAll(local(filepath.Dir(path)), 0o777); err != nil {
		return err
	}
	if name := filepath.Base(path); name == "go.mod" || name == "go.work" {
		content = s.redirectDirectives(content)
	}
	return s.files.WriteFile(local(path), content, 0o666)
}

// redirect keeps an absolute path from leading back into the work tree, whose
// new faults would then be found in the base as well.
func (s *snapshot) redirect(path string) string {
	if filepath.IsAbs(path) {
		if rel, err := filepath.Rel(s.repo, realPath(path)); err == nil && filepath.IsLocal(rel) {
			return s.inside(path)
		}
	}
	return path
}

// redirectDirectives redirects each path in a go.mod or go.work file, which share their syntax.
func (s *snapshot) redirectDirectives(text []byte) []byte {
	file, err := modfile.ParseLax("", text, nil)
	if err != nil {
		return text
	}
	for _, statement := range file.Syntax.Stmt {
		var lines []*modfile.Line
		switch statement := statement.(type) {
		case *modfile.Line:
			lines = append(lines, statement)
		case *modfile.LineBlock:
			lines = statement.Line
		}
		for _, line := range lines {
			path := &line.Token[len(line.Token)-1]
			unquoted, err := strconv.Unquote(*path)
			if err != nil {
				unquoted = *path
			}
			if redirected := s.redirect(unquoted); redirected != unquoted {
				*path = modfile.AutoQuote(redirected)
			}
		}
	}
	return modfile.Format(file.Syntax)
}
