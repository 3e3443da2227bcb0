package changes

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/poolvet/poolvet/cmd/poolvet/internal/check"
)

// A link is the way in which the line of a new finding descends from that of an old one. The surest is first.
type link int

const (
	kept      link = iota
	edited         // in one hunk
	moved          // the same text in another place
	reworded       // a similar text in another hunk
	succeeded      // the old line is gone, and a fault that is reported once is now reported at the next
	unrelated
)

type pair struct {
	old, now   *site
	link       link
	similarity float64
}

// unmatched returns the findings that are not among the old ones. Each old one
// accounts for one at most, and the surest pairs are made first.
func unmatched(before, after *version, old, now []check.Finding) (fresh []check.Finding) {
	var olds, nows []*site
	for _, f := range old {
		olds = append(olds, before.siteOf(f))
	}
	for _, f := range now {
		nows = append(nows, after.siteOf(f))
	}
	m := matcher{alignments: map[[2]*declaration][2][]fate{}, counterparts: map[*site]*declaration{}}
	paired := map[*site]bool{}
	for _, relocated := range []bool{false, true} {
		var pairs []pair
		for _, o := range olds {
			for _, n := range nows {
				if paired[o] || paired[n] || o.Rule != n.Rule || relocated == (o.dir == n.dir && o.in.name == n.in.name) {
					continue
				}
				if relocated && !m.isRelocation(o, n) || !sameKind(o, n) {
					continue
				}
				if link := m.link(o, n); link != unrelated {
					pairs = append(pairs, pair{o, n, link, similarity([]string{o.text()}, []string{n.text()}) + similarity(o.in.lines, n.in.lines)})
				}
			}
		}
		slices.SortStableFunc(pairs, func(a, b pair) int {
			return cmp.Or(cmp.Compare(a.link, b.link), cmp.Compare(b.similarity, a.similarity))
		})
		for _, p := range pairs {
			if !paired[p.old] && !paired[p.now] {
				paired[p.old], paired[p.now] = true, true
			}
		}
	}
	for _, n := range nows {
		if !paired[n] {
			fresh = append(fresh, n.Finding)
		}
	}
	return fresh
}

// sameKind tells apart the faults of one rule. It compares what the messages say
// before their way out, less the names and numbers that come from the code.
func sameKind(o, n *site) bool {
	wording := func(s *site) []string {
		claim, _, _ := strings.Cut(s.Message, ";")
		subjects := words(o.Subject, n.Subject)
		return slices.DeleteFunc(words(claim), func(word string) bool {
			return unicode.IsDigit(rune(word[0])) || slices.Contains(subjects, word) || o.spells(word) || n.spells(word)
		})
	}
	return slices.Equal(wording(o), wording(n))
}

type matcher struct {
	alignments   map[[2]*declaration][2][]fate
	counterparts map[*site]*declaration
}

// counterpart returns the site's declaration as the other version has it, or nil.
func (m matcher) counterpart(s *site, other *version) *declaration {
	d, ok := m.counterparts[s]
	if !ok {
		d = other.counterpart(s.dir, s.in)
		m.counterparts[s] = d
	}
	return d
}

// isRelocation reports whether the old finding's code may have become the new
// one's. If both declarations are in both versions, one fault was repaired and another made.
func (m matcher) isRelocation(o, n *site) bool {
	remains, forerunner := m.counterpart(o, n.version), m.counterpart(n, o.version)
	switch {
	case remains == nil && forerunner == nil: // renamed, or moved to another package
		return alike(o.in.lines, n.in.lines) && !hasCloserKin(o, n) && !hasCloserKin(n, o)
	case forerunner == nil: // extracted
		return remains.mentions(n.in) && !slices.Contains(remains.lines, o.text()) && linesAlike(o, n)
	case remains == nil: // inlined
		return forerunner.mentions(o.in) && !slices.Contains(forerunner.lines, n.text()) && linesAlike(o, n)
	}
	return false
}

// hasCloserKin reports whether a declaration that only the other version has is
// more like the site's than the other's is, and so is what it became or came from.
func hasCloserKin(s, other *site) bool {
	likeness := similarity(s.in.lines, other.in.lines)
	for d := range other.declarationsIn(other.dir) {
		if similarity(s.in.lines, d.lines) > likeness && s.counterpart(other.dir, d) == nil {
			return true
		}
	}
	return false
}

// linesAlike allows for a renamed pool.
func linesAlike(o, n *site) bool {
	return alike([]string{o.text()}, []string{n.text()}) ||
		o.Subject != "" && alike([]string{strings.ReplaceAll(o.text(), o.Subject, n.Subject)}, []string{n.text()})
}

func (m matcher) link(o, n *site) link {
	key := [2]*declaration{o.in, n.in}
	fates, ok := m.alignments[key]
	if !ok {
		fates[0], fates[1] = align(o.in.lines, n.in.lines)
		m.alignments[key] = fates
	}
	was, is := fates[0][o.line], fates[1][n.line]
	samePool := o.Subject == n.Subject
	switch {
	case was.kept && was == is:
		return kept
	case was == is && (samePool || linesAlike(o, n)):
		return edited
	case !was.kept && !is.kept && was != is && hasEdit(o, n, was, fates[1]):
		return unrelated
	case o.text() == n.text():
		return moved
	case was.kept:
		return unrelated
	case samePool && !is.kept && linesAlike(o, n):
		return reworded
	case samePool && is.kept:
		return succeeded
	}
	return unrelated
}

// hasEdit reports whether the old line's own hunk holds a line like it, which is then what became of it.
func hasEdit(o, n *site, was fate, now []fate) bool {
	for i, is := range now {
		if is == was && alike([]string{o.text()}, n.in.lines[i:i+1]) {
			return true
		}
	}
	return false
}
