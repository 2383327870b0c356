package alarm

import (
	"runtime"
	"time"
)

// Door keeps a rush of newcomers from making games late. A newcomer costs as much
// as fifty ticks, so while games are moving they come in between those, a few at a time.
type Door struct {
	queue  *Queue
	places chan struct{}
}

// NewDoor gives way to a queue's alarms.
func NewDoor(queue *Queue) Door {
	const placesACore = 2
	return Door{queue, make(chan struct{}, placesACore*runtime.GOMAXPROCS(0))}
}

// Pass returns when it is a newcomer's turn, or once they have gone.
func (d Door) Pass(gone <-chan struct{}) {
	select {
	case d.places <- struct{}{}:
		defer func() { <-d.places }()
	case <-gone:
		return
	}
	if soon := time.Now().Add(time.Millisecond); d.queue.ringsBy(soon.Add(grid)) {
		turn := New()
		d.queue.Set(turn, soon)
		<-turn
	}
}

func (q *Queue) ringsBy(moment time.Time) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.dueBy(moment)
}
