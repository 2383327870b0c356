package arcade_test

import (
	"fmt"
	"os"

	"example.com/arcade/arcade"
)

func ExampleSolve() {
	if err := arcade.Solve([]string{"3", "3", "8", "8"}, os.Stdout, os.Stderr); err != nil {
		fmt.Println(err)
	}
	// Output: 8/(3-8/3)
}
