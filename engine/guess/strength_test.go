package guess_test

import (
	"testing"

	"example.com/arcade/engine/enginetest"
	"example.com/arcade/engine/guess"
)

func TestStrongerBotsWin(t *testing.T) { enginetest.Strengths(t, guess.Rules()) }
