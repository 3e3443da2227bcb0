package knowledge

import "slices"

// A version is how a library behaves in another range of releases than the one that its rows describe. A range is
// told by a declaration that came with the change: every host has the types, even of a fork or a vendored copy.
type version struct {
	marker  string // "path.Name" or "path.Type.Method"
	newer   bool   // the range has the marker; otherwise it lacks it
	library *Library
}

var markers = map[string][]string{}

// vary adds a range, and returns its library for the caller to change. Of those that match, the first counts.
func (l *Library) vary(path, marker string, newer bool) *Library {
	varied := *l
	varied.versions = nil
	markers[path] = append(markers[path], marker)
	l.versions = append(l.versions, version{path + "." + marker, newer, &varied})
	return &varied
}

// VersionMarkers returns the declarations, as "Name" or "Type.Method", that tell the package's versions apart.
func VersionMarkers(path string) []string { return markers[path] }

// Without returns the library at the version that lacks these markers, each of which starts with its package's path.
func (l *Library) Without(lacks []string) *Library {
	for _, v := range l.versions {
		if slices.Contains(lacks, v.marker) != v.newer {
			return v.library
		}
	}
	return l
}

// attach describes the pool that its context remembers until it is stopped.
func attach(lib *Library) {
	attached := *lib
	attached.Leaks, attached.Attached = "memory that its context keeps", nil
	lib.Attached = &attached
}

func pond2Versions(lib *Library, path string) {
	const readFuture = "wait for the task and check its error"

	upTo21 := lib.vary(path, "WithQueueSize", false)
	upTo21.Leaks, upTo21.SubpoolLeaks = "its dispatching goroutine", "its dispatching goroutine"
	upTo21.EndsWithContext, upTo21.Bound, upTo21.Rescue, upTo21.Attached = true, "", readFuture, nil
	upTo21.Mode = queueing(noLimit, PanicsHidden)

	upTo25 := lib.vary(path, "WithoutPanicRecovery", false)
	upTo25.Rescue = readFuture
	upTo25.Mode = func(s Settings) Mode {
		if s[Queue].Known && s[Queue].N <= 0 {
			s[Queue] = Setting{}
		}
		return lib.Mode(s)
	}
	attach(upTo25)
}

func concVersions(lib *Library, path string) {
	lib.vary(path, "ContextPool.WithFailFast", true).AfterStop = Runs
}
