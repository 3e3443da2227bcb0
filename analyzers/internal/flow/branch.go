package flow

// Tested returns the instruction whose result the block branches on, through negations and comparisons with constants.
func (f *Frame) Tested(block int32) (Site, bool) {
	in := f.subject(f.Blocks[block].Cond)
	if in == nil {
		return Site{}, false
	}
	return Site{f, f.defs[in.Dst]}, true
}

// UnderOnce reports whether the call is under a sync.Once, or the like, of its own goroutine.
func (f *Frame) UnderOnce() bool { return f.runsOnce }

// HasPaths reports whether a [Walk] can start in the call. One that did nothing keeps no record of its paths.
func (f *Frame) HasPaths() bool { return f.blocks != nil }
