package baseline

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"net"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"charm.land/ssh"
	"charm.land/wish/v2"
	"charm.land/wish/v2/bubbletea"
	gossh "golang.org/x/crypto/ssh"

	"example.com/arcade/engine"
	"example.com/arcade/engine/snake"
)

func serveStock(listener net.Listener, key ed25519.PrivateKey) error {
	block, err := gossh.MarshalPrivateKey(key, "")
	if err != nil {
		return err
	}
	server, err := wish.NewServer(
		wish.WithHostKeyPEM(pem.EncodeToMemory(block)),
		wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }),
		wish.WithMiddleware(bubbletea.Middleware(func(session ssh.Session) (tea.Model, []tea.ProgramOption) {
			model := &stockSnake{}
			if err := model.restart(); err != nil {
				wish.Fatalln(session, err)
				return nil, nil
			}
			return model, nil
		})),
	)
	if err != nil {
		return err
	}
	return server.Serve(listener)
}

// The cells are styled once, not in every frame, to be fair to the usual way.
var (
	stockHead = lipgloss.NewStyle().Foreground(lipgloss.BrightGreen).Render(headCell)
	stockBody = lipgloss.NewStyle().Foreground(lipgloss.Green).Render(bodyCell)
	stockFood = lipgloss.NewStyle().Foreground(lipgloss.Red).Render("()")

	titleStyle = lipgloss.NewStyle().Bold(true)
	boardStyle = lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).BorderForeground(lipgloss.BrightBlack)
	helpStyle  = lipgloss.NewStyle().Faint(true)

	stockTurns = map[string]snake.Direction{
		"up": snake.Up, "down": snake.Down, "left": snake.Left, "right": snake.Right,
		"w": snake.Up, "s": snake.Down, "a": snake.Left, "d": snake.Right,
	}
)

type stockSnake struct {
	game          engine.Game
	view          snake.View
	steering      snake.Steering
	started       bool
	width, height int
}

type tickMsg struct{}

func nextTick() tea.Cmd {
	return tea.Tick(tick, func(time.Time) tea.Msg { return tickMsg{} })
}

func (m *stockSnake) restart() error {
	rules := snake.Rules()
	game, err := rules.New(engine.Setup{
		Game: rules.Name, Mode: "wrap", Version: rules.Version, Speed: speed, Seed: engine.NumberedSeed(rand.Uint64()),
	})
	if err != nil {
		return err
	}
	*m = stockSnake{game: game, view: game.View().(snake.View), width: m.width, height: m.height}
	return nil
}

func (m *stockSnake) Init() tea.Cmd { return nil }

func (m *stockSnake) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg:
		return m, m.press(msg.String())
	case tickMsg:
		return m, m.step()
	}
	return m, nil
}

func (m *stockSnake) press(key string) tea.Cmd {
	turn, steers := stockTurns[key]
	over := m.view.End != ""
	switch {
	case key == "q" || key == "ctrl+c":
		return tea.Quit
	case over && key == "enter":
		if m.restart() != nil {
			return tea.Quit
		}
	case !over && steers:
		m.steering.Turn(m.view.Heading, turn)
		if !m.started {
			m.started = true
			return nextTick()
		}
	}
	return nil
}

func (m *stockSnake) step() tea.Cmd {
	if m.game.Apply(engine.Move{Wait: tick, Text: m.steering.Next().Text()}) != nil {
		return tea.Quit
	}
	if m.view = m.game.View().(snake.View); m.view.End != "" {
		return nil
	}
	return nextTick()
}

func (m *stockSnake) View() tea.View {
	help := "arrows steer · q quits"
	if m.view.End != "" {
		help = "game over · enter plays again · q quits"
	}
	screen := lipgloss.JoinVertical(lipgloss.Center,
		titleStyle.Render(fmt.Sprintf("Snake · wrap · score %d", m.view.Score)),
		boardStyle.Render(m.board()),
		helpStyle.Render(help),
	)
	view := tea.NewView(lipgloss.Place(m.width, m.height, lipgloss.Center, lipgloss.Center, screen))
	view.AltScreen = true
	return view
}

func (m *stockSnake) board() string {
	cells := make([]string, m.view.Width*m.view.Height)
	put := func(p snake.Point, cell string) { cells[int(p.Y)*m.view.Width+int(p.X)] = cell }
	put(m.view.Food, stockFood)
	for _, p := range m.view.Body {
		put(p, stockBody)
	}
	put(m.view.Body[0], stockHead)

	var board strings.Builder
	for i, cell := range cells {
		if i > 0 && i%m.view.Width == 0 {
			board.WriteByte('\n')
		}
		if cell == "" {
			cell = "  "
		}
		board.WriteString(cell)
	}
	return board.String()
}
