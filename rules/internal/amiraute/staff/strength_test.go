package staff_test

import (
	"flag"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute"
	. "amiraute/rules/internal/ruletest"
	"amiraute/scenarios"
)

var (
	games  = flag.Int("games", 0, "measure the staff's strength over so many seeds")
	themes = flag.String("themes", "river-plate,cape-spada,norway,java-sea,cape-teulada,convoy-1940,"+
		"mers-el-kebir,taranto,supply-lines,atlantic,atlantic-strategic,barents-sea", "the scenarios to measure")
)

// game is how one went, with each side's points in the scenario's order.
type game struct {
	points [2]float64
	stops  int
	winner rules.Side
	sunk   int
}

func play(setup rules.Setup, seed uint64, styles [2]rules.Style) (game, error) {
	var played game
	g, sides := setup.New(rules.NumberedSeed(seed)), setup.Sides()
	stop := g.Advance(nil)
	for ; stop.Outcome == nil; played.stops++ {
		var plots []rules.Plot
		for _, asked := range stop.Asked {
			plot := asked.Picture.Suggest(nil, styles[slices.Index(sides, asked.Side)])
			plot.Side = asked.Side
			if plot.Refused != nil {
				return played, fmt.Errorf("seed %d, %s: it could not give %+v", seed, stop.Time, plot.Refused)
			}
			for _, line := range plot.Lines {
				if receipt := asked.Picture.File(nil, line); receipt.Verdict != rules.Filed {
					return played, fmt.Errorf("seed %d, %s: %q is refused: %s", seed, stop.Time, line, receipt.Note)
				}
			}
			plots = append(plots, plot)
		}
		stop = g.Advance(plots)
	}
	played.winner = stop.Outcome.Winner
	played.sunk = stop.Outcome.Sunk[sides[0]] + stop.Outcome.Sunk[sides[1]]
	played.points = [2]float64{stop.Outcome.Points[sides[0]], stop.Outcome.Points[sides[1]]}
	return played, nil
}

// firstSeed is beyond those on which the staff and the scenarios were tuned.
const firstSeed = 7001

// series plays so many seeds in a row.
func series(t testing.TB, setup rules.Setup, n int, styles [2]rules.Style) []game {
	t.Helper()
	played := make([]game, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range played {
		group.Go(func() (err error) {
			played[i], err = play(setup, uint64(firstSeed+i), styles)
			return err
		})
	}
	Must(t, group.Wait())
	return played
}

var able = [2]rules.Style{rules.Able, rules.Able}

// gain is how much better a seat's lead in points is in one series than in
// another of the same seeds, with its 95% margin.
func gain(with, without []game, seat int) (mean, margin float64) {
	var sum, squares float64
	for i := range with {
		d := with[i].points[seat] - with[i].points[1-seat] - without[i].points[seat] + without[i].points[1-seat]
		sum, squares = sum+d, squares+d*d
	}
	n := float64(len(with))
	return sum / n, 1.96 * math.Sqrt(max(0, squares-sum*sum/n)/(n-1)/n)
}

func medianStops(played []game) int {
	stops := make([]int, len(played))
	for i, g := range played {
		stops[i] = g.stops
	}
	slices.Sort(stops)
	return stops[len(stops)/2]
}

func prepare(t testing.TB, id string, switches ...string) rules.Setup {
	t.Helper()
	options := map[string]string{}
	for _, name := range switches {
		options[name] = "on"
	}
	setup, err := amiraute.New().Prepare(scenarios.Files(), id, options)
	Must(t, err)
	return setup
}

// share is the percentage of some games that had a winner, who is empty for a draw.
func share(played []game, winner rules.Side) float64 {
	won := slices.DeleteFunc(slices.Clone(played), func(g game) bool { return g.winner != winner })
	return 100 * float64(len(won)) / float64(len(played))
}

func meanSunk(played []game) (mean float64) {
	for _, g := range played {
		mean += float64(g.sunk) / float64(len(played))
	}
	return mean
}

// TestStrength prints rows of the table in docs/computer.md.
func TestStrength(t *testing.T) {
	if *games < 2 {
		t.Skip("make strength runs it")
	}
	for id := range strings.SplitSeq(*themes, ",") {
		setup := prepare(t, id)
		sides, both := setup.Sides(), series(t, setup, *games, able)
		fmt.Printf("| `%s` | %d | %d | %.0f, %.0f, %.0f | %.1f |", id, *games, medianStops(both),
			share(both, sides[0]), share(both, ""), share(both, sides[1]), meanSunk(both))
		var won, lost float64
		for seat := range sides {
			styles := able
			styles[seat] = rules.Plain
			mixed := series(t, setup, *games, styles)
			won += share(mixed, sides[1-seat])
			lost += share(mixed, sides[seat])
			mean, margin := gain(both, mixed, seat)
			fmt.Printf(" %+.1f ± %.1f |", mean, margin)
		}
		fmt.Printf(" %.0f%% |\n", 100*won/(won+lost))
	}
}

func BenchmarkRiverPlate(b *testing.B) {
	setup := prepare(b, "river-plate")
	for seed := uint64(0); b.Loop(); seed++ {
		_, err := play(setup, seed, able)
		Must(b, err)
	}
}

// BenchmarkSlowestMove reports the longest that the able admiral takes over one move of the largest battles.
func BenchmarkSlowestMove(b *testing.B) {
	var longest time.Duration
	for b.Loop() {
		for _, id := range []string{"java-sea", "cape-teulada", "supply-lines", "surigao-strait", "guadalcanal-72h", "guadalcanal-campaign"} {
			g := prepare(b, id).New(rules.NumberedSeed(firstSeed))
			for stop := g.Advance(nil); stop.Outcome == nil; {
				var plots []rules.Plot
				for _, asked := range stop.Asked {
					began := time.Now()
					plots = append(plots, asked.Picture.Suggest(nil, rules.Able))
					longest = max(longest, time.Since(began))
				}
				stop = g.Advance(plots)
			}
		}
	}
	b.ReportMetric(1000*longest.Seconds(), "move-ms")
	b.ReportMetric(0, "ns/op")
}
