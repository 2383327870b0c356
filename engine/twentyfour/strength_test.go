package twentyfour_test

import (
	"testing"

	"example.com/arcade/engine/enginetest"
	"example.com/arcade/engine/twentyfour"
)

func TestStrongerBotsWin(t *testing.T) { enginetest.Strengths(t, twentyfour.Rules()) }
