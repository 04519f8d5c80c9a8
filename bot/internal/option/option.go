// Package option spells the rules' KEY=VALUE options for a reader, and reads them back.
// The rules take them, and a game stores them, in English.
package option

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/rules/words"
)

// The notes under which a catalogue has keys, and the values that are words.
const asKey, asChoice = "{option}", "{choice}"

var (
	// timeKeys take a length of time. Its "m" is not the "m" of a distance.
	timeKeys = strings.Fields("duration move plot cards fixed_weather forecast shore_repair cargo_time surprise")
	// otherKeys ends with those that listed scenarios declare for themselves.
	otherKeys = strings.Fields(`seed start fog damage_told synthetic aa_cut radar radar_failure direction_finding ship_reports mine_k fuel
		cruising weather_cards squalls worst_visibility worst_night visibility night daylight air_visibility sea cloud ceiling wind wind_from
		carry air budget later`)
	// sideKeys may follow a side's id, as in "american_night".
	sideKeys = []string{"night", "surprise"}
	choices  = strings.Fields("on off yes no none book sun day")
)

// Spelling is that of one scenario's options.
type Spelling struct {
	Sides []rules.Side
	// Own holds the choices of each option that the scenario declares.
	Own map[string][]string
}

// Key spells a key.
func (s Spelling) Key(r say.Reader, key string) string {
	for _, side := range s.Sides {
		stem, isSides := strings.CutPrefix(key, string(side)+"_")
		if isSides && slices.Contains(sideKeys, stem) && !isEnglish(r) {
			return r.Word(asKey+stem) + "_" + strings.ToLower(r.Word(side.Title()))
		}
	}
	return r.Word(asKey + key)
}

var timeOfDay = regexp.MustCompile(`^(\d\d?):(\d\d)$`)

// Value spells a value of a key.
func (s Spelling) Value(r say.Reader, key, value string) string {
	if isEnglish(r) || key == "carry" || value == "" {
		return value
	}
	isTime := slices.Contains(timeKeys, key) || strings.HasSuffix(key, "_surprise")
	if length, err := words.Duration(value); isTime && err == nil {
		return words.Length(length).In(r)
	}
	if clock := timeOfDay.FindStringSubmatch(value); clock != nil {
		return r.F("{hours and minutes}%s:%s", clock[1], clock[2])
	}
	if slices.Contains(choices, strings.ToLower(value)) {
		return r.Word(asChoice + strings.ToLower(value))
	}
	return r.Figure(value)
}

// Pairs spells some stored options.
func (s Spelling) Pairs(r say.Reader, pairs []string) []string {
	var spelt []string
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		spelt = append(spelt, s.Key(r, key)+"="+s.Value(r, key, value))
	}
	return spelt
}

// Read gives options in English, in whichever language they were typed. What the scenario declares stays as it is.
func (s Spelling) Read(typed map[string]string) map[string]string {
	options := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(typed)) {
		value := typed[key]
		if s.Own[key] == nil {
			key = unspell(key, s.keys(), s.Key)
		}
		possible := s.Own[key]
		if possible == nil {
			possible = choices
		}
		if !slices.Contains(possible, value) {
			value = unspell(value, possible, func(r say.Reader, choice string) string { return s.Value(r, key, choice) })
		}
		options[key] = value
	}
	return options
}

func (s Spelling) keys() []string {
	keys := slices.Concat(timeKeys, otherKeys)
	for _, side := range s.Sides {
		for _, stem := range sideKeys {
			keys = append(keys, string(side)+"_"+stem)
		}
	}
	return keys
}

// unspell gives the first of some English words that another language spells as typed, or else what was typed.
func unspell(typed string, english []string, spell func(say.Reader, string) string) string {
	folded := words.Fold(typed)
	for _, code := range say.Languages()[1:] {
		r := say.For(code)
		for _, word := range english {
			if words.Fold(spell(r, word)) == folded {
				return word
			}
		}
	}
	return typed
}

func isEnglish(r say.Reader) bool { return r.Language() == say.English.Language() }
