package arcade

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/service"
)

// listeners are a server's sockets. Those that are off are nil.
type listeners struct{ ssh, nodes, web, https, metrics net.Listener }

func listenAll(config Config) (l listeners, err error) {
	if l.ssh, err = listenOn("--listen", config.Listen); err == nil {
		if l.web, err = listenOn("--http", config.HTTP); err == nil {
			l.metrics, err = listenOn("--metrics", config.Metrics)
		}
	}
	if err == nil && config.HTTPS != "" {
		l.https, err = listenOn("--https-listen", config.HTTPSListen)
	}
	if err == nil {
		l.nodes, err = listenOn("--node-address", config.nodeListen(portOf(l.ssh)))
	}
	if err != nil {
		l.close()
	}
	return l, err
}

func listenOn(flag, address string) (net.Listener, error) {
	if address == "" {
		return nil, nil
	}
	listener, err := net.Listen("tcp", address)
	if err == nil {
		return listener, nil
	}
	if failure, ok := errors.AsType[*os.SyscallError](err); ok {
		err = failure.Err
	}
	return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with %s", address, err, flag)
}

func (l listeners) close() {
	for _, listener := range []net.Listener{l.ssh, l.nodes, l.web, l.https, l.metrics} {
		if listener != nil {
			_ = listener.Close()
		}
	}
}

// publicAddress is what follows "ssh" in the lines that players see.
func (l listeners) publicAddress(configured string) (string, error) {
	if configured != "" {
		return sshAddress(configured)
	}
	host, err := os.Hostname()
	if err != nil || !hostName.MatchString(host) {
		host = "localhost"
	}
	return sshAddress(net.JoinHostPort(host, portOf(l.ssh)))
}

// publicURL starts the links that players see, and is "" if there is no site.
// The address is publicAddress's.
func (l listeners) publicURL(config Config, address string) (string, error) {
	switch {
	case config.PublicURL != "":
		return siteURL(config.PublicURL)
	case l.https != nil:
		name, err := config.httpsDomain()
		return "https://" + strings.TrimSuffix(net.JoinHostPort(name, portOf(l.https)), ":443"), err
	case l.web == nil:
		return "", nil
	}
	host := address[strings.LastIndexAny(address, " @")+1:]
	// A site on loopback is behind a proxy, whose address only the host knows.
	if onLoopback(l.web) && !onLoopback(l.ssh) && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		return "", nil
	}
	return siteURL("http://" + strings.TrimSuffix(net.JoinHostPort(host, portOf(l.web)), ":80"))
}

func onLoopback(listener net.Listener) bool { return listener.Addr().(*net.TCPAddr).IP.IsLoopback() }

func portOf(listener net.Listener) string { return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port) }

func (l listeners) banner(arcade *service.Service, fingerprint string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s is open. To play:\n\n    %s\n\n", arcade.Name, arcade.Command("", false))
	fmt.Fprintf(&text, "Host key:  %s (ED25519)\n", fingerprint)
	fmt.Fprintf(&text, "Listening: %s\n", l.ssh.Addr())
	if l.web != nil {
		fmt.Fprintf(&text, "Web page:  http://%s/\n", browsable(l.web))
	}
	if l.https != nil {
		fmt.Fprintf(&text, "HTTPS:     %s\n", arcade.Link("/"))
	}
	if l.metrics != nil {
		fmt.Fprintf(&text, "Metrics:   http://%s/metrics\n", browsable(l.metrics))
	}
	return text.String()
}

func browsable(listener net.Listener) string {
	address, host := listener.Addr().(*net.TCPAddr), ""
	if !address.IP.IsUnspecified() {
		host = address.IP.String()
	}
	return net.JoinHostPort(cmp.Or(host, "localhost"), strconv.Itoa(address.Port))
}
