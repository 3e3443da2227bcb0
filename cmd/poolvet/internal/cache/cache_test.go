package cache

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func openAs(dir string, identity Digest) *Cache {
	return Open(dir, func() (Digest, error) { return identity, nil })
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func filesOf(t *testing.T, dir string) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(dir, "??", "*"))
	must(t, err)
	return names
}

func get(c *Cache, key Digest) (value string) {
	if !c.Get(key, &value) {
		return "absent"
	}
	return value
}

func TestEachBuildHasItsOwnEntries(t *testing.T) {
	dir := t.TempDir()
	openAs(dir, "one").Put("key", "value")
	if same, other := get(openAs(dir, "one"), "key"), get(openAs(dir, "two"), "key"); same != "value" || other != "absent" {
		t.Errorf("the same build gets %q and another %q", same, other)
	}
}

// A kill or a full disk leaves a file cut short.
func TestDamagedEntryIsAbsentUntilWrittenAgain(t *testing.T) {
	damages := map[string]func([]byte) []byte{
		"empty":     func([]byte) []byte { return nil },
		"cut short": func(data []byte) []byte { return data[:len(data)-1] },
		"longer":    func(data []byte) []byte { return append(data, "more"...) },
		"zeroed":    func(data []byte) []byte { return make([]byte, len(data)) },
		"one bit":   func(data []byte) []byte { data[min(len(data)-1, 100)] ^= 1; return data },
	}
	dir := t.TempDir()
	c := openAs(dir, "")
	c.Put("key", "value")
	for name, damage := range damages {
		for _, file := range filesOf(t, dir) {
			data, err := os.ReadFile(file)
			must(t, err, os.WriteFile(file, damage(data), 0o666))
			damaged := get(c, "key")
			c.Put("key", "value")
			if mended := get(c, "key"); damaged != "absent" || mended != "value" {
				t.Errorf("%s %s: got %q, and after writing it again %q", name, filepath.Base(file), damaged, mended)
			}
		}
	}
}

func TestWritersOfOneKeyNeverMixTheirValues(t *testing.T) {
	dir := t.TempDir()
	var wg sync.WaitGroup
	for writer := range 4 {
		wg.Go(func() {
			c := openAs(dir, "")
			for range 50 {
				c.Put("key", bytes.Repeat([]byte{byte(writer)}, 50_000))
				if got := []byte(nil); c.Get("key", &got) && bytes.Count(got, got[:1]) != 50_000 {
					t.Error("got a value that nobody put")
				}
			}
		})
	}
	wg.Wait()
}

func TestTrimKeepsWhatIsInUse(t *testing.T) {
	dir := t.TempDir()
	c := openAs(dir, "")
	c.Put("used", "one")
	c.Put("unused", "two")
	lastWeek := time.Now().AddDate(0, 0, -7)
	for _, file := range filesOf(t, dir) {
		must(t, os.Chtimes(file, lastWeek, lastWeek))
	}
	get(c, "used")
	c.Trim()
	if used, unused := get(c, "used"), get(c, "unused"); used != "one" || unused != "absent" {
		t.Errorf("got %q and %q", used, unused)
	}
}

func TestUnusableDirectoryHoldsNothing(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o666))
	c := openAs(file, "")
	c.Put("key", "value")
	c.Trim()
	if got := get(c, "key"); got != "absent" {
		t.Errorf("got %q", got)
	}
}

func TestValuesDoNotRunTogether(t *testing.T) {
	seen := map[Digest]bool{}
	for _, words := range []string{"ab", "a b", "ab ", " ab", "a  b"} {
		seen[NewHash(strings.Split(words, " ")...).Sum()] = true
	}
	if len(seen) != 5 {
		t.Errorf("5 lists have %d digests", len(seen))
	}
}
