package arcade_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"example.com/arcade/arcade"
)

func ExampleServe() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	config := arcade.DefaultConfig()
	config.Name = "The Back Room"
	config.PublicAddress = "arcade.example.com:2222"
	if err := arcade.Serve(ctx, config); err != nil {
		log.Print(err)
	}
}

func ExampleConfig_Validate() {
	config := arcade.DefaultConfig()
	config.TrustedProxies = []string{"10.0.0.0/8", "balancer"}
	fmt.Println(config.Validate())
	// Output: --trusted-proxies: "balancer" is not an address or a range such as 10.0.0.0/8
}
