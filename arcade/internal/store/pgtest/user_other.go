//go:build !unix

package pgtest

import "os/exec"

func handOver(string) (demote func(*exec.Cmd), err error) { return func(*exec.Cmd) {}, nil }
