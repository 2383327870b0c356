//go:build !linux

package crowd

func yield(int) {}
