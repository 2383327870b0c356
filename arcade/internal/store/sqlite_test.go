package store

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func private(t *testing.T, path string) {
	t.Helper()
	if runtime.GOOS != "windows" {
		same(t, got(os.Stat(path))(t).Mode().Perm(), 0o600)
	}
}

func TestAnyPathWorks(t *testing.T) {
	name := "a b#c%20&mode=ro'é雪"
	if runtime.GOOS != "windows" {
		name = "file:" + name + "?mode=memory\n\\"
	}
	t.Chdir(t.TempDir())
	s := sample(t, place{OpenSQLite, name}.open(t))
	private(t, name)
	private(t, name+"-wal")
	same(t, got(first(ctx, Reader{db: s.writers}, itself[string], `PRAGMA journal_mode`))(t), "wal")
	same(t, got(first(ctx, Reader{db: s.writers}, itself[int], `PRAGMA synchronous`))(t), 2)
	ok(t, s.Snapshot(ctx, name+"2"))
	ok(t, s.Close())
	same(t, len(got(os.ReadDir("."))(t)), 2)
	checkSample(t, place{OpenSQLite, name + "2"}.open(t))

	_ = place{OpenSQLite, filepath.Join("missing", "arcade.db")}.refuses(t, "missing")
	_ = place{OpenSQLite, "."}.refuses(t, "directory")
}

// contents fingerprints a directory, but for the index that SQLite shares between processes.
func contents(t *testing.T, dir string) map[string][sha256.Size]byte {
	t.Helper()
	files := map[string][sha256.Size]byte{}
	for _, entry := range got(os.ReadDir(dir))(t) {
		if !strings.HasSuffix(entry.Name(), "-shm") {
			files[entry.Name()] = sha256.Sum256(got(os.ReadFile(filepath.Join(dir, entry.Name())))(t))
		}
	}
	return files
}

// after returns a database and its log as a crash would leave them after a statement.
func after(t *testing.T, start []byte, statement string) (file, log []byte) {
	t.Helper()
	path := freshFile(t).address
	ok(t, os.WriteFile(path, start, 0o600))
	db := got(sql.Open("sqlite", path))(t)
	defer func() { ok(t, db.Close()) }()
	got(db.Exec(statement))(t)
	log, _ = os.ReadFile(path + "-wal")
	return got(os.ReadFile(path))(t), log
}

func TestARefusedFileIsLeftUntouched(t *testing.T) {
	const page = 4096
	p := freshFile(t)
	s := sample(t, p.open(t))
	runsPage := got(first(ctx, s.Reader, itself[int], `SELECT rootpage FROM sqlite_schema WHERE name = 'runs'`))(t)
	ok(t, s.Close())
	good := got(os.ReadFile(p.address))(t)
	scribbled := func(at int) []byte {
		file := bytes.Clone(good)
		copy(file[at:], strings.Repeat("\xa5", 64))
		return file
	}
	foreign, _ := after(t, nil, `CREATE TABLE recipes (name TEXT)`)
	newer, newerLog := after(t, good, `INSERT INTO `+versionTable+` (version_id, is_applied) VALUES (99, 1)`)
	_, droppedLog := after(t, good, `DROP TABLE bans`)

	for name, c := range map[string]struct {
		file, log []byte
		saying    string
	}{
		"text":            {file: bytes.Repeat([]byte("not a database\n"), 100), saying: "damaged"},
		"one byte":        {file: []byte("\n"), saying: "damaged"},
		"cut short":       {file: good[:len(good)/2], saying: "damaged"},
		"bad header":      {file: scribbled(0), saying: "damaged"},
		"bad schema":      {file: scribbled(100), saying: "damaged"},
		"bad runs":        {file: scribbled((runsPage - 1) * page), saying: "damaged"},
		"bad last page":   {file: scribbled(len(good) - page), saying: "damaged"},
		"only a log":      {log: newerLog, saying: "damaged"},
		"a table is gone": {file: good, log: droppedLog, saying: "bans is missing"},
		"foreign":         {file: foreign, saying: "another program"},
		"newer, crashed":  {file: newer, log: newerLog, saying: "newer version"},
	} {
		t.Run(name, func(t *testing.T) {
			p := freshFile(t)
			ok(t, os.WriteFile(p.address, c.file, 0o600))
			if c.log != nil {
				ok(t, os.WriteFile(p.address+"-wal", c.log, 0o600))
			}
			before := contents(t, filepath.Dir(p.address))
			t.Log(p.refuses(t, c.saying))
			same(t, contents(t, filepath.Dir(p.address)), before)
		})
	}
}

func TestTheCheckOfALargeFileFindsDamage(t *testing.T) {
	for _, table := range tables {
		p := freshFile(t)
		s := sample(t, p.open(t))
		ok(t, s.checkSample(ctx, sampledRows))
		ok(t, s.CheckWhole(ctx))
		root := got(first(ctx, s.Reader, itself[int], `SELECT rootpage FROM sqlite_schema WHERE name = $1`, table))(t)
		ok(t, s.Close())
		file := got(os.ReadFile(p.address))(t)
		copy(file[(root-1)*4096:], "scribble")
		ok(t, os.WriteFile(p.address, file, 0o600))
		db := got(sqlitePool(p.address, "", 1))(t)
		damaged := &Store{Reader: Reader{db: db, dialect: sqlite}}
		if damaged.checkSample(ctx, sampledRows) == nil {
			t.Errorf("damage to %s went unnoticed", table)
		}
		// With a sample of no rows, every table counts as large.
		if (table == "players" || table == "runs") && damaged.checkSample(ctx, 0) == nil {
			t.Errorf("damage to a large table of %s went unnoticed", table)
		}
		fails(t, damaged.CheckWhole(ctx), "restore it from a backup")
		ok(t, db.Close())
	}
}

func TestACrashLosesNothing(t *testing.T) {
	p, crashed := freshFile(t), freshFile(t)
	sample(t, p.open(t))
	for _, suffix := range []string{"", "-wal"} {
		ok(t, os.WriteFile(crashed.address+suffix, got(os.ReadFile(p.address+suffix))(t), 0o600))
	}
	checkSample(t, crashed.open(t))
}

func TestWritingResumes(t *testing.T) {
	for saying, pragmas := range map[string][2]string{
		"full":     {"max_page_count = 1", "max_page_count = 100000"},
		"readonly": {"query_only = 1", "query_only = 0"},
	} {
		s := sample(t, freshFile(t).open(t))
		probe := func() error { return s.Write(ctx, func(tx *Tx) error { return tx.Probe(ctx) }) }
		got(s.writers.Exec("PRAGMA " + pragmas[0]))(t)
		err := addRuns(s, manyRuns(1, 20)...)
		fails(t, err, saying)
		same(t, Transient(err), false)
		fails(t, probe(), saying)
		checkSample(t, s)

		got(s.writers.Exec("PRAGMA " + pragmas[1]))(t)
		ok(t, probe())
		ok(t, addRuns(s, manyRuns(1, 20)...))
	}
}

func TestALockStopsOnlyWriters(t *testing.T) {
	p := freshFile(t)
	holder := sample(t, p.open(t))
	var other *Store
	ok(t, holder.Write(ctx, func(*Tx) error {
		other = p.open(t)
		checkSample(t, other)
		ok(t, other.Snapshot(ctx, freshFile(t).address))
		same(t, Transient(addRuns(other, manyRuns(1, 1)...)), true)
		return nil
	}))
	ok(t, addRuns(other, manyRuns(1, 1)...))
}

func TestSQLiteFlushesToTheDiskItself(t *testing.T) {
	s := freshFile(t).open(t)
	same(t, got(first(ctx, Reader{db: s.writers}, itself[int], `PRAGMA fullfsync`))(t), 1)
}
