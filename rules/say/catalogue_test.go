package say

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var update = flag.String("update", "", "write the catalogue files of these packages anew, or of all")

// translated lists the packages whose messages an admiral or a spectator may be sent. Each has a file of its name in every catalogue.
// Package directory is left out, since most of its messages are for those who write cards. The others are in words-ships.toml.
var translated = strings.Fields(`
	bot/internal/chart bot/internal/design bot/internal/desk bot/internal/discord bot/internal/glossary bot/internal/player
	bot/internal/post bot/internal/record bot/internal/report bot/internal/roster bot/internal/runner bot/internal/table
	mail mail/internal/body mail/internal/reply
	rules/internal/amiraute/dispatch rules/internal/amiraute/orders rules/internal/amiraute/query
	rules/internal/amiraute/scenario rules/internal/amiraute/sheet rules/internal/amiraute/wording
	rules/internal/geo rules/internal/kit rules/internal/phrase rules/internal/story rules/words`)

func fileOf(code, folder string) string {
	return "catalogues/" + code + "/" + path.Base(folder) + ".toml"
}

func TestEveryMessageIsInEveryLanguage(t *testing.T) {
	for _, folder := range translated {
		wanted := messagesOf(t, "../../"+folder)
		for _, code := range Languages()[1:] {
			name := fileOf(code, folder)
			if *update == "all" || slices.Contains(strings.Split(*update, ","), path.Base(folder)) {
				rewrite(t, code, name, wanted)
				continue
			}
			has, err := readCatalogue(name)
			if err != nil {
				t.Fatal(err)
			}
			for _, m := range wanted {
				forms, ok := has[m.key]
				if !ok {
					t.Errorf("%s lacks %q; run \"make catalogues\", and fill it in", name, m.key)
					continue
				}
				if fault := mismatch(m, forms); fault != "" {
					t.Errorf("%s: %q %s", name, m.key, fault)
				}
			}
			for key := range has {
				if !slices.ContainsFunc(wanted, func(m source) bool { return m.key == key }) {
					t.Errorf("%s: %q is no longer said", name, key)
				}
			}
		}
	}
}

var verb = regexp.MustCompile(`%[-+# 0]*(?:\[(\d+)\])?[\d.]*(?:\[(\d+)\])?([a-zA-Z%])`)

// arguments gives the verb with which a format shows each of its arguments.
func arguments(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	for _, m := range verb.FindAllStringSubmatch(format, -1) {
		if n, err := strconv.Atoi(m[1] + m[2]); err == nil {
			next = n
		}
		if m[3] != "%" {
			verbs[next] = strings.NewReplacer("q", "s", "v", "s").Replace(m[3])
			next++
		}
	}
	return verbs
}

func mismatch(m source, forms entry) string {
	if !m.format {
		return ""
	}
	wanted := arguments(m.key)
	if !maps.Equal(arguments(forms.Other), wanted) {
		return fmt.Sprintf("has other arguments than %q", forms.Other)
	}
	if counted := m.one != ""; counted != (forms.One != "") {
		return "needs a singular and a plural only if it depends on a count"
	}
	singular := arguments(forms.One)
	for n, how := range wanted {
		// A singular may spell its count out.
		if m.one != "" && singular[n] != how && (how != "d" || singular[n] != "") && arguments(m.one)[n] != "" {
			return fmt.Sprintf("has other arguments than %q", forms.One)
		}
	}
	return ""
}

// rewrite lists a package's messages in the order of its source, with the translations that there are.
func rewrite(t *testing.T, code, name string, wanted []source) {
	known := map[string]entry{}
	for _, other := range append(filesOf(t, code), name) {
		messages, _ := readCatalogue(other) // a new file is not there yet
		maps.Copy(known, messages)
	}
	var text strings.Builder
	file := ""
	for _, m := range wanted {
		if m.file != file {
			file = m.file
			fmt.Fprintf(&text, "\n# %s\n", file)
		}
		value := quote(known[m.key].Other)
		if m.one != "" && known[m.key].Other != "" {
			value = "[" + quote(known[m.key].One) + ", " + value + "]"
		} else if m.one != "" {
			value += " # a list of the singular and the plural; the English singular is " + quote(m.one)
		}
		fmt.Fprintf(&text, "%s = %s\n", quote(m.key), value)
	}
	if err := os.WriteFile(name, []byte(strings.TrimPrefix(text.String(), "\n")), 0o644); err != nil {
		t.Fatal(err)
	}
}

func quote(text string) string {
	if strings.Contains(text, `"`) && !strings.ContainsAny(text, "'\n") {
		return "'" + text + "'"
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`).Replace(text) + `"`
}

func filesOf(t *testing.T, code string) []string {
	names, err := fs.Glob(files, "catalogues/"+code+"/*.toml")
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func TestAMessageHasOneTranslation(t *testing.T) {
	for _, code := range Languages()[1:] {
		first, where := map[string]entry{}, map[string]string{}
		for _, name := range filesOf(t, code) {
			messages, err := readCatalogue(name)
			if err != nil {
				t.Fatal(err)
			}
			for key, forms := range messages {
				if other, seen := first[key]; seen && other != forms {
					t.Errorf("%q is %q in %s and %q in %s; make them agree, or give one a note in braces", key, other, where[key], forms, name)
				}
				first[key], where[key] = forms, name
			}
		}
	}
}

func TestFrench(t *testing.T) {
	r := Reader{catalogue: &catalogue{tag: For("fr").catalogue.tag, printer: For("fr").catalogue.printer, messages: map[string]entry{
		"from %s": {Other: markJoins("de~%s")}, "%d hits": {"%d coup", "%d coups"}, "2 Jan 15:04": {Other: "2 Jan 15h04"},
	}}}
	maps.Copy(r.catalogue.messages, For("fr-CA").catalogue.messages)
	r = r.With(Translations{"fr": {"Convoy": "le convoi"}})
	for _, c := range [][2]string{
		{r.F("from %s", "Exeter"), "d'Exeter"}, {r.F("from %s", "Convoy"), "du convoi"}, {r.F("from %s", "Hood"), "de Hood"},
		{r.F("from %s", "x de Ann"), "de x de Ann"}, {r.N(0, "a hit", "%d hits"), "0 coup"}, {r.N(2, "a hit", "%d hits"), "2 coups"},
		{r.N(0, "an owl", "%d owls"), "0 owls"}, {r.F("{bird}Tern"), "Tern"}, {r.Decimal(12.5, 2), "12,5"}, {English.Decimal(120, 1), "120"},
		{r.Time("2 Jan 15:04", time.Date(1939, 12, 13, 6, 30, 0, 0, time.UTC)), "13 déc. 06h30"}, {For("de").Language(), "en"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
