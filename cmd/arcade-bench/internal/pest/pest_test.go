package pest

import (
	"context"
	"errors"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"example.com/arcade/cmd/arcade-bench/internal/crowd"
)

func TestOnlyTheServersDoingCountsAsADrop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var got Record
		for _, end := range []struct {
			after time.Duration
			with  error
		}{
			{time.Second, nil},
			{9 * time.Second, io.EOF},
			{3 * time.Second, io.EOF},
			{20 * time.Second, errShutOut},
			{time.Hour, io.EOF}, // Its own time runs out first.
		} {
			k := kind{stay: time.Minute, visit: func(ctx context.Context, _ crowd.Host, _ int) error {
				return errors.Join(end.with, crowd.Sleep(ctx, end.after))
			}}
			got.add(k.once(t.Context(), crowd.Host{}, 0))
		}
		if want := (Record{Visits: 5, Dropped: 2, LongestToDrop: 9 * time.Second, ShutOut: 1}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	})
}
