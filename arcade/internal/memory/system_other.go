//go:build !linux

package memory

func spareAddresses() (bytes int64) { return 0 }

func askForHugePages(int64) {}
