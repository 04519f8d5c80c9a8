package desk_test

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"amiraute/bot/internal/desk"
	"amiraute/bot/internal/player"
	"amiraute/bot/internal/rig"
	"amiraute/rules/systems"
)

var update = flag.Bool("update", false, "write docs/commands.md from the command table")

const reference = "../../../docs/commands.md"

const preface = `# Commands

Mail, Discord and the console take the same lines. Capitals are blanks to fill in, brackets mark what may be left out, and a bar
separates choices. The [admiral's guide](admirals.md#giving-orders) shows how to write names, distances, positions and times.

The lines of every game come first, by who may send them. Then come those of each rule system: [Amirauté](#admiral-in-amiraute),
[Pratt](#admiral-in-pratt), [Simon](#admiral-in-simon) and [Jane](#admiral-in-jane). ` + "`make docs`" + ` writes this page.
`

var roleHeadings = map[desk.Role]string{
	desk.Anyone: "Anyone", desk.Member: "Anyone with a seat", desk.Admiral: "Admiral", desk.Host: "Host", desk.Referee: "Referee",
}

// plainBlank is a blank that a reader can fill in with no example.
var plainBlank = regexp.MustCompile(`\b(UNIT|SHIP|FORCE|FLIGHT|CONTACT|TARGET|PLAYER|NEWCOMER|GAME|SIDE|TEXT|NAME|TOPIC|` +
	`DURATION|DISTANCE|RANGE|POSITION|PLACE|DEGREES|KNOTS|INCHES|COUNT|POINTS|HITS|MOVES|PERCENT|N)\b`)

// longUsage is the length from which a form is hard to read without its example.
const longUsage = 60

func needsExample(form desk.Form) bool {
	rest := plainBlank.ReplaceAllString(form.Usage, "")
	return form.Example != "" && form.Example != form.Name && (rest != strings.ToLower(rest) || len(form.Usage) >= longUsage)
}

// inEverySystem reports whether all the rule systems have this very line.
func inEverySystem(form desk.Form, forms []desk.Form) bool {
	count := 0
	for _, other := range forms {
		if other.Usage == form.Usage && other.Help == form.Help {
			count++
		}
	}
	return count == len(systems.All())
}

// entry is a form's item in the manual.
func entry(form desk.Form) string {
	text := fmt.Sprintf("- `%s`: %s\n", form.Usage, form.Help)
	if needsExample(form) {
		text += fmt.Sprintf("  Example: `%s`\n", form.Example)
	}
	return text
}

// topicHeading is the heading under which an order stands, or "" if its system has no topics.
func topicHeading(form desk.Form) string {
	if !form.Order || form.Topic == "" {
		return ""
	}
	return "\n### " + strings.ToUpper(form.Topic[:1]) + form.Topic[1:] + "\n\n"
}

func TestTheManualListsEveryCommand(t *testing.T) {
	r := rig.New(t)
	var headings []string
	sections := map[string]string{}
	forms := r.Desk.Forms()
	for _, form := range forms {
		heading := roleHeadings[form.Role]
		if form.System != "" && !inEverySystem(form, forms) {
			heading += ", in " + form.System
		}
		if sections[heading] == "" {
			headings = append(headings, heading)
		}
		for _, part := range []string{topicHeading(form), entry(form)} {
			if !strings.Contains(sections[heading], part) {
				sections[heading] += part
			}
		}
		if len(form.Help) > 100 {
			t.Errorf("the help of %q is too long for Discord", form.Name)
		}
	}
	want := preface
	for _, heading := range headings {
		want += "\n## " + heading + "\n\n" + strings.TrimPrefix(sections[heading], "\n")
	}
	if *update {
		r.Must(os.WriteFile(reference, []byte(want), 0o644))
	}
	if got, err := os.ReadFile(reference); err != nil || string(got) != want {
		t.Errorf("docs/commands.md is out of date; run make docs (%v)", err)
	}
}

var exampleLine = regexp.MustCompile(`^([\w:@.]+)> (.*)`)

func readPage(r *rig.Rig, path string) string {
	text, err := os.ReadFile("../../../" + path)
	r.Must(err)
	return string(text)
}

// unspaced lets a page break a long line of a letter where it likes.
func unspaced(text string) string { return strings.Join(strings.Fields(text), " ") }

// playPage plays a page as one story, and gives all that was sent and quoted from. An indented line with a name before it
// is sent, with the next lines of the same sender. Any other must be in the answer, or in the letters that Ann then gets.
func playPage(r *rig.Rig, page string) (story string) {
	var from, answer string
	var lines []string
	sent := 0
	send := func() {
		if lines == nil {
			return
		}
		answer = r.OK(player.ID(from), lines...)
		answer = unspaced(answer + r.News("ann"))
		story += strings.Join(lines, " ") + " " + answer + " "
		lines = nil
		sent++
	}
	for line := range strings.Lines(page) {
		example, indented := strings.CutPrefix(strings.TrimRight(line, "\r\n"), "    ")
		m := exampleLine.FindStringSubmatch(example)
		if !indented || m == nil || m[1] != from {
			send()
		}
		if indented && m != nil {
			from = m[1]
			lines = append(lines, m[2])
		} else if indented {
			r.Want(answer, unspaced(example))
		}
	}
	send()
	if sent < 10 {
		r.Errorf("only %d messages were found", sent)
	}
	return story
}

// gamesUnderWay starts the games from which the admiral's guide takes its later examples.
func gamesUnderWay(t *testing.T, language string) *rig.Rig {
	r := rig.New(t)
	options := " seed=1 language=" + language
	r.OK("ref", "new second river-plate"+options, "ref seat cy british", "ref seat max british Exeter", "ref seat kim german", "ref start")
	r.OK("ref", "new oran convoy-1940"+options, "ref seat dan french", "ref seat eve italian", "ref start")
	r.OK("ref", "new cruz santa-cruz"+options, "ref seat fay japanese", "ref seat gus american", "ref start")
	return r
}

func TestTheGuidesExamples(t *testing.T) {
	t.Run("referees", func(t *testing.T) {
		r := rig.New(t)
		playPage(r, readPage(r, "docs/referees.md"))
	})
	t.Run("admirals in French", func(t *testing.T) {
		r := gamesUnderWay(t, "fr")
		playPage(r, readPage(r, "docs/admirals.fr.md"))
	})
	t.Run("admirals and README", func(t *testing.T) {
		r := gamesUnderWay(t, "en")
		story := playPage(r, readPage(r, "docs/admirals.md"))
		_, sample, found := strings.Cut(readPage(r, "README.md"), "## A move")
		if !found {
			t.Fatal("the README has no sample move")
		}
		for line := range strings.Lines(sample) {
			if strings.HasPrefix(line, "    ") {
				r.Want(story, unspaced(line))
			}
		}
	})
}
