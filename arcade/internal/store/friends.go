package store

var friendTables []string
