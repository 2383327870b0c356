package report

import (
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"time"
)

func header(w io.Writer, titles ...string) {
	line(w, titles...)
	fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(titles)))
}

func line(w io.Writer, cells ...string) {
	fmt.Fprintf(w, "| %s |\n", strings.Join(cells, " | "))
}

// whole rounds a number and groups its thousands.
func whole(x float64) string {
	text := strconv.FormatInt(int64(math.Round(x)), 10)
	for at := len(text) - 3; at > 0 && text[at-1] != '-'; at -= 3 {
		text = text[:at] + "," + text[at:]
	}
	return text
}

// digits shows three significant digits, but never an exponent or over four decimals.
func digits(x float64) string {
	if x == 0 || math.Abs(x) >= 100 {
		return whole(x)
	}
	decimals := 2 - int(math.Floor(math.Log10(math.Abs(x))))
	return strconv.FormatFloat(x, 'f', min(decimals, 4), 64)
}

func percent(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func millis(d time.Duration) string { return fmt.Sprintf("%.1f", d.Seconds()*1000) }

func mebibytes(bytes int64) string { return fmt.Sprintf("%.1f", float64(bytes)/(1<<20)) }
