//go:build !linux

package memory

func askForHugePages(int64) {}
