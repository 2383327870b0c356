//go:build !linux

package server

import (
	"errors"
	"os/exec"
	"runtime"
	"time"
)

var errNotLinux = errors.New("the benchmark runs only on Linux, where it can hold a process to one core and read its costs")

// Supported returns an error where processes cannot be measured.
func Supported() error { return errNotLinux }

// ReserveCore works only on Linux.
func ReserveCore() (Cores, error) { return Cores{}, errNotLinux }

func (Cores) start(*exec.Cmd) error { return errNotLinux }

// CPU works only on Linux.
func CPU(int) (time.Duration, error) { return 0, errNotLinux }

func resident(int) (int64, error) { return 0, errNotLinux }

// Machine describes the processor and the system.
func Machine() string { return runtime.GOOS + "/" + runtime.GOARCH }
