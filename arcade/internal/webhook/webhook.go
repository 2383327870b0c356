// Package webhook posts messages to a chat, in a form that both Slack and
// Discord take. It never makes a caller wait, and knows nothing of what they say.
package webhook

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"charm.land/log/v2"
)

const (
	mostWaiting = 100
	mostTries   = 8
	tryTimeout  = 10 * time.Second
	// Slack allows one message a second.
	gap          = time.Second
	longestPause = time.Hour
	// Discord's reference requires this form.
	userAgent = "DiscordBot (example.com/arcade, 1)"
)

// Message is one post. Its other fields are for programs.
type Message struct {
	Event string `json:"event"`
	// Text is plain: nothing in it can mention anyone or format anything. Link follows it.
	Text string `json:"text"`
	Link string `json:"url,omitempty"`
	Date string `json:"date,omitempty"`
	// A record has a Score, and a day's winners are each one.
	*Score
	Winners []Score `json:"winners,omitempty"`
}

// Score is somebody's in one game.
type Score struct {
	Name   string `json:"name"`
	Game   string `json:"game"`
	Mode   string `json:"mode"`
	Points int    `json:"score"`
}

// Slack reads only these three as its own once mrkdwn is off. Discord has no such switch, but takes a backslash before any sign.
var (
	forSlack   = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	forDiscord = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "~", `\~`, "`", "\\`", "|", `\|`, "[", `\[`, "<", `\<`, ">", `\>`, "#", `\#`, "@", `\@`)
)

func (m Message) payload() ([]byte, error) {
	type mentions struct {
		Parse []string `json:"parse"`
	}
	content := strings.TrimSpace(forDiscord.Replace(m.Text) + " " + m.Link)
	m.Text = strings.TrimSpace(forSlack.Replace(m.Text + " " + m.Link))
	return json.Marshal(struct {
		Message
		Mrkdwn          bool     `json:"mrkdwn"`
		Content         string   `json:"content"`
		AllowedMentions mentions `json:"allowed_mentions"`
	}{m, false, content, mentions{[]string{}}})
}

// Draft words a message just before each try, which may be hours after its event. It can call the message off.
type Draft func() (message Message, wanted bool)

// Sender posts messages one at a time, in order.
type Sender struct {
	address string
	log     *log.Logger
	client  *http.Client
	waiting chan Draft
}

// Start returns a sender that works until ctx is done. What is still waiting then is lost.
// A nil transport is the default one.
func Start(ctx context.Context, address string, transport http.RoundTripper, logger *log.Logger) *Sender {
	// A redirect would turn the POST into a GET, which would then pass for a success.
	client := &http.Client{Transport: transport, Timeout: tryTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	s := &Sender{address: address, log: logger, client: client, waiting: make(chan Draft, mostWaiting)}
	go func() {
		defer client.CloseIdleConnections()
		for {
			select {
			case draft := <-s.waiting:
				s.deliver(ctx, draft)
			case <-ctx.Done():
				return
			}
		}
	}()
	return s
}

// Send drops the message if too many are waiting.
func (s *Sender) Send(draft Draft) {
	select {
	case s.waiting <- draft:
	default:
		go s.log.Warn("the webhook is too far behind, so a message is dropped")
	}
}

func (s *Sender) deliver(ctx context.Context, draft Draft) {
	for try := 1; ; try++ {
		message, wanted := draft()
		if !wanted {
			return
		}
		pause, again, err := s.post(ctx, message)
		if again = again && try < mostTries; again {
			pause = cmp.Or(pause, gap<<try)
		} else if err != nil && ctx.Err() == nil {
			s.log.Error("a message did not reach the webhook", "event", message.Event, "tries", try, "err", err)
		}
		select {
		case <-time.After(min(max(pause, gap), longestPause)):
		case <-ctx.Done():
			return
		}
		if !again {
			return
		}
	}
}

// post says how long the server has asked to be left alone, and whether to try again.
func (s *Sender) post(ctx context.Context, message Message) (pause time.Duration, again bool, err error) {
	payload, err := message.payload()
	if err != nil {
		return 0, false, err
	}
	var sent atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaders: func() { sent.Store(true) }})
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, s.address, bytes.NewReader(payload))
	if err != nil {
		return 0, false, errors.New("its URL cannot be used")
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", userAgent)
	response, err := s.client.Do(request)
	if failure, failed := errors.AsType[*url.Error](err); failed {
		// The URL is a secret, so only the cause is logged. A message that was sent and never answered may have been posted.
		return 0, !failure.Timeout() || !sent.Load(), failure.Err
	}
	_ = response.Body.Close()
	if response.StatusCode < http.StatusMultipleChoices {
		return 0, false, nil
	}
	again = response.StatusCode == http.StatusTooManyRequests || response.StatusCode >= http.StatusInternalServerError
	return retryAfter(response.Header.Get("Retry-After")), again, fmt.Errorf("it answered with status %d", response.StatusCode)
}

// retryAfter reads seconds or a date, and is 0 for anything else.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, longestPause.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(header); err == nil {
		return max(0, time.Until(date))
	}
	return 0
}
