package captain

import (
	"cmp"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// nearEnough is how close to an ordered range counts as having closed to it.
const nearEnough geo.Metres = 500

// FollowPlot brings a force's plot up to date after a small move.
func FollowPlot(side *known.Side, force *known.Force) {
	leg, guide := force.Plot.Leg(), force.Guide()
	timed := leg.For > 0 || leg.Until > 0
	done := leg.For == book.SmallMove || leg.Until != 0 && side.Now >= leg.Until
	leg.For = max(0, leg.For-book.SmallMove)
	switch {
	case len(leg.Spots) > 0 && guide.At == leg.Spots[0].At:
		if arrive(side, force) {
			return
		}
	case leg.Kind == known.Load, leg.Kind == known.Unload:
		done = workCargo(side, force)
	case leg.Escorts():
		if side.Lead(leg.Force) == nil {
			side.Note(known.CutShort, force.Name, known.NobodyToEscort{Leg: leg.Kind})
			done = true
		}
	case leg.Contact != "" && !done && !shiftChase(side, force):
		if why := whyNotChase(side, force, timed); why != "" {
			giveUpChase(side, force, why)
			return
		}
		done = !timed && hasClosed(side, force)
	}
	if done {
		nextLeg(side, force, carryOn(side, force))
	}
}

// hasClosed reports whether a force that has more to do after closing a contact has got to its range.
func hasClosed(side *known.Side, force *known.Force) bool {
	leg, guide := force.Plot.Leg(), force.Guide()
	if leg.Kind != known.Close || len(force.Plot.Legs) == 1 {
		return false
	}
	enemy := side.ClosestKnownTo(guide.Name, leg.Contact, guide.At)
	found := enemy != nil && (enemy.InSight || enemy.Medium() == known.OnLand)
	return found && guide.At.Within(leg.Range+nearEnough, enemy.At)
}

// carryOn is the plot of a force whose last leg has ended on the way. After a chase it eases to cruising speed.
func carryOn(side *known.Side, force *known.Force) known.Plot {
	guide, sea := force.Guide(), side.Weather.Sea
	speed := guide.Speed
	if force.Plot.Leg().Contact != "" {
		speed = known.Cruise.Of(force.Slowest(sea).TopSpeed(sea))
	}
	return known.Steady(guide.Course.Rounded(1), speed)
}

// arrive passes a waypoint, and reports whether that ended the leg.
func arrive(side *known.Side, force *known.Force) bool {
	leg := force.Plot.Leg()
	spot := leg.Spots[0]
	leg.Spots = leg.Spots[1:]
	switch {
	case leg.Kind == known.Patrol:
		leg.Spots = append(leg.Spots, spot)
	case leg.Kind == known.Lay && len(leg.Spots) > 0:
		leg.Start = &spot.At
	case leg.Kind == known.Lay:
		layMines(side, force, geo.Track{From: *leg.Start, To: spot.At})
		nextLeg(side, force, known.OutOfOrders())
		return true
	}
	if len(leg.Spots) > 0 {
		return false
	}
	place, _ := side.Scenario.Place(spot.Name)
	if place.Neutral {
		for _, ship := range force.Ships {
			side.Lose(ship, known.Interned)
			side.Note(known.Arrival, ship.Name, known.ShipInterned{Place: place.Name})
		}
		force.Plot = known.Steady(0, 0)
		return true
	}
	side.Record(known.Event{Topic: known.Arrival, Unit: force.Name, Thread: known.ThreadOf("arrival", force.Name),
		Fact: known.Arrived{Place: spot.Name, At: spot.At}})
	rest := known.OutOfOrders()
	if side.Holds(place.Name) {
		rest = known.Steady(0, 0)
		rest.Leg().Kind = known.Anchor
	}
	nextLeg(side, force, rest)
	return true
}

func layMines(side *known.Side, force *known.Force, line geo.Track) {
	leg, laid := force.Plot.Leg(), 0
	for _, ship := range force.Ships {
		each := book.MineStowage(leg.Influence)
		n := min(ship.Stocks.Mines/each, cmp.Or(leg.Count, 1<<20)-laid)
		ship.Stocks.Mines -= n * each
		laid += n
	}
	if laid == 0 {
		side.Note(known.CutShort, force.Name, known.NoMines{})
		return
	}
	field := known.Minefield{Line: line, Mines: laid, Influence: leg.Influence}
	side.Minefields = append(side.Minefields, field)
	side.Note(known.Arrival, force.Name, known.MinesLaid{Mines: laid, Spacing: field.Spacing()})
}

// nextLeg starts the next leg or, if there is none, the given plot.
func nextLeg(side *known.Side, force *known.Force, otherwise known.Plot) {
	if len(force.Plot.Legs) == 1 {
		force.Plot = otherwise
		return
	}
	force.Plot.Legs = force.Plot.Legs[1:]
	force.Plot.Route = nil
	switch leg := force.Plot.Leg(); leg.Kind {
	case known.Repeat:
		force.Plot.Legs = known.CopyLegs(force.Plot.Round)
	case known.Join:
		target := side.Force(cmp.Or(leg.Force, force.Parent))
		if target == nil || target == force {
			force.Plot = otherwise
			return
		}
		for _, ship := range force.Ships {
			side.Join(ship, target)
		}
		force.Plot = otherwise
		side.Record(known.Event{Unit: target.Name, Thread: known.ThreadOf("join", force.Name),
			Fact: known.Joining{Force: target.Name, Joiner: force.Name}})
	}
}

// Halt stops a force that cannot go on, and says why.
func Halt(side *known.Side, force *known.Force, why known.Blocked) {
	why.At = force.Guide().At
	side.Note(known.CutShort, force.Name, why)
	force.Plot = known.OutOfOrders()
}

// Escorting gives the station of the nth ship of a force that follows or screens another unit, and the ship that she
// keeps it on. The guide takes the force's station, and the rest keep their formation on her.
func Escorting(side *known.Side, force *known.Force, n int) (geo.Position, *known.Ship) {
	leg := force.Plot.Leg()
	lead := side.Lead(leg.Force)
	if lead == nil {
		return force.Ships[n].At, force.Ships[n]
	}
	body := side.ForceOf(lead)
	switch {
	case leg.Kind == known.Screen && spreadsOut(force):
		return body.Ring(n, len(force.Ships), len(body.Ships), leg.Range), lead
	case n > 0:
		return force.Station(n), force.Guide()
	case leg.Kind == known.Station:
		return orderedStation(side, *leg, lead)
	case leg.Kind == known.Screen:
		_, ownLength := force.Extent()
		return lead.At.Go(lead.Course, cmp.Or(leg.Range, 2*known.ScreenRadius)+ownLength), lead
	}
	_, bodyLength := body.Extent()
	ownVan, _ := force.Extent()
	return lead.At.Go(lead.Course.Plus(180), cmp.Or(leg.Range, bodyLength+3*known.Spacing+ownVan)), lead
}

// orderedStation gives a station on a bearing, drawn in if it falls on land, and the ship whose course and speed are kept there.
func orderedStation(side *known.Side, leg known.Leg, lead *known.Ship) (geo.Position, *known.Ship) {
	bearing, length := leg.Course, leg.Range
	if leg.Relative {
		bearing = lead.Course.Plus(geo.Degrees(leg.Course))
	}
	for length > known.Spacing && side.Scenario.Afloat(lead.At.Go(bearing, length)) != nil {
		length *= 0.9
	}
	// A close station is given up for land between the two. A distant one is kept, as if its guide were there.
	station := lead.At.Go(bearing, length)
	if length > book.InCompany {
		return station, &known.Ship{At: station, Course: lead.Course, Speed: lead.Speed}
	}
	return station, lead
}

// spreadsOut reports whether a force screens another by forming a ring round it, having no formation of its own to keep.
func spreadsOut(force *known.Force) bool {
	guards := func(ship *known.Ship) bool { return !ship.Card.Small() }
	return force.Formation == "" || force.Formation == scenario.Screen && !slices.ContainsFunc(force.Ships, guards)
}
