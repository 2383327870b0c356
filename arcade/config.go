package arcade

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"charm.land/log/v2"
	"golang.org/x/crypto/acme"
	"golang.org/x/net/idna"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/games"
	"example.com/arcade/arcade/internal/names"
)

const (
	maxName    = 32
	maxWelcome = 200
)

// Config says how to serve. Start from [DefaultConfig]. Each field is the
// flag of the same name, and a limit of 0 means none.
type Config struct {
	// Listen is the address for SSH. Port 0 picks a free one.
	Listen string
	// DataDir holds the host keys and the SQLite database. Empty means
	// $STATE_DIRECTORY, else $XDG_DATA_HOME/arcade, else ~/.local/share/arcade.
	DataDir string
	// Database is a postgres:// URL, or empty for SQLite.
	Database string
	// NodeAddress is the HOST:PORT at which other nodes on that database reach
	// this one. If its port is not that of Listen, it is listened on too.
	NodeAddress string
	// PublicAddress is the HOST or HOST:PORT in the ssh lines that players see.
	// Empty means this machine's name and the port of Listen.
	PublicAddress string
	// HTTP is the address of the public web page, and Metrics that of /metrics
	// and /debug/pprof. Empty means off.
	HTTP, Metrics string
	// PublicURL starts the web links that players see, as in https://example.com.
	// Empty means that of HTTPS, else the host of PublicAddress and the port of HTTP.
	PublicURL string
	// HTTPS is a domain, whose site is served on HTTPSListen with a certificate
	// from the authority at ACMEDirectory. HTTP then redirects to it. Empty means off.
	HTTPS, HTTPSListen, ACMEDirectory string
	// NoBrowserPlay leaves the site only to be read.
	NoBrowserPlay bool

	// Name and Welcome head the lobby and the web page.
	Name, Welcome string
	// Admins names a file of keys, in authorized_keys format.
	Admins string
	// Members names such a file too. If it is set, only those keys and the
	// admins' get in, and Contact is whom a stranger is told to ask.
	Members, Contact string
	// NoGuests keeps out whoever has no key.
	NoGuests bool
	// KeepGuests is how long a guest is kept after their last run; 0 is for ever.
	KeepGuests time.Duration
	// Games names those on offer, in order. Empty means all.
	Games []string
	// Webhook is a URL that is sent each record, and each day's winners.
	Webhook string
	// BlockedWords names a file of words, one a line, that no name may contain.
	BlockedWords string
	// TimeZone is where days and weeks begin, as Asia/Shanghai. Empty means UTC.
	TimeZone string
	// NewHostKeys allows a start with other host keys than the database
	// records, making those that are missing. It never replaces a key file.
	NewHostKeys bool

	MaxSessions int
	// MaxPerIP limits the connections, and likewise the sessions, of an IPv4
	// address or an IPv6 /64.
	MaxPerIP int
	// ConnectRate is an address's new connections a minute. 0 also lifts the
	// limits on runs, renames, links and wrong codes.
	ConnectRate      int
	IdleTimeout      time.Duration
	HandshakeTimeout time.Duration
	// TrustedProxies are the addresses or CIDR ranges that may send a PROXY
	// header, or X-Forwarded-For to the site.
	TrustedProxies []string
	// RequireProxyHeader refuses a trusted proxy that sends no PROXY header.
	RequireProxyHeader bool

	// LogFormat is text, json or logfmt.
	LogFormat string
	// Banner is told how to connect, once the server is ready. Log gets the
	// log. Either may be nil.
	Banner, Log io.Writer
	// Warnings are logged at the start, in the log's format.
	Warnings []string
	// Reload makes the server read Admins, Members and BlockedWords again each time it delivers.
	Reload <-chan os.Signal
}

// DefaultConfig is what `arcade serve` does with no flags.
func DefaultConfig() Config {
	return Config{
		Listen:           ":2222",
		HTTPSListen:      ":443",
		ACMEDirectory:    acme.LetsEncryptURL,
		Name:             "Arcade",
		TimeZone:         "UTC",
		MaxSessions:      5000,
		MaxPerIP:         64,
		ConnectRate:      120,
		IdleTimeout:      15 * time.Minute,
		HandshakeTimeout: 2 * time.Minute,
		LogFormat:        "text",
		Banner:           os.Stdout,
		Log:              os.Stderr,
	}
}

// Validate reports the first value that makes no sense, by its flag's name. It
// opens no file and no socket.
func (c Config) Validate() error {
	_, formatErr := logFormatter(c.LogFormat)
	proxies, proxiesErr := parseRanges(c.TrustedProxies)
	if proxiesErr == nil && c.RequireProxyHeader && len(proxies) == 0 {
		proxiesErr = errors.New("--require-proxy-header needs --trusted-proxies, to say who must send it")
	}
	_, zoneErr := timeZone(c.TimeZone)
	_, addressErr := sshAddress(cmp.Or(c.PublicAddress, "localhost"))
	_, urlErr := siteURL(cmp.Or(c.PublicURL, "http://localhost"))
	_, _, gamesErr := offeredGames(c.Games)
	return cmp.Or(
		checkListen("--listen", c.Listen, true),
		checkListen("--http", c.HTTP, false),
		checkListen("--metrics", c.Metrics, false),
		c.checkHTTPS(),
		checkDatabase(c.Database),
		c.checkNodeAddress(),
		checkLimit("--max-sessions", c.MaxSessions),
		checkLimit("--max-per-ip", c.MaxPerIP),
		checkLimit("--connect-rate", c.ConnectRate),
		checkLimit("--idle-timeout", c.IdleTimeout),
		checkLimit("--handshake-timeout", c.HandshakeTimeout),
		checkLength("--name", c.Name, maxName),
		checkLength("--welcome", c.Welcome, maxWelcome),
		checkLength("--contact", c.Contact, maxWelcome),
		checkLimit("--keep-guests", c.KeepGuests),
		checkWebhook(c.Webhook),
		formatErr, proxiesErr, addressErr, urlErr, zoneErr, gamesErr,
	)
}

func checkListen(flag, address string, required bool) error {
	if address == "" && !required {
		return nil
	}
	_, port, err := net.SplitHostPort(address)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return fmt.Errorf("%s: %q is not an address such as :2222 or 127.0.0.1:8080", flag, address)
	}
	return nil
}

func (c Config) checkNodeAddress() error {
	if c.NodeAddress == "" {
		return nil
	}
	host, port, _ := net.SplitHostPort(strings.TrimSpace(c.NodeAddress))
	number, err := strconv.ParseUint(port, 10, 16)
	switch {
	case err != nil, number == 0, host == "", net.ParseIP(host).IsUnspecified():
		return fmt.Errorf("--node-address: %q is not an address that another machine can connect to, such as 10.0.0.11:2222", c.NodeAddress)
	case c.Database == "":
		return errors.New("--node-address needs --database: only nodes on PostgreSQL can meet")
	}
	return nil
}

// nodeListen is where to listen for other nodes; "" if that is not needed, or SSH's own port will do.
func (c Config) nodeListen(sshPort string) string {
	host, _, _ := net.SplitHostPort(c.Listen)
	if _, port, err := net.SplitHostPort(strings.TrimSpace(c.NodeAddress)); err == nil && port != sshPort {
		return net.JoinHostPort(host, port)
	}
	return ""
}

func (c Config) checkHTTPS() error {
	if c.HTTPS == "" {
		return nil
	}
	if _, err := c.httpsDomain(); err != nil {
		return err
	}
	if authority, err := url.Parse(c.ACMEDirectory); err != nil || authority.Host == "" {
		return fmt.Errorf("--acme-directory: %q is not a URL", c.ACMEDirectory)
	}
	return checkListen("--https-listen", c.HTTPSListen, true)
}

// httpsDomain is in the form that certificates have.
func (c Config) httpsDomain() (string, error) {
	name, err := idna.Lookup.ToASCII(strings.TrimSuffix(hostText(c.HTTPS), "."))
	if err != nil || !strings.Contains(name, ".") || net.ParseIP(name) != nil {
		return "", fmt.Errorf("--https: %q is not a domain such as arcade.example.com, with no scheme or port", c.HTTPS)
	}
	return name, nil
}

func checkDatabase(address string) error {
	if address != "" && !strings.HasPrefix(address, "postgres://") && !strings.HasPrefix(address, "postgresql://") {
		// The value is not shown, since it may hold a password.
		return errors.New("--database must be a postgres:// URL; leave it out for SQLite in the data directory")
	}
	return nil
}

func checkWebhook(address string) error {
	if target, err := url.Parse(strings.TrimSpace(address)); address != "" && (err != nil || target.Host == "" || target.Scheme != "http" && target.Scheme != "https") {
		// The value is not shown, since it is a secret.
		return errors.New("--webhook must be an http:// or https:// URL")
	}
	return nil
}

// offeredGames parts the games into those that a list names, in its order, and the rest.
func offeredGames(list []string) (offered, shelved []*game.Definition, err error) {
	shelved = games.All()
	for name := range strings.FieldsSeq(strings.NewReplacer(",", " ", "、", " ").Replace(names.Key(strings.Join(list, " ")))) {
		named := func(def *game.Definition) bool { return def.Name == name }
		if i := slices.IndexFunc(shelved, named); i >= 0 {
			offered, shelved = append(offered, shelved[i]), slices.Concat(shelved[:i], shelved[i+1:])
		} else if !slices.ContainsFunc(offered, named) {
			var known []string
			for _, def := range games.All() {
				known = append(known, def.Name)
			}
			return nil, nil, fmt.Errorf("--games: there is no game %q; the games are %s", name, strings.Join(known, ", "))
		}
	}
	if len(offered) == 0 {
		return shelved, nil, nil
	}
	return offered, shelved, nil
}

func checkLimit[T int | time.Duration](flag string, limit T) error {
	if limit < 0 {
		return fmt.Errorf("%s is %v: it cannot be negative, and 0 means no limit", flag, limit)
	}
	return nil
}

func checkLength(flag, text string, most int) error {
	if length := utf8.RuneCountInString(hostText(text)); length > most {
		return fmt.Errorf("%s is %d characters long, and the most is %d", flag, length, most)
	}
	return nil
}

// hostText is the host's own words, made safe to print.
func hostText(text string) string { return strings.TrimSpace(names.Printable(text)) }

func logFormatter(format string) (log.Formatter, error) {
	switch names.Key(format) {
	case "text", "":
		return log.TextFormatter, nil
	case "json":
		return log.JSONFormatter, nil
	case "logfmt":
		return log.LogfmtFormatter, nil
	}
	return 0, fmt.Errorf("--log-format: %q is not text, json or logfmt", format)
}

func parseRanges(list []string) ([]netip.Prefix, error) {
	var ranges []netip.Prefix
	for item := range strings.FieldsSeq(strings.ReplaceAll(strings.Join(list, " "), ",", " ")) {
		prefix, err := domain.ParseRange(item)
		if err != nil {
			return nil, fmt.Errorf("--trusted-proxies: %q is not an address or a range such as 10.0.0.0/8", item)
		}
		ranges = append(ranges, prefix)
	}
	return ranges, nil
}

// hostName keeps out whatever a shell or ssh would act on: players paste these lines.
var hostName = regexp.MustCompile(`^(\w[\w.-]*@)?[\pL\pN_:][\pL\pM\pN_.:-]*$`)

// sshAddress turns HOST or HOST:PORT into what follows "ssh".
func sshAddress(public string) (string, error) {
	public = hostText(public)
	host, port, err := net.SplitHostPort(public)
	if err != nil {
		host, port = strings.TrimSuffix(strings.TrimPrefix(public, "["), "]"), "22"
	}
	number, err := strconv.ParseUint(port, 10, 16)
	switch {
	case err != nil || number == 0 || !hostName.MatchString(host):
		return "", fmt.Errorf("--public-address: %q is not HOST or HOST:PORT, such as arcade.example.com:2222", public)
	case number == 22:
		return host, nil
	}
	return fmt.Sprintf("-p %d %s", number, host), nil
}

// siteURL is a scheme and a host, to which a page's path can be added.
func siteURL(public string) (string, error) {
	public = hostText(public)
	site, err := url.Parse(public)
	if err != nil || site.Scheme != "http" && site.Scheme != "https" || !hostName.MatchString(site.Hostname()) ||
		!strings.EqualFold(strings.TrimRight(public, "/"), site.Scheme+"://"+site.Host) {
		return "", fmt.Errorf("--public-url: %q is not an address such as https://arcade.example.com, with no path", public)
	}
	return site.Scheme + "://" + strings.ToLower(site.Host), nil
}
