package snake_test

import (
	"testing"

	"example.com/arcade/engine/enginetest"
	"example.com/arcade/engine/snake"
)

func TestStrongerBotsWin(t *testing.T) { enginetest.Strengths(t, snake.Rules()) }
