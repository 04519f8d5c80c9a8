package table

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"amiraute/bot/internal/record"
	"amiraute/rules"
	"amiraute/rules/say"
)

// overrides lists all that the referee did, undone or not.
func overrides(r say.Reader, game *record.Game) rules.Section {
	section := rules.Section{Heading: r.F("The referee's overrides")}
	looks := map[string]int{}
	for _, act := range game.Acts {
		if act.Look && act.Reason == "" {
			looks[act.Line]++
			continue
		}
		text := actLine(r, act.Line)
		if act.Reason != "" {
			text = r.F("%s, because %s", text, act.Reason)
		}
		if game.Stops[act.Stop].Undone {
			text = r.F("%s (at a stop since undone)", text)
		}
		section.Lines = append(section.Lines, rules.Line{Label: retimed(r, act.Time), Text: text})
	}
	for _, look := range slices.Sorted(maps.Keys(looks)) {
		text := r.N(looks[look], "%s, %d time", "%s, %d times", actLine(r, look), looks[look])
		section.Lines = append(section.Lines, rules.Line{Label: r.F("Looked"), Text: text})
	}
	return section
}

func forcedDraws(r say.Reader, game *record.Game, sides []rules.Side) rules.Section {
	section := rules.Section{Heading: r.F("Forced draws")}
	for _, stop := range game.Stops {
		for _, draw := range stop.Draws {
			if draw.Forced && !stop.Undone {
				draw.Key = drawKey(r, draw.Key, sides)
				section.Lines = append(section.Lines, DrawLine(r, draw))
			}
		}
	}
	return section
}

// describedActs are those that the record describes in its own English, and does not quote.
var describedActs = []struct {
	stored *regexp.Regexp
	word   func(r say.Reader, parts []string) string
}{
	{regexp.MustCompile(`^ref undo, back to (.*), with fresh dice$`), func(r say.Reader, parts []string) string {
		return r.F("ref undo, back to %s, with fresh dice", retimed(r, parts[1]))
	}},
	{regexp.MustCompile(`^ref undo, back to (.*)$`), func(r say.Reader, parts []string) string {
		return r.F("ref undo, back to %s", retimed(r, parts[1]))
	}},
	{regexp.MustCompile(`(?s)^ref tell one person: (.*)$`), func(r say.Reader, parts []string) string {
		return r.F("ref tell one person: %s", parts[1])
	}},
	{regexp.MustCompile(`^ref roll (.+) (\d+)$`), func(r say.Reader, parts []string) string {
		return r.F("ref roll %s %s", keyPart(r, parts[1], nil), parts[2])
	}},
	{regexp.MustCompile(`^ref unseat: an admiral of the (.*) side$`), func(r say.Reader, parts []string) string {
		return r.F("ref unseat: an admiral of the %s side", r.Word(parts[1]))
	}},
	{regexp.MustCompile(`^ref substitute: a new admiral on the (.*) side$`), func(r say.Reader, parts []string) string {
		return r.F("ref substitute: a new admiral on the %s side", r.Word(parts[1]))
	}},
	{regexp.MustCompile(`^ref seat: a new admiral for (.*) on the (.*) side$`), func(r say.Reader, parts []string) string {
		forces := strings.Split(strings.ReplaceAll(parts[1], " and ", ", "), ", ")
		return r.F("ref seat: a new admiral for %s on the %s side", r.And(forces), r.Word(parts[2]))
	}},
	{regexp.MustCompile(`^ref seat: a new admiral for the (.*) side$`), func(r say.Reader, parts []string) string {
		return r.F("ref seat: a new admiral for the %s side", r.Word(parts[1]))
	}},
}

// actLine words a stored act for a reader. What the referee typed after the command's name stays as he typed it.
func actLine(r say.Reader, line string) string {
	if r.Language() == say.English.Language() {
		return line
	}
	for _, act := range describedActs {
		if parts := act.stored.FindStringSubmatch(line); parts != nil {
			return act.word(r, parts)
		}
	}
	words := strings.Split(line, " ")
	for n := min(3, len(words)); n > 0; n-- {
		name, typed := strings.Join(words[:n], " "), strings.Join(words[n:], " ")
		switch {
		case r.Knows("{command}" + name):
			return strings.TrimSpace(r.Word("{command}"+name) + " " + typed)
		case r.Knows("{act}"+name) && typed == "":
			return r.Word("{act}" + name)
		case r.Knows("{act}" + name): // The rules' overrides are typed in English alone, so they are described.
			return r.F("{an act}%s: %s", r.Word("{act}"+name), typed)
		}
	}
	return line
}

// overrideLine is [actLine] for a line that lacks its "ref".
func overrideLine(r say.Reader, line string) string {
	prefix, _, _ := strings.Cut(r.Word("{command}ref run"), " ")
	return strings.TrimPrefix(strings.TrimPrefix(actLine(r, "ref "+line), "ref "), prefix+" ")
}

// drawKey words each part of a draw's key.
func drawKey(r say.Reader, key string, sides []rules.Side) string {
	if r.Language() == say.English.Language() {
		return key
	}
	parts := strings.Split(key, "|")
	for i, part := range parts {
		parts[i] = keyPart(r, part, sides)
	}
	return strings.Join(parts, "|")
}

// flightID matches a deck, a time of launch, a number, and that of any part which has left the flight.
var flightID = regexp.MustCompile(`^(.+) (\d+ \pL+ \d\d:\d\d) no\. (\d+)(?:, part (\d+))?$`)

func flightName(r say.Reader, id []string) string {
	const layout = "2 Jan 15:04"
	launched, err := time.Parse(layout, id[2])
	if err != nil {
		return id[0]
	}
	name := r.F("{a flight}%s %s no. %s", id[1], r.Time(layout, launched), id[3])
	if id[4] != "" {
		return r.F("{of a flight}%s, part %s", name, id[4])
	}
	return name
}

// keyPart words a side, a purpose, one with a number such as "battery 1", a flight, a name or a time.
func keyPart(r say.Reader, part string, sides []rules.Side) string {
	stem, number, _ := strings.Cut(part, " ")
	switch {
	case flightID.MatchString(part):
		return flightName(r, flightID.FindStringSubmatch(part))
	case slices.Contains(sides, rules.Side(part)):
		return Side(rules.Side(part)).In(r)
	case r.Knows(record.PurposeNote + part):
		return r.Word(record.PurposeNote + part)
	case r.Knows(record.PurposeNote + stem):
		return r.Word(record.PurposeNote+stem) + " " + number
	}
	return retimed(r, r.Name(part))
}
