package twentyfour

import (
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

func commands() []game.Command {
	return []game.Command{
		{Run: toplist, Command: cmdline.Command{Name: "toplist", Flags: []cmdline.Flag{allFlag}, Summary: "list everyone's best answers in classic 24"}},
		{Run: solve, Offline: true, Command: cmdline.Command{
			Name: "solve", Operands: "C C C C", Loose: true, Flags: []cmdline.Flag{cmdline.JSON}, Summary: "list all solutions of a hand of 24",
			Details: "Cards are 1 to 13, or A, T, J, Q and K. The exit status is 1 if there is no solution.",
		}},
		{Run: check, Offline: true, Command: cmdline.Command{
			Name: "check", Operands: "ANSWER C C C C", Loose: true, Flags: []cmdline.Flag{cmdline.JSON}, Summary: "judge an answer to a hand of 24",
			Details: "The exit status is 0 if it is right, 1 if it is wrong and 2 if it is malformed.",
		}},
	}
}

func solve(call *cmdline.Call, out *cmdline.Output, _ game.Records) error {
	hand, err := twentyfour.ParseHand(unquote(call.Text()))
	if err != nil {
		return cmdline.Usage(err.Error())
	}
	solutions := twentyfour.Solve(hand)
	if call.Has(cmdline.JSON) {
		err = cmdline.WriteJSON(out, struct {
			Cards      twentyfour.Hand `json:"cards"`
			Solutions  []string        `json:"solutions"`
			Difficulty float64         `json:"difficulty"`
		}{hand, append([]string{}, solutions...), math.Round(twentyfour.Difficulty(hand)*1e4) / 1e4})
	} else {
		for _, solution := range solutions {
			out.Say("%s", solution)
		}
	}
	if len(solutions) == 0 {
		return domain.Refusef("%d %d %d %d has no solution", hand[0], hand[1], hand[2], hand[3])
	}
	return err
}

func check(call *cmdline.Call, out *cmdline.Output, _ game.Records) error {
	judgement := twentyfour.Judgement{Verdict: twentyfour.Invalid}
	if answer, hand, err := cutCards(unquote(call.Text())); err != nil {
		judgement.Message = err.Error()
	} else {
		judgement = twentyfour.Judge(answer, hand)
	}
	if call.Has(cmdline.JSON) {
		err := cmdline.WriteJSON(out, struct {
			Verdict twentyfour.Verdict `json:"verdict"`
			Message string             `json:"message"`
			Value   string             `json:"value,omitempty"`
		}{judgement.Verdict, judgement.Message, judgement.Value})
		if err != nil {
			return err
		}
	} else if judgement.Verdict != twentyfour.Invalid {
		out.Say("%s: %s", judgement.Verdict, judgement.Message)
	}
	switch judgement.Verdict {
	case twentyfour.Invalid:
		return cmdline.Usage(judgement.Message)
	case twentyfour.Wrong:
		return cmdline.ErrNo
	}
	return nil
}

// cutCards takes the shortest ending that is a hand. It goes by the text, not
// by words, because SSH keeps no record of where the answer's quotes were.
func cutCards(text string) (answer string, hand twentyfour.Hand, err error) {
	separates := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",，、;", r) }
	answer = strings.TrimRightFunc(text, separates)
	for range hand {
		start := 0
		if i := strings.LastIndexFunc(answer, separates); i >= 0 {
			_, size := utf8.DecodeRuneInString(answer[i:])
			start = i + size
		}
		answer = strings.TrimRightFunc(answer[:start], separates)
		if hand, err = twentyfour.ParseHand(text[start:]); err == nil {
			return answer, hand, nil
		}
	}
	return "", hand, cmdline.Usagef("the answer must be followed by its four cards: %v", err)
}

// unquote drops quotes that have lost their partners: none belongs in a hand or an answer.
func unquote(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'“”‘’＂", r) {
			return -1
		}
		return r
	}, text)
}

const recentRuns = 1000

var allFlag = cmdline.Flag{Name: "all", Summary: "each of the last 1,000 runs"}

// toplist lists the runs first, so that its columns line up while the answers stream.
func toplist(call *cmdline.Call, out *cmdline.Output, records game.Records) (err error) {
	var runs []domain.Run
	if name := twentyfour.Rules().Name; call.Has(allFlag) {
		runs, err = records.RecentRuns(name, engine.Classic, recentRuns)
	} else {
		runs, err = records.BestRuns(name, engine.Classic)
	}
	if err != nil {
		return err
	}
	var columns cmdline.Table
	for _, run := range runs {
		columns.Fit(run.Name, "100")
	}
	return records.EachAnswered(runs, func(run game.ListedRun) error {
		var verdicts []string
		for _, answer := range run.Answers {
			verdicts = append(verdicts, answer.Shown()+" "+answer.Verdict)
		}
		line := strings.Join(verdicts, "; ")
		if run.Bot {
			line += " [bot]"
		}
		out.Say("%s", columns.Align(run.Name, strconv.Itoa(run.Score), line))
		return out.Err()
	})
}
