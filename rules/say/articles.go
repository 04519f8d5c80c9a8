package say

import (
	"regexp"
	"strings"
)

// articles gives that of each common noun with which the French name of a force or a place may start.
var articles = func() map[string]string {
	all := map[string]string{}
	for article, nouns := range map[string]string{
		"le": `aérodrome appontement atlantique canal cap carrefour chenal convoi corps débouché détachement détroit écran express golfe
			groupe large passage point quai río slot`,
		"la": `aile arrière-garde avant-garde baie base batterie dca division escadre escadrille escorte flotte flottille force île ligne
			lisière mer meute patrouille pointe rade route section task zone`,
		"les": `atterrages îles routes`,
	} {
		for noun := range strings.FieldsSeq(nouns) {
			all[noun] = article
		}
	}
	return all
}()

// nameStart matches the noun of a name: the word after an ordinal or the like, or else a first word that has a capital.
var nameStart = regexp.MustCompile(`^(?:(?:\p{Lu}\pL+ième|Premier|Première|Seconde?|Grande?|Plein) ([\pL-]+)|(\p{Lu}[\pL-]+))`)

// withArticle gives a name its article, if it takes one: "le Groupe Sud", "l'Escorte", "la Onzième flottille".
func withArticle(name string) string {
	parts := nameStart.FindStringSubmatch(name)
	if parts == nil {
		return name
	}
	afterOrdinal, first := parts[1], parts[2]
	article := articles[strings.ToLower(afterOrdinal+first)]
	switch {
	case article == "":
		return name
	case article != "les" && initialVowel.MatchString(first):
		return "l'" + name
	}
	return article + " " + name
}

func takesArticle(name string) bool { return withArticle(name) != name }

var leadingArticle = regexp.MustCompile(`^l(e |a |es |')`)

// withCapitalArticle is for the start of a sentence. Anything else, such as a player's name, stays as it is.
func withCapitalArticle(phrase string) string {
	if !leadingArticle.MatchString(phrase) {
		return phrase
	}
	return "L" + phrase[1:]
}
