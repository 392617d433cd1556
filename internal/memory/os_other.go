//go:build !linux

package memory

func resourceLimit() uint64 { return unlimited }

func preferHugePages([]byte) {}
