package crowd

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/http"

	"github.com/coder/websocket"
)

// browser speaks to the site as its page's script does.
type browser struct {
	ctx    context.Context
	socket *websocket.Conn
	// arrived is called for each message.
	arrived func(keepalive bool)
	unread  []byte
}

// openInBrowser is Host.Open over a WebSocket, with a new cookie for a key.
func (h Host) openInBrowser(ctx context.Context, command string, arrived func(keepalive bool)) (Terminal, error) {
	header := http.Header{"Origin": {"http://" + h.Web}, "Cookie": {"arcade_player=" + rand.Text()}}
	socket, _, err := websocket.Dial(ctx, "ws://"+h.Web+"/socket/play", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // The socket has the body.
	if err != nil {
		return Terminal{}, err
	}
	context.AfterFunc(ctx, func() { _ = socket.CloseNow() })
	b := &browser{ctx: context.WithoutCancel(ctx), socket: socket, arrived: arrived}
	hello := fmt.Appendf(nil, `{"columns": %d, "rows": %d, "typed": %q}`, Columns, Rows, command)
	return Terminal{Keys: b, Screen: b}, socket.Write(ctx, websocket.MessageText, hello)
}

func (b *browser) Write(keys []byte) (int, error) {
	return len(keys), b.socket.Write(b.ctx, websocket.MessageBinary, keys)
}

// Read answers pings until there is output.
func (b *browser) Read(p []byte) (int, error) {
	for len(b.unread) == 0 {
		kind, message, err := b.socket.Read(b.ctx)
		if err != nil {
			return 0, err
		}
		if b.arrived(kind == websocket.MessageText); kind == websocket.MessageBinary {
			b.unread = message
		} else if err := b.socket.Write(b.ctx, websocket.MessageText, []byte("pong")); err != nil {
			return 0, err
		}
	}
	n := copy(p, b.unread)
	b.unread = b.unread[n:]
	return n, nil
}
