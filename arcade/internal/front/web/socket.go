package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"

	"example.com/arcade/arcade/internal/term"
)

// A binary message is what a terminal would read or write. A text message is
// the client's hello, which comes first, or one of these.
const (
	// The page's script answers a ping, in order with its keys. The protocol's own
	// ping would be answered even for a page that is frozen.
	pingWord, pongWord = "ping", "pong"
	// The script asks, when it has heard nothing for a while.
	askWord, answerWord = "there?", "here"
	sizeFormat          = "size %d %d"
)

const (
	// maxMessage has room for a paste that is too long, so that the session can say so.
	maxMessage = 8 << 10
	helloTime  = 10 * time.Second
)

// closing tells the script whether to come back by itself.
type closing = websocket.StatusCode

const (
	closeDone       closing = websocket.StatusNormalClosure
	closeRestarting closing = websocket.StatusServiceRestart
	closeRefused    closing = websocket.StatusTryAgainLater
	closeFailed     closing = 4000
	// closeAsking follows a question, which the next hello answers.
	closeAsking closing = 4001
	// closeWrongCode lets the page offer a box for the contest's code.
	closeWrongCode closing = 4002
)

// hello is what the script knows and the address does not say.
type hello struct {
	Columns int `json:"columns"`
	Rows    int `json:"rows"`
	// Plain asks for line mode, which has no lobby: Typed is a command from the player's own keyboard.
	Plain    bool   `json:"plain"`
	Typed    string `json:"typed"`
	Nickname string `json:"nickname"`
	// Busy and Held are from the bookmark of a page that was cut off.
	Busy bool   `json:"busy"`
	Held string `json:"held"`
	// Sure is set if the player has been asked about a held run, or need not be.
	Sure bool `json:"sure"`
}

// socket is one browser's connection, as the streams of a terminal.
type socket struct {
	*wire
	messages *websocket.Conn

	mu sync.Mutex
	// pings are those that await their answers, oldest first.
	pings []chan struct{}
}

func acceptSocket(w http.ResponseWriter, r *http.Request, dropped func(reason string)) (_ *socket, err error) {
	taker := &wireTaker{ResponseWriter: w, dropped: dropped}
	// Play.fromOwnPage has checked the origin, and more strictly.
	messages, err := websocket.Accept(taker, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	messages.SetReadLimit(maxMessage)
	return &socket{wire: taker.wire, messages: messages}, nil
}

func (s *socket) awaitHello(patience time.Duration) (asked hello, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, message, err := s.messages.Read(ctx)
	if err != nil {
		return asked, err
	}
	return asked, json.Unmarshal(message, &asked)
}

// Write sends one message, so the script never sees half a frame. The wire bounds the wait.
func (s *socket) Write(output []byte) (int, error) {
	if err := s.messages.Write(context.Background(), websocket.MessageBinary, output); err != nil {
		return 0, err
	}
	return len(output), nil
}

func (s *socket) say(word string) error {
	return s.messages.Write(context.Background(), websocket.MessageText, []byte(word))
}

// attach feeds a terminal until detach. lost is called when the browser has gone.
func (s *socket) attach(terminal *term.Terminal, lost func()) (detach func()) {
	keys, typing := io.Pipe()
	terminal.In = keys
	go func() {
		for err := error(nil); err == nil; {
			err = s.receive(terminal, typing)
		}
		// The visit ends before its input does, or the run would end and not be held.
		lost()
		s.cut()
		_ = typing.Close()
	}()
	s.watch(s.ping)
	// A cut must also free a message that nothing is reading.
	stop := context.AfterFunc(s.open, func() {
		lost()
		_ = typing.Close()
	})
	return func() {
		stop()
		_ = typing.Close()
	}
}

func (s *socket) receive(terminal *term.Terminal, typing io.Writer) error {
	kind, message, err := s.messages.Read(context.Background())
	switch {
	case err != nil:
		return err
	case kind == websocket.MessageBinary:
		_, _ = typing.Write(message) // keys that come after the session's end are dropped
	case string(message) == pongWord:
		s.answerPing()
	case string(message) == askWord:
		return s.say(answerWord)
	default:
		var columns, rows int
		if _, err := fmt.Sscanf(string(message), sizeFormat, &columns, &rows); err != nil {
			s.drop("bad_message")
			return err
		}
		if size := term.NewSize(columns, rows); size != terminal.Window.Get() {
			terminal.Window.Set(size)
		}
	}
	return nil
}

// ping returns when the script has answered. Pings are all alike, so one that
// overtakes another on its way out only swaps places with it.
func (s *socket) ping() error {
	answered := make(chan struct{})
	s.mu.Lock()
	s.pings = append(s.pings, answered)
	s.mu.Unlock()
	if err := s.say(pingWord); err != nil {
		return err
	}
	select {
	case <-answered:
		return nil
	case <-s.open.Done():
		return net.ErrClosed
	}
}

func (s *socket) answerPing() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.pings) > 0 {
		close(s.pings[0])
		s.pings = s.pings[1:]
	}
}

// refuse says why over the socket, since a script cannot read the answer to a failed upgrade.
func (s *socket) refuse(message string, how closing) {
	s.cutAfter(closeTime)
	fmt.Fprintln(s, "arcade:", message)
	s.close(how)
}

// close waits briefly for the browser to agree, which shows that the last words have arrived.
func (s *socket) close(how closing) {
	s.cutAfter(closeTime)
	s.closing.Store(true)
	_ = s.messages.Close(how, "")
}
