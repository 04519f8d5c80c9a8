package staff

import (
	"math"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/internal/phrase"
)

// stillToReach reports whether a force with the aim "reach" has yet to land its cargo or, with none, to get there.
func (d *draft) stillToReach(t task) bool {
	if t.aim != scenario.Reach {
		return false
	}
	if t.laden() {
		return true
	}
	goals := d.marks(t.goals)
	there := goals == nil || t.Guide().Reached || t.at().Within(scenario.Roads, last(goals).At)
	unloaded := slices.ContainsFunc(t.listed.Ships, func(ship scenario.Ship) bool { return ship.Cargo != scenario.Cargo{} })
	return !there && !unloaded
}

// reach sails to the last goal by way of those still ahead, and reports false if it cannot.
func (d *draft) reach(t task) bool {
	goals := d.marks(t.goals)
	if goals == nil {
		return false
	}
	goal := last(goals)
	if !d.stillToReach(t) {
		return d.afterReaching(t, goal)
	}
	there := t.at().Within(scenario.Roads, goal.At)
	passage := writePassage(d.ownRoute(t, stillAhead(t.at(), goals)), known.Full)
	if !t.laden() || !d.canUnloadAt(goal.At) {
		underWay := t.passes(known.Go, goal.At, scenario.Roads)
		if underWay || there && t.stopped() {
			return true
		}
		return d.order("%s %s", t.Name, passage)
	}
	switch {
	case t.plans(known.Unload), d.awaitsTroops(t):
		return true
	case there:
		return d.order("%s unload", t.Name)
	case len(t.Plot.Legs) == 1 && t.passes(known.Go, goal.At, scenario.Roads) && slices.ContainsFunc(t.Plot.Leg().Spots, d.isOwnChoice):
		passage = writePassage(t.Plot.Leg().Spots, known.Full)
	}
	return d.order("%s %s then unload", t.Name, passage)
}

// afterReaching takes a force home. With no port to go back to, or in one already, it stays.
func (d *draft) afterReaching(t task, goal phrase.Spot) bool {
	_, hasPort := d.haven(t.at())
	if hasPort && !t.Guide().Reached {
		d.goHome(t)
		return true
	}
	return t.stopped() || d.sailTo(t, goal)
}

func (d *draft) canUnloadAt(at geo.Position) bool {
	place, ok := d.side.Scenario.Anchorage(at)
	return ok && (place.Area > 0 || d.side.Holds(place.Name))
}

// awaitsTroops reports whether a force lies off a beach with stores, and has nobody ashore to take them.
func (d *draft) awaitsTroops(t task) bool {
	beach, ok := d.side.Scenario.Anchorage(t.at())
	if !ok || !t.stopped() || t.Laden().Men > 0 || d.side.Holds(beach.Name) || !slices.Contains(t.goals, beach.Name) {
		return false
	}
	garrison := d.side.Garrison(beach.Name)
	return garrison == nil || garrison.Men == 0
}

// stillAhead is the last goal, after those of the others that are nearer to it than a position is.
func stillAhead(from geo.Position, goals []phrase.Spot) []phrase.Spot {
	goal := last(goals)
	return slices.DeleteFunc(slices.Clone(goals), func(s phrase.Spot) bool {
		return s != goal && s.At.DistanceTo(goal.At) >= from.DistanceTo(goal.At)
	})
}

// shuttle carries cargo from the first goal to the second, and reports false if there is none to carry.
func (d *draft) shuttle(t task) bool {
	if len(t.goals) < 2 {
		return false
	}
	from, to := t.goals[0], t.goals[1]
	kind := t.Plot.Leg().Kind
	switch {
	case kind == known.Load, kind == known.Unload:
		return true
	case !t.laden():
		return d.fetchCargo(t, from, to)
	case t.plans(known.Unload), d.awaitsTroops(t):
		return true
	case d.side.Holds(from):
		return d.order("%s to %s speed full then unload then load at %s then repeat", t.Name, to, from)
	}
	return d.order("%s to %s speed full then unload", t.Name, to)
}

// fetchCargo sends an empty shuttle for troops while there are any to spare, and otherwise for stores.
func (d *draft) fetchCargo(t task, from, to string) bool {
	depot := d.side.Garrison(from)
	if depot == nil || !depot.Held {
		return false
	}
	embarks := func(leg known.Leg) bool { return leg.Kind == known.Load && leg.Cargo.Men > 0 }
	if slices.ContainsFunc(t.Plot.Legs, embarks) {
		return true
	}
	landing := d.nextLanding(t, to)
	switch {
	case depot.Men > 0 && d.wantsMen(landing):
		return d.carryTroops(t, depot, landing)
	case !depot.Source && depot.Tons == 0:
		return false
	case t.plans(known.Load), t.Plot.Round != nil:
		return true
	}
	return d.order("%s to %s speed full then load then unload at %s then repeat", t.Name, from, to)
}

func (d *draft) carryTroops(t task, depot *known.Garrison, landing string) bool {
	passage := "to " + depot.Place + " speed full then"
	if port, ok := d.side.InPort(t.Guide()); ok && port.Name == depot.Place {
		passage = ""
	}
	load := troops(t, depot.Men)
	return d.order("%s %s load %s then to %s speed full then unload then to %s", t.Name, passage, load, landing, depot.Place)
}

func safe(ashore *known.Garrison) bool { return ashore != nil && ashore.Held && ashore.Engaged == 0 }

// wantsMen reports whether troops should go to a place: an island that is not safe, and can feed those it has.
func (d *draft) wantsMen(name string) bool {
	place, _ := d.side.Scenario.Place(name)
	if place.Area == 0 {
		return false
	}
	ashore := d.side.Garrison(name)
	if ashore == nil || ashore.Men == 0 && !ashore.Held {
		return true
	}
	return !safe(ashore) && ashore.Days() >= leastStores
}

// nextLanding is a shuttle's own destination until that is safe and well stocked,
// and then the nearest island to it that the side has yet to take.
func (d *draft) nextLanding(t task, to string) string {
	ashore := d.side.Garrison(to)
	if !safe(ashore) || ashore.Days() < wellStocked || !t.any(merchant) {
		return to
	}
	base, _ := d.side.Scenario.Place(to)
	next, least := to, geo.Metres(math.Inf(1))
	for _, o := range d.side.Objectives() {
		for _, name := range o.Places {
			toTake := o.Kind == scenario.Hold && !d.side.Holds(name) && d.wantsMen(name)
			place, _ := d.side.Scenario.Place(name)
			if far := base.At.DistanceTo(place.At); toTake && far < least {
				next, least = name, far
			}
		}
	}
	return next
}

// troops is the load of a force that carries men: in merchant ships, half the room is left for their stores.
func troops(t task, most book.Men) (load scenario.Cargo) {
	for _, ship := range t.Ships {
		men, tons := ship.Card.Hold()
		if merchant(ship) {
			load.Men += men / 2
			load.Tons += tons / 2
		} else if !t.any(merchant) {
			load.Men += men
		}
	}
	load.Men = min(load.Men, most)
	return load
}
