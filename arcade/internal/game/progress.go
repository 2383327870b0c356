package game

// Progress is what a player's latest runs say of their play, for the profile.
type Progress struct {
	Figures []Figure
	Charts  []Chart
}

// Figure is one fact, such as "Longest snake" and "42".
type Figure struct{ Label, Value string }

// Chart is a row of bars. Without labels they are runs or answers, oldest first;
// with labels they are a distribution.
type Chart struct {
	Title string
	// Unit follows a value, as "s" and "%" do.
	Unit   string
	Values []float64
	Labels []string
}
