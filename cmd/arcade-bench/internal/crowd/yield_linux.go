package crowd

import "golang.org/x/sys/unix"

// yield lowers a process's priority, so that a busy core does not delay the timing of its frames.
func yield(pid int) {
	_ = unix.Setpriority(unix.PRIO_PROCESS, pid, 19) // It fails only if the process has gone.
}
