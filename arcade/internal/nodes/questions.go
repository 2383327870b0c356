package nodes

import (
	"context"

	"example.com/arcade/arcade/internal/domain"
)

// Question is put to every other node. What its fields mean is up to Local.Answer.
type Question struct {
	Kind   string
	Text   string          `json:",omitzero"`
	Player domain.PlayerID `json:",omitzero"`
}

// Answer is one node's.
type Answer struct {
	Node     domain.Node
	Sessions []domain.Session
}

type question struct {
	Question
	Serial int
}

type answer struct {
	To       string
	Serial   int
	Sessions []domain.Session `json:",omitempty"`
}

// inquiry is a question that waits for its answers.
type inquiry struct {
	owing   map[string]bool
	answers []Answer
	done    chan struct{}
}

// excuse stops waiting for a node.
func (i *inquiry) excuse(node string) {
	if i.owing[node] {
		if delete(i.owing, node); len(i.owing) == 0 {
			close(i.done)
		}
	}
}

// Ask returns the answers that name a session, and how many nodes did not answer in time. It may wait.
func (c *Cluster) Ask(ctx context.Context, asked Question) (answers []Answer, silent int) {
	if c == nil {
		return nil, 0
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.peers) == 0 {
		return nil, 0
	}
	c.serial++
	serial, open := c.serial, &inquiry{owing: map[string]bool{}, done: make(chan struct{})}
	for id := range c.peers {
		open.owing[id] = true
	}
	c.asked[serial] = open
	c.outbox.Questions = append(c.outbox.Questions, question{asked, serial})
	c.sendSoon()
	c.await(ctx, open.done)
	delete(c.asked, serial)
	return open.answers, len(open.owing)
}

// hearQuestions needs mu.
func (c *Cluster) hearQuestions(m message) {
	if len(m.Questions) > 0 && m.From.ID != c.self.ID {
		go c.answer(m.From.ID, m.Questions)
	}
	for _, reply := range m.Answers {
		if open := c.asked[reply.Serial]; open != nil && reply.To == c.self.ID {
			if open.excuse(m.From.ID); len(reply.Sessions) > 0 {
				open.answers = append(open.answers, Answer{m.From, reply.Sessions})
			}
		}
	}
}

func (c *Cluster) answer(to string, questions []question) {
	var answers []answer
	for _, asked := range questions {
		answers = append(answers, answer{to, asked.Serial, c.local.Answer(asked.Question)})
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.Answers = append(c.outbox.Answers, answers...)
	c.sendSoon()
}
