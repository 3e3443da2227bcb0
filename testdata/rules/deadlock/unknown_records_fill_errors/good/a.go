package replay

import "fmt"

func Replay(records []string, kindOf func(string) int, apply func(string)) error {
	decoded, failed := make(chan string), make(chan error, 1)
	go func() {
		defer close(decoded)
		for _, record := range records {
			switch kindOf(record) {
			case 1:
				decoded <- record
			case 2:
				continue
			default:
				failed <- fmt.Errorf("unknown record %q", record)
				return
			}
		}
	}()
	for record := range decoded {
		apply(record)
	}
	select {
	case err := <-failed:
		return err
	default:
		return nil
	}
}
