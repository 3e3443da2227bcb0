package load

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

// memory is one run's use of the cache.
type memory struct {
	cache *cache.Cache

	// unsteady is set when what was read disagrees with what the keys were made of. Nothing is stored after that.
	unsteady atomic.Bool

	// The notes of a module and its dependencies make one entry, since they are many and small.
	notesKey  cache.Digest
	mu        sync.Mutex
	old, used map[cache.Digest]note
	added     bool
}

// A note holds what the plan learns from a package's files, so that they need not be read again.
type note struct {
	Role             driver.Role
	Content, Outward cache.Digest
	Shown            []string
	UsesCgo          bool
}

func openMemory(c *cache.Cache, listed *listing) *memory {
	h := cache.NewHash("notes", listed.env.GOOS, listed.env.GOARCH, listed.env.GOVERSION)
	if len(listed.roots) > 0 && listed.roots[0].Module != nil {
		h.Text(listed.roots[0].Module.Path)
	}
	m := &memory{cache: c, notesKey: h.Sum(), used: map[cache.Digest]note{}}
	if !c.Get(m.notesKey, &m.old) {
		m.old = nil
	}
	return m
}

// spareNotes is how many notes that a run did not use may stay, for runs on other packages or branches.
const spareNotes = 4000

func (m *memory) saveNotes() {
	if !m.added || m.unsteady.Load() {
		return
	}
	if len(m.old) <= len(m.used)+spareNotes {
		maps.Copy(m.used, m.old)
	}
	m.cache.Put(m.notesKey, m.used)
}

// recall returns the note on the node's files and the topic, and takes it if there is none.
func (n *node) recall(topic *cache.Hash, take func() note) note {
	if n.stamp == "" {
		topic.Digest(n.contentOf())
	}
	m, key := n.memory, topic.Digest(n.stamp).Sum()
	found, known := m.old[key]
	if !known {
		found = take()
	}
	if n.broken == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.used[key], m.added = found, m.added || !known
	}
	return found
}

func (n *node) contentOf() cache.Digest {
	if n.content == "" {
		h := cache.NewHash()
		for _, f := range n.read() {
			h.Text(f.name).Bytes(f.text)
		}
		n.content = h.Sum()
	}
	return n.content
}

func (n *node) recallRole(roleOf roleFunc) {
	o := n.origin()
	n.role = n.recall(cache.NewHash("role", o.Path, o.Module, o.Version).Text(o.Dirs...).Flag(n.target), func() note {
		n.classify(roleOf)
		return note{Role: n.role}
	}).Role
}

func (n *node) recallOutline() {
	topic := cache.NewHash("outline").Flag(n.analysed())
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		topic.Text(path, n.imports[path].Name)
	}
	found := n.recall(topic, n.noteOutline)
	n.content, n.outward, n.shown = found.Content, found.Outward, make(map[string]*node, len(found.Shown))
	for _, path := range found.Shown {
		n.shown[path] = n.imports[path]
	}
	// The checker would find this too, but may never get to the package.
	n.fakesC = found.UsesCgo && n.Module != nil && n.broken == nil && len(n.Errors) == 0
}

func (n *node) noteOutline() (taken note) {
	var shown map[string]*node
	h := cache.NewHash()
	if n.analysed() {
		var files []file
		files, shown = n.outline(prune)
		for _, f := range files {
			addDeclarations(h, f.text, shown)
		}
		taken.Content = n.contentOf()
	} else {
		shown = n.reduceToOutline(prune)
		for _, f := range n.files {
			h.Bytes(f.text)
		}
		taken.UsesCgo = n.usesCgo()
	}
	taken.Outward, taken.Shown = h.Sum(), slices.Sorted(maps.Keys(shown))
	return taken
}

// addDeclarations adds an outline without its layout, and without the imports that only bodies use.
func addDeclarations(h *cache.Hash, outline []byte, shown map[string]*node) {
	head := parseHead(outline)
	h.Text(head.Name.Name).Flag(head.broken)
	for _, spec := range head.Imports {
		if shown[importPath(spec)] != nil || importsC(spec) {
			h.Text(spec.Name.String(), spec.Path.Value)
		}
	}
	if !head.broken {
		outline = outline[head.end:]
	}
	var text []byte
	for t, end := (tokens{src: outline}), 0; t.next(); end = t.end {
		switch {
		case string(t.previous) == "{" || end == 0:
		case t.newLine:
			text = append(text, '\n')
		case t.end-len(t.text) > end:
			text = append(text, ' ')
		}
		text = append(text, t.text...)
	}
	h.Bytes(text)
}
