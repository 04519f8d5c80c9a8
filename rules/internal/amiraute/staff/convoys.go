package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/orders"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/internal/phrase"
)

// closeUp brings ships that may be bombed near enough to cover each other with their guns.
func (d *draft) closeUp(t task) {
	sheltersOthers := t.any(carrier) || t.any(merchant) || t.Anchored && t.aim == scenario.Stay
	if !d.shepherds || len(t.Ships) < 2 || t.Spacing != 0 || !sheltersOthers || !d.fearsAircraft(t) {
		return
	}
	formation := scenario.Columns
	if t.any(carrier) {
		formation = scenario.Screen
	}
	d.order("%s formation %s spacing %s", t.Name, string(formation), closeOrder.Exact())
}

func (d *draft) fearsAircraft(t task) bool {
	field := d.nearestAirfield(t.at())
	return field != nil && field.At.Within(baseSearch, t.at()) || t.any(carrier) || t.Anchored || d.side.RaidsSeen > 0
}

// berthTogether moves a squadron in port beside the first that lies there, under its guns.
func (d *draft) berthTogether(t task) {
	if !d.shepherds || !t.Anchored || t.Deployed {
		return
	}
	for _, f := range d.side.Forces {
		if f == t.Force {
			return
		}
		if f.Sails() && f.Anchored && f.Guide().At.Within(scenario.Roads, t.at()) && orders.Zones(d.side, t.Guide()) != nil {
			beside := f.Guide().At.Go(f.Guide().Course.Plus(90), closeScreen).Rounded(0.001)
			d.try("%s deploy %s", t.Name, beside.Exact())
			return
		}
	}
}

// station is where an escort keeps, in the words of an order.
type station struct {
	verb     string
	distance geo.Metres
}

// convoyStation is the able admiral's for the escort of merchant ships. It reports false if he has no better than the usual.
func (d *draft) convoyStation(t task, convoy *known.Force) (station, bool) {
	slow := func(ship *known.Ship) bool { return ship.Card.Speed < fleetSpeed }
	switch {
	case !d.shepherds || !slices.ContainsFunc(convoy.Ships, merchant):
		return station{}, false
	case t.any(carrier):
		return station{"follow", underConvoyGuns}, true
	case d.airThreat(t):
		return station{}, false
	case t.any(large) && !t.any(slow):
		return station{"follow", distantCover}, true // out of the way of the submarines that the convoy draws
	}
	return station{"screen", asdicScreen}, t.any(hasDepthCharges)
}

// ward is a laden convoy near an idle force, which has no escort and may meet the enemy; or nil.
func (d *draft) ward(t task) *known.Force {
	if !d.shepherds || !d.campaign() || t.any(carrier) || t.detached() {
		return nil
	}
	for _, f := range d.side.Forces {
		if f == t.Force || !f.Sails() {
			continue
		}
		convoy := d.taskOf(f)
		_, landing := d.approach(convoy)
		if landing && convoy.any(merchant) && convoy.at().Within(hunting, t.at()) && !d.escorted(f, t.Force) {
			return f
		}
	}
	return nil
}

// escorted reports whether any force but one keeps station on a convoy.
func (d *draft) escorted(convoy, but *known.Force) bool {
	for _, f := range d.side.Forces {
		if f != but && f.Sails() && f.Plot.Leg().Escorts() && f.Plot.Leg().Force == convoy.Name {
			return true
		}
	}
	return false
}

// shepherd has a force with nothing else to do see a convoy to its beach, and reports whether it does.
func (d *draft) shepherd(t task) bool {
	convoy := d.ward(t)
	if convoy == nil {
		return false
	}
	if leg := t.Plot.Leg(); leg.Escorts() && leg.Force == convoy.Name {
		return true
	}
	return d.order("%s screen %s at %s", t.Name, convoy.Name, heavyScreen.Exact())
}

// evade bends the longest stretch of a convoy's first passage away from where submarines will lie in wait, if there is
// the time, or away from an airfield, whose bombers may then miss it or run short of fuel.
func (d *draft) evade(t task) {
	leg := t.Plot.Leg()
	if !d.shepherds || d.side.Whim == 0 || !t.any(merchant) || slices.ContainsFunc(leg.Spots, d.isOwnChoice) {
		return
	}
	way := append([]phrase.Spot{{At: t.at()}}, leg.Spots...)
	var whole, longest geo.Metres
	stretch := 0
	for i := range leg.Spots {
		far := way[i].At.DistanceTo(way[i+1].At)
		whole += far
		if far > longest {
			stretch, longest = i, far
		}
	}
	whim := geo.Metres(d.side.Whim.Share("detour"))
	off := longest * oceanDetour * (0.2 + 0.8*whim)
	switch {
	case d.airThreat(t):
		off = longest * airDetour * (0.6 + 0.4*whim)
	case longest < oceanPassage:
		return // a boat would only have longer to get at it
	}
	spare := d.topSpeed(t.Ships).Run(float64(d.side.End()-d.side.Now))*timeInHand - whole
	if bend, ok := d.bend(way[stretch].At, way[stretch+1].At, off, spare); ok {
		d.order("%s %s", t.Name, writePassage(slices.Insert(slices.Clone(leg.Spots), stretch, bend), known.Full))
	}
}

// isOwnChoice reports whether a position is one at which the staff has bent a route. It writes those in round figures.
func (d *draft) isOwnChoice(spot phrase.Spot) bool {
	return spot.Name == "" && spot.At == spot.At.Rounded(bendFigures)
}

const bendFigures = 0.1

// bend is a position so far to one side of a straight run, if that lengthens it by no more than can be spared.
// The side is the one further from the enemy's bases.
func (d *draft) bend(from, to geo.Position, off, spare geo.Metres) (phrase.Spot, bool) {
	middle, straight := from.Toward(to, 0.5), from.DistanceTo(to)
	sides := []geo.Position{middle.Go(from.BearingTo(to).Plus(90), off), middle.Go(from.BearingTo(to).Plus(-90), off)}
	if front, ok := d.front(middle); ok && sides[0].DistanceTo(front) < sides[1].DistanceTo(front) {
		slices.Reverse(sides)
	}
	for _, at := range sides {
		at = at.Rounded(bendFigures)
		if from.DistanceTo(at)+at.DistanceTo(to) <= straight+spare && d.seaRoom(at) {
			return phrase.Spot{At: at}, true
		}
	}
	return phrase.Spot{}, false
}

// barred reports whether a convoy with no warship near would only be sunk off its beach, by an enemy who was left in possession.
func (d *draft) barred(t task) bool {
	if !d.shepherds || d.campaign() || !d.stillToReach(t) || t.stopped() || d.side.Firing == 0 || d.marks(t.goals) == nil {
		return false
	}
	beach := last(d.marks(t.goals)).At
	for ship := range d.side.Ships() {
		covers := ship.Shore == nil && !merchant(ship) && !ship.Submarine() && ship.Damaged() < beaten
		if covers && (ship.At.Within(atHand, t.at()) || ship.At.Within(nearby, beach)) {
			return false
		}
	}
	return slices.ContainsFunc(d.side.Contacts, func(c *known.Contact) bool {
		fought := c.Sighted != 0 && c.Looks < beaten && d.side.Now-c.Seen < 2*book.Day
		return surfaceShip(c) && fought && c.Warlike() && c.At.Within(nearby, beach)
	})
}
