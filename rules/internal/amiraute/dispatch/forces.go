package dispatch

import (
	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/amiraute/wording"
)

// forces lists the ships.
func (w writer) forces() (lines []rules.Line) {
	for _, force := range w.side.Forces {
		switch {
		case !force.Sails():
		case force.Lone():
			lines = append(lines, w.loneShip(force))
		default:
			lines = append(lines, w.company(force)...)
		}
	}
	return append(lines, w.lostShips()...)
}

func (w writer) loneShip(force *known.Force) rules.Line {
	ship := force.Guide()
	parent := when(force.Parent != "", w.F("detached from %s", force.Parent))
	return rules.Line{Label: force.Name, Text: sentences(w.sailing(force, ship), parent, w.state(ship), w.stocks(ship), w.carrying(force))}
}

// company gives a force a line, and one more to each of its ships that is hurt or off her station.
func (w writer) company(force *known.Force) []rules.Line {
	var sound []string
	var others []rules.Line
	for n, ship := range force.Ships {
		offStation := !force.Plot.Leg().Escorts() && !ship.At.Within(2*book.InCompany, force.Station(n))
		if ship.Damage == 0 && !offStation && ship.Mishaps == (known.Mishaps{}) && ship.Defects == (known.Defects{}) {
			sound = append(sound, aside(w.Name(ship.Name), w.stocks(ship)))
			continue
		}
		joining := when(offStation, w.F("joining, at %s", w.sailing(force, ship)))
		company := w.F("{in company}with %s", force.Name)
		text := sentences(company, joining, w.state(ship), w.stocks(ship))
		others = append(others, rules.Line{Label: ship.Name, Text: text})
	}
	undamaged := when(sound != nil, w.N(len(sound), "%s: undamaged", "%s: undamaged", commas(sound...)))
	text := sentences(w.sailing(force, force.Guide()), undamaged, w.carrying(force))
	return append([]rules.Line{{Label: force.Name, Text: text}}, others...)
}

func (w writer) lostShips() (lines []rules.Line) {
	var earlier []string
	for _, ship := range w.side.Lost {
		if w.side.Now-ship.Ended > book.LargeMove || len(w.side.Lost) > 6 {
			earlier = append(earlier, w.Name(ship.Name))
			continue
		}
		text := w.F("{a fate}%s at %s, %s", wording.Word(ship.Fate), w.time(ship.Ended), ship.At)
		lines = append(lines, rules.Line{Label: ship.Name, Text: sentences(text)})
	}
	return append(lines, listed(w.F("{of ships}Lost"), earlier)...)
}

func (w writer) sailing(force *known.Force, ship *known.Ship) string {
	depth := when(ship.Depth > book.Surface, w.F("dived %s", wording.WordAs("depth", ship.Depth.String())))
	switch leg := force.Plot.Leg(); {
	case leg.Done != 0 && leg.Kind == known.Load:
		return w.F("%s, loading until %s", w.place(ship.At), w.time(leg.Done))
	case leg.Done != 0:
		return w.F("%s, unloading until %s", w.place(ship.At), w.time(leg.Done))
	case force.Anchored && force.Weighs != 0:
		return w.F("%s, under way at %s", w.place(ship.At), force.Weighs.OClock())
	case force.Anchored && ship.Notice > 0:
		return w.F("%s, at anchor at %s notice", w.place(ship.At), force.Weighing().Length())
	case force.Anchored:
		return w.F("%s, at anchor", w.place(ship.At))
	case ship.Speed == 0:
		return commas(w.F("%s, stopped", ship.At), depth)
	}
	return commas(w.F("%s, course %s, %s", ship.At, ship.Course, ship.Speed), depth)
}

func (w writer) carrying(force *known.Force) string {
	return when(force.Laden() != scenario.Cargo{}, w.F("carrying %s", wording.Cargo(force.Laden())))
}

func (w writer) state(ship *known.Ship) string {
	troubles := commas(
		when(ship.Mishaps.Engines != 0, w.F("engine trouble")),
		when(ship.Mishaps.Radar != 0, w.F("radar down")),
		when(ship.Mishaps.Ballast != 0, w.F("cannot dive")),
		when(ship.Defects.Rudder, w.F("rudder jammed")),
	)
	if ship.Damage == 0 {
		return commas(w.F("undamaged"), when(ship.Defects != known.Defects{}, w.losses(ship, w.side.Weather.Sea)), troubles)
	}
	damage := w.N(wording.CountOf(ship.Value()), "%d%% damaged (%s of %s points)", "%d%% damaged (%s of %s points)",
		ship.Damaged().Percent(), ship.Damage, ship.Value())
	burning := ship.Damaged() >= book.Burning && ship.Shore == nil && !ship.Submarine()
	return commas(damage, when(burning, w.F("on fire")), w.losses(ship, w.side.Weather.Sea), troubles)
}

// stocks says what a ship has left of whatever she has begun to use up.
func (w writer) stocks(ship *known.Ship) string {
	has, full := ship.Stocks, known.FullStocks(ship.Card)
	return commas(
		when(has.Tubes+has.Reloads < full.Tubes+full.Reloads, w.torpedoesLeft(ship)),
		when(has.Patterns < full.Patterns, w.N(has.Patterns, "%d pattern", "%d patterns")),
		when(has.Mines < full.Mines, w.N(has.Mines, "%d mine", "%d mines")),
		when(w.side.Settings.Fuel && has.Burnt >= 0.25, w.F("fuel %d%%", (1-has.Burnt).Percent())),
	)
}

func (w writer) torpedoesLeft(ship *known.Ship) string {
	switch ready := ship.TubesLeft(); {
	case ship.Stocks.Reloads > 0:
		return w.F("%s ready and %d spare", wording.Torpedoes(ready), ship.Stocks.Reloads)
	case ready > 0:
		return w.N(ready, "%s ready", "{torpedoes}%s ready", wording.Torpedoes(ready))
	}
	return w.F("no torpedoes")
}

// losses says what damage has cost a ship in guns and speed.
func (w writer) losses(ship *known.Ship, sea book.SeaState) string {
	main, top := ship.Card.Main(), ship.TopSpeed(sea)
	return commas(
		when(ship.GunsLeft(main) < main.Guns, w.F("%d of %d guns left", ship.GunsLeft(main), main.Guns)),
		when(top < ship.Card.Speed && ship.Depth == book.Surface, w.F("%s at most", top)),
	)
}
