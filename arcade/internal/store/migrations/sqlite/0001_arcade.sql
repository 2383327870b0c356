-- Times and durations are nanoseconds; 0 is "never". Days are 2006-01-02, in UTC.

-- +goose Up
CREATE TABLE meta (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE players (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    guest      BOOLEAN NOT NULL,
    name_asked BOOLEAN NOT NULL,
    settings   TEXT NOT NULL,
    ranks      TEXT NOT NULL DEFAULT '[]',
    created    INTEGER NOT NULL
);

-- A guest has one made-up key, which no client can present.
CREATE TABLE player_keys (
    fingerprint TEXT PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players (id),
    added       INTEGER NOT NULL,
    linked      INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE runs (
    seq       INTEGER PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    player    INTEGER NOT NULL REFERENCES players (id),
    game      TEXT NOT NULL,
    mode      TEXT NOT NULL,
    score     INTEGER NOT NULL,
    ranked    BOOLEAN NOT NULL,
    bot       BOOLEAN NOT NULL,
    elapsed   INTEGER NOT NULL,
    at        INTEGER NOT NULL,
    day       TEXT NOT NULL,
    opponent  TEXT NOT NULL,
    recording BLOB
);
CREATE INDEX runs_by_player ON runs (player, at);
CREATE INDEX runs_by_mode ON runs (game, mode, at);
CREATE INDEX runs_by_opponent ON runs (opponent) WHERE opponent <> '';

-- Each player's best run on each board, in the period that began at start.
CREATE TABLE bests (
    period  TEXT NOT NULL,
    player  INTEGER NOT NULL,
    game    TEXT NOT NULL,
    mode    TEXT NOT NULL,
    bot     BOOLEAN NOT NULL,
    start   INTEGER NOT NULL,
    score   INTEGER NOT NULL,
    elapsed INTEGER NOT NULL,
    at      INTEGER NOT NULL,
    run     TEXT NOT NULL,
    PRIMARY KEY (period, player, game, mode, bot)
) WITHOUT ROWID;

CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players (id),
    game   TEXT NOT NULL,
    points INTEGER NOT NULL,
    played INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) WITHOUT ROWID;

-- The day's rated duels.
CREATE TABLE matches (
    day   TEXT NOT NULL,
    one   INTEGER NOT NULL,
    other INTEGER NOT NULL
);
CREATE INDEX matches_by_pair ON matches (one, other);

-- Finished dailies, from which streaks are counted. The run may be gone.
CREATE TABLE attempts (
    player INTEGER NOT NULL REFERENCES players (id),
    day    TEXT NOT NULL,
    game   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    run    TEXT NOT NULL,
    PRIMARY KEY (player, day, game)
) WITHOUT ROWID;

-- The day's claims on dailies. A holder is a keyed hash of a key and the day,
-- so a claim outlives its player and names nobody.
CREATE TABLE claims (
    holder   TEXT NOT NULL,
    game     TEXT NOT NULL,
    day      TEXT NOT NULL,
    token    INTEGER NOT NULL,
    at       INTEGER NOT NULL,
    finished BOOLEAN NOT NULL,
    PRIMARY KEY (holder, game)
) WITHOUT ROWID;
CREATE INDEX claims_by_token ON claims (token);

CREATE TABLE codes (
    player  INTEGER PRIMARY KEY REFERENCES players (id),
    hash    TEXT NOT NULL UNIQUE,
    expires INTEGER NOT NULL
);

-- A subject is a fingerprint or a CIDR range; name_key is empty for a range.
CREATE TABLE bans (
    subject  TEXT PRIMARY KEY,
    target   TEXT NOT NULL,
    name_key TEXT NOT NULL,
    at       INTEGER NOT NULL
);
