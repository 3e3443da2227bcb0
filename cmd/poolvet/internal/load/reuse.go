package load

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/poolvet/poolvet/analyzers/driver"
	"github.com/poolvet/poolvet/cmd/poolvet/internal/cache"
)

// reuse is what a node needs to be spared its check.
//
// A result is found under the package's content and the shapes of its imports, and holds if its receipt does.
// The types of a package that is not checked are worked out only when an importer is.
type reuse struct {
	memory *memory
	stamp  cache.Digest // empty unless the package is installed

	// Set by the plan.
	content cache.Digest
	outward cache.Digest     // of its outline
	shown   map[string]*node // the imports that its outline uses

	// Set by lookUp.
	shape    cache.Digest // of all that its exported types depend on
	key      cache.Digest
	entry    *entry
	unwanted bool // it is opaque, and no package that is sure to be checked needs it

	// Set by the checker.
	declare      func() // gives it its types, if that was postponed
	reused       bool
	blamesImport bool // its failure quotes a flaw
}

// An entry is the outcome of one package's check.
type entry struct {
	Receipt *driver.Receipt
	Result  []byte // empty for the zero value, which most are
}

// lookUp fetches the entries of the planned nodes. The setting stands for all that their checks have in common.
func (m *memory) lookUp(nodes []*node, setting cache.Digest) {
	m.saveNotes()
	var analysed []*node
	for _, n := range nodes {
		n.shapeOf()
		if n.unwanted = !n.analysed(); n.analysed() {
			analysed = append(analysed, n)
		}
	}
	walk(analysed, func(n *node) map[string]*node {
		n.key = n.keyIn(setting)
		if e := new(entry); n.broken == nil && len(n.Errors) == 0 && m.cache.Get(n.key, e) {
			n.entry = e
		}
		return nil
	})
	for _, n := range analysed {
		if n.entry == nil {
			n.want()
		}
	}
}

// want lets the opaque packages that the node needs be checked at once, and not when it asks for them.
func (n *node) want() {
	for _, dep := range n.needs {
		if dep.unwanted {
			dep.unwanted = false
			dep.want()
		}
	}
}

func (n *node) shapeOf() cache.Digest {
	if n.shape == "" {
		h := cache.NewHash(n.ID, n.PkgPath).Digest(n.outward).Flag(n.broken != nil || len(n.Errors) > 0)
		n.shape = addShapes(h, n.shown).Sum()
	}
	return n.shape
}

func addShapes(h *cache.Hash, imports map[string]*node) *cache.Hash {
	for _, path := range slices.Sorted(maps.Keys(imports)) {
		h.Text(path).Digest(imports[path].shapeOf())
	}
	return h
}

func (n *node) keyIn(setting cache.Digest) cache.Digest {
	h := cache.NewHash("result", n.ID, n.PkgPath, n.Dir, cmp.Or(n.Module, &packages.Module{}).GoVersion).Digest(setting)
	h.Number(int64(n.role)).Flag(n.target).Flag(n.compiled).Text(n.GoFiles...).Digest(n.content)
	return addShapes(h, n.needs).Sum()
}

// redeem gives the node its facts and decodes its result, unless the entry rests on facts that have changed.
func (n *node) redeem(result any) bool {
	e := n.entry
	n.entry = nil
	facts, holds := e.Receipt.Redeem(n.importedFacts())
	if n.reused = holds && (len(e.Result) == 0 || cache.Decode(e.Result, result) == nil); n.reused {
		n.facts = facts
	}
	return n.reused
}

// record caches the outcome of a check.
func (n *node) record(watch *driver.Watch, result any) {
	var (
		e                   entry
		resultErr, factsErr error
	)
	if !reflect.ValueOf(result).IsZero() {
		e.Result, resultErr = cache.Encode(result)
	}
	n.facts, e.Receipt, factsErr = watch.Finish(n.facts, e.Result)
	if resultErr == nil && factsErr == nil && !n.memory.unsteady.Load() {
		n.memory.cache.Put(n.key, e)
	}
}

// postpone leaves the node without types until they are demanded.
func (c *checker) postpone(n *node) {
	n.declare = sync.OnceFunc(func() {
		if !n.analysed() {
			demand(n.needs)
			c.onCore(func() { c.check(n) })
			return
		}
		var needs map[string]*node
		c.onCore(func() { needs = n.reduceToOutline(keepAll) })
		demand(needs)
		n.inheritFlaw(needs)
		inherited := n.flaw
		c.onCore(func() { c.checkDeclarations(n, needs) })
		if n.files = nil; n.flaw != inherited { // the whole package had no error
			n.memory.unsteady.Store(true)
		}
	})
}

// demand returns when the nodes, which have been visited, have their types.
func demand(nodes map[string]*node) {
	var wg sync.WaitGroup
	for _, n := range nodes {
		if n.declare != nil {
			wg.Go(n.declare)
		}
	}
	wg.Wait()
}

// isInDoubt reports whether a run without the cache could end otherwise. Of several
// broken imports a failure names the first, and a reused package passes on only some.
func (m *memory) isInDoubt(nodes []*node) bool {
	return m.unsteady.Load() ||
		slices.ContainsFunc(nodes, func(n *node) bool { return n.blamesImport }) && slices.ContainsFunc(nodes, func(n *node) bool { return n.reused })
}
