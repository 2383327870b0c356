-- +goose Up

-- The run whose ghost this one raced, and its place in a contest. Either may be gone.
ALTER TABLE runs ADD COLUMN challenged TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN contest TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN entrant BIGINT NOT NULL DEFAULT 0;
CREATE INDEX runs_by_challenged ON runs (challenged) WHERE challenged <> '';
CREATE INDEX runs_by_contest ON runs (contest) WHERE contest <> '';

-- Set on a challenge once the owner of the run that it raced has heard of it.
ALTER TABLE runs ADD COLUMN told BOOLEAN NOT NULL DEFAULT FALSE;

ALTER TABLE held ADD COLUMN contest TEXT NOT NULL DEFAULT '';
ALTER TABLE held ADD COLUMN entrant BIGINT NOT NULL DEFAULT 0;
CREATE INDEX held_by_contest ON held (contest, entrant) WHERE contest <> '';

-- A host is a key, or empty once forgotten. Until a contest is started, ends is
-- when it lapses. joins counts every time that somebody has taken a place.
CREATE TABLE contests (
    code     TEXT PRIMARY KEY,
    host     TEXT NOT NULL,
    league   BIGINT NOT NULL,
    game     TEXT NOT NULL,
    mode     TEXT NOT NULL,
    length   BIGINT NOT NULL,
    no_speed BOOLEAN NOT NULL,
    seed     BYTEA NOT NULL,
    joins    BIGINT NOT NULL,
    created  BIGINT NOT NULL,
    starts   BIGINT NOT NULL,
    ends     BIGINT NOT NULL
);
CREATE INDEX contests_by_host ON contests (host);
CREATE INDEX contests_by_league ON contests (league) WHERE league <> 0;

-- number and last_join are the contest's joins when the place was first and last
-- taken. A place is occupied while it names a node, and that node renews its lease.
CREATE TABLE entrants (
    contest     TEXT NOT NULL REFERENCES contests (code),
    number      BIGINT NOT NULL,
    name        TEXT NOT NULL,
    name_key    TEXT NOT NULL,
    skeleton    TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    guest       BOOLEAN NOT NULL,
    removed     BOOLEAN NOT NULL,
    joined      BIGINT NOT NULL,
    last_join   BIGINT NOT NULL,
    node        TEXT NOT NULL,
    lease       BIGINT NOT NULL,
    PRIMARY KEY (contest, number)
);
CREATE INDEX entrants_by_key ON entrants (fingerprint);
CREATE INDEX entrants_by_node ON entrants (node) WHERE node <> '';

-- Each entrant's best score, and when it was reached.
CREATE TABLE contest_scores (
    contest TEXT NOT NULL,
    entrant BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    reached BIGINT NOT NULL,
    bot     BOOLEAN NOT NULL,
    untimed BOOLEAN NOT NULL,
    PRIMARY KEY (contest, entrant)
);

-- The tables of the weeks that had ended by settled are in league_weeks.
CREATE TABLE leagues (
    id      BIGINT PRIMARY KEY,
    code    TEXT NOT NULL UNIQUE,
    name    TEXT NOT NULL,
    created BIGINT NOT NULL,
    settled BIGINT NOT NULL
);

-- A player is a member through any of their keys. seq is the order of joining.
CREATE TABLE league_members (
    league      BIGINT NOT NULL REFERENCES leagues (id),
    fingerprint TEXT COLLATE "C" NOT NULL,
    seq         BIGINT NOT NULL,
    PRIMARY KEY (league, fingerprint)
);
CREATE INDEX league_members_by_key ON league_members (fingerprint);

-- A row of the table of a week, which goes by its Monday.
CREATE TABLE league_weeks (
    league      BIGINT NOT NULL REFERENCES leagues (id),
    week        TEXT COLLATE "C" NOT NULL,
    fingerprint TEXT COLLATE "C" NOT NULL,
    place       BIGINT NOT NULL,
    points      BIGINT NOT NULL
);
CREATE INDEX league_weeks_by_week ON league_weeks (league, week);
CREATE INDEX league_weeks_by_key ON league_weeks (fingerprint);

-- Keyed hashes of the keys that the present code does not let back in.
CREATE TABLE league_removals (
    league BIGINT NOT NULL REFERENCES leagues (id),
    hash   TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (hash, league)
);
