// Package lag measures the round trip to one client, and how much of what was
// sent has arrived there. It asks only when a game does, so an idle session
// costs nothing. It knows no protocol and no game.
package lag

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/arcade/arcade/internal/feed"
)

const (
	// MaxAllowance is the most lag that is made up for. A client can delay its
	// answers on purpose, and this is all that it gains.
	MaxAllowance = 350 * time.Millisecond
	// Grace is how long an input that arrived in time may still be on its way
	// through its front.
	Grace = 20 * time.Millisecond

	// Hiccup is how much slower than usual an answer must be, for keys to have been held up too.
	Hiccup = 250 * time.Millisecond

	// The first samples are taken back to back, and the last few are kept.
	firstSamples, keptSamples = 5, 9
	// slack covers a link that is a little quicker than in any sample.
	slack = 5 * time.Millisecond
	// step is the precision with which a round trip is shown.
	step = 10 * time.Millisecond
)

// Meter is one session's. A nil Meter is that of a client with no network in
// between. It is safe for concurrent use.
type Meter struct {
	changed feed.Signal
	// unsent counts the pings that have been asked for and are not yet being sent.
	unsent atomic.Int32

	mu      sync.Mutex
	status  Status
	samples []time.Duration
	lastAsk time.Time
	skipped bool
	lanes   []lane
	// waiting are called when the next ping to be sent is answered.
	waiting []func()
	// holding is set during PingAfter.
	holding bool
	// held are the lanes whose pings wait for its end.
	held     []*lane
	schedule schedule
}

// lane carries one ping at a time.
type lane struct {
	ping func() error
	// asked is zero while the lane is free.
	asked   time.Time
	waiting []func()
}

// Status is what is known of a link. Its zero value is a client that has never answered.
type Status struct {
	// RoundTrip is the median of the last samples, and Shown follows it in steps, without flicker.
	RoundTrip, Shown time.Duration
	// Quickest is less than all but a rare round trip, whatever the jitter.
	Quickest time.Duration
	// Confirmed is when the last answered ping was sent. The client has all that
	// was sent before then, and every key that it pressed until then has arrived.
	Confirmed time.Time
	// Asked is when the oldest unanswered ping was sent; zero if there is none.
	Asked time.Time
	// Hiccupped is when an answer last came a Hiccup late.
	Hiccupped time.Time
}

// Measured reports whether the client has ever answered.
func (s Status) Measured() bool { return !s.Confirmed.IsZero() }

// Allowance is how much of a player's time is put down to distance.
func (s Status) Allowance() time.Duration { return min(s.RoundTrip, MaxAllowance) }

// Overdue is how much longer than usual the client has left a ping unanswered.
func (s Status) Overdue(now time.Time) time.Duration {
	const slowestUsual = 3 * time.Second
	if s.Asked.IsZero() || !s.Measured() {
		return 0
	}
	return max(0, now.Sub(s.Asked)-min(s.RoundTrip, slowestUsual))
}

// NewMeter measures with pings, each of which returns once the client has
// answered it, in order with its keys, and fails once the client has gone. A
// second lets Confirm overtake a Sample.
func NewMeter(pings ...func() error) *Meter {
	m := &Meter{}
	for _, ping := range pings {
		m.lanes = append(m.lanes, lane{ping: ping})
	}
	return m
}

// Changed fires when Status.Shown changes.
func (m *Meter) Changed() *feed.Signal {
	if m == nil {
		return new(feed.Signal)
	}
	return &m.changed
}

// Status is what is known now.
func (m *Meter) Status() Status {
	if m == nil {
		return Status{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.status
}

// Sample is Status for a game in play: it also sends a ping, if none has gone for some time.
func (m *Meter) Sample(now time.Time, every time.Duration) Status {
	if m == nil {
		return Status{}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sampleDue(now, every) {
		m.ask(now)
	}
	return m.status
}

// SkipSample leaves out the ping that Sample would send now, but never two in a row.
// Putting it off instead would make all of a server's games send theirs together.
func (m *Meter) SkipSample(now time.Time, every time.Duration) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.sampleDue(now, every) && !m.skipped {
		m.lastAsk, m.skipped = now, true
	}
}

func (m *Meter) sampleDue(now time.Time, every time.Duration) bool {
	return m.status.Asked.IsZero() && now.Sub(m.lastAsk) >= every
}

// Confirm sends a ping as soon as it can. Once that is answered it calls done,
// on another goroutine. With no network it does nothing.
func (m *Meter) Confirm(now time.Time, done func()) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if i := slices.IndexFunc(m.lanes, func(l lane) bool { return l.asked.Equal(now) }); i >= 0 {
		m.lanes[i].waiting = append(m.lanes[i].waiting, done) // a Sample has just sent it
		return
	}
	m.waiting = append(m.waiting, done)
	m.ask(now)
}

// ask sends a ping, if a lane is free. It needs mu.
func (m *Meter) ask(now time.Time) {
	free := slices.IndexFunc(m.lanes, func(l lane) bool { return l.asked.IsZero() })
	if free < 0 {
		return
	}
	m.lanes[free].asked, m.lastAsk, m.status.Asked = now, now, cmp.Or(m.status.Asked, now)
	m.lanes[free].waiting, m.waiting, m.skipped = m.waiting, nil, false
	m.schedule.change()
	m.unsent.Add(1)
	if m.holding {
		m.held = append(m.held, &m.lanes[free])
	} else {
		go m.measure(&m.lanes[free])
	}
}

// PingAfter calls paint. Pings that are asked for meanwhile start when it returns,
// after the frame that they are to confirm. paint must not wait for an answer.
func (m *Meter) PingAfter(paint func()) {
	if m != nil {
		m.hold(true)
		defer m.hold(false)
	}
	paint()
}

func (m *Meter) hold(holding bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, l := range m.held {
		go m.measure(l)
	}
	m.holding, m.held = holding, m.held[:0]
}

// Ping sends one for a lane of a meter on another node, and takes no note of it.
func (m *Meter) Ping(lane int) error {
	if m == nil {
		return nil
	}
	return m.lanes[lane%len(m.lanes)].ping()
}

// AboutToPing reports whether a ping is sure to be sent in a moment, so that a frame can share its write.
func (m *Meter) AboutToPing() bool { return m != nil && m.unsent.Load() > 0 }

func (m *Meter) measure(l *lane) {
	m.unsent.Add(-1)
	sent := time.Now()
	if l.ping() != nil {
		return
	}
	took := time.Since(sent)
	if took > slack {
		// Keys that came just ahead of the answer take another way through the server.
		time.Sleep(min(took, Grace))
	}
	waiting, shownChanged := m.record(l, took)
	if shownChanged {
		m.changed.Notify()
	}
	for _, done := range waiting {
		done()
	}
}

func (m *Meter) record(l *lane, took time.Duration) (waiting []func(), shownChanged bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.samples = append(m.samples, took); len(m.samples) > keptSamples {
		m.samples = slices.Delete(m.samples, 0, 1)
	}
	var room [keptSamples]time.Duration
	sorted := append(room[:0], m.samples...)
	slices.Sort(sorted)
	least, median := sorted[0], sorted[(len(sorted)-1)/2]

	s := &m.status
	// The late ping may be another lane's, whose answer came with this one.
	if s.Measured() && time.Since(s.Asked)-Grace > s.RoundTrip+Hiccup {
		s.Hiccupped = time.Now()
	}
	if l.asked.After(s.Confirmed) {
		s.Confirmed = l.asked
	}
	waiting, l.waiting, l.asked, s.Asked = l.waiting, nil, time.Time{}, time.Time{}
	for _, other := range m.lanes {
		if s.Asked.IsZero() || !other.asked.IsZero() && other.asked.Before(s.Asked) {
			s.Asked = other.asked
		}
	}
	s.RoundTrip, s.Quickest = median, max(0, least-(median-least)/2-slack)
	shownChanged = (median - s.Shown).Abs() >= max(step, s.Shown/10)
	if shownChanged {
		s.Shown = median.Round(step)
	}
	if len(m.waiting) > 0 || len(m.samples) < firstSamples && s.Asked.IsZero() {
		m.ask(time.Now())
	}
	return waiting, shownChanged
}
