package store

import (
	"context"
	"net/netip"
	"slices"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

// hostOrder has a URL's hosts tried from the one that last worked. Otherwise a
// dead machine at the head of the list would cost each new connection the whole
// connectTimeout, which is more than some queries may take.
type hostOrder struct {
	last atomic.Pointer[netip.AddrPort]
}

// remember is a pgconn.AfterConnectFunc.
func (h *hostOrder) remember(_ context.Context, conn *pgconn.PgConn) error {
	if address, err := netip.ParseAddrPort(conn.Conn().RemoteAddr().String()); err == nil {
		h.last.Store(&address)
	}
	return nil
}

// apply reorders the hosts in a copy of the store's config.
func (h *hostOrder) apply(ctx context.Context, config *pgx.ConnConfig) error {
	last := h.last.Load()
	if last == nil || len(config.Fallbacks) == 0 {
		return nil
	}
	head := &pgconn.FallbackConfig{Host: config.Host, Port: config.Port, TLSConfig: config.TLSConfig}
	hosts := append([]*pgconn.FallbackConfig{head}, config.Fallbacks...)
	// A host may be listed twice, with TLS and then without, and keeps that order.
	start := slices.IndexFunc(hosts, func(host *pgconn.FallbackConfig) bool {
		addresses, _ := config.LookupFunc(ctx, host.Host)
		return host.Port == last.Port() && slices.Contains(addresses, last.Addr().String())
	})
	if start > 0 {
		hosts = slices.Concat(hosts[start:], hosts[:start])
		config.Host, config.Port, config.TLSConfig, config.Fallbacks = hosts[0].Host, hosts[0].Port, hosts[0].TLSConfig, hosts[1:]
	}
	return nil
}
