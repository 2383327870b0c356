-- +goose Up

-- Solo runs that their players can come back to. Whoever knows a row's token
-- may change it, and resuming changes the token. A run that is over keeps a
-- blank row for a while, so that a node which still has it cannot save it again.
CREATE TABLE held (
    id          TEXT PRIMARY KEY,
    token       BIGINT NOT NULL,
    stage       TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    game        TEXT NOT NULL,
    mode        TEXT NOT NULL,
    score       BIGINT NOT NULL,
    day         TEXT NOT NULL,
    claim       BIGINT NOT NULL,
    at          BIGINT NOT NULL,
    expires     BIGINT NOT NULL,
    state       TEXT NOT NULL,
    recording   BYTEA
);
CREATE INDEX held_by_key ON held (fingerprint) WHERE fingerprint <> '';
CREATE INDEX held_by_claim ON held (claim) WHERE claim <> 0;
CREATE INDEX held_by_stage ON held (stage, expires);
