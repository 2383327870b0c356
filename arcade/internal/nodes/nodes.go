// Package nodes lets the servers on one PostgreSQL know of each other: who is
// on which, and which holds a room. They talk through its notices, which all
// hear in one order. Nothing is stored, so a node that falls silent is simply
// forgotten, and a node that is alone says nothing.
package nodes

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"sync"
	"time"

	"charm.land/log/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

const (
	beatEvery   = time.Second
	forgetAfter = 5 * time.Second
	// patience is how long a message has to be sent, and to be answered.
	patience = 2 * time.Second
	// A census names its node's share of mostPeople, and never fewer than leastPeople.
	mostPeople, leastPeople = 600, 20
)

// Local is this node, as the others see it. Its methods must not wait.
type Local struct {
	Census func(mostPeople int) domain.Census
	Answer func(Question) []domain.Session
	// PeersChanged is called when Peers has something new.
	PeersChanged func()
}

// Peer is another node. Its Census is shared, so callers must not alter it.
type Peer struct {
	domain.Node
	domain.Census
	heard time.Time
	// forgotten is closed when it is no longer a peer.
	forgotten chan struct{}
}

// message is all that a node has had to say since its last.
type message struct {
	From domain.Node
	// Hello asks everyone for a Report, and Gone says that there will be no more.
	Hello, Gone bool       `json:",omitzero"`
	Report      *report    `json:",omitempty"`
	Claims      []claim    `json:",omitempty"`
	Questions   []question `json:",omitempty"`
	Answers     []answer   `json:",omitempty"`
}

type report struct {
	Census domain.Census
	// Granted are the places that it has let players into, and Claimed those that it has only asked for.
	Granted, Claimed []string `json:",omitempty"`
}

// Cluster is one node's view of the rest. It is safe for concurrent use. A nil
// Cluster is that of a node that can have no peers.
type Cluster struct {
	self    domain.Node
	records *store.Store
	log     *log.Logger
	local   Local
	wake    chan struct{}

	mu    sync.Mutex
	peers map[string]Peer
	// outbox is the next message. reportOwed has it carry a report, even one that has not changed.
	outbox     message
	reportOwed bool
	// serial numbers claims and questions.
	serial int
	places places
	asked  map[int]*inquiry
}

// New is nil unless the database can be shared. address is where other nodes reach this one, if they can.
func New(records *store.Store, address string, logger *log.Logger) *Cluster {
	if !records.Shared() {
		return nil
	}
	return newCluster(domain.Node{ID: rand.Text()[:10], Address: address}, records, logger)
}

func newCluster(self domain.Node, records *store.Store, logger *log.Logger) *Cluster {
	return &Cluster{
		self: self, records: records, log: logger, wake: make(chan struct{}, 1),
		peers: map[string]Peer{}, places: newPlaces(), asked: map[int]*inquiry{},
	}
}

// Self is this node.
func (c *Cluster) Self() domain.Node {
	if c == nil {
		return domain.Node{}
	}
	return c.self
}

// Peers are the other nodes that are alive, in a steady order.
func (c *Cluster) Peers() (peers []Peer) {
	if c == nil {
		return nil
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, id := range slices.Sorted(maps.Keys(c.peers)) {
		peers = append(peers, c.peers[id])
	}
	return peers
}

// Run takes part until ctx is done, and then says goodbye. The store must be following.
func (c *Cluster) Run(ctx context.Context, local Local) {
	c.local = local
	c.records.OnBroadcast(c.hear)
	c.hear(nil)
	var last report
	var beat <-chan time.Time
	for {
		beating := false
		select {
		case <-ctx.Done():
			c.sayGoodbye(context.WithoutCancel(ctx))
			return
		case <-beat:
			beating, beat = true, nil
		case <-c.wake:
		}
		// This comes before forgetting, so that a node that has stood still is heard of again.
		err := c.send(ctx, c.nextMessage(beating, &last))
		if err != nil {
			c.sayHello()
		}
		if others := c.forgetSilent(); beat == nil && (others > 0 || err != nil) {
			beat = time.After(beatEvery)
		}
	}
}

func (c *Cluster) sayGoodbye(ctx context.Context) {
	if len(c.Peers()) > 0 {
		ctx, cancel := context.WithTimeout(ctx, patience/4)
		defer cancel()
		_ = c.send(ctx, message{From: c.self, Gone: true}) // or else silence will tell
	}
}

// nextMessage empties the outbox. last is the report that the others have.
func (c *Cluster) nextMessage(beating bool, last *report) message {
	c.mu.Lock()
	owed, share := c.reportOwed, max(leastPeople, mostPeople/(len(c.peers)+1))
	c.reportOwed = false
	c.mu.Unlock()
	var now report
	if beating || owed {
		now.Census = c.local.Census(share)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	next := c.outbox
	next.From, c.outbox = c.self, message{}
	if now.Granted, now.Claimed = c.places.inUse(); owed || beating && !reflect.DeepEqual(now, *last) {
		next.Report, *last = &now, now
	}
	return next
}

func (c *Cluster) send(ctx context.Context, m message) error {
	encoded, err := json.Marshal(m)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return c.records.Broadcast(ctx, encoded)
}

// sendSoon has the outbox sent.
func (c *Cluster) sendSoon() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *Cluster) hear(encoded []byte) {
	var m message
	if encoded == nil {
		c.sayHello()
		c.sendSoon()
	} else if json.Unmarshal(encoded, &m) == nil {
		c.take(m)
	}
}

// sayHello has the next message swap reports with everyone, since some may have been missed.
func (c *Cluster) sayHello() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.outbox.Hello, c.reportOwed = true, true
}

func (c *Cluster) take(m message) {
	c.mu.Lock()
	changed := m.From.ID != c.self.ID && c.notePeer(m)
	c.hearClaims(m)
	c.hearQuestions(m)
	c.mu.Unlock()
	if changed {
		c.local.PeersChanged()
	}
}

// notePeer needs mu. It reports whether Peers has changed.
func (c *Cluster) notePeer(m message) bool {
	peer, known := c.peers[m.From.ID]
	if m.Gone {
		if known {
			c.forget(peer)
		}
		return known
	}
	if !known {
		peer.forgotten = make(chan struct{})
		go c.logMeeting(m.From)
	}
	if m.Hello || !known {
		c.outbox.Hello, c.reportOwed = c.outbox.Hello || m.Report == nil, true
		c.sendSoon()
	}
	if peer.Node, peer.heard = m.From, time.Now(); m.Report != nil {
		peer.Census = m.Report.Census
	}
	c.peers[peer.ID] = peer
	return m.Report != nil
}

func (c *Cluster) logMeeting(other domain.Node) {
	switch c.self.Address {
	case "":
		c.log.Warn("another node shares this database, and its players cannot reach those here: set --node-address on every node")
	case other.Address:
		c.log.Warn("another node gives the same --node-address: each needs its own, unless that is this node's last run", "address", other.Address)
	default:
		c.log.Info("met another node", "address", other.Address)
	}
}

// forgetSilent returns how many peers are left.
func (c *Cluster) forgetSilent() int {
	var silent []Peer
	c.mu.Lock()
	for _, peer := range c.peers {
		if time.Since(peer.heard) > forgetAfter {
			silent = append(silent, peer)
			c.forget(peer)
		}
	}
	left := len(c.peers)
	c.mu.Unlock()
	for _, peer := range silent {
		c.log.Warn("another node has fallen silent, and is forgotten", "address", peer.Address, "sessions", peer.Sessions)
		c.local.PeersChanged()
	}
	return left
}

// AwaitForgetting is for a node that cannot be reached. It reports whether that node
// has also fallen silent, and so is dead. If it is heard again, the way to it is at fault. It may wait.
func (c *Cluster) AwaitForgetting(ctx context.Context, node domain.Node) bool {
	// A message that is heard sooner may have been sent before the node died.
	alive := time.Now().Add(beatEvery / 2)
	for {
		c.mu.Lock()
		peer, known := c.peers[node.ID]
		c.mu.Unlock()
		if !known || peer.heard.After(alive) {
			return !known
		}
		select {
		case <-peer.forgotten:
		case <-time.After(beatEvery / 2):
		case <-ctx.Done():
			return false
		}
	}
}

// forget needs mu.
func (c *Cluster) forget(peer Peer) {
	close(peer.forgotten)
	delete(c.peers, peer.ID)
	delete(c.places.held, peer.ID)
	for _, inquiry := range c.asked {
		inquiry.excuse(peer.ID)
	}
}
