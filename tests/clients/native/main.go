// Reads what examples/go does not: records, the operator's list, a refusal, and socket frames from standard input.
// It prints the Go type that each was decoded to. Its arguments are the server, a table and the operator's key.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"

	"example.com/play/spoons"
)

func must[Answer any](answer Answer, _ *http.Response, err error) Answer {
	if err != nil {
		log.Fatal(err)
	}
	return answer
}

func show(union interface{ GetActualInstance() any }) {
	fmt.Printf("%T\n", union.GetActualInstance())
}

func main() {
	config := spoons.NewConfiguration()
	config.Servers = spoons.ServerConfigurations{{URL: os.Args[1]}}
	api, table := spoons.NewAPIClient(config), os.Args[2]
	operator := context.WithValue(context.Background(), spoons.ContextAccessToken, os.Args[3])

	show(must(api.FollowingAPI.GetHand(operator, table).Execute()))
	show(must(api.RecordsAPI.GetScorecard(operator, table).Execute()))
	show(&must(api.RecordsAPI.GetRound(operator, table, 1).Execute()).Result)
	show(&must(api.RecordsAPI.GetSteps(operator, table, 1).Execute()).Steps[0].Round)
	fmt.Println(len(must(api.OperatorAPI.ListAllTables(operator).Execute()).Tables), "tables")

	_, _, err := api.OperatorAPI.ListAllTables(context.Background()).Execute()
	fmt.Println(err.(*spoons.GenericOpenAPIError).Model().(spoons.Problem).Code)

	for frames := json.NewDecoder(os.Stdin); frames.More(); {
		var frame spoons.ServerFrame
		if err := frames.Decode(&frame); err != nil {
			log.Fatal(err)
		}
		show(&frame)
	}
}
