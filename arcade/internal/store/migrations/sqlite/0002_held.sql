-- +goose Up

-- Solo runs that their players can come back to. Whoever knows a row's token
-- may change it, and resuming changes the token. A run that is over keeps a
-- blank row for a while, so that a node which still has it cannot save it again.
CREATE TABLE held (
    id          TEXT PRIMARY KEY,
    token       INTEGER NOT NULL,
    stage       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    score       INTEGER NOT NULL,
    day         TEXT NOT NULL,
    claim       INTEGER NOT NULL,
    at          INTEGER NOT NULL,
    expires     INTEGER NOT NULL,
    state       TEXT NOT NULL,
    recording   BLOB
);
CREATE INDEX held_by_key ON held (fingerprint) WHERE fingerprint <> '';
CREATE INDEX held_by_claim ON held (claim) WHERE claim <> 0;
CREATE INDEX held_by_stage ON held (stage, expires);
