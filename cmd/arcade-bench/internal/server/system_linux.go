package server

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Supported returns an error where processes cannot be measured.
func Supported() error { return nil }

// ReserveCore moves this process off one processor, which is then the servers'.
func ReserveCore() (Cores, error) {
	var set unix.CPUSet
	if err := unix.SchedGetaffinity(0, &set); err != nil {
		return Cores{}, err
	}
	var allowed []int
	for cpu := 0; len(allowed) < set.Count(); cpu++ {
		if set.IsSet(cpu) {
			allowed = append(allowed, cpu)
		}
	}
	cores := divide(allowed)
	runtime.GOMAXPROCS(len(cores.clients))
	// Affinity belongs to a thread. The second pass catches those born during the first.
	for range 2 {
		threads, err := os.ReadDir("/proc/self/task")
		if err != nil {
			return Cores{}, err
		}
		for _, thread := range threads {
			id, err := strconv.Atoi(thread.Name())
			if err == nil {
				err = pin(id, cores.clients)
			}
			if err != nil && !errors.Is(err, unix.ESRCH) {
				return Cores{}, err
			}
		}
	}
	return cores, nil
}

func pin(thread int, cpus []int) error {
	if len(cpus) == 0 {
		return nil
	}
	var set unix.CPUSet
	for _, cpu := range cpus {
		set.Set(cpu)
	}
	return unix.SchedSetaffinity(thread, &set)
}

// start forks from a thread on the server's core, which the child inherits.
// The child dies with this process, however that ends.
func (c Cores) start(command *exec.Cmd) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := pin(0, c.server); err != nil {
		return err
	}
	command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return errors.Join(command.Start(), pin(0, c.clients))
}

// CPU is the processor time that a process has used. It comes from the
// scheduler's own clock, in nanoseconds, where /proc/PID/stat has only ticks.
func CPU(pid int) (time.Duration, error) {
	const schedulerClock = 2 // As clock_getcpuclockid(3) composes it.
	var used unix.Timespec
	if err := unix.ClockGettime(int32(^pid<<3|schedulerClock), &used); err != nil {
		return 0, fmt.Errorf("reading the CPU time of process %d: %w", pid, err)
	}
	return time.Duration(used.Nano()), nil
}

func resident(pid int) (int64, error) {
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return 0, err
	}
	var size, pages int64
	_, err = fmt.Sscan(string(statm), &size, &pages)
	return pages * int64(os.Getpagesize()), err
}

// Machine describes the processor and the system.
func Machine() string {
	model := runtime.GOARCH
	if info, err := os.ReadFile("/proc/cpuinfo"); err == nil {
		if found := regexp.MustCompile(`model name\s*: (.+)`).FindSubmatch(info); found != nil {
			model = string(found[1])
		}
	}
	return fmt.Sprintf("%s, %d cores, Linux, %s", model, runtime.NumCPU(), runtime.Version())
}
