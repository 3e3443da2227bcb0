package splitting

import "io"

type blocks struct{ from chan []byte }

func (b blocks) Read(p []byte) (int, error) {
	block, ok := <-b.from
	if !ok {
		return 0, io.EOF
	}
	return copy(p, block), nil
}

func readerOf(ch chan []byte) io.Reader { return blocks{ch} }

func Stream(parts [][]byte) io.Reader {
	ch := make(chan []byte)
	go func() {
		defer close(ch)
		for _, part := range parts {
			ch <- part
		}
	}()
	return readerOf(ch)
}
