// Plays a round of each game against computers, with a client that was generated from openapi.yaml.
// docs/native-clients.md has the commands. Run it with: go run . http://127.0.0.1:8000
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"

	"example.com/play/spoons"
)

// seat makes one player's moves at one table.
type seat struct {
	api   *spoons.APIClient
	table string
	ctx   context.Context
}

func main() {
	config := spoons.NewConfiguration()
	if len(os.Args) != 2 {
		log.Fatal("Give the server's address, such as http://127.0.0.1:8000")
	}
	config.Servers = spoons.ServerConfigurations{{URL: os.Args[1]}}
	api := spoons.NewAPIClient(config)
	playRound(api, "spoons", "easy", "easy")
	playRound(api, "spit", "easy")
}

func playRound(api *spoons.APIClient, game string, bots ...string) {
	// On a manual clock the computers move only when the host moves time on, so the program never waits.
	sandbox := spoons.SandboxRequest{}
	sandbox.SetSeed(1)
	sandbox.SetClock("manual")
	body := spoons.OpenTable{Bots: bots}
	body.SetGame(game)
	body.SetName("Ash")
	body.SetSandbox(sandbox)
	opened := must(api.TablesAPI.OpenTable(context.Background()).OpenTable(body).Execute())

	// Every game's view has these fields, but each has a type of its own.
	view := opened.Table.GetActualInstance().(interface {
		GetId() string
		GetSeq() int64
	})
	me, host := seat{api, view.GetId(), withToken(opened.GetToken())}, withToken(opened.HostToken)
	fmt.Printf("Playing %s at table %s\n", game, me.table)
	must(api.TablesAPI.StartGame(host, me.table).Execute())

	for seq := view.GetSeq(); ; {
		page := must(api.FollowingAPI.GetEvents(me.ctx, me.table).After(seq).Execute())
		seq = page.Seq
		for _, event := range page.Events {
			tell(event)
			if event.RoundEndedEvent != nil {
				return
			}
		}
		if !me.move(page.Table) {
			must(api.TablesAPI.AdvanceClock(host, me.table).Execute())
		}
	}
}

// move makes a move if the view offers a useful one, and reports whether it did.
func (me seat) move(view spoons.View) bool {
	if view.SpoonsView != nil {
		return me.playSpoons(view.SpoonsView.GetYou(), view.SpoonsView.GetRound())
	}
	return me.playSpit(view.SpitView.GetYou(), view.SpitView.GetRound())
}

func (me seat) playSpoons(you spoons.SpoonsYou, round spoons.SpoonsRound) bool {
	moves := me.api.SpoonsAPI
	switch {
	case slices.Contains(you.Can, "grab"):
		must(moves.Grab(me.ctx, me.table).GrabMove(spoons.GrabMove{Round: round.Number}).Execute())
	case slices.Contains(you.Can, "draw"):
		must(moves.Draw(me.ctx, me.table).Execute())
	case slices.Contains(you.Can, "pass"):
		must(moves.Pass(me.ctx, me.table).PassMove(spoons.PassMove{Card: loneliest(you.Hand)}).Execute())
	default:
		return false
	}
	return true
}

func (me seat) playSpit(you spoons.SpitYou, round spoons.SpitRound) bool {
	moves, slots := me.api.SpitAPI, round.Seats[you.GetPlayer()].Slots
	uncovering := slices.IndexFunc(you.Slides, func(slide spoons.LegalSlide) bool { return slots[slide.From-1].Count > 1 })
	switch {
	case slices.Contains(you.Can, "slap"):
		must(moves.Slap(me.ctx, me.table).SlapMove(spoons.SlapMove{Round: round.Number}).Execute())
	case len(you.Plays) > 0:
		play := spoons.PlayMove{Slot: you.Plays[0].Slot, Centre: you.Plays[0].Centre}
		must(moves.Play(me.ctx, me.table).PlayMove(play).Execute())
	case uncovering >= 0:
		slide := spoons.SlideMove{From: you.Slides[uncovering].From, To: you.Slides[uncovering].To}
		must(moves.Slide(me.ctx, me.table).SlideMove(slide).Execute())
	default:
		return false
	}
	return true
}

// loneliest returns a card whose rank the hand has fewest of.
func loneliest(hand []string) string {
	alike := func(card string) int { return strings.Count(strings.Join(hand, " "), card[:len(card)-1]) }
	return slices.MinFunc(hand, func(a, b string) int { return alike(a) - alike(b) })
}

// tell prints some of the events. An event of a type that this client does not know has no instance.
func tell(event spoons.Event) {
	instance := event.GetActualInstance()
	if byGame, ok := instance.(interface{ GetActualInstance() any }); ok {
		instance = byGame.GetActualInstance() // An event that both games have is a further choice, by game.
	}
	switch event := instance.(type) {
	case *spoons.SpoonsRoundDealtEvent:
		fmt.Println("Dealt", event.Hand, "at", event.At)
	case *spoons.SpoonTakenEvent:
		fmt.Println(event.Player, "took a spoon")
	case *spoons.SpoonsRoundEndedEvent:
		fmt.Println(event.Result.GetLoser(), "took the letter", event.Result.GetLetter())
	case *spoons.SpitRoundDealtEvent:
		fmt.Println("Dealt at", event.At)
	case *spoons.CardPlayedEvent:
		fmt.Println(event.Player, "played", event.Card)
	case *spoons.SpitRoundEndedEvent:
		fmt.Println(event.Result.GetClaimedBy(), "slapped first")
	}
}

func withToken(token string) context.Context {
	return context.WithValue(context.Background(), spoons.ContextAccessToken, token)
}

func must[Answer any](answer Answer, _ *http.Response, err error) Answer {
	if refused, ok := err.(*spoons.GenericOpenAPIError); ok {
		log.Fatalf("%v: %s", err, refused.Body())
	} else if err != nil {
		log.Fatal(err)
	}
	return answer
}
