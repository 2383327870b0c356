// Package arcade is an arcade served over SSH, with one function for each
// command of the arcade binary. It wires the parts together, and knows nothing
// of flags or of how a process is told to stop.
package arcade

import "strconv"

// ExitStatus is an error that has been explained already: all that is left is
// to exit with it.
type ExitStatus int

func (s ExitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }
