package twentyfour

import (
	"strconv"
	"strings"

	"example.com/arcade/arcade/internal/cmdline"
	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/game"
	"example.com/arcade/engine"
	"example.com/arcade/engine/twentyfour"
)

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
