package staff

import (
	"fmt"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// searchers is the aircraft with which a deck searches: its scouts, or else some of its most numerous bombers.
func (k deck) searchers() (w wing) {
	switch {
	case len(k.scouts) > 0:
		w = k.scouts[0]
	case len(k.bombers) > 0:
		w = k.bombers[0]
		w.count = oneIn(scoutPart, w.count)
	}
	w.count = min(w.count, mostScouts)
	return w
}

// search sends out scouts from the best placed of a force's decks: each dawn from a
// base, and otherwise whenever the enemy in reach is not being watched.
func (d *draft) search(decks []deck) {
	k, ok := d.searchingDeck(decks)
	if !ok {
		return
	}
	w := k.searchers()
	reach := min(w.radius(), d.searchReach(k))
	axis, sure := d.threatAxis(k, reach)
	if d.reasons {
		if len(k.scouts) == 0 && d.needsNoScouts(k, reach) {
			return
		}
		if likeliest, ok := d.likeliestAxis(k.At, axis, reach, d.fan(w, reach)); ok {
			axis, sure = likeliest, true
		}
	}
	// An escort that was sent a new order each morning would give its convoy away.
	routine := k.ashore() || d.keepsSilence && k.task.aim == scenario.Escort
	if routine && !k.fliesDaily(known.Search) {
		d.order("%s daily %s", k.Name, d.writeSearch(w, axis, reach))
		return
	}
	w.count = min(w.count, k.Aboard(w.Name, d.side.Now))
	if !d.canSearch(k, w) || d.watched(k.At, reach) {
		return
	}
	if !sure {
		axis = d.sweep(axis, d.fan(w, reach))
	}
	d.order("%s %s", k.Name, d.writeSearch(w, axis, reach))
}

// needsNoScouts reports whether a deck's bombers can find their target for themselves, or soon will.
func (d *draft) needsNoScouts(k deck, reach geo.Metres) bool {
	found := func(g *group) bool {
		return g.doubt <= 2*wellWatched && (g.hasCarriers() || k.ashore())
	}
	return d.awaitsIntelligence() || d.gameLength() <= book.Day && d.nearest(k.At, 2*reach, found) != nil
}

// searchingDeck is the one with most scouts to send. There is none while any of them has a search out.
func (d *draft) searchingDeck(decks []deck) (best deck, ok bool) {
	most := 0
	for _, k := range decks {
		if d.busy(k, known.Search) {
			return deck{}, false
		}
		count := k.searchers().count
		merit := count + scoutsWorth*len(k.scouts)
		if count > 0 && merit > most {
			best, most = k, merit
		}
	}
	return best, most > 0
}

func (d *draft) searchReach(k deck) geo.Metres {
	_, hasFront := d.front(k.At)
	worthLookingFar := hasFront || d.gameLength() >= book.Day || d.enemies != nil
	switch {
	case k.ashore() && worthLookingFar:
		return baseSearch
	case k.ashore(), k.task.any(carrier):
		return carrierSearch
	}
	return shipSearch
}

// canSearch reports whether a wing can be spared for a search now.
func (d *draft) canSearch(k deck, w wing) bool {
	canFly := w.count > 0 && d.flyingHours() && !d.grounded(k, w)
	hasTarget := len(k.scouts) == 0 && k.waiting(known.Strike)
	dawnSearchOut := k.fliesDaily(known.Search) && d.timeOfDay() < secondSearch
	return canFly && !hasTarget && !dawnSearchOut
}

func (d *draft) watched(from geo.Position, reach geo.Metres) bool {
	return d.nearest(from, reach, func(g *group) bool { return g.doubt <= wellWatched }) != nil
}

// fan is how far on each side of its axis a wing can search without gaps.
func (d *draft) fan(w wing, reach geo.Metres) geo.Degrees {
	lane := min(widestLane, geo.FromRadians(float64(scoutSwathe*d.side.Weather.AirSight(noon)/reach)))
	half := min(widestFan, lane*geo.Degrees(w.count)/2)
	return geo.Degrees(geo.Round(float64(half), 5))
}

// sweep turns a narrow search to one side of the axis and then the other, as the day goes on.
func (d *draft) sweep(axis geo.Bearing, fan geo.Degrees) geo.Bearing {
	if fan >= sweepingFan {
		return axis
	}
	sectors := []geo.Degrees{0, 2 * fan, -2 * fan}
	sweeps := int((d.side.Now - book.Dawn) % book.Day / sweepLasts)
	return axis.Plus(sectors[sweeps%len(sectors)])
}

func (d *draft) writeSearch(w wing, axis geo.Bearing, reach geo.Metres) string {
	fan := max(narrowestFan, d.fan(w, reach))
	return fmt.Sprintf("launch %s search %s-%s %s and shadow", w.written(), axis.Plus(-fan), axis.Plus(fan), reach.Exact())
}

// threatAxis is the bearing on which a deck expects the enemy, and whether it has word of him.
func (d *draft) threatAxis(k deck, reach geo.Metres) (axis geo.Bearing, sure bool) {
	if g := d.nearest(k.At, 2*reach); g != nil {
		return k.toward(g.at), true
	}
	goals := k.task.goals
	if k.ashore() && goals == nil {
		goals = d.huntingGrounds()
	}
	if axis, ok := d.towardGoals(k, goals, reach); ok {
		return axis, false
	}
	front, hasFront := d.front(k.At)
	switch {
	case hasFront && (k.ashore() || goals != nil):
		return k.toward(front), false
	case k.ashore():
		return d.seaward(k.At, reach), false
	}
	return k.Course.Rounded(5), false
}

func (k deck) toward(at geo.Position) geo.Bearing { return k.At.BearingTo(at).Rounded(5) }

// towardGoals is the mean bearing of those that are some way off, unless they lie all round.
func (d *draft) towardGoals(k deck, goals []string, reach geo.Metres) (geo.Bearing, bool) {
	if k.task.aim == scenario.Escort {
		return 0, false
	}
	var sum geo.Offset
	for _, spot := range d.marks(goals) {
		if !k.At.Within(reach/4, spot.At) {
			sum = sum.Plus(geo.Polar(k.toward(spot.At), geo.Kilometre))
		}
	}
	return sum.Bearing().Rounded(5), sum.Length() > geo.Kilometre/2
}

// huntingGrounds lists the goals of the side's forces that are sent to find the enemy.
func (d *draft) huntingGrounds() (goals []string) {
	for _, f := range d.own().Forces {
		switch f.Aim {
		case "", scenario.Fight, scenario.Raid, scenario.Guard:
			goals = append(goals, f.Goals...)
		}
	}
	return goals
}
