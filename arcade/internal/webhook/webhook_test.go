package webhook_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/webhook"
)

// What the other end of a connection does, if it does not answer.
const (
	refuses     = "refuses"
	unreachable = "unreachable"
	silent      = "silent"
)

// dialChat connects to a chat in memory, which answers with a status and any headers.
func dialChat(ctx context.Context, t *testing.T, answer string) (net.Conn, error) {
	switch answer {
	case refuses:
		return nil, errors.New("connection refused")
	case unreachable:
		<-ctx.Done()
		return nil, ctx.Err()
	}
	near, far := net.Pipe()
	go func() {
		request, err := http.ReadRequest(bufio.NewReader(far))
		if err != nil || !strings.HasPrefix(request.UserAgent(), "DiscordBot (") {
			t.Errorf("the request is %v: %v", request, err)
		}
		if answer != silent {
			fmt.Fprintf(far, "HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", answer)
		}
		_, _ = io.Copy(io.Discard, far)
	}()
	return near, nil
}

func TestAPostIsTriedAgainOnlyIfItCannotHaveArrived(t *testing.T) {
	for name, c := range map[string]struct {
		// answers go to the tries in turn, and the last to all the rest.
		answers []string
		seconds []int
		logged  bool
	}{
		"taken":         {[]string{"204 No Content"}, []int{0}, false},
		"seconds":       {[]string{"429 Busy\r\nRetry-After: 30", "200 OK"}, []int{0, 30}, false},
		"a date":        {[]string{"429 Busy\r\nRetry-After: Sat, 01 Jan 2000 00:02:00 GMT", "200 OK"}, []int{0, 120}, false},
		"a day":         {[]string{"429 Busy\r\nRetry-After: 86400", "200 OK"}, []int{0, 3600}, false},
		"nonsense":      {[]string{"429 Busy\r\nRetry-After: NaN", "503 Down", "200 OK"}, []int{0, 2, 6}, false},
		"never reached": {[]string{unreachable, "200 OK"}, []int{0, 12}, false},
		"refused":       {[]string{refuses}, []int{0, 2, 6, 14, 30, 62, 126, 254}, true},
		"unanswered":    {[]string{silent}, []int{0}, true},
		"deleted":       {[]string{"404 Not Found"}, []int{0}, true},
		"moved":         {[]string{"302 Found\r\nLocation: /elsewhere"}, []int{0}, true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				var logged strings.Builder
				began, tries := time.Now(), make(chan int, 100)
				transport := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) {
					tries <- int(time.Since(began).Seconds())
					return dialChat(t.Context(), t, c.answers[min(len(tries), len(c.answers))-1])
				}}
				webhook.Start(t.Context(), "http://chat.invalid/secret", transport, log.New(&logged)).
					Send(func() (webhook.Message, bool) { return webhook.Message{Event: "record"}, true })
				time.Sleep(24 * time.Hour)
				synctest.Wait()
				var seconds []int
				for len(tries) > 0 {
					seconds = append(seconds, <-tries)
				}
				if !slices.Equal(seconds, c.seconds) {
					t.Errorf("it tried after %v seconds, want %v", seconds, c.seconds)
				}
				if got := logged.String(); strings.Contains(got, "did not reach") != c.logged || strings.Contains(got, "secret") {
					t.Errorf("the log is %q", got)
				}
			})
		})
	}
}
