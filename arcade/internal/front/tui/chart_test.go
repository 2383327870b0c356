package tui

import "testing"

func TestAScaleEndsOnARoundNumberWithAWholeHalf(t *testing.T) {
	for most, want := range map[float64]float64{0: 2, 0.4: 2, 3: 4, 5: 6, 9: 10, 11: 12, 14.2: 16, 100: 100, 101: 120, 2256: 3000} {
		if got := scaleTop(most, ""); got != want {
			t.Errorf("the scale for %v ends at %v, want %v", most, got, want)
		}
	}
}
