package journal

import "os"

type Journal struct{ lines chan string }

func (j *Journal) Close() { close(j.lines) }

func Open(path string, write func(string)) (*Journal, error) {
	j := &Journal{lines: make(chan string)}
	go func() {
		for line := range j.lines {
			write(line)
		}
	}()
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return j, nil
}
