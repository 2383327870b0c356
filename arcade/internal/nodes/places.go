package nodes

import (
	"context"
	"maps"
	"sync"

	"example.com/arcade/arcade/internal/domain"
)

// places are where players meet, such as a room. The first node to claim a
// place holds it until it gives it up. Every node hears the claims in the same
// order, and so agrees on who that is.
type places struct {
	// holders has a node's ID for each place.
	holders map[string]string
	// uses counts the players here who need each place.
	uses map[string]int
	// heard closes when this node hears its own claim, by its serial number.
	heard map[int]chan struct{}
}

type claim struct {
	Place  string
	Serial int  `json:",omitzero"`
	GiveUp bool `json:",omitzero"`
}

func newPlaces() places {
	return places{holders: map[string]string{}, uses: map[string]int{}, heard: map[int]chan struct{}{}}
}

// replace leaves a node with just these places, less any that another has.
func (p places) replace(node string, held []string) {
	maps.DeleteFunc(p.holders, func(_, holder string) bool { return holder == node })
	for _, place := range held {
		if p.holders[place] == "" {
			p.holders[place] = node
		}
	}
}

// hearClaims needs mu.
func (c *Cluster) hearClaims(m message) {
	p, from := c.places, m.From.ID
	for _, claim := range m.Claims {
		switch holder := p.holders[claim.Place]; {
		case claim.GiveUp && holder == from:
			delete(p.holders, claim.Place)
		case !claim.GiveUp && holder == "":
			p.holders[claim.Place] = from
		}
		if heard := p.heard[claim.Serial]; heard != nil && from == c.self.ID {
			close(heard)
			delete(p.heard, claim.Serial)
		}
	}
	if m.Report != nil {
		p.replace(from, m.Report.Places)
	}
}

// Hold keeps a place on this node until release, unless another node has it.
// Then it returns that one, and no release. If the database does not answer,
// the place is held here, so that at least this node's players meet. It may wait.
func (c *Cluster) Hold(ctx context.Context, place string) (other domain.Node, release func()) {
	if c == nil {
		return other, func() {}
	}
	c.mu.Lock()
	c.places.uses[place]++
	release = sync.OnceFunc(func() { c.release(place) })
	holder := c.places.holders[place]
	if len(c.peers) > 0 && (holder == "" || holder == c.self.ID && c.places.uses[place] == 1) {
		c.awaitClaim(ctx, place)
	}
	peer, taken := c.peers[c.places.holders[place]]
	c.mu.Unlock()
	if taken {
		release()
		return peer.Node, nil
	}
	return other, release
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

func (c *Cluster) release(place string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.places.uses[place]--; c.places.uses[place] > 0 {
		return
	}
	if delete(c.places.uses, place); len(c.peers) > 0 {
		c.outbox.Claims = append(c.outbox.Claims, claim{Place: place, GiveUp: true})
		c.sendSoon()
	}
}
