package domain

// EntrantID names a place in a contest. The zero value is no place.
type EntrantID struct {
	// Contest is its code.
	Contest string
	// Number counts from 1, in the order of joining.
	Number int
}
