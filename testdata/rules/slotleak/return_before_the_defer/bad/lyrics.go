package lyrics

import "os"

type Plugin struct{ Slots chan struct{} }

func (p *Plugin) Fetch(name string, use func([]byte)) error {
	p.Slots <- struct{}{} // want "not returned on every path"
	text, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	defer func() { <-p.Slots }()
	go use(text)
	return nil
}
