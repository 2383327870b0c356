package players

import (
	"context"
	"encoding/hex"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/names"
	"example.com/arcade/arcade/internal/store"
	"example.com/arcade/engine"
)

// claimLife is a little longer than any run: a claim that is still unfinished
// by then, and whose run is not held, was lost with its node.
const claimLife = 2*time.Hour + 10*time.Minute

type daily struct {
	game string
	day  domain.Day
}

// Claim is a player's one attempt at a daily. It is not tied to the connection
// that made it: whoever holds it passes it to Save, or to ReturnDaily.
type Claim struct {
	Day  domain.Day
	Seed engine.Seed
	// token is 0 for a guest.
	token int64
}

// ClaimDaily starts the player's one attempt at today's daily in a game.
// Nothing is stored for guests, who may always play.
func (a *Account) ClaimDaily(ctx context.Context, game string) (*Claim, error) {
	if !store.Storable(game) {
		return nil, domain.Refusef("there is no game %s", names.Quote(game))
	}
	now := time.Now()
	day := a.Calendar().DayOf(now)
	claim := &Claim{Day: day, Seed: a.registry.digest("daily", game, string(day))}
	if a.guest() {
		return claim, nil
	}
	claim.token = newToken()
	if err := a.claim(ctx, store.Claim{Game: game, Day: day, Token: claim.token, At: now}); err != nil {
		return nil, err
	}
	return claim, nil
}

func newToken() int64 { return 1 + rand.Int64N(math.MaxInt64) }

func (a *Account) claim(ctx context.Context, claim store.Claim) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	var taken bool
	// To give up halfway could use the attempt and never start it.
	err := a.registry.write(context.WithoutCancel(ctx), func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		_, keys, err := owner(ctx, tx.Reader, a.member.key)
		if err != nil {
			return err
		}
		holders := a.registry.holders(fingerprints(keys), claim.Day)
		claims, err := standingClaims(ctx, tx.Reader, holders)
		if err != nil {
			return err
		}
		held, isHeld := claims[claim.Game]
		if taken = isHeld && held.Token != claim.Token; taken {
			return nil
		}
		return tx.PutClaim(ctx, holders, claim)
	})
	if err == nil && taken {
		calendar := a.Calendar()
		return domain.Refusef("you have had your one try at today's %s daily; the next comes at %s", claim.Game, calendar.ClockWords(calendar.End(claim.Day)))
	}
	return err
}

func (a *Account) noteGuestRun(d daily, run domain.Run) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.guestRuns == nil {
		a.guestRuns = map[daily]domain.Run{}
	}
	// An attempt with no ID is one that was not saved at the time.
	if a.guestRuns[d].ID == "" {
		a.guestRuns[d] = run
	}
}

// holders hides keys, differently on each day.
func (r *Registry) holders(keys []string, day domain.Day) []string {
	holders := make([]string, len(keys))
	for i, key := range keys {
		sum := r.digest("claim", key, string(day))
		holders[i] = hex.EncodeToString(sum[:16])
	}
	return holders
}

// standingClaims picks the claim that counts in each game: a finished one
// before one in play, and then the earliest.
func standingClaims(ctx context.Context, r store.Reader, holders []string) (map[string]store.Claim, error) {
	claims, err := r.Claims(ctx, holders)
	slices.SortFunc(claims, func(a, b store.Claim) int { return a.At.Compare(b.At) })
	standing := map[string]store.Claim{}
	for _, claim := range claims {
		held, isHeld := standing[claim.Game]
		lapsed := !claim.Finished && !claim.Held && time.Since(claim.At) >= claimLife
		if !lapsed && (!isHeld || (claim.Finished && !held.Finished)) {
			standing[claim.Game] = claim
		}
	}
	return standing, err
}

// daysInPlay is today, after yesterday if its dailies may still be going on.
func (r *Registry) daysInPlay() (days []domain.Day) {
	now, calendar := time.Now(), r.Calendar()
	for day := calendar.DayOf(now.Add(-claimLife)); day <= calendar.DayOf(now); day = day.Add(domain.Today, 1) {
		days = append(days, day)
	}
	return days
}

// spreadClaims leaves keys that are being linked with one claim on each daily
// between them, and sets each key's own aside for partClaims.
func (r *Registry) spreadClaims(ctx context.Context, tx *store.Tx, keys []string) error {
	for _, day := range r.daysInPlay() {
		holders := r.holders(keys, day)
		for holder := range slices.Chunk(holders, 1) {
			if err := setClaimsAside(ctx, tx, holder); err != nil {
				return err
			}
		}
		claims, err := standingClaims(ctx, tx.Reader, holders)
		if err != nil {
			return err
		}
		if err := putClaims(ctx, tx, holders, claims); err != nil {
			return err
		}
	}
	return nil
}

// setClaimsAside keeps what an earlier link set aside, since the holder's claim may now be another's.
func setClaimsAside(ctx context.Context, tx *store.Tx, holder []string) error {
	claims, err := standingClaims(ctx, tx.Reader, holder)
	if err != nil {
		return err
	}
	earlier, err := standingClaims(ctx, tx.Reader, store.Aside(holder))
	if err != nil {
		return err
	}
	maps.Copy(claims, earlier)
	return putClaims(ctx, tx, store.Aside(holder), claims)
}

func putClaims(ctx context.Context, tx *store.Tx, holders []string, claims map[string]store.Claim) error {
	for _, claim := range claims {
		if err := tx.PutClaim(ctx, holders, claim); err != nil {
			return err
		}
	}
	return nil
}

// partClaims gives the sides of an undone link back the claims that they
// brought. A claim that is not a side's own may have used up its try, so from
// the day of the link on, it counts towards that side's streak.
func (r *Registry) partClaims(ctx context.Context, tx *store.Tx, sides [2]store.Side, since domain.Day) error {
	for _, day := range r.daysInPlay() {
		var shared, own [2]map[string]store.Claim
		for i, side := range sides {
			holders := r.holders(fingerprints(side.Keys), day)
			var err error
			if shared[i], err = standingClaims(ctx, tx.Reader, holders); err != nil {
				return err
			}
			if own[i], err = standingClaims(ctx, tx.Reader, store.Aside(holders)); err != nil {
				return err
			}
			if err := putClaims(ctx, tx, holders, own[i]); err != nil {
				return err
			}
		}
		for i, side := range sides {
			for game, claim := range shared[i] {
				// After several links, both sides may have brought the same claim.
				if day < since || (own[i][game].Token == claim.Token && own[1-i][game].Token != claim.Token) {
					continue
				}
				if err := tx.CreditDay(ctx, side.Player.ID, day, game); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// ReturnDaily gives back an attempt that has not been saved.
func (a *Account) ReturnDaily(ctx context.Context, claim *Claim) error {
	if claim.token == 0 {
		return nil
	}
	return a.registry.write(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) error {
		return tx.ReturnClaim(ctx, claim.token)
	})
}

// claimsOn needs only the key in use, because each key holds all its player's claims.
func (a *Account) claimsOn(ctx context.Context, day domain.Day) (map[string]store.Claim, error) {
	return standingClaims(ctx, a.registry.store.Reader, a.registry.holders([]string{a.member.key}, day))
}

// Dailies is where the player stands today.
func (a *Account) Dailies(ctx context.Context) (domain.Dailies, error) {
	now := time.Now()
	if a.guest() {
		return a.guestDailies(now), nil
	}
	today := a.Calendar().DayOf(now)
	player, err := a.registry.resolve(ctx, a.member)
	if err != nil {
		return domain.Dailies{}, err
	}
	claims, err := a.claimsOn(ctx, today)
	if err != nil {
		return domain.Dailies{}, err
	}
	runs, err := a.registry.store.Attempts(ctx, player.ID, today)
	if err != nil {
		return domain.Dailies{}, err
	}
	days, err := a.registry.store.DaysPlayed(ctx, player.ID)
	if err != nil {
		return domain.Dailies{}, err
	}
	attempts := map[string]domain.Run{}
	var held []string
	for game, claim := range claims {
		if attempts[game] = (domain.Run{}); claim.Held && !claim.Finished {
			held = append(held, game)
		}
	}
	for _, run := range runs {
		attempts[run.Game] = run
	}
	return domain.Dailies{Day: today, Streak: streak(a.Calendar(), days, today), Attempts: attempts, Held: held}, nil
}

func (a *Account) guestDailies(now time.Time) domain.Dailies {
	a.mu.Lock()
	runs := maps.Clone(a.guestRuns)
	a.mu.Unlock()
	dailies := domain.Dailies{Day: a.Calendar().DayOf(now), Attempts: map[string]domain.Run{}}
	var days []domain.Day
	for played, run := range runs {
		days = append(days, played.day)
		if played.day == dailies.Day {
			dailies.Attempts[played.game] = run
		}
	}
	dailies.Streak = streak(a.Calendar(), days, dailies.Day)
	return dailies
}

// streak counts back from today, or from yesterday if today is still to play.
// A day that was cut short counts if it was played, and is passed over if not.
func streak(calendar domain.Calendar, days []domain.Day, today domain.Day) int {
	played := make(map[domain.Day]bool, len(days))
	for _, day := range days {
		played[day] = true
	}
	count := 0
	for day := today; played[day] || day == today || calendar.CutShort(day); day = day.Add(domain.Today, -1) {
		if played[day] {
			count++
		}
	}
	return count
}

// InPlay reports whether anybody's attempt at a day's daily may still be
// going on: one begun just before midnight runs into the next day.
func InPlay(calendar domain.Calendar, day domain.Day) bool {
	return day >= calendar.DayOf(time.Now().Add(-claimLife))
}

// LastSettledDay is the latest whose dailies have all ended by a moment, and when the next one's will have.
func LastSettledDay(calendar domain.Calendar, now time.Time) (day domain.Day, next time.Time) {
	open := calendar.DayOf(now.Add(-claimLife))
	return open.Add(domain.Today, -1), SettledAt(calendar, open)
}

// SettledAt is when a day stops being InPlay.
func SettledAt(calendar domain.Calendar, day domain.Day) time.Time {
	return calendar.End(day).Add(claimLife)
}

// MaySee reports whether the player may be shown a run on a day's seed. Today's
// is hidden until they have finished their own attempt, yesterday's while they
// are still playing it, and both whenever in doubt.
func (a *Account) MaySee(ctx context.Context, game string, day domain.Day) bool {
	if !InPlay(a.Calendar(), day) {
		return true
	}
	// A later day is today on a node whose clock is ahead.
	over := day < a.Calendar().Today()
	if a.guest() {
		a.mu.Lock()
		defer a.mu.Unlock()
		_, played := a.guestRuns[daily{game, day}]
		return played || over
	}
	claims, err := a.claimsOn(ctx, day)
	claim, held := claims[game]
	return err == nil && (claim.Finished || (over && !held))
}

// ClaimWinners reports true on one node only, the first time that it is asked about a day.
func (r *Registry) ClaimWinners(ctx context.Context, day domain.Day) (ours bool, err error) {
	err = r.writeAlone(ctx, func(ctx context.Context, tx *store.Tx, _ *store.Change) (err error) {
		ours, err = tx.ClaimWinners(ctx, day)
		return err
	})
	return err == nil && ours, err
}
