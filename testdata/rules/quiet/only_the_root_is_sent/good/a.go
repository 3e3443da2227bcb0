package scanning

func Root(paths []string, visit func(string)) string {
	root := make(chan string, 1)
	go func() {
		for _, path := range paths {
			if visit(path); path == "." {
				root <- path
			}
		}
	}()
	return <-root
}
