package desk_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"amiraute/rules/say"
)

var frenchLetters = flag.String("french", "", "write what is sent in each French game to a file whose name starts so")

var (
	aWord = regexp.MustCompile(`\pL{2,}`)
	// untranslated matches what is the same in any language: scenarios' ids, files, addresses, hashes and the command line.
	untranslated = regexp.MustCompile(`river-plate|rennell-island|convoy-1940|guadalcanal-\w+|\.html|\S+\.org|[0-9a-f]{64}|amiraute verify`)
	// plainlyEnglish are flagged even if a catalogue has let them in.
	plainlyEnglish = strings.Fields("the and of to at is with from your you for by then when all she her ready speed ref")
)

func TestAnEnglishWordIsFoundInAnyCase(t *testing.T) {
	const english = "South Dakota sails for Henderson Field, in the South. Weather: fog=off"
	for french, want := range map[string][]string{
		"South Dakota fait route sur l'Aérodrome Henderson.": nil,
		"South Dakota fait route sur Henderson Field.":       {"field"},
		"Le Groupe South stoppe. WEATHER":                    {"south", "weather"},
		"Options : fog=non.":                                 {"fog"},
	} {
		var got []string
		for _, found := range englishWords(t, english, french) {
			got = append(got, found.word)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q has %q, want %q", french, got, want)
		}
	}
}

func wantNoEnglish(t *testing.T, english, french string) {
	t.Helper()
	if *frenchLetters != "" {
		if err := os.WriteFile(*frenchLetters+filepath.Base(t.Name()), []byte(french), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, found := range englishWords(t, english, french) {
		t.Errorf("%q is English, in: %.200s", found.word, found.line)
	}
}

type englishWord struct{ word, line string }

// englishWords looks in a French text for the words of its English twin that are neither French too nor part of a whole name.
func englishWords(t *testing.T, english, french string) (found []englishWord) {
	names, known := properNames(t), frenchVocabulary(t)
	wordsOf := func(text string) []string {
		return aWord.FindAllString(strings.ToLower(names.Replace(untranslated.ReplaceAllString(text, " "))), -1)
	}
	suspect := map[string]bool{}
	for _, word := range wordsOf(english) {
		suspect[word] = !known[word]
	}
	for _, word := range plainlyEnglish {
		suspect[word] = true
	}
	for line := range strings.Lines(french) {
		for _, word := range wordsOf(line) {
			if suspect[word] {
				found = append(found, englishWord{word, line})
				suspect[word] = false
			}
		}
	}
	return found
}

var otherSystem = regexp.MustCompile(`(?m)^system = "(pratt|simon|jane)"`)

// readAll decodes the files that match a pattern, from the root of the repository. It leaves out other systems' scenarios.
func readAll[T any](t *testing.T, pattern string) (all []T) {
	names, _ := filepath.Glob("../../../" + pattern) // the patterns are sound
	for _, name := range names {
		var file T
		data, err := os.ReadFile(name)
		if otherSystem.Match(data) {
			continue
		}
		if err != nil || toml.Unmarshal(data, &file) != nil {
			t.Fatalf("%s cannot be read", name)
		}
		all = append(all, file)
	}
	return all
}

// namedThings is the part of a scenario, or of a file of cards, that gives names.
type namedThings struct {
	Classes []struct {
		Class string
		Ships []string
	}
	Aircraft, Places []struct{ Name string }
	Sides            []struct{ Forces []struct{ Ships []string } }
	Fr               struct{ Names map[string]string }
}

// shipsName matches that of an entry in a force, such as "11 x Maru: Transport".
var shipsName = regexp.MustCompile(`^(?:\d+ x )?([^:]*)`)

// properNames takes out of a text the names of ships, classes, aircraft and places that have no French.
func properNames(t *testing.T) *strings.Replacer {
	var names []string
	translated := map[string]bool{}
	for _, file := range slices.Concat(readAll[namedThings](t, "scenarios/*.toml"), readAll[namedThings](t, "scenarios/*/*.toml")) {
		for _, class := range file.Classes {
			names = append(names, class.Class)
			names = append(names, class.Ships...)
		}
		for _, thing := range slices.Concat(file.Aircraft, file.Places) {
			names = append(names, thing.Name)
		}
		for _, side := range file.Sides {
			for _, force := range side.Forces {
				for _, entry := range force.Ships {
					names = append(names, shipsName.FindStringSubmatch(entry)[1])
				}
			}
		}
		for name := range file.Fr.Names {
			translated[name] = true
		}
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var pairs []string
	for _, name := range names {
		// A class such as "K" would take letters out of other words.
		if len(name) > 2 && !translated[name] && !say.For("fr").Knows("{class}"+name) {
			pairs = append(pairs, name, " ", strings.ToUpper(name), " ")
		}
	}
	return strings.NewReplacer(pairs...)
}

// frenchVocabulary is the words of the French catalogue and of the scenarios' French, and a few more that both languages have.
func frenchVocabulary(t *testing.T) map[string]bool {
	texts := []string{"ann bob luc max mer km mm cl six effort"}
	for _, messages := range readAll[map[string]any](t, "rules/say/catalogues/fr/*.toml") {
		texts = append(texts, valuesOf(messages)...)
	}
	for _, scenario := range readAll[map[string]any](t, "scenarios/*.toml") {
		texts = append(texts, valuesOf(scenario["fr"])...)
	}
	known := map[string]bool{}
	for _, word := range aWord.FindAllString(strings.ToLower(strings.Join(texts, " ")), -1) {
		known[word] = true
	}
	return known
}

// valuesOf leaves out the keys of tables, which are English.
func valuesOf(value any) (texts []string) {
	table, isTable := value.(map[string]any)
	if !isTable {
		return []string{fmt.Sprint(value)}
	}
	for _, item := range table {
		texts = append(texts, valuesOf(item)...)
	}
	return texts
}
