package uploads

import "io"

func Upload(text []byte, scan func(io.Reader)) {
	r, w := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		scan(r)
	}()
	_, _ = w.Write(text)
	if err := w.Close(); err != nil {
		close(done)
	}
	<-done
}
