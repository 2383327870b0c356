-- +goose Up

-- The run whose ghost this one raced, and its place in a contest. Either may be gone.
ALTER TABLE runs ADD COLUMN challenged TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN contest TEXT NOT NULL DEFAULT '';
ALTER TABLE runs ADD COLUMN entrant INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_by_challenged ON runs (challenged) WHERE challenged <> '';
CREATE INDEX runs_by_contest ON runs (contest) WHERE contest <> '';
