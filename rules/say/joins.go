package say

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// In a catalogue, a tilde marks an argument that may take an article, and joins it to any word before:
// "de~%s" gives "d'Exeter" or "du Groupe Sud", and "~%s stoppe." gives "La Force G stoppe."
// The argument is held between characters that no player types, so that his own text is never changed.
const joinStart, joinEnd = "\ue000", "\ue001"

var tilde = regexp.MustCompile(`~(%(\[\d+\])?s)`)

func markJoins(message string) string { return tilde.ReplaceAllString(message, joinStart+"$1"+joinEnd) }

// makeJoins words each marked argument, by the rules of French.
func makeJoins(text string) string {
	if !strings.Contains(text, joinStart) {
		return text
	}
	isSentence := strings.HasSuffix(text, ".") || strings.HasSuffix(text, "?")
	var done strings.Builder
	for {
		before, rest, found := strings.Cut(text, joinStart)
		if !found {
			return done.String() + text
		}
		argument, after, _ := strings.Cut(rest, joinEnd)
		lead := strings.TrimRightFunc(before, unicode.IsLetter)
		joined := joinList(before[len(lead):], argument)
		isFirst := done.Len() == 0 && before == ""
		if isSentence && (isFirst || strings.HasSuffix(before, ". ")) {
			joined = withCapitalArticle(joined)
		}
		done.WriteString(lead)
		done.WriteString(joined)
		text = after
	}
}

var separator = regexp.MustCompile(`, | et | ou `)

// joinList joins a word to an argument that may be a list of names: "de la Force G et du Groupe Sud".
func joinList(word, argument string) string {
	items := separator.Split(argument, -1)
	if !slices.ContainsFunc(items[1:], takesArticle) {
		return join(word, withArticle(argument))
	}
	repeated := strings.ToLower(word)
	if repeated != "de" && repeated != "à" {
		repeated = ""
	}
	list := join(word, withArticle(items[0]))
	for i, between := range separator.FindAllString(argument, -1) {
		list += between + join(repeated, withArticle(items[i+1]))
	}
	return list
}

var (
	// contractions are by a word and the article after it. One that is part of a name contracts too: "du Malin".
	contractions = map[string]string{
		"de le": "du", "de les": "des", "à le": "au", "à les": "aux",
		"De le": "Du", "De les": "Des", "À le": "Au", "À les": "Aux",
	}
	elided       = strings.Fields("de que le la ne se jusque lorsque puisque")
	initialVowel = regexp.MustCompile(`(?i)^[aeiouàâéèêîôû]`)
)

func join(word, phrase string) string {
	first, rest, several := strings.Cut(phrase, " ")
	contracted := contractions[word+" "+strings.ToLower(first)]
	switch {
	case word == "":
		return phrase
	case several && contracted != "":
		return contracted + " " + rest
	case slices.Contains(elided, strings.ToLower(word)) && initialVowel.MatchString(phrase):
		return word[:len(word)-1] + "'" + phrase
	}
	return word + " " + phrase
}
