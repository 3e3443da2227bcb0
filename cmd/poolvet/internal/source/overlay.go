package source

import (
	"cmp"
	"os"
)

// An Overlay names, for each file that the go command's -overlay flag replaces,
// the file that holds its text. That is empty for a deleted one. Names are absolute.
type Overlay map[string]string

// ReadFile returns the text that the go command takes the file to have.
func (o Overlay) ReadFile(name string) ([]byte, error) { return os.ReadFile(cmp.Or(o[name], name)) }
