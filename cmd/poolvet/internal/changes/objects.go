package changes

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// An entry is a file, a symbolic link or a submodule in a commit.
type entry struct {
	mode, object string
	path         string // where it is, or would be, in the work tree
}

const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// entries lists a commit, less what a sparse checkout leaves out: a partial
// clone would fetch those files one by one.
func (r *repository) entries(commit string) ([]entry, error) {
	index, err := r.list("ls-files", "-t")
	if err != nil {
		return nil, err
	}
	absent := map[string]bool{}
	for _, record := range index {
		if name, skipped := strings.CutPrefix(record, "S "); skipped {
			_, err := os.Lstat(filepath.Join(r.root, name))
			absent[name] = err != nil
		}
	}
	records, err := r.list("ls-tree", "-r", commit)
	var entries []entry
	for _, record := range records {
		about, name, _ := strings.Cut(record, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && !absent[name] && filepath.IsLocal(name) {
			entries = append(entries, entry{mode: fields[0], object: fields[2], path: filepath.Join(r.root, name)})
		}
	}
	return entries, err
}

// read passes on the content of each entry as it is stored, so no filter or hook of the user's runs.
func (r *repository) read(entries []entry, use func(entry, []byte) error) error {
	var objects strings.Builder
	for _, e := range entries {
		fmt.Fprintln(&objects, e.object)
	}
	from, to := io.Pipe()
	var g errgroup.Group
	g.Go(func() error {
		return to.CloseWithError(r.pipe(strings.NewReader(objects.String()), to, "cat-file", "--buffer", "--batch=%(objectsize)"))
	})
	err := readBatch(bufio.NewReader(from), entries, use)
	_, _ = from.Close(), g.Wait() // git's error has come through the pipe
	return err
}

func readBatch(batch *bufio.Reader, entries []entry, use func(entry, []byte) error) error {
	for _, e := range entries {
		header, err := batch.ReadString('\n')
		if err != nil {
			return err
		}
		size, err := strconv.Atoi(strings.TrimSpace(header))
		if err != nil {
			return fmt.Errorf("git does not have %s: %s", e.path, strings.TrimSpace(header))
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(batch, content); err != nil {
			return err
		}
		if err := use(e, content[:size]); err != nil {
			return err
		}
	}
	return nil
}
