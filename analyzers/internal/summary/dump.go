package summary

import (
	"fmt"
	"strconv"
	"strings"
)

var (
	opNames = []string{
		"alloc", "makechan", "makelist", "closure", "field", "elem", "load", "store", "tag", "assert", "phi", "equal", "less", "not",
		"arith", "len", "slice", "append", "push", "pop", "call", "go", "defer", "comm", "close", "recover", "guess",
	}
	modNames = []string{
		"dynamic", "invoke", "bound", "receiver", "foreign", "note", "yield", "default", "volatile", "errors", "errortest", "elapsed",
		"member", "late", "keyed",
	}
	classNames = []string{"_", "bool", "number", "text", "error", "token", "instant", "struct", "pointer", "func", "chan", "list", "interface"}
	useNames   = []string{"dropped", "tested", "logged", "kept"}
)

// String returns the record as text: its blocks, and a line for each instruction.
func (f *Func) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "func %s(%s)", f.Name, joined(f.Params, Slot.String))
	if len(f.Results) > 0 {
		fmt.Fprintf(&b, " (%s)", joined(f.Results, Slot.String))
	}
	if f.Captures > 0 {
		fmt.Fprintf(&b, " captures %d", f.Captures)
	}
	b.WriteByte('\n')
	for i, block := range f.Blocks {
		fmt.Fprintf(&b, "b%d:%s\n", i, f.loopText(int32(i)))
		for _, in := range f.Instrs[block.Start:block.End] {
			fmt.Fprintf(&b, "\t%s\n", f.instrText(&in))
		}
		fmt.Fprintf(&b, "\t%s\n", f.endText(&block))
	}
	return b.String()
}

func joined[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func (s Slot) String() string { return strings.TrimSpace(classNames[s.Class] + " " + s.Type) }

func (f *Func) regText(r Reg) string {
	if r > 0 {
		return fmt.Sprint("r", r)
	}
	if r == 0 {
		return "?"
	}
	switch k := f.Const(r); k.Kind {
	case String:
		return strconv.Quote(k.Text)
	case NonZero:
		return "error(" + k.Text + ")"
	case Global:
		return "&" + k.Text
	default:
		return fmt.Sprint(k.N)
	}
}

func (f *Func) loopText(block int32) string {
	l := f.Blocks[block].Loop
	if l < 0 || f.Loops[l].Header != block {
		return ""
	}
	text := fmt.Sprint(" loop ", f.Loops[l].Repeats)
	if bound := f.Loops[l].Bound; bound != 0 {
		text += " to " + f.regText(bound)
	}
	if over := f.Loops[l].Over; over != 0 {
		text += " over " + f.regText(over)
	}
	return text
}

func (f *Func) instrText(in *Instr) string {
	var words []string
	if in.Dst > 0 {
		words = append(words, f.regText(in.Dst), "=")
	}
	words = append(words, opNames[in.Op])
	for i, name := range modNames {
		if in.Mods&(1<<i) != 0 {
			words = append(words, "["+name+"]")
		}
	}
	words = append(words, in.Name, joined(in.Args, f.regText), joined(in.Cases, func(c Case) string {
		if c.Send {
			return f.regText(c.Chan) + " <- " + f.regText(c.Value)
		}
		return f.regText(c.Value) + " <- " + f.regText(c.Chan)
	}))
	if in.Slot.Class != Untracked {
		words = append(words, ":", in.Slot.String())
	}
	if len(in.Results) > 0 {
		words = append(words, ":", joined(in.Results, func(s Slot) string { return useNames[s.Use] + " " + s.String() }))
	}
	if in.Pos.Line > 0 {
		words = append(words, fmt.Sprint("// line ", in.Pos.Line), in.Text)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func (f *Func) endText(block *Block) string {
	switch {
	case block.Returns:
		return strings.TrimSpace("return " + joined(block.Results, f.regText))
	case len(block.Succs) == 0:
		return "exit"
	case len(block.Succs) == 1:
		return fmt.Sprint("goto b", block.Succs[0])
	}
	return fmt.Sprintf("if %s goto b%d else b%d", f.regText(block.Cond), block.Succs[0], block.Succs[1])
}
