package tui

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
	"example.com/arcade/arcade/internal/term"
)

var contestLengths = []time.Duration{
	time.Minute, 2 * time.Minute, 3 * time.Minute, 5 * time.Minute, domain.UsualContest, 15 * time.Minute,
	20 * time.Minute, 30 * time.Minute, 45 * time.Minute, time.Hour, domain.LongestContest,
}

// contestForm makes a contest.
type contestForm struct {
	baseScreen
	*session
	// These are the choices, as indexes; league counts from 1.
	game, mode, length, ties, league int
	leagues                          []domain.League
	list                             term.List
}

// contestChoice is a row of the form.
type contestChoice struct {
	label, value, about string
	index               *int
	of                  int
}

func newContestForm(s *session) *contestForm {
	// A game of questions is the likeliest for a class.
	usual := slices.IndexFunc(s.arcade.Games, func(def *game.Definition) bool { return def.Contest != nil })
	return &contestForm{session: s, game: max(0, usual), length: slices.Index(contestLengths, domain.UsualContest)}
}

func (f *contestForm) Init() tea.Cmd {
	return f.load(func() (tea.Msg, error) { return f.visit.Leagues() })
}

func (f *contestForm) choices() []contestChoice {
	def := f.arcade.Games[f.game]
	modes := def.ContestModes()
	ties := [...][2]string{{"first ahead", "Of equal scores, the one reached first ranks higher."}, {"shared", "Equal scores share a place, so speed does not count."}}
	choices := []contestChoice{
		{"Game", def.Title, def.ContestTerms(), &f.game, len(f.arcade.Games)},
		{"Mode", modes[f.mode].Name, phrase.Sentence(modes[f.mode].Summary), &f.mode, len(modes)},
		{"Length", phrase.Length(contestLengths[f.length]), "The clock starts when you say, and you can end it early.", &f.length, len(contestLengths)},
		{"Ties", ties[f.ties][0], ties[f.ties][1], &f.ties, len(ties)},
	}
	if len(f.leagues) == 0 {
		return choices
	}
	who := contestChoice{"For", "anyone", "Anyone with the code can join.", &f.league, 1 + len(f.leagues)}
	if f.league > 0 {
		who.value, who.about = term.Clip(f.leagues[f.league-1].Name, 20), "For that league's members alone, who find it in their lobby."
	}
	return append(choices, who)
}

func (f *contestForm) Update(msg tea.Msg) tea.Cmd {
	if leagues, loaded := msg.([]domain.League); loaded {
		f.leagues = leagues
	}
	choices := f.choices()
	switch key, pressed := msg.(term.Key); {
	case !pressed, f.list.Key(key, len(choices)):
	case term.IsBack(key):
		return f.pop()
	case key.Code == term.Enter:
		return f.create()
	case term.Sideways(key) != 0:
		choice := choices[f.list.Cursor]
		if *choice.index = term.Cycle(*choice.index, term.Sideways(key), choice.of); choice.index == &f.game {
			f.mode = 0
		}
	}
	return nil
}

func (f *contestForm) create() tea.Cmd {
	def := f.arcade.Games[f.game]
	request := service.ContestRequest{Game: def.Name, Mode: def.ContestModes()[f.mode].Name, Length: contestLengths[f.length], NoSpeed: f.ties == 1}
	if f.league > 0 {
		request.League = f.leagues[f.league-1].Code
	}
	return f.await(func() (tea.Msg, error) {
		made, err := f.visit.CreateContest(request)
		if err != nil {
			return nil, err
		}
		show, err := f.openContest(service.Opening{Contest: made.Code})
		return openMsg{show, true}, err
	})
}

func (f *contestForm) Draw(c *term.Canvas) {
	const aboutRows = 3
	term.Header(c, "Host a contest", f.player.Name)
	choices := f.choices()
	form := drawForm(c, "Host a contest", contestInk, 2*len(choices)+aboutRows)
	step := max(1, min(2, (form.Height-aboutRows)/len(choices)))
	for i, choice := range choices {
		style, lesser := term.Row(form, 0, i*step, form.Width, i == f.list.Cursor)
		form.Text(2, i*step, lesser, choice.label)
		if choice.of > 1 {
			choice.value = "◄ " + choice.value + " ►"
		}
		form.Right(form.Width-1, i*step, style.Heavy(), choice.value)
	}
	about := term.Paragraph(term.Dim, choices[f.list.Cursor].about, form.Width)
	term.CenterLines(form, form.Height-aboutRows, about[:min(len(about), aboutRows)])
	term.Keys(c, "↑↓ choose", "←→ change", "Enter create", "q back")
}

func (f *contestForm) Help() term.Help { return contestHelp() }

// nicknameForm is a prompt that lets go of its contest if it is left.
type nicknameForm struct {
	*prompt
	contest *service.Contest
}

func newNicknameForm(s *session, contest *service.Contest) *nicknameForm {
	about := "Everyone in the contest will see it. If you were cut off, type the same one again."
	if player := s.visit.Player(); !player.Guest {
		about = "Everyone in the contest will see it. Or just press Enter, to be " + player.Name + "."
	}
	f := &nicknameForm{prompt: &prompt{session: s, title: "Your nickname", about: about, field: term.Field{Limit: mostNickname}}, contest: contest}
	f.accept = func(nickname string) tea.Cmd {
		return s.await(func() (tea.Msg, error) {
			place, err := contest.Join(nickname)
			return openMsg{&contestRoom{session: s, place: place}, true}, err
		})
	}
	return f
}

func (f *nicknameForm) Update(msg tea.Msg) tea.Cmd {
	switch key, _ := msg.(term.Key); {
	case key.Code == term.Enter && f.field.Empty() && f.player.Guest:
		f.say(term.Warn, "Type a nickname first.")
		return nil
	case key.Code == term.Enter && f.field.Empty():
		return f.accept("")
	case key.Code == term.Escape:
		f.contest.Close()
	}
	return f.prompt.Update(msg)
}
