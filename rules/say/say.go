// Package say words text for whoever will read it.
//
// A message is written in English where it is used, as for fmt.Sprintf, and that
// English is its key in the catalogue of any other language. So a message is a
// whole sentence or a whole phrase, never pieces that only English can join.
//
// Code that knows the reader calls [Reader.F] and [Reader.N]. Code that does not
// returns a [Phrase], from [F], [N] or [Errorf], for its caller to word.
//
// Where the same English needs two translations, one message starts with a note
// in braces, which is not shown: "{of ships}Lost". docs/languages.md describes the catalogues.
package say

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Reader is somebody's language. The zero value reads English.
type Reader struct {
	catalogue *catalogue
	// own holds a scenario's translations of its names and texts.
	own *Translations
}

// English is the language of the source, and of all that is stored.
var English Reader

// This variant of English puts no comma in 12000, so a figure can be copied into an order.
var english = &catalogue{tag: language.English, printer: message.NewPrinter(language.MustParse("en-US-u-va-posix"))}

func (r Reader) language() *catalogue { return cmp.Or(r.catalogue, english) }

// Language is the code of the reader's, such as "fr".
func (r Reader) Language() string { return r.language().tag.String() }

// Translations holds names and texts that are in no catalogue, by language and then by their English.
type Translations map[string]map[string]string

// With gives a reader who has a scenario's translations too. They apply to any word or argument that is just such a name or text.
func (r Reader) With(own Translations) Reader {
	r.own = nil
	if own[r.Language()] != nil {
		r.own = &own
	}
	return r
}

// Name gives a name or a text of the scenario in the reader's language, or else as it is.
func (r Reader) Name(english string) string {
	if r.own == nil {
		return english
	}
	return cmp.Or(r.own.find(r.Language(), english), english)
}

// F words a message. An argument that is a [Phrase] is worded for the same reader.
func (r Reader) F(format string, args ...any) string {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check the callers
	}
	return r.print(r.translate(format), args)
}

// N words a message that agrees with a count. With no arguments, the count is the argument:
//
//	r.N(n, "a hit", "%d hits")
//	r.N(n, "%s has %d gun left.", "%s has %d guns left.", name, n)
//
// Its key in a catalogue is the plural.
func (r Reader) N(count int, one, other string, args ...any) string {
	if len(args) == 0 {
		args = []any{count}
	}
	forms, translated := r.language().messages[other]
	tag := r.language().tag
	if !translated {
		forms, tag = entry{One: withoutContext(one), Other: withoutContext(other)}, language.English
	}
	// Zero is singular in French, but is not "une torpille".
	spellsOutOne := strings.Count(forms.One, "%") < strings.Count(forms.Other, "%")
	if count == 0 && spellsOutOne {
		return r.print(forms.Other, args)
	}
	if plural.Cardinal.MatchPlural(tag, max(count, -count), 0, 0, 0, 0) == plural.One {
		return r.print(cmp.Or(forms.One, forms.Other), args)
	}
	return r.print(forms.Other, args)
}

// Word words a noun or a label that comes from a table or a card. It is not a format.
func (r Reader) Word(english string) string {
	if name := r.Name(english); name != english {
		return name
	}
	return r.translate(english)
}

// Knows reports whether the reader's catalogue has a message or a word. English has them all.
func (r Reader) Knows(english string) bool {
	_, translated := r.language().messages[english]
	return translated || r.catalogue == nil
}

func (r Reader) translate(english string) string {
	if forms, translated := r.language().messages[english]; translated {
		return forms.Other
	}
	return withoutContext(english)
}

// withoutContext takes from a message the note that tells it from another with the same English: "{of ships}Lost".
func withoutContext(message string) string {
	if !strings.HasPrefix(message, "{") {
		return message
	}
	if _, text, noted := strings.Cut(message, "}"); noted && text != "" {
		return text
	}
	return message
}

// Decimal writes a number with at most so many decimals, and the reader's decimal mark.
func (r Reader) Decimal(x float64, decimals int) string {
	text := strconv.FormatFloat(x, 'f', decimals, 64)
	if decimals > 0 {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return r.Figure(text)
}

// Figure gives a number that is already written, such as "12.5 km", the reader's decimal mark.
func (r Reader) Figure(english string) string {
	return strings.Replace(english, ".", r.translate("{decimal mark}."), 1)
}

// Time writes a moment by a layout of package time. The layout is a message, and so are the names of months and days.
func (r Reader) Time(layout string, t time.Time) string {
	month, day := t.Month().String(), t.Weekday().String()
	var names []string
	for _, name := range []string{month, day, month[:3], day[:3]} {
		names = append(names, name, r.translate(name))
	}
	text := t.Format(r.translate(layout))
	if t.Day() == 1 {
		text = strings.Replace(text, "1 "+month[:3], r.translate("{first of the month}1")+" "+month[:3], 1)
	}
	return strings.NewReplacer(names...).Replace(text)
}

// And lists things that all hold: "a, b and c".
func (r Reader) And(items []string) string { return r.list("%s and %s", items) }

// Or lists choices: "a, b or c".
func (r Reader) Or(items []string) string { return r.list("%s or %s", items) }

func (r Reader) list(lastPair string, items []string) string {
	if len(items) == 0 {
		return ""
	}
	list := r.Name(items[0])
	for i, item := range items[1:] {
		pair := "%s, %s"
		if i == len(items)-2 {
			pair = lastPair
		}
		list = r.F(pair, list, item)
	}
	return list
}

// Error words an error that came from [Errorf]. Any other is left as it is.
func (r Reader) Error(err error) string {
	if phrase, ok := err.(Phrase); ok {
		return phrase.In(r)
	}
	return err.Error()
}

func (r Reader) print(format string, args []any) string {
	worded := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case Phrase:
			worded[i] = arg.In(r)
		case string:
			worded[i] = r.Name(arg)
		default:
			worded[i] = arg
		}
	}
	return makeJoins(r.language().printer.Sprintf(format, worded...))
}
