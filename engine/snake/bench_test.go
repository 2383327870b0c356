package snake

import (
	"testing"

	"example.com/arcade/engine"
)

// BenchmarkSoloTick plays whole games, from two cells to a full board.
func BenchmarkSoloTick(b *testing.B) {
	b.ReportAllocs()
	game := start(b, setupOf(engine.Classic, 1))
	for b.Loop() {
		view := game.View().(View)
		if view.End != "" {
			game = start(b, setupOf(engine.Classic, 1))
			continue
		}
		apply(b, game, engine.Move{Text: circuit(view.Body[0], boardSide).Text()})
	}
}

func BenchmarkNewSolo(b *testing.B) {
	for _, mode := range []string{engine.Classic, modeMaze} {
		b.Run(mode, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				start(b, setupOf(mode, 1))
			}
		})
	}
}

// BenchmarkArenaTick includes steering 16 bots.
func BenchmarkArenaTick(b *testing.B) {
	b.ReportAllocs()
	f, r := busyField(1, 500)
	for b.Loop() {
		busyStep(f, r)
		f.View()
	}
}

func BenchmarkCopy(b *testing.B) {
	b.ReportAllocs()
	game := start(b, setupOf(engine.Classic, 1))
	for b.Loop() {
		Copy(game)
	}
}
