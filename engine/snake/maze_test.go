package snake

import (
	"fmt"
	"slices"
	"testing"

	"example.com/arcade/engine"
)

func TestMazes(t *testing.T) {
	const seeds = 1000
	different := map[string]bool{}
	for seed := range uint64(seeds) {
		walls := mazeWalls(engine.NumberedSeed(seed))
		different[fmt.Sprint(walls)] = true
		if fault := mazeFault(walls); fault != "" {
			t.Fatalf("seed %d: %s%s", seed, fault, picture{width: boardSide, height: boardSide, walls: walls})
		}
	}
	if len(different) < seeds*95/100 {
		t.Errorf("only %d of %d mazes differ", len(different), seeds)
	}
}

func mazeFault(walls []Point) string {
	g := newGrid(boardSide, boardSide)
	g.fill(walls, wallTile)
	if len(walls) < 40 || len(walls) > 80 || len(slices.Compact(slices.Clone(walls))) != len(walls) {
		return fmt.Sprintf("%d walls, or one twice", len(walls))
	}
	for _, p := range walls {
		if p.Y == boardSide/2 {
			return "a wall on the starting row"
		}
		if g.at(Point{boardSide - 1 - p.X, boardSide - 1 - p.Y}) != wallTile {
			return "no symmetry"
		}
	}
	reached := []Point{{boardSide / 2, boardSide / 2}}
	g.set(reached[0], foodTile)
	for i := 0; i < len(reached); i++ {
		exits := 0
		for _, d := range compass {
			next := reached[i].step(d)
			if g.at(next) != wallTile {
				exits++
			}
			if g.at(next) == emptyTile {
				g.set(next, foodTile)
				reached = append(reached, next)
			}
		}
		if exits < 2 {
			return fmt.Sprintf("a dead end at %v", reached[i])
		}
	}
	if len(reached)+len(walls) != boardSide*boardSide {
		return "cells out of reach"
	}
	return ""
}
