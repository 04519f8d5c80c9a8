package say

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAMarkedNameTakesItsArticle(t *testing.T) {
	for _, c := range []struct{ message, name, want string }{
		{"de~%s", "Groupe Sud", "du Groupe Sud"},
		{"de~%s", "Force G", "de la Force G"},
		{"de~%s", "Escorte", "de l'Escorte"},
		{"de~%s", "Deuxième flottille", "de la Deuxième flottille"},
		{"de~%s", "Onzième escadre", "de la Onzième escadre"},
		{"à~%s", "Îles Russell", "aux Îles Russell"},
		{"de~%s", "Forester", "de Forester"},
		{"De~%s", "Ajax", "D'Ajax"},
		{"de~%s", "Le Malin", "du Malin"},
		{"de~%s", "La Curieuse", "de La Curieuse"},
		{"de~%s", "34°S", "de 34°S"},
		{"pas de~%s", "groupe", "pas de groupe"},
		{"précède~%s", "Ajax", "précède Ajax"},
		{"~%s stoppe.", "Force G", "La Force G stoppe."},
		{"~%s stoppe", "Force G", "la Force G stoppe"},
		{"Alerte. ~%s stoppe.", "Escorte", "Alerte. L'Escorte stoppe."},
		{"Sans ordre, ~%s stoppe.", "Convoi", "Sans ordre, le Convoi stoppe."},
		{"~%s commande.", "luc", "luc commande."},
		{"~%s stoppent.", "Force G et Groupe Sud", "La Force G et le Groupe Sud stoppent."},
		{"de~%s", "Ajax, Groupe Sud et 2 autres", "d'Ajax, du Groupe Sud et de 2 autres"},
		{"de~%s", "Ajax et Exeter", "d'Ajax et Exeter"},
		{"%s cap 090", "Force G", "Force G cap 090"},
	} {
		if got := makeJoins(fmt.Sprintf(markJoins(c.message), c.name)); got != c.want {
			t.Errorf("%q with %q is %q, want %q", c.message, c.name, got, c.want)
		}
	}
}

// proseOf gives the French messages of the rules by their keys, less the orders that they quote.
func proseOf(t *testing.T) map[string]string {
	prose := map[string]string{}
	quoted := regexp.MustCompile(`«[^»]*»`)
	for _, folder := range []string{"dispatch", "orders", "query", "story", "wording"} {
		messages, err := readCatalogue(fileOf("fr", folder))
		if err != nil {
			t.Fatal(err)
		}
		for key, forms := range messages {
			if !strings.HasPrefix(key, "{line}") && !strings.HasPrefix(key, "{task}") {
				prose[key] = quoted.ReplaceAllString(forms.One+"\n"+forms.Other, "«»")
			}
		}
	}
	return prose
}

func TestASubjectIsMarkedForItsArticle(t *testing.T) {
	bareSubject := regexp.MustCompile(`(?m)(?:^|[.:;,] )%(?:\[\d\])?s (\p{Ll}+)`)
	notVerbs := strings.Fields("à au aux d dans de en et km m mm nd ou par paré parés point points portant pour sur tonnes")
	for key, french := range proseOf(t) {
		for _, match := range bareSubject.FindAllStringSubmatch(french, -1) {
			if !slices.Contains(notVerbs, match[1]) {
				t.Errorf("%q: write a tilde before the subject of %q", key, match[1])
			}
		}
	}
}

// A name does not show its gender: le Strasbourg, but la Bretagne. Only a contact's number does.
func TestNoParticipleAgreesWithAName(t *testing.T) {
	agreeing := regexp.MustCompile(`%(\[\d\])?s(,| :| est| sont| a été| ont été)( déjà)? (\pL+és?|perdus?|détruits?|intacts?|pris|réduits?)(\PL|$)`)
	ofContacts := []string{
		"%s is made out to be %s.", "%s is marked on the chart: %s, %s.", "%s is lost to sight.", "%s is silenced.", "%s is overrun.",
		"%s is destroyed.", "%s have been sighted", "%s have been reported", "%s is off the plot already.",
		"%s has been made out as %s, and %s as %s",
	}
	// In these the argument completes the subject, as in "le signalement de %s est erroné".
	complement := regexp.MustCompile(`(\pL~|camp )%(\[\d\])?s`)
	for key, french := range proseOf(t) {
		found := agreeing.FindString(complement.ReplaceAllString(french, ""))
		if found != "" && !slices.Contains(ofContacts, key) {
			t.Errorf("%q: reword %q, so that nothing need agree", key, found)
		}
	}
}
