package wording

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/logbook"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/say"
)

// Entry words an entry of the referee's log.
func Entry(s *scenario.Scenario, entry logbook.Entry) say.Text {
	if text := seaEntry(s, entry); text != nil {
		return capital(text)
	}
	if text := airEntry(entry); text != nil {
		return capital(text)
	}
	return nil
}

func seaEntry(s *scenario.Scenario, entry logbook.Entry) say.Text {
	switch e := entry.(type) {
	case logbook.Sighting:
		return say.F("The %s side sights %s, as %s.", Side(e.Side), e.Ship, e.As)
	case logbook.Bearings:
		return say.F("The %s side takes bearings on %s.", Side(e.Side), e.Ship)
	case logbook.FireOpened:
		return say.F("The %s side opens fire: %s.", Side(e.Side), Several(e.Ships))
	case logbook.Salvo:
		return say.F("%s fires %d × %s mm at %s, %s, at %d%%: %s.",
			e.Firer, e.Guns, geo.Figure(float64(e.Calibre), 1), e.Target, e.Distance, e.Chance, effect(e.Hits, e.Points))
	case logbook.Launch:
		return say.F("%s fires %s at %s: a run of %s, at %d%%.", e.Firer, Torpedoes(e.Count), e.Target, e.Run, e.Chance)
	case logbook.Spread:
		return say.F("The torpedoes of %s reach %s: %s.", e.Firer, e.Target, effect(e.Hits, e.Points))
	case logbook.Crossing:
		return say.F("%s crosses a minefield unharmed, at %d%%.", e.Ship, e.Chance)
	case logbook.Mine:
		return say.F("%s strikes a mine, at %d%%: %s.", e.Ship, e.Chance, Points(e.Points))
	case logbook.Detection:
		return say.F("%s detects %s: %s.", e.Escort, e.Boat, sign(e.Sign))
	case logbook.FalseEcho:
		return say.F("%s has a false echo.", e.Escort)
	case logbook.Pattern:
		if e.Boat == "" {
			return say.F("%s drops depth charges on nothing.", e.Escort)
		}
		return say.F("%s drops depth charges on %s: %s.", e.Escort, e.Boat, Points(e.Points))
	case logbook.Ramming:
		return say.F("%s rams %s: %s to the submarine, %s to herself.", e.Escort, e.Boat, Points(e.Dealt), Points(e.Taken))
	case logbook.Loss:
		if e.Fate == known.Sunk {
			return say.F("%s sinks.", e.Ship)
		}
		return say.F("{fate}%s is %s.", e.Ship, WordAs("befalls", e.Fate))
	case logbook.Landing:
		return say.F("%d %s troops land on %s, against %d.", e.Men, Side(e.Side), e.Place, e.Against)
	case logbook.Advance:
		return say.F("On %s the %s side gains %.0f km², at odds of %.1f.", e.Place, Side(e.Side), e.Gain, e.Odds)
	case logbook.Conquest:
		return say.F("The %s side holds %s.", Side(e.Side), e.Place)
	case logbook.CardDrawn:
		return say.F("The %s side draws the card %q.", Side(e.Side), CardName(e.Card))
	case logbook.CardPlayed:
		return say.F("%s card %q: %s", Side(e.Side), CardName(e.Card), News(s, &e.Result))
	case logbook.CardFailed:
		return say.F("%q does not apply: %s.", e.Line, e.Cause)
	}
	return nil
}

func airEntry(entry logbook.Entry) say.Text {
	switch e := entry.(type) {
	case logbook.Discovery:
		if e.Others == 0 {
			return say.F("%s finds %s.", Flight(e.Flight), e.Ship)
		}
		return say.F("%s finds %s and %s.", Flight(e.Flight), e.Ship, say.N(e.Others, "one other", "%d others"))
	case logbook.Transmission:
		return transmission(e)
	case logbook.TakeOff:
		return say.F("%s takes off: %s.", Flight(e.Flight), Aircraft(e.Aircraft))
	case logbook.RaidSeen:
		return say.F("The %s side sees aircraft of %s, as %s.", Side(e.Side), e.Deck, e.As)
	case logbook.Dogfight:
		return say.F("%s meets %s, at %d%% against %d%%: it loses %s, and the patrol %s.",
			Flight(e.Flight), Flight(e.Patrol), e.Risk, e.PatrolRisk, tally(e.Lost), tally(e.PatrolLost))
	case logbook.Attack:
		return say.F("%s attacks %s with %d aircraft, and loses %s: %s.", Flight(e.Flight), e.Target, e.Aircraft, tally(e.Lost), effect(e.Hits, e.Points))
	case logbook.Wrecking:
		return say.F("%s destroyed at %s.", Aircraft(e.Aircraft), e.Base)
	case logbook.OrderAstray:
		if e.Garbled {
			return say.F("An order to %s is garbled, and is asked for again.", Flight(e.Flight))
		}
		return say.F("An order to %s does not get through.", Flight(e.Flight))
	case logbook.ScoutLost:
		return say.F("%s is lost at sea.", Flight(e.Flight))
	case logbook.Ditching:
		if e.Refuge != "" {
			return say.F("%s ditches short of %s: %s.", Flight(e.Flight), e.Refuge, Aircraft(e.Aircraft))
		}
		return say.F("%s ditches: %s.", Flight(e.Flight), Aircraft(e.Aircraft))
	}
	return nil
}

func effect(hits int, points book.Points) say.Text {
	if hits == 0 {
		return say.F("no hit")
	}
	return say.F("%s, %s", say.N(hits, "a hit", "%d hits"), Points(points))
}

func transmission(e logbook.Transmission) say.Text {
	var sender any = Flight(e.Flight)
	if e.Ship != "" {
		sender = e.Ship
	}
	switch g := e.Garble; {
	case g.Lost:
		return say.F("The report of %s does not get through.", sender)
	case g.Delay > 0:
		return say.F("The report of %s is delayed by %s.", sender, g.Delay.Length())
	case g.NoNumber, g.NoCategory, g.NoSpeed, g.NoCourse, g.Vague:
		return say.F("The report of %s is incomplete.", sender)
	}
	return say.F("The report of %s is wrong.", sender)
}

// Verdict gives a game's result in a sentence.
func Verdict(s *scenario.Scenario, result logbook.Result) say.Text {
	ahead, behind := Side(result.Ahead.Side), Side(result.Behind.Side)
	switch result.Verdict {
	case logbook.Starved:
		return say.F("%s victory: the %s supplies have run out.", ahead, behind)
	case logbook.WipedOut:
		return say.F("%s victory: every %s ship is sunk.", ahead, behind)
	case logbook.Level:
		return say.F("A draw: the scores are level.")
	case logbook.ShortOfMargin:
		lead := result.Ahead.Points - result.Behind.Points
		return say.F("A draw: the %s lead of %s is short of the %s needed.", ahead, Points(lead), s.Victory.Margin)
	case logbook.NoBlowStruck:
		return say.F("A draw: the %s side leads on points, but has not sunk, crippled or driven in a ship.", ahead)
	}
	return say.F("%s victory, by %s to %s.", ahead, Points(result.Ahead.Points), result.Behind.Points)
}
