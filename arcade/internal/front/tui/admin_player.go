package tui

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"example.com/arcade/arcade/internal/phrase"
	"example.com/arcade/arcade/internal/service"
)

// playerTab is the page of one player.
func playerTab(subject string) adminTab {
	return adminTab{
		columns: []adminColumn{{}, {}, {figure: true}},
		read:    func(p *adminPage, a service.Admin) ([]adminRow, error) { return p.playerRows(a, subject) },
	}
}

func (p *adminPage) playerRows(a service.Admin, subject string) (rows []adminRow, _ error) {
	dossier, runs, err := a.Dossier(subject)
	if err != nil {
		return nil, err
	}
	name := dossier.Name
	state, about := "", "A ban hides them until it is lifted. A purge deletes their runs and ratings."
	whole := []adminAction{p.banAction(name), p.purgeAction(name), p.renameAction(name)}
	if dossier.Guest {
		state, about, whole = "guest", "A guest has no key to ban. While they are here, ban their address in Here.", whole[1:]
	}
	for _, ban := range dossier.Bans {
		state, about, whole[0] = "banned", aboutBan(ban), p.unbanAction(name)
	}
	add := func(about string, actions []adminAction, cells ...string) {
		rows = append(rows, adminRow{cells: cells, about: about, actions: actions})
	}
	add(about, whole, name, state, phrase.Count(dossier.RunCount, "run", "runs"))
	for _, key := range dossier.Keys {
		add(key.Fingerprint, whole, "key", key.Fingerprint, "")
	}
	for _, game := range slices.Sorted(maps.Keys(dossier.Ratings)) {
		add(about, whole, "rating", game, strconv.Itoa(dossier.Ratings[game]))
	}
	for _, run := range runs {
		scored := fmt.Sprintf("%d in %s %s", run.Score, run.Game, run.Mode)
		about := fmt.Sprintf("Run %s scored %s. It took %s.", run.ID, scored, phrase.Minutes(run.Elapsed))
		add(about, p.runActions(run.ID, name, run.Score), "run", scored, roughly(time.Since(run.At)))
	}
	return rows, nil
}
