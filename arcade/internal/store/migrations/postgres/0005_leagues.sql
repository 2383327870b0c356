-- +goose Up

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
