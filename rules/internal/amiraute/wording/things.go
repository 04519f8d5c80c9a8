// Package wording finds the words for Amirauté's facts: each kind of news, each
// entry of the referee's log, and the things that they speak of. It decides nothing.
package wording

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/say"
)

// Capital starts a text with a capital letter.
func Capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

func capital(phrase say.Phrase) say.Text {
	return func(r say.Reader) string { return Capital(phrase.In(r)) }
}

// Name is the same in any language, unless the scenario translates it.
func Name[S ~string](name S) say.Text { return say.F("%s", string(name)) }

// Word is a noun that comes from a table or a card.
func Word[S ~string](english S) say.Text {
	return func(r say.Reader) string { return r.Word(string(english)) }
}

// WordAs is a [Word] in one of its senses, which its key in a catalogue has in braces.
func WordAs[S ~string](sense string, english S) say.Text {
	if english == "" {
		return nil
	}
	return Word("{" + sense + "}" + string(english))
}

// And lists some phrases: "a, b and c".
func And(phrases []say.Text) say.Text {
	return func(r say.Reader) string {
		var items []string
		for _, phrase := range phrases {
			items = append(items, phrase.In(r))
		}
		return r.And(items)
	}
}

// Names lists some names.
func Names[S ~string](names []S) say.Text { return And(each(names)) }

func each[S ~string](names []S) (phrases []say.Text) {
	for _, name := range names {
		phrases = append(phrases, Name(name))
	}
	return phrases
}

// Several lists a few names, and counts the rest.
func Several[S ~string](names []S) say.Text {
	const most = 4
	if len(names) <= most {
		return Names(names)
	}
	shown := names[:most-1]
	return And(append(each(shown), say.N(len(names)-len(shown), "one other", "%d others")))
}

// Side is a side's adjective: "British".
func Side(side rules.Side) say.Text { return Word(side.Title()) }

// Compass is the nearest of the eight points: "north-west". In French it has its article.
func Compass(bearing geo.Bearing) say.Text { return WordAs("the", bearing.Compass()) }

// Wind is where it blows from, and its speed.
func Wind(from geo.Bearing, speed geo.Knots) say.Text {
	return say.F("wind %s %s", Word(from.Compass()), speed)
}

// Points is "1 point" or "7.4 points".
func Points(p book.Points) say.Text { return say.N(CountOf(p), "%s point", "%s points", p) }

// CountOf is a whole number with which words agree as they do with some points.
func CountOf(p book.Points) int {
	switch {
	case p.String() == "1":
		return 1
	case p > -1.95 && p < 1.95:
		return 0 // A fraction under two agrees as zero does, in English and in French.
	}
	return 2
}

// Troops is an estimate of them.
func Troops(men book.Men) say.Text {
	if men == 0 {
		return say.F("a few hundred men at most")
	}
	return say.F("about %d men", men)
}

// Cargo is "1000 men and 500 tons".
func Cargo(c scenario.Cargo) say.Text {
	var parts []say.Text
	if c.Men > 0 {
		parts = append(parts, say.N(int(c.Men), "%d man", "%d men"))
	}
	if c.Tons > 0 {
		parts = append(parts, say.F("%.0f tons", float64(c.Tons)))
	}
	if c.Guns > 0 {
		parts = append(parts, say.N(c.Guns, "%d gun", "%d guns"))
	}
	return And(parts)
}

// Torpedoes is "a torpedo" or "3 torpedoes".
func Torpedoes(n int) say.Text {
	if n == 0 {
		return say.F("0 torpedoes")
	}
	return say.N(n, "a torpedo", "%d torpedoes")
}

// Place is a position, or the name of its anchorage if it is in one.
func Place(s *scenario.Scenario, at geo.Position) say.Text {
	if place, ok := s.Anchorage(at); ok {
		return Name(place.Name)
	}
	return at.In
}

// Where is "14 km bearing 318 from Ajax".
func Where(w known.Whereabouts) say.Text {
	if w.From == "" {
		return say.F("{a position}at %s", w.At)
	}
	return say.F("%s bearing %s from %s", w.Distance, w.Bearing, w.From)
}

// Motion is a course and a speed, as far as they are known.
func Motion(gaps known.Gaps, course geo.Bearing, speed geo.Knots) say.Text {
	switch {
	case gaps.NoCourse && gaps.NoSpeed:
		return say.F("course and speed unknown")
	case gaps.NoSpeed:
		return say.F("course %s, speed unknown", course)
	case speed == 0:
		return say.F("stopped")
	case gaps.NoCourse:
		return say.F("course unknown, about %s", speed)
	}
	return say.F("course %s, about %s", course, speed)
}

// Ship is an enemy's name or, failing that, her kind.
func Ship(ship known.Reported) say.Text {
	if ship.Name != "" {
		return Name(ship.Name)
	}
	return ship.What().In
}

// Ships describes some enemies together: "Exeter, a battleship and 2 small ships".
// Among many, only the large ships are named.
func Ships(ships []known.Reported) say.Text {
	var parts []say.Text
	var nameless []known.Reported
	for _, ship := range ships {
		if ship.Name == "" || len(ships) > 4 && ship.Size > 2 {
			nameless = append(nameless, ship)
		} else {
			parts = append(parts, Name(ship.Name))
		}
	}
	slices.SortStableFunc(nameless, func(a, b known.Reported) int { return cmp.Compare(a.Size, b.Size) })
	var kinds []directory.Kind
	counts := map[directory.Kind]int{}
	for _, ship := range nameless {
		if counts[ship.What()] == 0 {
			kinds = append(kinds, ship.What())
		}
		counts[ship.What()]++
	}
	for _, kind := range kinds {
		parts = append(parts, kind.Count(counts[kind]))
	}
	return And(parts)
}

// Looks is a contact's damage as it shows from outside, or nothing.
func Looks(contact known.Label, looks book.Share) say.Text {
	switch {
	case looks >= book.Crippled && contact.Medium() == known.OnLand:
		return say.F("badly damaged")
	case looks >= book.Crippled:
		return say.F("badly on fire and listing")
	case looks >= book.Burning:
		return say.F("on fire")
	}
	return nil
}

func injury(i known.Injury) say.Text {
	if i.Damaged >= 1 {
		return Points(i.Points)
	}
	return say.F("%s, %d%% damaged", Points(i.Points), i.Damaged.Percent())
}

// Weather is a day of a weather card.
func Weather(w scenario.Weather) say.Text {
	return say.F("visibility %s, sea %d, %s, cloud %d/10 at %s", w.Day, w.Sea, Wind(w.WindFrom, w.Wind), w.Cloud, w.Ceiling)
}
