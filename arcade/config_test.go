package arcade

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestABadValueIsNamedByItsFlag(t *testing.T) {
	if err := DefaultConfig().Validate(); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*Config){
		`--listen: "2222" is not an address`:             func(c *Config) { c.Listen = "2222" },
		`--listen: "" is not`:                            func(c *Config) { c.Listen = "" },
		`--http: ":65536" is not`:                        func(c *Config) { c.HTTP = ":65536" },
		`--metrics: "\x1b[2J" is not`:                    func(c *Config) { c.Metrics = "\x1b[2J" },
		"--database must be a postgres:// URL":           func(c *Config) { c.Database = "mysql://me:hunter2@db" },
		"needs --trusted-proxies":                        func(c *Config) { c.RequireProxyHeader = true },
		"--max-sessions is -1":                           func(c *Config) { c.MaxSessions = -1 },
		`--https: "https://example.com" is not a domain`: func(c *Config) { c.HTTPS = "https://example.com" },
		`--https: "localhost"`:                           func(c *Config) { c.HTTPS = "localhost" },
		`--https: "192.0.2.1"`:                           func(c *Config) { c.HTTPS = "192.0.2.1" },
		"--https-listen":                                 func(c *Config) { c.HTTPS, c.HTTPSListen = "example.com", "443" },
		"--acme-directory":                               func(c *Config) { c.HTTPS, c.ACMEDirectory = "example.com", "" },
		"--max-per-ip is -1":                             func(c *Config) { c.MaxPerIP = -1 },
		"--connect-rate is -1":                           func(c *Config) { c.ConnectRate = -1 },
		"--idle-timeout is -1s":                          func(c *Config) { c.IdleTimeout = -time.Second },
		"--handshake-timeout is -1s":                     func(c *Config) { c.HandshakeTimeout = -time.Second },
		"--name is 33 characters":                        func(c *Config) { c.Name = strings.Repeat("é", 33) },
		"--welcome is 201 characters":                    func(c *Config) { c.Welcome = strings.Repeat("x", 201) },
		`--log-format: "xml" is not`:                     func(c *Config) { c.LogFormat = "xml" },
		`--trusted-proxies: "10.0.0.0/33" is not`:        func(c *Config) { c.TrustedProxies = []string{"::1", "10.0.0.0/33"} },
		`--public-address: "a;rm" is not`:                func(c *Config) { c.PublicAddress = "a;rm" },
		`--public-address: "-oProxyJump" is not`:         func(c *Config) { c.PublicAddress = "-oProxyJump" },
		`--public-address: "arcade.test:0" is not`:       func(c *Config) { c.PublicAddress = "arcade.test:0" },
	} {
		config := DefaultConfig()
		spoil(&config)
		if err := config.Validate(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestThePublicAddressBecomesAnSSHLine(t *testing.T) {
	for public, want := range map[string]string{
		"arcade.test":            "arcade.test",
		"arcade.test:22":         "arcade.test",
		"arcade.test:2222\r\n":   "-p 2222 arcade.test",
		"play@arcade.test:2222":  "-p 2222 play@arcade.test",
		"192.0.2.1:2222":         "-p 2222 192.0.2.1",
		"2001:db8::1":            "2001:db8::1",
		"[2001:db8::1]":          "2001:db8::1",
		"[2001:db8::1]:2222":     "-p 2222 2001:db8::1",
		"\ufeffarcade.test:2222": "-p 2222 arcade.test",
	} {
		if got, err := sshAddress(public); got != want || err != nil {
			t.Errorf("%q gives %q (%v), want %q", public, got, err, want)
		}
	}
}

func TestProxiesAreListedAsPeopleListThem(t *testing.T) {
	ranges, err := parseRanges([]string{"10.1.2.3/8, 192.0.2.1", "", " ::1 ::ffff:172.16.0.0/108"})
	if got, want := fmt.Sprint(ranges), "[10.0.0.0/8 192.0.2.1/32 ::1/128 172.16.0.0/12]"; got != want || err != nil {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestTheDefaultDataDirectory(t *testing.T) {
	t.Setenv("HOME", "home")
	t.Setenv("USERPROFILE", "home")
	for _, c := range []struct{ asked, state, data, want string }{
		{"mine", "state", "data", "mine"},
		{"", "state" + string(filepath.ListSeparator) + "other", "data", "state"},
		{"", "", "data", "data/arcade"},
		{"", "", "", "home/.local/share/arcade"},
	} {
		t.Setenv("STATE_DIRECTORY", c.state)
		t.Setenv("XDG_DATA_HOME", c.data)
		if got, err := dataDir(c.asked); filepath.ToSlash(got) != c.want || err != nil {
			t.Errorf("%+v gives %q (%v)", c, got, err)
		}
	}
}
