package cache

import "time"

// A stamp is what the file system says of a file or folder without reading it. That of a missing one is zero.
type stamp struct {
	size, inode int64
	modified    int64 // in nanoseconds
	changed     int64 // when the inode last was, which no program can set back; only on Unix
}

// Stamp adds the name and the stamp of a file or folder.
func (h *Hash) Stamp(name string) *Hash {
	s := stampOf(name)
	return h.Text(name).Number(s.size).Number(s.inode).Number(s.modified).Number(s.changed)
}

// Backdated returns by how much a file was changed later than its time of modification says, where that can be told.
func Backdated(name string) time.Duration {
	s := stampOf(name)
	return time.Duration(max(s.changed-s.modified, 0))
}
