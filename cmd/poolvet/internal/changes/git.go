package changes

import (
	"bytes"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/source"
)

// A repository runs git commands that only read, and that take no pathspec,
// whose meaning would depend on the environment.
type repository struct {
	root   string // with no symbolic link in it
	gitDir string
	asSet  bool // only the environment says where it is
}

// locating are the variables that a hook inherits. They hold for the directory
// that git ran it in: elsewhere, GIT_DIR makes that directory the top of the work tree.
var locating = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_IMPLICIT_WORK_TREE"}

func openRepository(dir string) (*repository, error) {
	dir = realPath(dir)
	search := repository{root: dir, asSet: source.RepositoryRoot(dir) == ""}
	root, err := search.git("rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	gitDir, err := search.git("rev-parse", "--absolute-git-dir")
	return &repository{root: realPath(filepath.FromSlash(root)), gitDir: gitDir}, err
}

// realPath resolves the symbolic links in as much of the path as exists.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(realPath(parent), filepath.Base(path))
	}
	return path
}

func (r *repository) mergeBase(rev string) (string, error) {
	base, err := r.git("merge-base", "--end-of-options", rev, "HEAD")
	if err == nil {
		return base, nil
	}
	if shallow, _ := r.git("rev-parse", "--is-shallow-repository"); shallow == "true" {
		return "", fmt.Errorf("this shallow clone lacks the history that %s shares with HEAD; fetch it with\n"+
			"\tgit fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'\n"+
			"or clone with fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab", rev)
	}
	return "", fmt.Errorf("%s is unknown here or shares no history with HEAD: %w", rev, err)
}

// list returns the records that a command prints with -z.
func (r *repository) list(args ...string) ([]string, error) {
	out, err := r.git(slices.Insert(args, 1, "-z")...)
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 }), err
}

func (r *repository) git(args ...string) (string, error) {
	var out strings.Builder
	err := r.pipe(nil, &out, args...)
	return strings.TrimSuffix(out.String(), "\n"), err
}

func (r *repository) pipe(stdin io.Reader, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = r.root, stdin, stdout, &stderr
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return !r.asSet && slices.Contains(locating, name)
	})
	if r.gitDir != "" {
		cmd.Env = append(cmd.Env, "GIT_DIR="+r.gitDir, "GIT_WORK_TREE="+r.root)
	}
	err := cmd.Run()
	if said := bytes.TrimSpace(stderr.Bytes()); err != nil && len(said) > 0 {
		return fmt.Errorf("git: %s", said)
	} else if err != nil {
		return fmt.Errorf("git: %w", err)
	}
	return nil
}
