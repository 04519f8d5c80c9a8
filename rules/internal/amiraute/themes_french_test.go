package amiraute

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/scenario"
	. "amiraute/rules/internal/ruletest"
	"amiraute/rules/words"
	"amiraute/scenarios"
)

// englishWords are those of which the names of forces, bases and places are made.
var englishWords = strings.Fields(`
	the first second third fourth fifth sixth eighth north south east west northern southern eastern western middle mid
	left right main light heavy british russian american dutch open new
	task group fleet squadron flotilla convoy escort patrol carrier cruiser battle line body unit flank vanguard boats
	pack raiders attack striking raiding advance advanced support merchant freighter trooper
	field airfield harbour docks wharf quay battery flak
	bay cape channel edge gap gulf ice island islands junction luck mouth ocean river roads sea sound strait approaches`)

var figure = regexp.MustCompile(`\d+`)

// figuresIn lists the numbers of a text, however their thousands are marked.
func figuresIn(text string) []string {
	figures := figure.FindAllString(strings.NewReplacer(",000", "000", " 000", "000").Replace(text), -1)
	slices.Sort(figures)
	return slices.Compact(figures)
}

func TestEveryScenarioIsInFrench(t *testing.T) {
	for _, id := range themes(t) {
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			text, err := fs.ReadFile(scenarios.Files(), id+".toml")
			Must(t, err)
			var heading struct {
				Summary string
				Options map[string][]string
				Fr      struct{ Title, Summary string }
			}
			Must(t, toml.Unmarshal(text, &heading))
			if heading.Fr.Title == "" {
				t.Error("it has no French title")
			}
			checkFrench(t, heading.Summary, heading.Fr.Summary)
			var everything []string
			for option := range heading.Options {
				everything = append(everything, option+"=on")
			}
			setup := prepare(t, id, everything...)
			checkTextsAndNames(t, scenarioOf(setup))
			checkNamesInOrders(t, setup)
		})
	}
}

// checkFrench catches a text that was never translated, and one whose English has since changed its figures.
func checkFrench(t *testing.T, english, french string) {
	t.Helper()
	if english != "" && (french == "" || !slices.Equal(figuresIn(english), figuresIn(french))) {
		t.Errorf("the French of %q is %q", english, french)
	}
}

func checkTextsAndNames(t *testing.T, s *scenario.Scenario) {
	t.Helper()
	french := s.Translations["fr"]
	var names []string
	for _, place := range s.Places {
		names = append(names, place.Name)
	}
	for _, card := range s.Chance {
		checkFrench(t, card.Text, french[card.Text])
	}
	for _, side := range s.Sides {
		checkFrench(t, side.Briefing, french[side.Briefing])
		checkFrench(t, side.Dossier, french[side.Dossier])
		for _, force := range side.Forces {
			if first := force.Ships[0]; first.Shore != nil || first.Name != force.Name {
				names = append(names, force.Name)
				checkSubject(t, force.Name, french[force.Name])
			}
		}
	}
	isEnglish := func(word string) bool { return slices.Contains(englishWords, word) }
	for _, name := range names {
		if french[name] == "" && slices.ContainsFunc(strings.Fields(words.Fold(name)), isEnglish) {
			t.Errorf("%s has no French name", name)
		}
	}
}

// checkSubject catches the French name of a force whose article is not known, or which would need its verbs in the plural.
func checkSubject(t *testing.T, english, name string) {
	t.Helper()
	if name == "" || words.Fold(name) == words.Fold(english) { // A proper name may only gain an accent.
		return
	}
	subject, _, _ := strings.Cut(inFrench.F("%s dives.", name), " ")
	if subject != "Le" && subject != "La" && !strings.HasPrefix(subject, "L'") {
		t.Errorf("%s should start with a singular noun of rules/say/articles.go", name)
	}
}

// checkNamesInOrders is needed because a French name may hold words of the grammar, as "Cap Spada" and "Force d'attaque" do.
func checkNamesInOrders(t *testing.T, setup rules.Setup) {
	t.Helper()
	s, game := scenarioOf(setup), setup.New(rules.Seed{})
	for _, side := range s.Sides {
		picture := game.Picture(side.ID)
		same := func(line, name string) {
			other, translated := s.Translations["fr"][name]
			if !translated {
				return
			}
			want := picture.File(nil, strings.Replace(line, "NAME", name, 1))
			got := picture.File(nil, strings.Replace(line, "NAME", other, 1))
			if got.Verdict != want.Verdict || got.Line != want.Line {
				t.Errorf("%q with %s gives %+v, but with %s %+v", line, name, want, other, got)
			}
		}
		for _, force := range side.Forces {
			if force.After == 0 {
				same("NAME halte au feu", force.Name)
			}
		}
		for _, place := range s.Places {
			same(side.Forces[0].Name+" vers NAME", place.Name)
		}
	}
}
