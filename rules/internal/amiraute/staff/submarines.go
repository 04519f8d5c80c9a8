package staff

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

func (d *draft) commandSubmarine(t task) {
	boat := t.Guide()
	armed := t.any(func(ship *known.Ship) bool { return ship.Stocks.Tubes+ship.Stocks.Reloads > 0 })
	if !armed || boat.Damaged() >= beaten || shortOfFuel(boat) {
		d.slipAway(t)
		return
	}
	if t.aim == scenario.Stay {
		return
	}
	prey := d.prey(boat)
	if boat.Duties.Torpedo == nil {
		d.order("%s torpedo nearest %d within %s", t.Name, d.boatSalvo, d.boatShot.Exact())
	}
	if boat.Duties.Depth != book.Surface && d.elapsed() > firstDive {
		d.order("%s surface", t.Name)
	}
	switch {
	case prey != nil && !t.steersBy(known.Stalk, prey.label, 0):
		d.order("%s stalk %s", t.Name, prey.label)
	case prey == nil && !d.headOff(t):
		d.pursueAim(t)
	}
	inSight := prey != nil && prey.inSight
	if !inSight && !waitsFor(t.Standing, known.OnContact) {
		d.order("%s on contact stalk", t.Name)
	}
}

// prey is the nearest convoy that a boat can catch, or else the nearest warships, or nil.
func (d *draft) prey(boat *known.Ship) *group {
	inReach := func(g *group) bool { return d.findable(boat.At, g) && catches(boat, g) }
	if convoy := d.nearest(boat.At, d.stalking, inReach, (*group).hasMerchants); convoy != nil {
		return convoy
	}
	return d.nearest(boat.At, d.stalking, inReach)
}

// catches reports whether a boat has a hope of getting at a group.
func catches(boat *known.Ship, g *group) bool {
	near := g.inSight && boat.At.Within(atHand, g.at)
	slow := g.latest.Speed < boat.Card.Speed*catchable
	coming := g.latest.Course.TurnTo(g.at.BearingTo(boat.At)).Abs() < comingHerWay
	return near || slow || coming
}

// headOff sends a boat to lie across the course of a convoy that she cannot stalk. It reports whether she can get there first.
func (d *draft) headOff(t task) bool {
	if !d.reasons {
		return false
	}
	boat := t.Guide()
	convoy := d.lastSeenOf(func(c *known.Contact) bool {
		slow := 0 < c.Speed && c.Speed < boat.Card.Speed*catchable
		return slow && !c.NoCourse && d.side.Now-c.Seen < book.Day
	})
	if convoy == nil {
		return false
	}
	for wait := recentNews; wait <= longestAmbush && d.side.Now+wait < d.side.End(); wait += recentNews {
		run := convoy.Speed.Run(float64(d.side.Now + wait - convoy.Seen))
		meeting := convoy.At.Go(convoy.Course, run).Rounded(roundFigures)
		if !d.seaRoom(meeting) {
			return false
		}
		if boat.At.Within(boat.Card.Speed.Run(float64(wait-book.Hour))*safeRadius, meeting) {
			return t.passes(known.Patrol, meeting, 2*shortBeat) || d.lieAcross(t, meeting, convoy.Course)
		}
	}
	return false
}

func (d *draft) lieAcross(t task, at geo.Position, course geo.Bearing) bool {
	port := at.Go(course.Plus(-90), shortBeat/2).Rounded(roundFigures)
	starboard := at.Go(course.Plus(90), shortBeat/2).Rounded(roundFigures)
	return d.try("%s patrol between %s and %s speed full", t.Name, starboard.Exact(), port.Exact())
}

// slipAway takes a boat home, under water while the enemy is near.
func (d *draft) slipAway(t task) {
	if d.nearest(t.at(), atHand, (*group).fresh) != nil {
		if t.Guide().Duties.Depth != book.Deep {
			d.order("%s withdraw dive deep", t.Name)
		}
		return
	}
	if waitsFor(t.Standing, known.OnContact) {
		d.order("cancel %s on contact", t.Name)
	}
	if t.Guide().Duties.Depth != book.Surface {
		d.order("%s surface", t.Name)
	}
	if _, ok := d.haven(t.at()); ok {
		d.goHome(t)
	} else {
		d.withdraw(t)
	}
}
