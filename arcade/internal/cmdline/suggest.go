package cmdline

import "strings"

// suggest ends an error message with the known word that was probably meant,
// or failing that with otherwise.
func suggest(typed string, known []string, otherwise string) string {
	const longest, mostSlips = 24, 2
	letters := []rune(typed)
	if len(letters) > longest {
		return otherwise
	}
	best, fewest := "", mostSlips+1
	for _, word := range known {
		n := slips(letters, []rune(word))
		if len(letters) > 2 && (strings.HasPrefix(word, typed) || strings.HasPrefix(typed, word)) {
			n = min(n, mostSlips)
		}
		if n < fewest && n < len(word) {
			best, fewest = word, n
		}
	}
	if best == "" {
		return otherwise
	}
	return "; did you mean " + best + "?"
}

// slips counts the letters added, dropped, changed or swapped between two words.
func slips(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
