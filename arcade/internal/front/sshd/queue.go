package sshd

import (
	"container/list"
	"sync"
)

// queue holds connections that are not yet of use to anyone. When it is full
// the oldest is cut, so that filling it keeps no newcomer out.
type queue struct {
	// most is 0 for no limit.
	most int

	mu      sync.Mutex
	waiting list.List
}

// join notes a connection's place, and reports whether another was cut for it.
func (q *queue) join(c *connection, place **list.Element) (crowded bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if crowded = reached(q.waiting.Len(), q.most); crowded {
		q.waiting.Remove(q.waiting.Front()).(*connection).cut()
	}
	*place = q.waiting.PushBack(c)
	return crowded
}

func (q *queue) leave(place **list.Element) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if *place != nil {
		q.waiting.Remove(*place)
		*place = nil
	}
}
