//go:build unix

package cache

import "golang.org/x/sys/unix"

func stampOf(name string) stamp {
	var s unix.Stat_t
	if unix.Stat(name, &s) != nil {
		return stamp{}
	}
	return stamp{size: s.Size, inode: int64(s.Ino), modified: s.Mtim.Nano(), changed: s.Ctim.Nano()}
}
