package store

var leagueTables []string
