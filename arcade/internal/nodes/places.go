package nodes

import (
	"context"
	"slices"
	"sync"

	"example.com/arcade/arcade/internal/domain"
)

// places are where players meet, such as a room. The first node to claim a
// place holds it until it gives it up. Every node hears the claims in the same
// order, and so agrees on who that is. Nodes that could not hear each other may
// both hold one; the lower ID then counts.
type places struct {
	// held has each node's places, this one's too, as its messages have told.
	held map[string]map[string]bool
	// uses has the places that players here need.
	uses map[string]use
	// heard closes when this node hears its own claim, by its serial number.
	heard map[int]chan struct{}
}

type use struct {
	players int
	// granted is set once one of them has been let in.
	granted bool
}

type claim struct {
	Place  string
	Serial int  `json:",omitzero"`
	GiveUp bool `json:",omitzero"`
}

func newPlaces() places {
	return places{held: map[string]map[string]bool{}, uses: map[string]use{}, heard: map[int]chan struct{}{}}
}

// holder is a node's ID, or "".
func (p places) holder(place string) (holder string) {
	for node, held := range p.held {
		if held[place] && (holder == "" || node < holder) {
			holder = node
		}
	}
	return holder
}

// inUse sorts this node's places into those that it has, and those that it has only claimed.
func (p places) inUse() (granted, claimed []string) {
	for place, use := range p.uses {
		if use.granted {
			granted = append(granted, place)
		} else {
			claimed = append(claimed, place)
		}
	}
	slices.Sort(granted)
	slices.Sort(claimed)
	return granted, claimed
}

// hearClaims needs mu.
func (c *Cluster) hearClaims(m message) {
	p, from := c.places, m.From.ID
	if m.Gone {
		return
	}
	if p.held[from] == nil {
		p.held[from] = map[string]bool{}
	}
	for _, claim := range m.Claims {
		if claim.GiveUp {
			delete(p.held[from], claim.Place)
		} else if p.holder(claim.Place) == "" {
			p.held[from][claim.Place] = true
		}
		if heard := p.heard[claim.Serial]; heard != nil && from == c.self.ID {
			close(heard)
			delete(p.heard, claim.Serial)
		}
	}
	if m.Report == nil {
		return
	}
	held := map[string]bool{}
	for _, place := range m.Report.Granted {
		held[place] = true
	}
	// The node had not yet heard how these claims came out.
	for _, place := range m.Report.Claimed {
		held[place] = p.held[from][place]
	}
	p.held[from] = held
}

// Hold keeps a place on this node until release, unless another node has it.
// Then it returns that one, and no release. If the database does not answer,
// the place is held here, so that at least this node's players meet. It may wait.
func (c *Cluster) Hold(ctx context.Context, place string) (other domain.Node, release func()) {
	if c == nil {
		return other, func() {}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if peer, taken := c.peers[c.places.holder(place)]; taken {
		return peer.Node, nil
	}
	before := c.places.uses[place]
	c.places.uses[place] = use{before.players + 1, before.granted}
	if len(c.peers) > 0 && !before.granted {
		c.awaitClaim(ctx, place)
	}
	if peer, taken := c.peers[c.places.holder(place)]; taken {
		c.release(place)
		return peer.Node, nil
	}
	c.places.uses[place] = use{c.places.uses[place].players, true}
	return other, sync.OnceFunc(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.release(place)
	})
}

// Lost lists the places that players here are in, although newcomers are sent to another node.
func (c *Cluster) Lost() (lost []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for place, use := range c.places.uses {
		if _, taken := c.peers[c.places.holder(place)]; taken && use.granted {
			lost = append(lost, place)
		}
	}
	return lost
}

// awaitClaim needs mu, and lets go of it while it waits.
func (c *Cluster) awaitClaim(ctx context.Context, place string) {
	c.serial++
	serial, heard := c.serial, make(chan struct{})
	c.places.heard[serial] = heard
	c.outbox.Claims = append(c.outbox.Claims, claim{Place: place, Serial: serial})
	c.sendSoon()
	c.await(ctx, heard)
	delete(c.places.heard, serial)
}

// await needs mu, and lets go of it while it waits.
func (c *Cluster) await(ctx context.Context, done <-chan struct{}) {
	c.mu.Unlock()
	defer c.mu.Lock()
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case <-done:
	case <-ctx.Done():
	}
}

// release needs mu.
func (c *Cluster) release(place string) {
	if now := c.places.uses[place]; now.players > 1 {
		c.places.uses[place] = use{now.players - 1, now.granted}
		return
	}
	if delete(c.places.uses, place); len(c.peers) > 0 {
		c.outbox.Claims = append(c.outbox.Claims, claim{Place: place, GiveUp: true})
		c.sendSoon()
	}
}
