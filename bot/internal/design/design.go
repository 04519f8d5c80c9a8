// Package design serves those who write and choose scenarios: it takes in an attached
// file, lints a scenario, and describes one.
package design

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"amiraute/bot/internal/option"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/rules/systems"
	"amiraute/rules/words"
)

// Draft is a scenario, with the files from which it is read.
type Draft struct {
	systems.Scenario
	Files fs.FS
	// patience, unless zero, is how long linting may go on.
	patience time.Duration
}

// Lint reads the scenario with each choice of each of its options, and gives the setup of its defaults.
// Its error has a line for each fault.
func (d Draft) Lint() (rules.Setup, error) {
	began := time.Now()
	setup, err := d.Prepare(d.Files, nil)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(d.Options)) {
		for _, choice := range d.Options[key][1:] {
			if d.patience > 0 && time.Since(began) > d.patience {
				return nil, say.Errorf("%s.toml takes over %s to read with each choice of its options; give it fewer", d.ID, words.Length(d.patience))
			}
			if _, err := d.Prepare(d.Files, map[string]string{key: choice}); err != nil {
				return nil, fmt.Errorf("%w (with %s=%s)", err, key, choice)
			}
		}
	}
	return setup, nil
}

// Verdict says that a file has no faults, and what it is.
func (d Draft) Verdict(r say.Reader, file string, warnings int) string {
	r = r.With(d.Translations)
	what := r.F("%s, for the %s sides, under the %s rules.", d.Title, r.And(titles(r, d.Sides)), r.Word("{system}"+d.System))
	return Passed(r, file, warnings) + " " + what
}

// Passed says that a file has no faults.
func Passed(r say.Reader, file string, warnings int) string {
	if warnings == 0 {
		return r.F("%s: no faults.", file)
	}
	return r.N(warnings, "%s: no faults, but %d warning.", "%s: no faults, but %d warnings.", file, warnings)
}

// titles names some sides.
func titles(r say.Reader, sides []rules.Side) []string {
	var titles []string
	for _, side := range sides {
		titles = append(titles, r.Word(side.Title()))
	}
	return titles
}

// Description is what anybody may know of a public scenario.
type Description struct {
	systems.Scenario
	// Length is written as the option "duration" takes it.
	Length string       `json:"length"`
	Map    rules.Figure `json:"-"`
	length time.Duration
}

// Describe finds a public scenario by any unambiguous part of its id.
func Describe(r say.Reader, files fs.FS, typed string) (Description, error) {
	scenario, err := systems.Find(files, typed)
	if err != nil {
		return Description{}, err
	}
	setup, err := scenario.Prepare(files, nil)
	if err != nil {
		return Description{}, err
	}
	prospectus := setup.For(r).Prospectus()
	return Description{Scenario: scenario, Length: words.Span(prospectus.Length), length: prospectus.Length, Map: prospectus.Map}, nil
}

// View lays it out.
func (d Description) View(r say.Reader) rules.View {
	r = r.With(d.Translations)
	var lines []rules.Line
	if d.Summary != "" {
		lines = append(lines, rules.Line{Text: r.Name(d.Summary)})
	}
	lines = append(lines,
		rules.Line{Label: r.F("Sides"), Text: r.And(titles(r, d.Sides))},
		rules.Line{Label: r.F("Length"), Text: r.F("%s of game time at most", words.Length(d.length))},
		rules.Line{Label: r.F("Rules"), Text: r.Word("{system}" + d.System)},
		rules.Line{Label: r.F("Options"), Text: d.options(r)},
		rules.Line{Text: r.F("new NAME %s", d.ID), Literal: true},
	)
	return rules.View{Sections: []rules.Section{{Heading: r.Name(d.Title), Lines: lines}}, Figures: []rules.Figure{d.Map}}
}

func (d Description) options(r say.Reader) string {
	if len(d.Options) == 0 {
		return r.F("only those that every game has")
	}
	var options []string
	spelling := option.Spelling{Sides: d.Sides}
	for _, key := range slices.Sorted(maps.Keys(d.Options)) {
		var choices []string
		for _, choice := range d.Options[key] {
			choices = append(choices, spelling.Value(r, key, choice))
		}
		choices[0] = r.F("%s (the default)", choices[0])
		options = append(options, spelling.Key(r, key)+"="+r.Or(choices))
	}
	return strings.Join(options, r.F("; "))
}
