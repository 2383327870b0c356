-- +goose Up

-- Set on a challenge once the owner of the run that it raced has heard of it.
ALTER TABLE runs ADD COLUMN told BOOLEAN NOT NULL DEFAULT FALSE;
