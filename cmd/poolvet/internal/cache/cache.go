// Package cache keeps values from one run to the next, under digests of all that they depend on.
//
// A cache only saves time. So an entry that cannot be read is absent, one that cannot be written is
// dropped, and neither is an error.
package cache

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	store "github.com/rogpeppe/go-internal/cache"
)

// Variable names the cache's directory, or is "off".
const Variable = "POOLVET_CACHE"

// A Cache holds the entries of one build of poolvet. It is safe for concurrent use, by processes too.
type Cache struct {
	open func() (opened, error)
}

type opened struct {
	*store.Cache
	identity Digest
}

// FromEnv returns the user's cache, or nil if that is off or the user has no directory for caches.
func FromEnv() (*Cache, error) {
	dir := os.Getenv(Variable)
	switch {
	case dir == "off":
		return nil, nil
	case dir == "":
		caches, err := os.UserCacheDir()
		if err != nil {
			return nil, nil
		}
		dir = filepath.Join(caches, "poolvet")
	case !filepath.IsAbs(dir):
		return nil, fmt.Errorf("%s is %q; it must be an absolute path, or off", Variable, dir)
	}
	return Open(dir, executable), nil
}

// Open returns the cache in dir, as it is for the program that has the identity.
func Open(dir string, identity func() (Digest, error)) *Cache {
	c := &Cache{open: sync.OnceValues(func() (o opened, err error) {
		if o.identity, err = identity(); err != nil {
			return o, err
		}
		if err := os.MkdirAll(dir, 0o700); err != nil { // entries quote the user's code
			return o, err
		}
		o.Cache, err = store.Open(dir)
		return o, err
	})}
	go c.open() //nolint:errcheck // each use asks again; this overlaps it with the go command
	return c
}

// executable identifies poolvet by its bytes, since a development build has no version.
func executable() (Digest, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	f, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer f.Close() //nolint:errcheck // it is only read

	h := NewHash(os.Getenv("GODEBUG")) // which has settings for go/types
	_, err = io.Copy(h.state, f)
	return h.Sum(), err
}

func (o opened) id(key Digest) store.ActionID {
	return store.ActionID([]byte(NewHash().Digest(o.identity).Digest(key).Sum()))
}

// Get decodes an entry into the value that into points to, and reports whether it could.
func (c *Cache) Get(key Digest, into any) bool {
	o, err := c.open()
	if err != nil {
		return false
	}
	data, _, err := o.GetBytes(o.id(key)) // which verifies a checksum
	return err == nil && Decode(data, into) == nil
}

// Put stores the exported fields of the value.
func (c *Cache) Put(key Digest, value any) {
	o, err := c.open()
	if err != nil {
		return
	}
	if data, err := Encode(value); err == nil {
		_ = o.PutBytes(o.id(key), data)
	}
}

// Trim removes, at most once a day, the entries that have not been used for five days.
func (c *Cache) Trim() {
	if o, err := c.open(); err == nil {
		_ = o.Trim()
	}
}

// Encode returns a value as an entry holds it. Its strings stand as they are.
func Encode(value any) ([]byte, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(value)
	return data.Bytes(), err
}

// Decode is the inverse of Encode.
func Decode(data []byte, into any) error { return gob.NewDecoder(bytes.NewReader(data)).Decode(into) }
