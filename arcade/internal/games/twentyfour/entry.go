package twentyfour

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/term"
	"example.com/arcade/engine/twentyfour"
)

const (
	maxAnswer = 120
	noCard    = -1
	noFault   = -1
)

// entry is an answer in the making: typed, or merged from the cards.
type entry struct {
	hand  twentyfour.Hand
	field term.Field
	// tables has the table after each merge, for undo.
	tables []twentyfour.Table
	picked int
	sign   byte
	// complaint is what was wrong with the last answer, and fault where.
	complaint string
	fault     int
}

func newEntry(hand twentyfour.Hand) entry {
	return entry{hand: hand, field: term.Field{Limit: maxAnswer}, picked: noCard, fault: noFault}
}

func (e *entry) merging() bool { return e.picked != noCard || len(e.tables) > 0 }

func (e *entry) table() twentyfour.Table {
	if len(e.tables) == 0 {
		return twentyfour.NewTable(e.hand)
	}
	return e.tables[len(e.tables)-1]
}

// text is the answer so far.
func (e *entry) text() string {
	if !e.merging() {
		return e.field.Text()
	}
	if e.picked == noCard {
		return ""
	}
	text := e.table().Piles()[e.picked].Text
	switch {
	case e.sign == 0:
		return text
	case strings.ContainsAny(text, "+-") && (e.sign == '*' || e.sign == '/'):
		return "(" + text + ")" + string(e.sign)
	}
	return text + string(e.sign)
}

// press applies a key, and reports whether it gives an answer. Enter with nothing typed gives "".
func (e *entry) press(key term.Key) (answer string, given bool) {
	if e.forgetSlip(); key.Code != term.Enter && !e.edit(key) {
		return "", false
	}
	if e.merging() {
		if answer, given = e.table().Answer(); !given {
			e.complaint = "merge all four cards first"
		}
		return answer, given
	}
	answer = e.field.Text()
	if err := term.CheckText(answer); err != nil {
		e.complaint, e.fault = err.Error(), slices.Index([]rune(answer), utf8.RuneError)
		return "", false
	}
	if strings.TrimSpace(answer) == "" {
		return "", true
	}
	return answer, true
}

// judge is for a page with no run behind it. It complains of a malformed answer.
func (e *entry) judge(answer string) twentyfour.Judgement {
	judgement := twentyfour.Judge(answer, e.hand)
	if judgement.Verdict == twentyfour.Invalid {
		e.complaint, e.fault = judgement.Message, judgement.Column
	}
	return judgement
}

func (e *entry) forgetSlip() { e.complaint, e.fault = "", noFault }

func (e *entry) advice() string { return phrase.Capital(e.complaint) + "." }

// hints are for term.Keys. ifEmpty is what Enter does with nothing typed.
func (e *entry) hints(ifEmpty string) []string {
	switch {
	case e.merging():
		return []string{"uiop card", "+-*/ sign", "Bksp undo"}
	case e.field.Empty():
		return []string{ifEmpty, "uiop pick cards"}
	}
	return []string{"Enter answer", "uiop pick cards"}
}

// edit applies a key, and reports whether the cards have just been merged into 24.
func (e *entry) edit(key term.Key) (made24 bool) {
	place := strings.IndexRune(pickKeys, key.Letter())
	switch {
	case place >= 0 && e.field.Empty():
		return e.pick(place)
	case !e.merging():
		e.typeKey(key)
	case key.Code == term.Backspace:
		e.undo()
	case key.Code == term.CtrlU:
		e.tables, e.picked, e.sign = nil, noCard, 0
	case signOf(key) != 0 && e.picked != noCard:
		e.sign = signOf(key)
	case len(e.tables) == 0 && (key.Code == term.Char || key.Code == term.Paste) && key.Rune != ' ':
		// Nothing is merged yet, so the player has simply gone back to typing.
		e.picked, e.sign = noCard, 0
		e.typeKey(key)
	case key.Rune == utf8.RuneError:
		e.complaint = term.ErrNotUTF8.Error()
	case key.Code == term.Char && key.Rune != ' ':
		e.complaint = "pick a card with u i o p, or undo with Backspace"
	}
	return false
}

func (e *entry) typeKey(key term.Key) {
	if err := cmp.Or(e.field.Edit(key), term.CheckText(e.field.Text())); err != nil {
		e.complaint = err.Error()
	}
}

func signOf(key term.Key) byte {
	if key.Letter() == '=' { // the plus key, without Shift
		return '+'
	}
	return cmp.Or(twentyfour.Operator(key.Rune), twentyfour.Operator(key.Letter()))
}

func (e *entry) pick(place int) (made24 bool) {
	table := e.table()
	if table.Piles()[place].Gone {
		return false
	}
	if e.sign == 0 || place == e.picked {
		e.picked, e.sign = place, 0
		return false
	}
	merged, err := table.Merge(e.picked, e.sign, place)
	if err != nil {
		e.complaint = err.Error()
		return false
	}
	e.tables, e.picked, e.sign = append(e.tables, merged), place, 0
	if _, whole := merged.Answer(); !whole {
		return false
	}
	if merged.Piles()[place].Value != "24" {
		e.complaint = "that is not 24: Backspace undoes"
		return false
	}
	return true
}

func (e *entry) undo() {
	switch {
	case e.sign != 0:
		e.sign = 0
	case len(e.tables) > 0:
		e.tables, e.picked = e.tables[:len(e.tables)-1], noCard
	default:
		e.picked = noCard
	}
}

// cards shows the table as the entry has left it, and the value so far.
func (e *entry) cards() (cards [4]card, value string) {
	if !e.merging() {
		return typedCards(e.field.Text(), e.hand)
	}
	cards = dealt(e.hand, [4]bool{})
	for i, pile := range e.table().Piles() {
		if strings.ContainsAny(pile.Text, "+-*/") || pile.Gone {
			cards[i] = card{face: pile.Value, formula: pile.Text}
		}
		if i == e.picked {
			cards[i].picked, value = true, pile.Value
		}
	}
	return cards, value
}

func (e *entry) usesAll() bool {
	if e.merging() {
		_, whole := e.table().Answer()
		return whole
	}
	return twentyfour.Preview(e.field.Text(), e.hand).Used == [4]bool{true, true, true, true}
}

func typedCards(text string, hand twentyfour.Hand) (cards [4]card, value string) {
	progress := twentyfour.Preview(text, hand)
	return dealt(hand, progress.Used), progress.Value
}

func (e *entry) draw(c *term.Canvas, x, y, width int) {
	// It has the same keys throughout, so that none moves under a finger.
	if c.Keypad("+-*/()\b"); e.merging() {
		c.Text(x, y, term.Bold, term.Clip(e.text(), width))
		return
	}
	e.field.Draw(c, x, y, width, e.fault)
}
