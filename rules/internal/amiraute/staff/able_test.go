package staff_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/kit"
	. "amiraute/rules/internal/ruletest"
)

func TestWhatSetsTheAbleAdmiralApart(t *testing.T) {
	for _, c := range []struct {
		name, scenario string
		side           rules.Side
		overrides      []string
		want           string
	}{
		{"a flotilla keeps its guns dark", "tassafaronga", "japanese", nil, "Tokyo Express hold fire until torpedoes arrive"},
		{"it launches from a distance and turns away", "tassafaronga", "japanese",
			[]string{"place Tokyo Express 8.9S 159.4E course 180", "place Task Force 67 6km 180 from Tokyo Express course 000"},
			"Tokyo Express close S1 to 7km then keep 7km from S1 for 5m then withdraw"},
		{"a beaten ship leaves behind smoke", "river-plate", "british", nil, "withdraw make smoke"},
		{"a convoy closes up", "barents-sea", "british", nil, "Convoy formation columns"},
		{"a convoy keeps silence", "barents-sea", "british", nil, "Convoy radio silence"},
		{"squadrons in port lie together", "taranto", "italian", nil, "Second Division deploy"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m := Deploy(t, prepare(t, c.scenario), 1, c.overrides...)
			m.Quiet = true
			picture := m.Advance().Game.Picture(c.side)
			Want(t, strings.Join(picture.Suggest(nil, rules.Able).Lines, "\n"), c.want)
			Want(t, strings.Join(picture.Suggest(nil, rules.Plain).Lines, "\n"), "!"+c.want)
		})
	}
}

func TestItDoesNotRiskAGameThatIsWon(t *testing.T) {
	m := Deploy(t, prepare(t, "river-plate"), 1, "place Spee 10km 000 from Ajax").Advance()
	m.Override("sink Exeter")
	m.Override("sink Achilles")
	Want(t, suggestion(m, "german"), "Spee withdraw")
	Want(t, strings.Join(m.Game.Picture("german").Suggest(nil, rules.Plain).Lines, "\n"), "!Spee withdraw")
}

func TestItLooksElsewhereAfterAnEmptySearch(t *testing.T) {
	picture := Deploy(t, prepare(t, "santa-cruz"), 1).Advance().Game.Picture("japanese")
	side := kit.KnownOf[known.Side](picture)
	sector := func() string {
		lines := strings.Join(picture.Suggest([]string{"Vanguard"}, rules.Able).Lines, "\n")
		return regexp.MustCompile(`search \d+-\d+`).FindString(lines)
	}
	first := sector()
	flown := known.Sector{Launched: side.Now - 3*book.Hour, At: side.Ship("Tone").At, Range: 500_000}
	_, err := fmt.Sscanf(first, "search %f-%f", &flown.From, &flown.To)
	Must(t, err)
	side.Searched = []known.Sector{flown, flown}
	if second := sector(); second == first || second == "" {
		t.Errorf("after an empty %s, it orders %q", first, second)
	}
}

func TestTheAbleAdmiralBeatsThePlainOneAtTaranto(t *testing.T) {
	const seeds = 8
	setup := prepare(t, "taranto")
	both := series(t, setup, seeds, able)
	if mean, margin := gain(both, series(t, setup, seeds, [2]rules.Style{rules.Able, rules.Plain}), 1); mean <= margin {
		t.Errorf("the able Italians gain %.1f ± %.1f", mean, margin)
	}
}

// The Barents Sea has refitted ships, whose cards are of the same class and value as their sisters'.
func TestTheSameSeedsGiveTheSameGames(t *testing.T) {
	const seeds = 6
	setup := prepare(t, "barents-sea")
	if first, again := series(t, setup, seeds, able), series(t, setup, seeds, able); !slices.Equal(first, again) {
		t.Errorf("it played %v, and then %v", first, again)
	}
}
