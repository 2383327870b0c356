package main

import (
	"context"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"

	"github.com/alecthomas/kong"

	"example.com/arcade/arcade"
)

type serveCommand struct {
	Listen        string `env:"ARCADE_LISTEN" default:"${listen}" help:"Address for SSH."`
	DataDir       string `env:"ARCADE_DATA_DIR" placeholder:"DIR" help:"Where the database and host keys live; by default $$STATE_DIRECTORY, else $$XDG_DATA_HOME/arcade, else ~/.local/share/arcade."`
	Database      string `env:"ARCADE_DATABASE" placeholder:"URL" help:"A postgres:// URL, in place of SQLite."`
	NodeAddress   string `env:"ARCADE_NODE_ADDRESS" placeholder:"HOST:PORT" help:"Where the other nodes on that database reach this one."`
	PublicAddress string `env:"ARCADE_PUBLIC_ADDRESS" placeholder:"HOST[:PORT]" help:"What the ssh lines shown to players say; by default this machine's name and the port."`
	Metrics       string `env:"ARCADE_METRICS" placeholder:"ADDRESS" help:"Address for /metrics and /debug/pprof; keep it private."`
	LogFormat     string `env:"ARCADE_LOG_FORMAT" default:"${log_format}" help:"text, json or logfmt."`
	NewHostKeys   bool   `env:"ARCADE_NEW_HOST_KEYS" help:"Start although the recorded host keys are lost, and make new ones."`

	HTTP          string `env:"ARCADE_HTTP" group:"Web site:" name:"http" placeholder:"ADDRESS" help:"Address for the site, with play in a browser, /api/top and /healthz."`
	HTTPS         string `env:"ARCADE_HTTPS" group:"Web site:" name:"https" placeholder:"DOMAIN" help:"Serve the site with a certificate from Let's Encrypt, and accept its terms. The HTTP address then redirects."`
	HTTPSListen   string `env:"ARCADE_HTTPS_LISTEN" group:"Web site:" name:"https-listen" default:"${https_listen}" help:"Address for HTTPS."`
	ACMEDirectory string `env:"ARCADE_ACME_DIRECTORY" group:"Web site:" name:"acme-directory" default:"${acme_directory}" placeholder:"URL" help:"The directory of another certificate authority than Let's Encrypt."`
	PublicURL     string `env:"ARCADE_PUBLIC_URL" group:"Web site:" name:"public-url" placeholder:"URL" help:"The start of the web links shown to players; by default the HTTPS domain, else the public address with the HTTP port."`
	NoBrowserPlay bool   `env:"ARCADE_NO_BROWSER_PLAY" group:"Web site:" help:"Keep the site read-only."`

	Name         string        `env:"ARCADE_NAME" group:"House rules:" default:"${name}" help:"The arcade's name."`
	Welcome      string        `env:"ARCADE_WELCOME" group:"House rules:" placeholder:"TEXT" help:"A line for the lobby and the web page."`
	Admins       string        `env:"ARCADE_ADMINS" group:"House rules:" placeholder:"FILE" help:"Admins' keys, in authorized_keys format; read again on SIGHUP."`
	BlockedWords string        `env:"ARCADE_BLOCKED_WORDS" group:"House rules:" placeholder:"FILE" help:"Words that no name may contain, one a line; read again on SIGHUP."`
	TimeZone     string        `env:"ARCADE_TIME_ZONE" group:"House rules:" default:"${time_zone}" placeholder:"ZONE" help:"Where days and weeks begin, as Asia/Shanghai; by default UTC."`
	Members      string        `env:"ARCADE_MEMBERS" group:"House rules:" placeholder:"FILE" help:"Let in only these keys and the admins', in authorized_keys format; read again on SIGHUP."`
	Contact      string        `env:"ARCADE_CONTACT" group:"House rules:" placeholder:"TEXT" help:"Whom a stranger is told to ask, such as an email address."`
	NoGuests     bool          `env:"ARCADE_NO_GUESTS" group:"House rules:" help:"Let in only those who have a key."`
	KeepGuests   time.Duration `env:"ARCADE_KEEP_GUESTS" group:"House rules:" placeholder:"DURATION" help:"Delete unclaimed guests and their runs after this long, such as 30d; by default never."`
	Games        []string      `env:"ARCADE_GAMES" group:"House rules:" placeholder:"GAME" help:"The games on offer, in order; by default all."`
	Webhook      string        `env:"ARCADE_WEBHOOK" group:"House rules:" placeholder:"URL" help:"A Slack or Discord webhook, for records and each day's winners."`

	MaxSessions      int           `env:"ARCADE_MAX_SESSIONS" group:"Limits (0 means none):" default:"${max_sessions}" help:"Sessions at once."`
	MaxPerIP         int           `env:"ARCADE_MAX_PER_IP" group:"Limits (0 means none):" name:"max-per-ip" default:"${max_per_ip}" help:"Connections, and likewise sessions, for an IPv4 address or IPv6 /64."`
	ConnectRate      int           `env:"ARCADE_CONNECT_RATE" group:"Limits (0 means none):" default:"${connect_rate}" help:"New connections a minute for an address; 0 lifts the other rates too."`
	IdleTimeout      time.Duration `env:"ARCADE_IDLE_TIMEOUT" group:"Limits (0 means none):" default:"${idle_timeout}" help:"Time since the last key."`
	HandshakeTimeout time.Duration `env:"ARCADE_HANDSHAKE_TIMEOUT" group:"Limits (0 means none):" default:"${handshake_timeout}" help:"Time to authenticate."`

	TrustedProxies     []string `env:"ARCADE_TRUSTED_PROXIES" placeholder:"CIDR" help:"Ranges that may send a PROXY header, or X-Forwarded-For to the site."`
	RequireProxyHeader bool     `env:"ARCADE_REQUIRE_PROXY_HEADER" help:"Refuse a trusted proxy that sends no PROXY header."`
}

func serveDefaults() kong.Vars {
	config := arcade.DefaultConfig()
	return kong.Vars{
		"listen":            config.Listen,
		"https_listen":      config.HTTPSListen,
		"acme_directory":    config.ACMEDirectory,
		"name":              config.Name,
		"time_zone":         config.TimeZone,
		"log_format":        config.LogFormat,
		"max_sessions":      strconv.Itoa(config.MaxSessions),
		"max_per_ip":        strconv.Itoa(config.MaxPerIP),
		"connect_rate":      strconv.Itoa(config.ConnectRate),
		"idle_timeout":      config.IdleTimeout.String(),
		"handshake_timeout": config.HandshakeTimeout.String(),
	}
}

func (c *serveCommand) config() arcade.Config {
	return arcade.Config{
		Listen: c.Listen, DataDir: c.DataDir, Database: c.Database, NodeAddress: c.NodeAddress, PublicAddress: c.PublicAddress,
		HTTP: c.HTTP, HTTPS: c.HTTPS, HTTPSListen: c.HTTPSListen, ACMEDirectory: c.ACMEDirectory, PublicURL: c.PublicURL, NoBrowserPlay: c.NoBrowserPlay,
		Metrics: c.Metrics, LogFormat: c.LogFormat, NewHostKeys: c.NewHostKeys,
		Name: c.Name, Welcome: c.Welcome, Admins: c.Admins, BlockedWords: c.BlockedWords, TimeZone: c.TimeZone,
		Members: c.Members, Contact: c.Contact, NoGuests: c.NoGuests, KeepGuests: c.KeepGuests, Games: c.Games, Webhook: c.Webhook,
		MaxSessions: c.MaxSessions, MaxPerIP: c.MaxPerIP, ConnectRate: c.ConnectRate,
		IdleTimeout: c.IdleTimeout, HandshakeTimeout: c.HandshakeTimeout,
		TrustedProxies: c.TrustedProxies, RequireProxyHeader: c.RequireProxyHeader,
		Banner: os.Stdout, Log: os.Stderr,
	}
}

// Validate is called by kong, which makes a bad value a usage error.
func (c *serveCommand) Validate() error { return c.config().Validate() }

func (c *serveCommand) Run(ctx context.Context, unknown warnings) error {
	// A log reader that goes away must not take the arcade with it.
	signal.Ignore(syscall.SIGPIPE)
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	config := c.config()
	config.Reload, config.Warnings = hangups, unknown
	if err := arcade.TuneRuntime(); err != nil {
		config.Warnings = append(config.Warnings, err.Error())
	}
	return arcade.Serve(ctx, config)
}
