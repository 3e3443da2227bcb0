package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"hash"
	"strconv"
)

// A Digest stands for some content. It is a string because gob would decode an array byte by byte.
type Digest string

// A Hash makes a digest of a series of values, in which no value can run into the next.
type Hash struct {
	state  hash.Hash
	buffer []byte
}

// NewHash returns a hash that starts with the texts.
func NewHash(texts ...string) *Hash { return (&Hash{state: sha256.New()}).Text(texts...) }

// Text adds a list of strings.
func (h *Hash) Text(texts ...string) *Hash {
	h.Number(int64(len(texts)))
	for _, text := range texts {
		h.Number(int64(len(text)))
		h.buffer = append(h.buffer, text...)
	}
	return h
}

// Bytes adds some content.
func (h *Hash) Bytes(content []byte) *Hash {
	h.Number(int64(len(content))).flush()
	h.state.Write(content)
	return h
}

// Number adds an integer.
func (h *Hash) Number(n int64) *Hash {
	h.buffer = binary.AppendVarint(h.buffer, n)
	return h
}

// Flag adds a boolean.
func (h *Hash) Flag(set bool) *Hash { return h.Text(strconv.FormatBool(set)) }

// Digest adds what another hash gave.
func (h *Hash) Digest(d Digest) *Hash { return h.Text(string(d)) }

// Sum returns the digest of all that was added.
func (h *Hash) Sum() Digest {
	h.flush()
	return Digest(h.state.Sum(nil))
}

func (h *Hash) flush() {
	h.state.Write(h.buffer)
	h.buffer = h.buffer[:0]
}
