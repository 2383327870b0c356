//go:build !unix

package backup

// HandOver has nothing to do where files inherit their directory's permissions.
func HandOver(string) error { return nil }
