package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// breakOff runs, behind smoke if the force is under fire.
func (d *draft) breakOff(t task) {
	if t.Plot.Leg().Kind != known.Withdraw {
		d.makeSmoke(t)
	}
	d.withdraw(t)
}

func (d *draft) makeSmoke(t task) {
	smoking := t.Guide().Duties.Smoke > d.side.Now
	if !smoking && t.any(d.underFire) {
		d.order("%s make smoke for %dm", t.Name, int(smokeLasts))
	}
}

// avoid turns merchant ships away from warships in their path, and reports whether it has.
func (d *draft) avoid(t task) bool {
	if d.barred(t) {
		d.limpHome(t)
		return true
	}
	if g := d.blockade(t); g != nil {
		d.loiter(t, g.label, convoyWaits)
		return true
	}
	g := d.nearest(t.at(), atHand, (*group).armed, func(g *group) bool { return g.inSight })
	if g == nil || t.Anchored || t.stopped() {
		return false
	}
	goals := d.marks(t.goals)
	almostThere := goals != nil && t.at().DistanceTo(last(goals).At) < lastLap*t.at().DistanceTo(g.at)
	if almostThere || d.prospect(t, g).odds > convoyOdds {
		return false
	}
	d.breakOff(t)
	return true
}

// approach gives the beach that a laden force is making for in a campaign, once it is a day's steaming away.
func (d *draft) approach(t task) (geo.Position, bool) {
	shuttling := t.aim == scenario.Shuttle && len(t.goals) >= 2
	if !d.campaign() || !shuttling || !t.laden() || t.stopped() {
		return geo.Position{}, false
	}
	beach, _ := d.side.Scenario.Place(t.goals[1])
	return beach.At, beach.Area > 0 && t.at().Within(daysSteaming, beach.At)
}

// blockade is the enemy squadron that lies off that beach, for which a convoy with time in hand should wait, or nil.
func (d *draft) blockade(t task) *group {
	beach, near := d.approach(t)
	if !near {
		return nil
	}
	tooStrong := func(g *group) bool { return d.prospect(t, g).odds < beachOdds }
	return d.nearest(beach, gunDanger, (*group).armed, tooStrong)
}

// dropStragglers detaches the ships that hold a force back.
func (d *draft) dropStragglers(force *known.Force) {
	if !force.Sails() || force.Plot.Leg().Still() {
		return
	}
	sound := slices.DeleteFunc(slices.Clone(force.Ships), func(ship *known.Ship) bool { return ship.Damaged() >= book.Slowed })
	if len(sound) == 0 {
		return
	}
	pace := d.topSpeed(sound)
	if charge := d.charge(d.taskOf(force)); charge != nil {
		pace = min(pace, d.topSpeed(charge.Ships)/d.straggling)
	}
	for _, ship := range force.Ships {
		straggles := ship.TopSpeed(d.side.Weather.Sea) < pace*d.straggling
		if straggles && !d.worthWaitingFor(ship, sound) {
			d.order("%s detach", ship.Name)
		}
	}
}

// topSpeed is that of some ships in company.
func (d *draft) topSpeed(ships []*known.Ship) geo.Knots {
	sea := d.side.Weather.Sea
	return (&known.Force{Ships: ships}).Slowest(sea).TopSpeed(sea)
}

// worthWaitingFor reports whether a slow ship can still fight, and is a carrier or her force's main strength.
func (d *draft) worthWaitingFor(ship *known.Ship, sound []*known.Ship) bool {
	if ship.Damaged() >= beaten || merchant(ship) {
		return false
	}
	return carrier(ship) || ship.Value() > mainstay*addUp(d.hulls(sound)).life
}

// retire takes a force that is beaten or short of fuel out of harm's way, and reports false if it stays in the war.
func (d *draft) retire(t task) bool {
	port, inPort := d.side.InPort(t.Guide())
	mending := inPort && port.Repair > 0 && t.detached() && t.Guide().Damaged() >= book.Slowed
	unfit := mending || d.spent(t)
	switch {
	case !unfit && !t.any(shortOfFuel):
		return false
	case t.laden(), d.stillToReach(t):
		return false
	case inPort && d.side.Dockyard(port):
		return true
	}
	if g := d.nearest(t.at(), nearby, (*group).armed, (*group).recent); g != nil {
		canFight := !unfit || d.prospect(t, g).alone > lastStandOdds && !t.any(carrier)
		if canFight && t.at().Within(atHand, g.at) {
			return false
		}
		d.breakOff(t)
		return true
	}
	if unfit {
		d.limpHome(t)
		return true
	}
	home, ok := d.haven(t.at())
	return ok && d.sailTo(t, home)
}

// restsOnLaurels takes a force that was sent to fight out of harm's way once the game is won, and reports whether it has.
func (d *draft) restsOnLaurels(t task) bool {
	won := d.victorious()
	if t.any(carrier) {
		won = d.airWarWon()
	}
	if !t.hunts() || !won {
		return false
	}
	if d.nearest(t.at(), atHand, (*group).armed, (*group).fresh) != nil {
		d.breakOff(t)
	} else {
		d.limpHome(t)
	}
	return true
}

// limpHome makes for a dockyard. With none to go to, a force keeps under way where it is safe.
func (d *draft) limpHome(t task) {
	yard, ok := d.dockyard(t.at())
	if ok && d.sailTo(t, yard) {
		return
	}
	if d.nearest(t.at(), gunDanger, (*group).armed) != nil {
		d.withdraw(t)
	} else if t.Plot.Leg().Kind != known.Patrol && !t.Anchored {
		d.patrolAbout(t, t.at())
	}
}

// spent reports whether a force is beaten: each ship is badly damaged or, out of a
// fight of its own choosing, little is left of what it set out with.
func (d *draft) spent(t task) bool {
	limit := beaten
	if t.detached() {
		limit = beatenAlone
	}
	if !t.any(func(ship *known.Ship) bool { return ship.Damaged() < limit }) {
		return true
	}
	// In a campaign, sound ships have the rest of the war to fight.
	unscathed := d.campaign() && !t.any(damaged)
	return t.hunts() && !t.any(carrier) && !unscathed && d.onlyRemnantOf(t.Guide().Origin)
}

// onlyRemnantOf reports whether little is left of the ships that began in a force.
func (d *draft) onlyRemnantOf(origin string) bool {
	var had, left book.Points
	for _, ship := range d.side.Everyone() {
		if ship.Origin != origin {
			continue
		}
		had += ship.Value()
		if ship.Fate == known.Afloat && ship.Damaged() < beaten {
			left += ship.Value() - ship.Damage
		}
	}
	return left < had*d.remnant
}
