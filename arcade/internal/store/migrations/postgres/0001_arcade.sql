-- Times and durations are nanoseconds; 0 is "never". Days are 2006-01-02, in UTC.

-- +goose Up
CREATE TABLE meta (
    name  TEXT COLLATE "C" PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE players (
    id         BIGINT PRIMARY KEY,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL UNIQUE,
    guest      BOOLEAN NOT NULL,
    name_asked BOOLEAN NOT NULL,
    settings   TEXT NOT NULL,
    ranks      TEXT NOT NULL DEFAULT '[]',
    created    BIGINT NOT NULL
);

-- A guest has one made-up key, which no client can present.
CREATE TABLE player_keys (
    fingerprint TEXT COLLATE "C" PRIMARY KEY,
    player      BIGINT NOT NULL REFERENCES players (id),
    added       BIGINT NOT NULL,
    linked      BIGINT NOT NULL
);
CREATE INDEX keys_by_player ON player_keys (player);

CREATE TABLE runs (
    seq       BIGINT PRIMARY KEY,
    id        TEXT NOT NULL UNIQUE,
    player    BIGINT NOT NULL REFERENCES players (id),
    game      TEXT NOT NULL,
    mode      TEXT NOT NULL,
    score     BIGINT NOT NULL,
    ranked    BOOLEAN NOT NULL,
    bot       BOOLEAN NOT NULL,
    elapsed   BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    day       TEXT NOT NULL,
    opponent  TEXT NOT NULL,
    recording BYTEA
);
CREATE INDEX runs_by_player ON runs (player, at, seq);
CREATE INDEX runs_by_mode ON runs (game, mode, at, seq);
CREATE INDEX runs_by_opponent ON runs (opponent) WHERE opponent <> '';

-- Each player's best run on each board, in the period that began at start.
CREATE TABLE bests (
    period  TEXT NOT NULL,
    player  BIGINT NOT NULL,
    game    TEXT NOT NULL,
    mode    TEXT NOT NULL,
    bot     BOOLEAN NOT NULL,
    start   BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    elapsed BIGINT NOT NULL,
    at      BIGINT NOT NULL,
    run     TEXT NOT NULL,
    PRIMARY KEY (period, player, game, mode, bot)
);

CREATE TABLE ratings (
    player BIGINT NOT NULL REFERENCES players (id),
    game   TEXT NOT NULL,
    points BIGINT NOT NULL,
    played BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    PRIMARY KEY (player, game)
);

-- The day's rated duels.
CREATE TABLE matches (
    day   TEXT NOT NULL,
    one   BIGINT NOT NULL,
    other BIGINT NOT NULL
);
CREATE INDEX matches_by_pair ON matches (one, other);

-- Finished dailies, from which streaks are counted. The run may be gone.
CREATE TABLE attempts (
    player BIGINT NOT NULL REFERENCES players (id),
    day    TEXT NOT NULL,
    game   TEXT NOT NULL,
    at     BIGINT NOT NULL,
    run    TEXT NOT NULL,
    PRIMARY KEY (player, day, game)
);

-- The day's claims on dailies. A holder is a keyed hash of a key and the day,
-- so a claim outlives its player and names nobody.
CREATE TABLE claims (
    holder   TEXT NOT NULL,
    game     TEXT NOT NULL,
    day      TEXT NOT NULL,
    token    BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    finished BOOLEAN NOT NULL,
    PRIMARY KEY (holder, game)
);
CREATE INDEX claims_by_token ON claims (token);

CREATE TABLE codes (
    player  BIGINT PRIMARY KEY REFERENCES players (id),
    hash    TEXT NOT NULL UNIQUE,
    expires BIGINT NOT NULL
);

-- A subject is a fingerprint or a CIDR range; name_key is empty for a range.
CREATE TABLE bans (
    subject  TEXT COLLATE "C" PRIMARY KEY,
    target   TEXT NOT NULL,
    name_key TEXT NOT NULL,
    at       BIGINT NOT NULL
);
