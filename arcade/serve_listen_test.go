package arcade

import (
	"net"
	"strings"
	"testing"
)

// listenerOn is a listener that only has an address.
type listenerOn struct {
	net.Listener
	ip   net.IP
	port int
}

func (l listenerOn) Addr() net.Addr { return &net.TCPAddr{IP: l.ip, Port: l.port} }

func TestWebLinksStartWithThePublicURL(t *testing.T) {
	for _, c := range []struct {
		config  Config
		address string
		web     net.Listener
		want    string
	}{
		{address: "example.com"},
		{address: "example.com", web: listenerOn{port: 80}, want: "http://example.com"},
		{address: "-p 2222 play@example.com", web: listenerOn{port: 8080}, want: "http://example.com:8080"},
		{address: "-p 2222 2001:db8::1", web: listenerOn{port: 8080}, want: "http://[2001:db8::1]:8080"},
		{address: "example.com", web: listenerOn{ip: net.IPv6loopback, port: 8080}},
		{address: "localhost", web: listenerOn{ip: net.IPv6loopback, port: 8080}, want: "http://localhost:8080"},
		{config: Config{PublicURL: " HTTPS://Arcade.Example.com/ "}, address: "example.com", want: "https://arcade.example.com"},
	} {
		if got, err := (listeners{ssh: listenerOn{port: 22}, web: c.web}).publicURL(c.config, c.address); got != c.want || err != nil {
			t.Errorf("%+v gives %q, %v", c, got, err)
		}
	}
	for _, bad := range []string{"example.com", "ftp://example.com", "https://", "https://example.com/arcade", "https://me@example.com", "https://example.com?a", "https://a$(b)"} {
		config := DefaultConfig()
		if config.PublicURL = bad; config.Validate() == nil || !strings.HasPrefix(config.Validate().Error(), "--public-url: ") {
			t.Errorf("%q gives %v", bad, config.Validate())
		}
	}
}
