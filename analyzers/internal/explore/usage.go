package explore

import "github.com/poolvet/poolvet/analyzers/internal/summary"

// usage is what all paths have shown about the objects that one instruction makes.
type usage struct {
	text         string
	senders      map[*summary.Instr]bool // the go statements of those that send; nil for the caller
	closers      map[*summary.Instr]bool
	readers      map[*summary.Instr]bool // the same
	size         int32                   // the symbol of its capacity or limit
	fedByMany    bool
	holdsPermits bool
	closer       *site
	escapesAt    *site
}

func (u *usage) name(text string) {
	if u.text == "" {
		u.text = text
	}
}

func (t *trial) usageOf(o *object) *usage {
	if o.made == nil {
		return new(usage)
	}
	return t.usageAt(o.made.in)
}

func (t *trial) usageAt(made *summary.Instr) *usage {
	u := t.usages[made]
	if u == nil {
		u = &usage{senders: map[*summary.Instr]bool{}, readers: map[*summary.Instr]bool{}, closers: map[*summary.Instr]bool{}}
		t.usages[made] = u
	}
	return u
}

func (b *birth) statement() *summary.Instr {
	if b.at == nil {
		return nil
	}
	return b.at.in
}

func (m *machine) noteSend(ch *object) {
	u := m.usageOf(ch)
	u.senders[m.g.statement()], u.fedByMany = true, u.fedByMany || m.g.many
}

// noteReceive also recognises a semaphore: a token is put in before, by this goroutine or one that started it, and nobody looks at it.
func (m *machine) noteReceive(in *summary.Instr, nth int, ch *object) {
	u := m.usageOf(ch)
	u.readers[m.g.statement()] = true
	u.name(in.Cases[nth].Text)
	if u.holdsPermits || ch.capacity.isZero() || m.f.code.isUsed(in.Cases[nth].Value, m.f.block, m.f.pc) || m.isClosable(in) || len(in.Cases) > 1 {
		return
	}
	for b := m.g.birth; b != nil; b = b.parent {
		u.holdsPermits = u.holdsPermits || u.senders[b.statement()]
	}
}
