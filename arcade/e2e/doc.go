// Package e2e tests the whole arcade from outside, as players and hosts meet
// it: over real SSH, through a terminal emulator, and as a process. It holds
// nothing but tests.
package e2e
