-- +goose Up

-- Look-alike names share a skeleton. The program fills these in.
ALTER TABLE players ADD COLUMN skeleton TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN skeleton_version TEXT NOT NULL DEFAULT '';
CREATE INDEX players_by_skeleton ON players (skeleton);

-- The key that asked for the code.
ALTER TABLE codes ADD COLUMN fingerprint TEXT NOT NULL DEFAULT '';

-- Links that can still be undone. Each has a row for each of its two sides,
-- with what that side brought, as JSON. The sides' names stay reserved.
CREATE TABLE links (
    seq              INTEGER NOT NULL,
    side             INTEGER NOT NULL,
    player           INTEGER NOT NULL,
    at               INTEGER NOT NULL,
    name             TEXT NOT NULL,
    name_key         TEXT NOT NULL,
    skeleton         TEXT NOT NULL,
    skeleton_version TEXT NOT NULL,
    brought          TEXT NOT NULL,
    PRIMARY KEY (seq, side)
);
CREATE INDEX links_by_player ON links (player);
CREATE INDEX links_by_name ON links (name_key);
CREATE INDEX links_by_skeleton ON links (skeleton);

-- The key that a run follows when a link is undone; a run with no row follows
-- its player's oldest key. If opponent is set, the run is somebody else's duel
-- against that key. The run may be gone.
CREATE TABLE linked_runs (
    run         TEXT NOT NULL,
    opponent    BOOLEAN NOT NULL,
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (run, opponent)
);
CREATE INDEX linked_runs_by_key ON linked_runs (fingerprint);

-- Attempts that gave way to the other side's, and whether their runs were ranked.
CREATE TABLE displaced_attempts (
    run    TEXT PRIMARY KEY,
    player INTEGER NOT NULL,
    day    TEXT NOT NULL,
    game   TEXT NOT NULL,
    at     INTEGER NOT NULL,
    ranked BOOLEAN NOT NULL
);
CREATE INDEX displaced_attempts_by_player ON displaced_attempts (player);

-- Names that an admin took away from a key's player.
CREATE TABLE barred_names (
    fingerprint TEXT NOT NULL,
    name        TEXT NOT NULL,
    PRIMARY KEY (fingerprint, name)
);

-- Keyed hashes of names that have just gone out of use.
CREATE TABLE retired_names (
    hash TEXT PRIMARY KEY,
    at   INTEGER NOT NULL
);
