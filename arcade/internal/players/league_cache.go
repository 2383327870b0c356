package players

import (
	"maps"
	"slices"
	"sync"

	"example.com/arcade/arcade/internal/domain"
	"example.com/arcade/arcade/internal/store"
)

// mostCachedTables bounds memory: a full table takes about 200 kB.
const mostCachedTables = 200

// leagueTables shares each table among its viewers, until something in it changes.
type leagueTables struct {
	mu     sync.Mutex
	tables map[tableKey]cachedTable
	// changes keeps out a table that may have changed while it was being read.
	changes int
}

type tableKey struct {
	league      domain.LeagueID
	week, today domain.Day
}

type cachedTable struct {
	domain.LeagueTable
	players map[domain.PlayerID]bool
}

// get calls read unless it has the table.
func (c *leagueTables) get(key tableKey, read func() (cachedTable, error)) (domain.LeagueTable, error) {
	c.mu.Lock()
	table, found := c.tables[key]
	before := c.changes
	c.mu.Unlock()
	if found {
		return table.LeagueTable, nil
	}
	table, err := read()
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil && c.changes == before {
		if c.tables == nil || len(c.tables) >= mostCachedTables {
			c.tables = map[tableKey]cachedTable{}
		}
		c.tables[key] = table
	}
	return table.LeagueTable, err
}

// hear drops the tables that a change may touch.
func (c *leagueTables) hear(change store.Change) {
	everything := change.All || change.Bans
	if !everything && len(change.Leagues)+len(change.Players) == 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.changes++
	maps.DeleteFunc(c.tables, func(key tableKey, table cachedTable) bool {
		return everything || slices.Contains(change.Leagues, key.league) ||
			slices.ContainsFunc(change.Players, func(player domain.PlayerID) bool { return table.players[player] })
	})
}

// hearSaves is hear for this node's own runs, of which only dailies matter.
func (c *leagueTables) hearSaves(saves []*saving) {
	var change store.Change
	for _, save := range saves {
		if save.run.Day != "" {
			change.Players = append(change.Players, save.result.Run.Player)
		}
	}
	c.hear(change)
}
