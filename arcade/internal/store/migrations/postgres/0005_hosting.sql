-- +goose Up

-- A ban whose until is 0 lasts until it is lifted.
ALTER TABLE bans ADD COLUMN until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE bans ADD COLUMN reason TEXT NOT NULL DEFAULT '';

CREATE INDEX runs_by_time ON runs (at);
CREATE INDEX guests_by_age ON players (created) WHERE guest;
