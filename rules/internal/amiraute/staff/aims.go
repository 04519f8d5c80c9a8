package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/internal/phrase"
)

// command gives a force at sea its orders. Safety comes first, then the enemy at hand, then its aim.
func (d *draft) command(t task) {
	switch t.Plot.Leg().Kind {
	case known.Hunt, known.Ram, known.Lay:
		return // these end by themselves
	}
	if t.Guide().Submarine() {
		d.commandSubmarine(t)
		return
	}
	if d.retire(t) {
		return
	}
	d.clearForAction(t)
	if d.restsOnLaurels(t) || d.fallsBack(t) {
		return
	}
	if !d.meetEnemy(t) {
		d.pursueAim(t)
	}
}

// meetEnemy steers a force by the enemy, and reports false if he leaves it free to pursue its aim.
func (d *draft) meetEnemy(t task) bool {
	switch {
	case t.any(merchant):
		return d.avoid(t)
	case t.any(carrier):
		return d.standOff(t)
	}
	return d.giveBattle(t)
}

func (d *draft) pursueAim(t task) {
	if d.onFirstPassage(t) {
		d.varyFirstPassage(t)
		d.evade(t)
	}
	if d.runErrand(t) {
		return
	}
	if t.any(merchant) {
		d.goHome(t)
	} else if !d.shepherd(t) {
		d.cruise(t)
	}
}

// runErrand does what a force's aim asks, and reports false if it asks nothing more than to cruise.
func (d *draft) runErrand(t task) bool {
	switch t.aim {
	case scenario.Stay:
		d.rest(t)
		d.slipIfRaided(t)
		return true
	case scenario.Reach:
		return d.reach(t)
	case scenario.Shuttle:
		return d.shuttle(t)
	case scenario.Escort:
		return d.escort(t)
	case scenario.Bombard:
		return d.bombard(t)
	}
	return false
}

// rest takes a force that has been drawn out back to port.
func (d *draft) rest(t task) {
	if t.chasing() {
		d.goHome(t)
	}
}

// slipIfRaided has warships at anchor get under way when bombers come, since a moving ship is harder to hit.
func (d *draft) slipIfRaided(t task) {
	squadronInPort := t.Anchored && t.stopped() && len(t.Ships) > 1 && !t.any(merchant)
	if !squadronInPort || d.campaign() || waitsFor(t.Standing, known.OnRaid) {
		return
	}
	offing, ok := d.water(t.at().Go(d.seaward(t.at(), approaches), shortBeat))
	if ok {
		d.order("%s on raid patrol between %s speed full", t.Name, joinSpots(d.beat(offing.At, []phrase.Spot{offing})))
	}
}

func (d *draft) goHome(t task) {
	port, ok := d.haven(t.at())
	if ok && d.sailTo(t, port) {
		return
	}
	if !t.stopped() {
		d.order("%s stop", t.Name)
	}
}

// charge is the force that an escort protects: the one named, or what is left of it. It may be nil.
func (d *draft) charge(t task) *known.Force {
	if t.aim != scenario.Escort {
		return nil
	}
	var largest *known.Force
	for _, f := range d.side.Forces {
		if f == t.Force || !f.Sails() {
			continue
		}
		named := slices.Contains(t.goals, f.Name) || slices.Contains(t.goals, f.Guide().Origin)
		if named && (largest == nil || len(f.Ships) > len(largest.Ships)) {
			largest = f
		}
	}
	return largest
}

// airThreat reports whether a force has more to fear from an airfield than from submarines.
func (d *draft) airThreat(t task) bool {
	inReach := func(c *known.Contact) bool { return airfield(c) && c.At.Within(hunting, t.at()) }
	return slices.ContainsFunc(d.side.Contacts, inReach) && !d.submarinesAbout()
}

func (d *draft) escort(t task) bool {
	charge := d.charge(t)
	if charge == nil {
		return false
	}
	leg := t.Plot.Leg()
	post, chosen := d.convoyStation(t, charge)
	wideScreen := leg.Kind == known.Screen && leg.Range > closeScreen
	switch {
	case chosen && (!leg.Escorts() || leg.Range != post.distance):
		return d.order("%s %s %s at %s", t.Name, post.verb, charge.Name, post.distance.Exact())
	case chosen && d.side.Lead(leg.Force) != nil:
		return true
	case wideScreen && len(charge.Ships) <= smallConvoy && d.airThreat(t):
		return d.order("%s screen %s at %s", t.Name, charge.Name, closeScreen.Exact())
	case leg.Escorts() && d.side.Lead(leg.Force) != nil:
		return true
	case t.any(carrier):
		return d.order("%s follow %s at %s", t.Name, charge.Name, carrierEscort.Exact())
	case t.any(large):
		return d.order("%s screen %s at %s", t.Name, charge.Name, heavyScreen.Exact())
	}
	return d.order("%s screen %s", t.Name, charge.Name)
}

// bombard shells the first of the goals that is still the enemy's, from close enough to hit it.
func (d *draft) bombard(t task) bool {
	base := d.objective(t)
	if base == nil || !t.any(hasGuns) {
		return false
	}
	var reach geo.Metres
	for _, ship := range t.Ships {
		reach = max(reach, ship.Reach())
	}
	d.closeOn(t, base.Label(), rounded(reach*bombardingReach, geo.Kilometre))
	return true
}

// objective is the base that a force is to bombard, or nil.
func (d *draft) objective(t task) *known.Contact {
	if t.aim != scenario.Bombard {
		return nil
	}
	for _, goal := range t.goals {
		if base := d.base(goal); base != nil {
			return base
		}
	}
	return nil
}
