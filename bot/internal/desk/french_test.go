package desk_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"amiraute/bot/internal/desk"
	"amiraute/bot/internal/outbox"
	"amiraute/bot/internal/player"
	"amiraute/bot/internal/report"
	"amiraute/bot/internal/rig"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/storage"
)

// Each game is played twice, by admirals who send back what "suggest" shows them.
func TestAGameInFrenchIsTheSameGameWithNoEnglishWord(t *testing.T) {
	for _, b := range []battle{
		{"river-plate", "british", "german", 10},
		{"convoy-1940", "french", "italian", 8},
		{"rennell-island", "american", "japanese", 5},
		{"guadalcanal-72h", "american", "japanese", 2},
	} {
		t.Run(b.scenario, func(t *testing.T) {
			t.Parallel()
			english, french := playIn(t, "en", b), playIn(t, "fr", b)
			if len(english.stops) < 3 || !slices.Equal(english.stops, french.stops) {
				t.Errorf("the games differ in their orders or their draws:\n%s", firstDifference(english.stops, french.stops))
			}
			wantNoEnglish(t, english.text.String(), french.text.String())
		})
	}
}

func TestTheHelpInFrenchHasNoEnglishWord(t *testing.T) {
	read := func(code string) string {
		g := &spokenGame{Rig: rig.New(t), reader: say.For(code)}
		g.send("ann", "language "+code)
		g.send("ann", "help", "help orders", "help glossary", "help settings", "help fog", "help time", "games", "scenarios midway")
		asked := map[string]bool{"ref": true} // The rules' overrides are English.
		for _, form := range g.Desk.Forms() {
			if form.System != "" && form.System != "amiraute" || form.Role == desk.Referee || form.Topic == "" || asked[form.Topic] {
				continue
			}
			asked[form.Topic] = true
			g.send("ann", "help "+form.Topic)
		}
		for _, form := range g.Desk.Forms() {
			if form.System == "amiraute" && form.Role == desk.Anyone && form.Name != "range" && form.Usage != form.Name {
				g.send("ann", form.For(g.reader).Example)
			}
		}
		return g.text.String()
	}
	wantNoEnglish(t, read("en"), read("fr"))
}

func TestOptionsAreTypedAndShownInEitherLanguage(t *testing.T) {
	const (
		english = "air=on, british_night=7km, daylight=sun, duration=6h, fog=off, plot=5m, start=07:00, visibility=12.5km"
		french  = "aviation=oui, nuit_britannique=7km, éclairement=soleil, durée=6 h, " +
			"brouillard=non, tour_tactique=5 min, début=07h00, visibilité=12,5km"
	)
	for typed, shownInEnglish := range map[string]string{english: english, french: "air=on, british_night=7km, daylight=sun"} {
		r := rig.New(t)
		r.OK("ann", "langue fr")
		r.OK("max", "new g cape-spada "+typed, "ref seat ann british", "ref seat bob italian", "ref start")
		r.Want(r.Inbox("ann"), "Options : "+french+".", "à 07h00")
		r.Want(r.Inbox("bob"), "Options: "+shownInEnglish)
		r.Want(r.OK("ann", "scénarios cape-spada"), "aviation=non (par défaut) ou oui", "!air=")
	}
}

func TestOverridesForcedDrawsAndSurvivorsInFrench(t *testing.T) {
	closing := func(code string) (*rig.Rig, string) {
		r := rig.New(t)
		r.OK("ann", "language "+code)
		r.OK("max", "new mer guadalcanal-3 seed=3", "ref seat ann american", "ref seat computer japanese", "ref start")
		r.OK("max", "ref roll air attack 1", "ref shuffle", "ref place Portland 2km 310 from Suzuya", "ref roll gunfire 1", "confirm ref sink Laffey")
		r.OK("ann", "Portland engage nearest", "Henderson Field launch 20 Dauntless strike S1")
		r.OK("max", "confirm ref run 3h")
		r.OK("max", "confirm ref end")
		return r, rig.Text(r.Last("ann").Page)
	}
	_, english := closing("en")
	r, french := closing("fr")
	r.Want(french, "Bâtiment coulé : Laffey", "Tirage imposé : artillerie 1", "mer-rejeu.html")
	r.Want(french, "14 nov. 1942 à 06h05 · artillerie", "batterie 1", "Aérodrome Henderson, vol n° 1 du 14 nov. 06h00")
	// What the referee typed after a command's name stays as he typed it.
	wantNoEnglish(t, english, strings.ReplaceAll(french, " from Suzuya", ""))

	_, next, _ := strings.Cut(french, "nouvelle partie NOM ")
	next, _, _ = strings.Cut(next, "\n")
	r.Want(next, "guadalcanal-4 avaries=", "Laffey/100%")
	r.OK("max", "nouvelle partie suite "+next, "ref seat cy american", "ref seat computer japanese", "ref start")
	r.Want(r.Inbox("cy"), "Options: carry=")
}

// battle is a scenario, its admirals' sides, and how many moves they play before they agree to end it.
type battle struct {
	scenario, ann, bob string
	moves              int
}

// spokenGame keeps all that its admirals are sent.
type spokenGame struct {
	*rig.Rig
	reader say.Reader
	text   strings.Builder
	// stops holds the orders and the draws of each.
	stops []string
}

func playIn(t *testing.T, code string, b battle) *spokenGame {
	g := &spokenGame{Rig: rig.New(t), reader: say.For(code)}
	admirals := []player.ID{"ann", "bob"}
	g.OK("max", fmt.Sprintf("new mer %s seed=3 language=%s", b.scenario, code), "ref invite ann "+b.ann, "ref seat bob "+b.bob)
	g.send("ann", "accept mer")
	g.send("luc", "watch mer")
	g.OK("max", "ref start")
	over := func() bool { return g.Last("ann").Kind == outbox.Closing }
	for move := range b.moves {
		for _, who := range admirals {
			if !over() {
				g.answer(who, move == b.moves/2)
			}
		}
	}
	for _, who := range admirals {
		if !over() {
			g.send(who, "offer end")
		}
	}
	if !over() {
		t.Fatal("the game has no closing report")
	}
	for _, who := range append(admirals, "luc") {
		for _, letter := range g.Letters(who) {
			g.note(letter.Page)
		}
	}
	g.Must(g.Room.Store.View(g.Context(), func(tx *storage.Tx) error {
		stops, err := tx.Stops(1)
		for _, stop := range stops {
			g.stops = append(g.stops, stop.Cause+"\n"+string(stop.Draws))
		}
		return err
	}))
	return g
}

// answer sends back the staff's draft, if the admiral is awaited.
func (g *spokenGame) answer(who player.ID, curious bool) {
	draft := g.send(who, "suggest")
	if draft.Awaits == 0 {
		return
	}
	if curious {
		g.send(who, "orders", "status", "chart", "chart wide", "doctrine", "news", "team", "games")
	}
	var lines []string
	for _, section := range draft.Pages[0].Sections {
		for _, line := range section.Lines {
			if line.Literal {
				lines = append(lines, line.Text)
			}
		}
	}
	g.send(who, lines...)
}

func (g *spokenGame) send(who player.ID, lines ...string) desk.Reply {
	g.Helper()
	reply := g.Send(desk.Message{From: who, Text: strings.Join(lines, "\n")})
	if reply.Refused {
		g.Errorf("%s was refused:\n%s", who, rig.Text(reply.Pages[0]))
	}
	for _, page := range reply.Pages {
		g.note(page)
	}
	return reply
}

func (g *spokenGame) note(page report.Page) {
	g.text.WriteString(rig.Text(page))
	for _, choice := range page.Choices {
		fmt.Fprintln(&g.text, choice.Label)
	}
	for _, figure := range page.Figures {
		g.noteChart(figure)
	}
}

func (g *spokenGame) noteChart(figure rules.Figure) {
	labels := []string{figure.Title}
	for _, mark := range figure.Marks {
		labels = append(labels, mark.Label, mark.Note)
	}
	for _, key := range figure.Legend {
		labels = append(labels, key.Text)
	}
	fmt.Fprintln(&g.text, strings.Join(labels, "\n"))
}
