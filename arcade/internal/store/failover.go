package store

import (
	"context"
	"crypto/rand"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// After a failover, old connections may stay open and never answer again, or
// lead to a server that has been made read-only and hears no more news. A
// query's own time cannot show that, since some are rightly slow. So the
// listener asks whether its server can be written to, which is always quick,
// and on a no or no answer every connection is closed and made anew.

const (
	// A connection that has been quiet for heartbeat is pinged, and has pingTimeout to answer.
	heartbeat   = time.Second
	pingTimeout = 2 * time.Second

	readOnlyCode = "25006"
)

// errFrozen is a connection that is open but does not answer.
var errFrozen = errors.New("the database does not answer")

// sockets are a store's open connections to PostgreSQL.
type sockets struct {
	mu   sync.Mutex
	open map[*socket]struct{}
}

type socket struct {
	net.Conn
	owner *sockets
}

// trackSockets notes every connection that is made from config.
func trackSockets(config *pgx.ConnConfig) *sockets {
	all, dial := &sockets{open: map[*socket]struct{}{}}, config.DialFunc
	config.DialFunc = func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		tracked := &socket{conn, all}
		all.mu.Lock()
		defer all.mu.Unlock()
		all.open[tracked] = struct{}{}
		return tracked, nil
	}
	return all
}

func (s *socket) Close() error {
	s.owner.mu.Lock()
	delete(s.owner.open, s)
	s.owner.mu.Unlock()
	return s.Conn.Close()
}

// closeAll fails whatever waits on a connection, with a Transient error.
func (s *sockets) closeAll() {
	s.mu.Lock()
	open := s.open
	s.open = map[*socket]struct{}{}
	s.mu.Unlock()
	for socket := range open {
		_ = socket.Conn.Close()
	}
}

// requirePrimary passes over the hosts that cannot be written to, whatever the
// URL asks for, and leaves a server that becomes read-only.
func requirePrimary(config *pgx.ConnConfig, open *sockets) {
	config.ValidateConnect = pgconn.ValidateConnectTargetSessionAttrsReadWrite
	staysOpen := config.OnPgError
	config.OnPgError = func(conn *pgconn.PgConn, failure *pgconn.PgError) bool {
		if failure.Code == readOnlyCode {
			open.closeAll()
			return false
		}
		return staysOpen(conn, failure)
	}
}

// ping closes a connection that does not answer, and fails with
// pgconn.ErrReadOnlyConnection if the server cannot be written to.
func ping(ctx context.Context, conn *pgx.Conn) error {
	limited, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	err := pgconn.ValidateConnectTargetSessionAttrsReadWrite(limited, conn.PgConn())
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return errFrozen
	}
	return err
}

// mustReconnect reports whether a ping's failure holds for all of a store's connections.
func mustReconnect(err error) bool {
	return errors.Is(err, errFrozen) || errors.Is(err, pgconn.ErrReadOnlyConnection)
}

// pingIfIdle finds a connection that froze by itself while it lay in a pool.
// The pool's own ping would wait for as long as the query may. Asking for that
// ping once the connection is closed makes the pool take another. A read-only
// connection stays open and passes it, so a backup keeps its standby.
func pingIfIdle(ctx context.Context, pooled stdlib.ShouldPingParams) (pingAgain bool) {
	return pooled.IdleDuration > heartbeat && ping(ctx, pooled.Conn) != nil
}

// newWriterName is the application_name of one store's session while it writes.
func newWriterName() string { return "arcade writer " + rand.Text() }

// endAbandonedWrite is for a new writing connection. A store has only one, so
// another session of that name is one that it has given up. The server may not
// know that, and would let it keep the write lock, or commit late.
func (s *Store) endAbandonedWrite(ctx context.Context, conn *pgx.Conn) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	// If the role may not do this, the session's own timeouts end it a little later.
	_, _ = conn.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = $1`, s.writerName)
	return nil
}
