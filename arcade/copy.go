package arcade

import (
	"context"
	"errors"
	"fmt"

	"example.com/arcade/arcade/internal/store"
)

// Copy copies every record, as it is at one moment, into the empty PostgreSQL
// database at a URL. Either all of it arrives or none does, and the source is
// left as it was. Host keys stay in the data directory, which is marked so that
// nobody takes its SQLite file for the arcade's records any more. It refuses a
// SQLite file that an arcade is running on, whose later runs would be left behind.
func Copy(ctx context.Context, data Data, url string) (err error) {
	if url == "" || checkDatabase(url) != nil {
		return errors.New("--to must be a postgres:// URL")
	}
	// The host has set ARCADE_DATABASE for the move already.
	if data.Database == url {
		data.Database = ""
	}
	if data, err = data.resolved(); err != nil {
		return err
	}
	if data.Database == "" && data.serving() {
		return fmt.Errorf("nothing was copied: an arcade is running on %s, and what it saves from now on would be left behind. "+
			"Stop it first; to rehearse the move while it runs, restore a backup into another directory and copy that", data.Dir)
	}
	data.warnIfStale()
	from, err := data.open(ctx, databaseFile)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	to, err := store.OpenPostgres(ctx, url)
	if err == nil {
		err = errors.Join(from.CopyTo(ctx, to), to.Close())
	}
	if err != nil {
		return fmt.Errorf("cannot copy %s: %w", data.source(), err)
	}
	data.report("Copied %s into PostgreSQL. Serve it with --database, and the host keys that are in that directory.", data.source())
	if data.Database != "" {
		return nil
	}
	data.report("From now on backup and verify need --database too: change any nightly job.")
	if err := markCopied(data.Dir); err != nil {
		data.warn(fmt.Errorf("a backup without --database will not notice that its file is out of date: %w", err))
	}
	if data.serving() {
		data.warn(errors.New("an arcade was started there during the copy, and what it saves is not in it: " +
			"to have that too, stop it and copy again into a new, empty database"))
	}
	return nil
}
