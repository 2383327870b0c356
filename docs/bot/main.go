// Command bot plays a marathon of Guess the Number through the arcade's JSON
// line mode. Its arguments are the command that reaches an arcade:
//
//	go run ./docs/bot ssh -p 2222 localhost
//
// It knows nothing of the arcade's code, only its events.
package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

type event struct {
	Event, Guess, Message, Run, Error string
	A, B, Left, Score                 int
}

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: bot ssh HOST")
	}
	arcade := exec.Command(os.Args[1], append(os.Args[2:], "guess", "--mode", "marathon", "--json")...)
	arcade.Stderr = os.Stderr
	moves, err := arcade.StdinPipe()
	check(err)
	events, err := arcade.StdoutPipe()
	check(err)
	check(arcade.Start())
	over := play(json.NewDecoder(events), moves)
	check(arcade.Wait())
	fmt.Printf("scored %d in run %s\n", over.Score, over.Run)
}

// play always guesses a secret that fits all the feedback so far.
func play(events *json.Decoder, moves io.Writer) event {
	var possible []string
	for {
		var e event
		check(events.Decode(&e))
		switch {
		case e.Event == "over":
			return e
		case e.Event == "invalid":
			log.Fatal(e.Message)
		case e.Event == "secret":
			possible = secrets()
		case e.Event == "feedback" && e.A < 4 && e.Left > 0:
			possible = slices.DeleteFunc(possible, func(secret string) bool { return !fits(secret, e) })
		default:
			continue
		}
		fmt.Fprintln(moves, possible[len(possible)/2])
	}
}

func secrets() (all []string) {
	for n := 1023; n <= 9876; n++ {
		secret := strconv.Itoa(n)
		if !strings.ContainsFunc(secret, func(digit rune) bool { return strings.Count(secret, string(digit)) > 1 }) {
			all = append(all, secret)
		}
	}
	return all
}

func fits(secret string, feedback event) bool {
	a, b := 0, 0
	for i, digit := range feedback.Guess {
		if at := strings.IndexRune(secret, digit); at == i {
			a++
		} else if at >= 0 {
			b++
		}
	}
	return a == feedback.A && b == feedback.B
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
