package tui

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/feed"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

// mostChallengeNews is how many new challenges the lobby tells one by one.
const mostChallengeNews = 3

const friendsKey = 'f'

func (s *session) friendsButton() button {
	return button{
		key: friendsKey, title: "Friends", blurb: "Who is here, and who challenged you",
		open: func() tea.Cmd { return s.push(&friends{session: s}) }, report: s.reportChallenges,
	}
}

func (s *session) reportChallenges() (report buttonReport) {
	fresh, _ := s.visit.NewChallenges() // not worth an error in the lobby
	if len(fresh) > mostChallengeNews {
		// The Friends screen tells these.
		text := fmt.Sprintf("Your runs have %d new challenges: %s.", len(fresh), s.worded(fmt.Sprintf("press %c to see them", friendsKey), "see them under Friends"))
		return buttonReport{status: fmt.Sprintf("%d new", len(fresh)), once: []newsItem{{id: text, text: text, reread: true}}}
	}
	for _, challenge := range fresh {
		report.once = append(report.once, newsItem{
			id: challenge.Attempt.ID, text: service.ChallengeNews(challenge), told: func() { s.visit.MarkTold(challenge) }, reread: true,
		})
	}
	return report
}

// The lists of the Friends screen.
const (
	hereList = iota
	challengersList
	invitationsList
	friendLists
)

// friends lists who is here, the player's challengers and their invitations.
type friends struct {
	*session
	current int
	cursors [friendLists]term.List

	present     []service.Present
	invitations []*service.Invitation
	bar         invitationBar
	// challenges are as of timesChallenged. Those that came as new stay marked so while the screen is open.
	challenges      []domain.Challenge
	timesChallenged int
	read, told      bool
}

func (f *friends) Signals() []*feed.Signal {
	return []*feed.Signal{&f.arcade.PresenceChanged, &f.visit.News}
}

func (f *friends) Init() tea.Cmd {
	f.relist()
	if f.read {
		return f.readChallenges(f.load)
	}
	return f.readChallenges(f.await)
}

func (f *friends) readChallenges(command func(work) tea.Cmd) tea.Cmd {
	f.timesChallenged = f.visit.TimesChallenged()
	return command(func() (tea.Msg, error) { return f.visit.Challenges() })
}

// relist keeps the cursor on the same player while others come and go.
func (f *friends) relist() {
	fresh, cursor := f.visit.OthersPresent(), &f.cursors[hereList].Cursor
	if *cursor < len(f.present) {
		if i := slices.IndexFunc(fresh, func(p service.Present) bool { return p.ID == f.present[*cursor].ID }); i >= 0 {
			*cursor = i
		}
	}
	f.present, f.invitations = fresh, f.visit.Invitations()
	f.bar.follow(f.session)
	for list := range f.cursors {
		f.cursors[list].Cursor = max(0, min(f.cursors[list].Cursor, f.length(list)-1))
	}
}

func (f *friends) length(list int) int {
	return [...]int{len(f.present), len(f.challenges), len(f.invitations)}[list]
}

func (f *friends) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case term.Key:
		cmd = f.key(msg)
	case []domain.Challenge:
		if !f.read && len(msg) > 0 && msg[0].New {
			f.current = challengersList
		}
		f.challenges, f.read, f.told = msg, true, false
		f.relist()
	default:
		if f.relist(); f.timesChallenged != f.visit.TimesChallenged() {
			cmd = f.readChallenges(f.load)
		}
	}
	if shown := f.challenges; !f.told && f.current == challengersList && f.inSight(f) {
		f.told = true
		return tea.Batch(cmd, f.later(func() { f.visit.MarkTold(shown...) }))
	}
	return cmd
}

func (f *friends) key(key term.Key) tea.Cmd {
	cursor := &f.cursors[f.current]
	if f.current == invitationsList && len(f.invitations) > 0 {
		f.bar.shown = f.invitations[cursor.Cursor]
	}
	if cmd, answered := f.bar.key(f.session, key, false); answered {
		f.relist()
		return cmd
	}
	switch letter := key.Letter(); {
	case term.IsBack(key):
		return f.pop()
	case key.Code == term.Tab:
		f.current = term.Cycle(f.current, 1, friendLists)
	case term.Sideways(key) != 0:
		f.current = term.Cycle(f.current, term.Sideways(key), friendLists)
	case letter == 'o' && f.current == invitationsList:
		return f.switchInvitations()
	case f.length(f.current) == 0, cursor.Key(key, f.length(f.current)):
	case key.Code == term.Enter, letter == 'p':
		return f.openPlayer(f.chosenName())
	case f.current == hereList:
		return f.presentKey(letter, f.present[cursor.Cursor])
	case f.current == challengersList && letter == 'r':
		return f.openReplay(f.challenges[cursor.Cursor].Attempt.ID)
	case f.current == challengersList && letter == 't':
		return f.openAttempts(f.challenges[cursor.Cursor].Run.ID)
	}
	return nil
}

func (f *friends) presentKey(letter rune, chosen service.Present) tea.Cmd {
	switch letter {
	case 'i':
		return f.openInvite(chosen.ID, chosen.Name)
	case 'w':
		return f.open(service.Opening{Watch: chosen.Name}, false)
	}
	return nil
}

func (f *friends) chosenName() string {
	switch at := f.cursors[f.current].Cursor; f.current {
	case hereList:
		return f.present[at].Name
	case challengersList:
		return f.challenges[at].Attempt.Name
	default:
		return f.invitations[at].From()
	}
}

// switchInvitations declines those that are open, so that their senders do not wait in vain.
func (f *friends) switchInvitations() tea.Cmd {
	for _, invitation := range f.invitations {
		f.visit.Decline(invitation)
	}
	settings := f.player.Settings
	settings.InvitationsOff = !settings.InvitationsOff
	return f.await(func() (tea.Msg, error) { return nil, f.visit.SetSettings(settings) })
}

func (f *friends) Help() term.Help {
	return term.Help{Title: "Friends", Text: []string{
		"Here is everyone else in the arcade. Enter opens a player's page, and i invites them to an unrated duel.",
		"",
		"Challengers are those who have raced the ghost of a run of yours. A ★ marks the ones who beat it.",
		"",
		"An invitation lasts two minutes, and never interrupts a game. After you decline one, its sender cannot ask again for ten minutes. Under Invitations, o turns them off.",
	}}
}
