package amiraute

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/logbook"
	"amiraute/rules/internal/amiraute/query"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/amiraute/wording"
	"amiraute/rules/internal/kit"
	. "amiraute/rules/internal/ruletest"
	"amiraute/rules/say"
	"amiraute/scenarios"
)

var (
	inFrench    = say.For("fr")
	frenchGames = flag.String("french", "", "play these scenarios, and write their French letters to the files that -letters starts")
)

// commonEnglish holds words that few English sentences or labels are without, and that are not French.
var commonEnglish = strings.Fields(`the of and to is are was has have from with by at in for not no it its her she your you will cannot
	north south east west kn nm ship ships aircraft carrier cruiser battleship submarine escort merchant airfield battery
	heavy light large small shallow deep sunk lost hit hits strike search scout shadower patrol fighter bomber enemy own
	guns torpedo torpedoes speed ago sight plot damaged ready men day days hours dec aug`)

// englishNames are those that hold such a word, and have no French.
var englishNames = strings.NewReplacer("Point guns", "", "Prince of Wales", "", "Duke of York", "", "North Carolina", "", "South Dakota", "")

// englishIn lists the English words of a text, and any fault of its format.
func englishIn(text string) (found []string) {
	prose := strings.ToLower(englishNames.Replace(text))
	for _, word := range strings.FieldsFunc(prose, func(c rune) bool { return !unicode.IsLetter(c) }) {
		if slices.Contains(commonEnglish, word) && !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	if strings.Contains(text, "%!") {
		found = append(found, "%!")
	}
	return found
}

// allWords is all the text of a view, with that of its charts.
func allWords(view rules.View) string {
	lines := []string{"== " + view.Time + " " + view.Banner}
	for _, section := range append([]rules.Section{{Lines: view.Opening}}, view.Sections...) {
		if section.Heading != "" {
			lines = append(lines, "# "+section.Heading+" "+section.Aside)
		}
		for _, line := range section.Lines {
			if line.Literal {
				line.Text = "« " + line.Text + " »"
			}
			lines = append(lines, strings.TrimPrefix(line.Label+" | "+line.Text, " | "))
		}
	}
	for _, figure := range view.Figures {
		labels := []string{"~", figure.Title}
		for _, mark := range figure.Marks {
			labels = append(labels, mark.Label, mark.Note)
		}
		for _, ring := range figure.Rings {
			labels = append(labels, ring.Label)
		}
		for _, key := range figure.Legend {
			labels = append(labels, key.Text)
		}
		lines = append(lines, strings.Join(slices.DeleteFunc(labels, func(label string) bool { return label == "" }), " · "))
	}
	return strings.Join(lines, "\n") + "\n"
}

func TestEveryFactIsWordedInFrench(t *testing.T) {
	s := kit.ScenarioOf[scenario.Scenario](prepare(t, "river-plate"))
	check := func(name string, text say.Text) {
		french := text.In(inFrench)
		if englishIn(french) != nil || french != wording.Capital(french) {
			t.Errorf("%s is worded %q", name, french)
		}
	}
	for name, zero := range known.Facts {
		check(name, wording.News(s, &known.Event{At: s.Start, Unit: "Ajax", Fact: exampleOf(zero)}))
	}
	for name, zero := range logbook.Entries {
		check(name, wording.Entry(s, exampleOf(zero)))
	}
}

func TestEveryCardAndSideHasItsFrenchNouns(t *testing.T) {
	cards, err := directory.Read(scenarios.Files())
	Must(t, err)
	kinds := []directory.Kind{directory.AABattery(1, 20).Kind(), directory.BySize(0), directory.BySize(1), directory.BySize(3), directory.BySize(4)}
	for _, kind := range slices.Concat(directory.ShipTypes, directory.ShoreTypes, directory.ReportedTypes) {
		kinds = append(kinds, directory.Kind{Type: kind})
	}
	var needed []string
	for _, card := range cards.Classes {
		kinds = append(kinds, card.Kind())
	}
	for _, kind := range kinds {
		needed = append(needed, kind.String(), strings.Replace(kind.Count(2).String(), "2", "%d", 1))
	}
	for _, card := range cards.Aircraft {
		needed = append(needed, "{basing}"+string(card.Basing), "{role}"+string(card.Roles[len(card.Roles)-1]))
	}
	needed = append(needed, "Allied", "American", "British", "French", "German", "Italian", "Japanese")
	for _, command := range query.Commands {
		needed = append(needed, command.Usage, command.Example)
	}
	for _, english := range needed {
		if !inFrench.Knows(english) {
			t.Errorf("there is no French for %q", english)
		}
	}
}

func TestCountsAgreeInFrench(t *testing.T) {
	for want, phrase := range map[string]say.Phrase{
		"aucune torpille": wording.Torpedoes(0), "une torpille": wording.Torpedoes(1), "1,5 point": wording.Points(1.5), "2 points": wording.Points(2),
		"3 croiseurs de bataille": directory.Kind{Type: directory.Battleship, Called: "battlecruiser"}.Count(3),
		"vent d'ouest 12 nd":      wording.Wind(270, 12), "le raid d'Enterprise": wording.Flight(known.FlightName{Deck: "Enterprise"}),
	} {
		if got := phrase.In(inFrench); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// frenchLetters has the computer play a game for some stops, and gives all that each side is sent.
func frenchLetters(t *testing.T, setup rules.Setup, seed uint64, style rules.Style, stops int) map[rules.Side]string {
	m, letters := Deploy(t, setup, seed), map[rules.Side]string{}
	m.Quiet = true
	for m.Advance(); m.Stop.Outcome == nil && m.Stops < stops; m.Advance() {
		for _, side := range setup.Sides() {
			if !m.Asked(side) {
				continue
			}
			picture := m.Last[side].For(inFrench)
			if letters[side] == "" {
				letters[side] = allWords(picture.Briefing())
			}
			letters[side] += allWords(picture.Dispatch())
			if m.Stops%5 == 0 {
				letters[side] += allWords(picture.Status())
			}
			plot := m.Last[side].Suggest(nil, style)
			m.Order(side, plot.Ready, plot.Lines...)
		}
	}
	return letters
}

func TestAGameOfEveryArmHoldsNoEnglish(t *testing.T) {
	unseen := []string{"tire sur", "torpille", "un écho", "grenad", "éclaireur de", "Alerte aérienne", "Contact radar", "à l'estime", "À terre"}
	for seed := uint64(0); seed < max(1, *seeds) || len(unseen) > 0 && seed < 20; seed++ {
		for side, letters := range frenchLetters(t, everyArm(t), seed, rules.Random, 25) {
			unseen = slices.DeleteFunc(unseen, func(arm string) bool { return strings.Contains(letters, arm) })
			for line := range strings.Lines(letters) {
				if found := englishIn(line); found != nil {
					t.Errorf("seed %d: the %s side reads %q in: %s", seed, side, found, line)
				}
			}
		}
	}
	if len(unseen) > 0 {
		t.Errorf("no letter said %q", unseen)
	}
}

// This is for whoever corrects the French: go test -run FrenchLetters -french savo,midway -letters /tmp/fr-
func TestFrenchLetters(t *testing.T) {
	if *frenchGames == "" || *lettersFile == "" {
		t.Skip("give -french and -letters")
	}
	for id := range strings.SplitSeq(*frenchGames, ",") {
		for side, letters := range frenchLetters(t, prepare(t, id), 1, rules.Able, 40) {
			Must(t, os.WriteFile(fmt.Sprintf("%s%s-%s.txt", *lettersFile, id, side), []byte(letters), 0o600))
		}
	}
}

func TestQuestionsAreAskedAndAnsweredInFrench(t *testing.T) {
	for _, c := range []struct{ french, english, says string }{
		{"fiche Exeter", "card Exeter", "croiseur lourd"},
		{"fiche grand cargo", "card large freighter", "Grand cargo"},
		{"fiche Kate", "card Kate", "avion torpilleur"},
		{"liste des navires cuirassés japonais", "ships japanese battleships", "Japon"},
		{"navires croiseurs lourds britanniques", "ships british heavy cruisers", "Royaume-Uni"},
		{"navires", "ships", "Ce sont des classes"},
		{"chances canon de=Exeter sur=Spee distance=15,5km vitesse=24 nuit=oui", "odds gun from=Exeter at=Spee distance=15.5km speed=24 night=on", "15,5 km"},
		{"chances torpille torpille=45 distance=2km sur=Spee angle=90 mer=5", "odds torpedo torpedo=45 distance=2km at=Spee angle=90 sea=5", "Parcours"},
		{"chances mine largeur=20 intervalle=100 angle=90", "odds mine beam=20 spacing=100 angle=90", "heurter"},
		{"chances aviation mode=piqué taille=T2 vitesse=20 dca=2", "odds air mode=dive size=T2 speed=20 aa=2", "sans DCA"},
		{"chances DCA canons=20 avions=9", "odds aa guns=20 aircraft=9", "2,22 par avion"},
		{"chances chasse nous=100 eux=60", "odds dogfight ours=100 theirs=60", "des nôtres"},
	} {
		french, err := query.Answer(inFrench, scenarios.Files(), c.french)
		Must(t, err)
		english, err := query.Answer(say.English, scenarios.Files(), c.english)
		Must(t, err)
		if string(french.JSON) != string(english.JSON) {
			t.Errorf("%q is not %q:\n%s", c.french, c.english, firstDifference(string(french.JSON), string(english.JSON)))
		}
		text := allWords(french.View)
		if Want(t, text, c.says); englishIn(text) != nil {
			t.Errorf("%q is answered with %q in:\n%s", c.french, englishIn(text), text)
		}
	}
	_, err := query.Answer(inFrench, scenarios.Files(), "odds gun from=Exeter at=Spee distance=15km vitese=24")
	Want(t, inFrench.Error(err), "vitesse")
}

// frenchViews is what a side is shown in French. The briefing and the status are slow, and are taken at every fifth stop.
func frenchViews(t testing.TB, m *Match, side rules.Side) string {
	french := m.Last[side].For(inFrench)
	views := []rules.View{french.Dispatch()}
	if m.Stops%5 == 1 {
		views = append(views, french.Briefing(), french.Status())
	}
	all, err := json.Marshal(views)
	Must(t, err)
	return string(all)
}
