// Package browser holds the tests that play on the web site: in real Chromium,
// over bare sockets, and behind a certificate from a local authority.
package browser
