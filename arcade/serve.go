package arcade

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"charm.land/log/v2"
	"golang.org/x/crypto/ssh"

	"example.com/arcade/arcade/internal/front/cli"
	"example.com/arcade/arcade/internal/front/relay"
	"example.com/arcade/arcade/internal/front/sshd"
	"example.com/arcade/arcade/internal/front/tui"
	"example.com/arcade/arcade/internal/front/web"
	"example.com/arcade/arcade/internal/gate"
	"example.com/arcade/arcade/internal/metrics"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/nodes"
	"example.com/arcade/arcade/internal/players"
	"example.com/arcade/arcade/internal/service"
)

// A shutdown has five seconds. Saving gives up first, so that a player whose
// run is lost hears of it; what is left after the goodbyes closes the database.
const (
	savingTime  = 3400 * time.Millisecond
	goodbyeTime = 4 * time.Second
)

// loadingTime is how long the arcade stays closed for its boards to load.
const loadingTime = 800 * time.Millisecond

// Serve runs an arcade until ctx is done. It then tells the players, saves
// their runs, restores their terminals, and returns nil within five seconds.
// It refuses newcomers before it nears the Go runtime's memory limit, which
// [TuneRuntime] sets. An error is one line for the host to read.
func Serve(ctx context.Context, config Config) error {
	if err := config.Validate(); err != nil {
		return err
	}
	s := &server{Config: config, log: serverLog(config), metrics: metrics.New()}
	for _, warning := range config.Warnings {
		s.log.Warn(warning)
	}
	if err := s.readFiles(); err != nil {
		return err
	}
	var err error
	if s.listeners, err = listenAll(config); err != nil {
		return err
	}
	defer s.listeners.close()
	err = s.openData(ctx)
	if ctx.Err() != nil && errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// server is what Serve has opened so far.
type server struct {
	Config
	log                   *log.Logger
	metrics               *metrics.Metrics
	adminKeys, memberKeys []string
	blocklist             names.Blocklist
	listeners             listeners
}

func serverLog(config Config) *log.Logger {
	formatter, _ := logFormatter(config.LogFormat)
	return log.NewWithOptions(cmp.Or(config.Log, io.Discard), log.Options{
		Formatter: formatter, ReportTimestamp: true, TimeFormat: time.RFC3339, TimeFunction: log.NowUTC,
	})
}

// openData holds the data directory, the database and the players open while it serves.
func (s *server) openData(ctx context.Context) error {
	dir, err := dataDir(s.DataDir)
	if err != nil {
		return err
	}
	// Nodes on PostgreSQL only read the directory, and may share it.
	sole := s.Database == ""
	if sole {
		unlock, err := lockDataDir(dir)
		if err != nil {
			return err
		}
		defer unlock()
	}
	records, err := openStore(ctx, dir, s.Database)
	if err != nil {
		return err
	}
	defer func() {
		if err := records.Close(); err != nil {
			s.log.Error("cannot close the database", "err", err)
		}
	}()
	keys, err := openHostKeys(ctx, records, dir, s.NewHostKeys, s.log)
	if err != nil {
		return err
	}
	s.checkCopied(dir)
	if err := s.setZone(ctx, records); err != nil {
		return err
	}
	registry, err := players.Open(ctx, records, players.Options{
		Log: s.log, Blocklist: s.blocklist, NoRateLimits: s.ConnectRate == 0, Sole: sole, OnSave: s.metrics.Saved,
		Patience: loadingTime, KeepGuests: s.KeepGuests,
	})
	if err != nil {
		return err
	}
	defer registry.Close()
	return s.serve(ctx, registry, nodes.New(records, strings.TrimSpace(s.NodeAddress), s.log), keys, dir)
}

func (s *server) serve(ctx context.Context, registry *players.Registry, cluster *nodes.Cluster, keys []ssh.Signer, dir string) error {
	address, err := s.listeners.publicAddress(s.PublicAddress)
	if err != nil {
		return err
	}
	links, err := s.listeners.publicURL(s.Config, address)
	if err != nil {
		return err
	}
	offered, shelved, _ := offeredGames(s.Games)
	if links == "" && s.listeners.web != nil {
		s.log.Warn("players get no links to the site, which listens only on loopback; set --public-url to its proxy's address")
	}
	arcade, err := service.New(registry, s.metrics, service.Options{
		NoGuests: s.NoGuests, Contact: hostText(s.Contact), Webhook: strings.TrimSpace(s.Webhook),
		Games: offered, Shelved: shelved, Log: s.log, Name: cmp.Or(hostText(s.Name), DefaultConfig().Name), Welcome: hostText(s.Welcome),
		Address: address, Site: links, NoBrowserPlay: s.NoBrowserPlay,
		Nodes: cluster, IdleTimeout: s.IdleTimeout, MaxSessions: s.MaxSessions, MaxPerIP: s.MaxPerIP,
	})
	if err != nil {
		return err
	}
	for _, def := range arcade.Games {
		for _, mode := range def.Modes {
			s.metrics.Offered(def.Name, mode.Name)
		}
	}
	if arcade.SetAdmins(s.adminKeys); s.Members != "" {
		arcade.SetMembers(s.memberKeys)
	}
	if s.BlockedWords != "" {
		arcade.SetBlockedWords(s.blocklist) // which logs the names that match
	}
	fingerprint := ssh.FingerprintSHA256(keys[0].PublicKey())
	proxies, _ := parseRanges(s.TrustedProxies)
	commands, commandsErr := cli.New(arcade.Games, tui.Run)
	entrance := gate.New(gate.Options{MaxPerIP: s.MaxPerIP, ConnectRate: s.ConnectRate, TrustedProxies: proxies})
	browsers := &web.Play{
		Service: arcade, Gate: entrance, Run: commands.RunArgs,
		HandshakeTimeout: s.HandshakeTimeout, RequireProxyHeader: s.RequireProxyHeader,
	}
	site, siteErr := web.Public(arcade, fingerprint, browsers)
	var relayed sshd.Nodes
	if cluster != nil {
		sender := &relay.Sender{HostKey: keys[0], IsProxy: entrance.Trusts}
		defer sender.Close()
		commands.Relay = sender.Send
		relayed = sshd.Nodes{Channel: relay.Channel, Serve: relay.Receiver{Service: arcade, Run: commands.RunTask}.Serve, Probe: relay.Probe}
	}
	sshServer, err := sshd.New(sshd.Options{
		Service: arcade, Handler: commands.Run, HostKeys: keys, Gate: entrance, Nodes: relayed,
		HandshakeTimeout: s.HandshakeTimeout, RequireProxyHeader: s.RequireProxyHeader,
	})
	if err := cmp.Or(commandsErr, siteErr, err); err != nil {
		return errors.Join(err, arcade.Close(ctx))
	}
	go sshServer.Serve(s.listeners.ssh)
	if s.listeners.nodes != nil {
		go sshServer.Serve(s.listeners.nodes)
	}
	defer s.serveSite(arcade, site, dir)()
	defer s.serveHTTP(arcade, s.listeners.metrics, web.Private(s.metrics.Registry))()
	s.log.Info("open", "listen", s.listeners.ssh.Addr().String(), "data", dir, "host_key", fingerprint)
	fmt.Fprint(cmp.Or(s.Banner, io.Discard), s.listeners.banner(arcade, fingerprint))

	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case _, open := <-s.Reload:
			if !open {
				s.Reload = nil
				continue
			}
			s.reload(arcade)
		}
	}

	sessions, _ := arcade.Here()
	s.log.Info("closing", "sessions", sessions)
	defer time.AfterFunc(savingTime, registry.Close).Stop()
	goodbyes, cancel := context.WithTimeout(context.WithoutCancel(ctx), goodbyeTime)
	defer cancel()
	if err := sshServer.Shutdown(goodbyes); err != nil {
		sessions, _ = arcade.Here()
		s.log.Error("closed before every run in play could be saved", "sessions", sessions)
	}
	browsers.Shutdown(goodbyes)
	return nil
}
