package dispatch

import (
	"strings"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/logbook"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/amiraute/wording"
	"amiraute/rules/say"
)

// Result gives the verdict of a game, the score and what became of each ship.
func Result(r say.Reader, result logbook.Result, sides []*known.Side) rules.View {
	s := sides[0].Scenario
	r = r.With(s.Translations)
	score := rules.Section{Lines: []rules.Line{{Text: wording.Verdict(s, result).In(r)}}, Table: [][]string{{r.F("Side"), r.F("Points")}}}
	var fates []rules.Section
	for _, side := range sides {
		score.Table = append(score.Table, []string{wording.Capital(wording.Side(side.ID).In(r)), result.Of(side.ID).Points.In(r)})
		fates = append(fates, writer{r, side}.fates(result.Of(side.ID).AircraftLost))
	}
	if s.Next != "" {
		next := rules.Line{Text: nextGame(r, sides), Literal: true}
		fates = append(fates, rules.Section{Heading: r.F("To fight on with the survivors"), Lines: []rules.Line{next}})
	}
	return rules.View{Time: s.Dated(sides[0].Now).In(r), Sections: append([]rules.Section{score}, fates...)}
}

// fates says what each of the side's losses has scored for the enemy.
func (w writer) fates(aircraftLost int) rules.Section {
	section := rules.Section{Heading: w.F("%s ships", wording.Side(w.side.ID))}
	add := func(label, text string) { section.Lines = append(section.Lines, rules.Line{Label: label, Text: text}) }
	var unharmed []string
	for _, ship := range w.side.Everyone() {
		cost := wording.Points(ship.Cost())
		switch {
		case ship.Fate != known.Afloat:
			add(w.Name(ship.Name), sentences(w.F("%s at %s: %s to the enemy", wording.Word(ship.Fate), w.time(ship.Ended), cost)))
		case ship.Cost() > 0:
			add(w.Name(ship.Name), w.F("%d%% damaged: %s to the enemy.", ship.Damaged().Percent(), cost))
		default:
			unharmed = append(unharmed, ship.Name)
		}
	}
	if unharmed != nil {
		add(w.say(wording.Several(unharmed)), w.F("Undamaged."))
	}
	if aircraftLost > 0 {
		add(w.F("Aircraft"), w.F("%d lost: %s to the enemy.", aircraftLost, wording.Points(known.AircraftScore*book.Points(aircraftLost))))
	}
	if ruin := w.side.Ruin(); ruin > 0 {
		add(w.F("Heavy losses"), w.F("%s more to the enemy.", wording.Points(ruin)))
	}
	if w.side.Objectives() != nil {
		add(w.F("Mission"), w.F("%s earned.", wording.Points(w.side.Achieved())))
	}
	if w.side.Awarded != 0 {
		add(w.F("Referee"), w.F("%s awarded.", wording.Points(w.side.Awarded)))
	}
	return section
}

// nextGame is the line that starts the next phase, with this one's damage.
func nextGame(r say.Reader, sides []*known.Side) string {
	s := sides[0].Scenario
	var carried []string
	for _, side := range sides {
		for _, ship := range side.Everyone() {
			if ship.Damage > 0 && ship.Shore == nil {
				carried = append(carried, scenario.Carry(ship.Name, ship.Damaged()))
			}
		}
	}
	carried = append(carried, s.Gone...)
	return r.F("new GAME %s", s.Next) + when(carried != nil, " "+r.Word("{option}carry")+"="+strings.Join(carried, ","))
}
