package staff

import (
	"math"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// fightAsRehearsed is giveBattle's choice, for the admiral who looks ahead.
func (d *draft) fightAsRehearsed(e encounter) bool {
	chosen := d.intend(e.task, e.enemy)
	if chosen.abreast && !chosen.pressOn && len(e.Ships) > 1 && e.Formation != scenario.Abreast && e.near() {
		d.order("%s formation abreast", e.Name)
	}
	switch {
	case chosen.pressOn, !chosen.leave && d.seenOff(e):
		return false
	case chosen.leave:
		return d.keepClear(e)
	case chosen.dash:
		d.dash(e.task, e.enemy.label, chosen.distance)
	default:
		e.distance = chosen.distance
		d.attack(e)
	}
	return true
}

// seenOff reports whether an enemy who has been fought is running from a guard and from its post. A guard does not chase him.
func (d *draft) seenOff(e encounter) bool {
	posts := d.marks(e.goals)
	if e.aim != scenario.Guard || posts == nil || d.score.harm == 0 || e.enemy.hasMerchants() {
		return false
	}
	runsFrom := func(at geo.Position) bool {
		return e.enemy.latest.Course.TurnTo(e.enemy.at.BearingTo(at)).Abs() > runningAway
	}
	return e.enemy.latest.Speed > book.SteerageWay && runsFrom(e.at()) && runsFrom(last(posts).At)
}

// keepClear shuns an enemy whom it would not pay to fight. It reports false if he leaves the force free to pursue its aim.
func (d *draft) keepClear(e encounter) bool {
	switch {
	case !e.near(), e.Anchored, d.charge(e.task) != nil:
		return false
	case d.worthShadowing(e):
		d.shadow(e.task, e.enemy.label)
	default:
		d.breakOff(e.task)
	}
	return true
}

// dash runs in to fire torpedoes, and turns away.
func (d *draft) dash(t task, label known.Label, distance geo.Metres) {
	underWay := t.plans(known.Withdraw) && (t.steersBy(known.Close, label, distance) || t.steersBy(known.Keep, label, distance))
	if !underWay {
		d.order("%s close %s to %s then keep %[3]s from %[2]s for 5m then withdraw", t.Name, label, distance.Exact())
	}
}

// intentOf is what a force of warships means to do about an enemy near it. It reports false if there is none, or no rehearsal.
func (d *draft) intentOf(t task) (intent, bool) {
	if !d.rehearses || t.any(merchant) || t.any(carrier) {
		return intent{}, false
	}
	g := d.quarry(t)
	if g == nil || !t.at().Within(nearby, g.at) {
		return intent{}, false
	}
	return d.intend(t, g), true
}

// aimedTorpedoes is torpedoClause for the admiral who looks ahead: he fires from the range of his plan.
func (d *draft) aimedTorpedoes(t task) string {
	wanted := known.Torpedo{Target: known.Nearest, Within: longShot}
	if t.Guide().Card.Torpedoes.LongLance {
		wanted.Within = lanceRange + launchMargin
	}
	if chosen, ok := d.intentOf(t); ok && (chosen.dash || !t.Guide().Card.Torpedoes.LongLance) {
		wanted.Within = chosen.launch
	}
	if d.stalksPast(t) {
		wanted.Category = known.Cruisers
	}
	differs := func(ship *known.Ship) bool {
		held := ship.Duties.Torpedo
		return hasTorpedoes(ship) && (held == nil || held.Within != wanted.Within || held.Category != wanted.Category)
	}
	if !t.any(differs) {
		return ""
	}
	return "torpedo nearest " + string(wanted.Category) + " within " + wanted.Within.Exact()
}

// darkGuns is the order that keeps a force's flashes from giving it away by night. It is not dark if the guns should be free.
func (d *draft) darkGuns(t task) (clause string, dark bool) {
	if !d.ambushes || !d.sky().IsNight(d.side.Now) {
		return "", false
	}
	chosen, near := d.intentOf(t)
	// Against an enemy who is not at his guns, each salvo before he gets to them is free.
	stealsUp := near && (chosen.dash || chosen.pressOn) && d.enemyUnready() == 0
	liesInWait := !near && armOf(t.Force) == flotillas && t.aim != scenario.Escort
	switch {
	case near && chosen.leave:
		if t.Standing.Fire.Mode == known.HoldFire {
			return "", true
		}
		return "hold fire", true
	case t.any(d.engaged), !t.any(hasTorpedoes):
		return "", false
	case stealsUp, liesInWait, d.stalksPast(t):
		if t.Guide().Duties.Ambush {
			return "", true
		}
		return "hold fire until torpedoes arrive", true
	}
	return "", false
}

// stalksPast reports whether a force that may surprise the enemy has yet to meet anything but his pickets.
func (d *draft) stalksPast(t task) bool {
	mainBody := func(g *group) bool { return g.inSight && !g.picket() }
	return d.ambushes && d.enemyUnready() > 0 && d.sky().IsNight(d.side.Now) && d.nearest(t.at(), atHand, mainBody) == nil
}

// hurry has a force make its best speed wherever it may be attacked, since speed spoils the aim of every weapon.
func (d *draft) hurry(t task) {
	leg := t.Plot.Leg()
	underWay := slices.Contains([]known.LegKind{known.Go, known.Patrol, known.Steer, known.Keep}, leg.Kind)
	if underWay && leg.Pace != known.Full && d.pressed(t) {
		d.order("%s speed full", t.Name)
	}
}

// pace is the speed for a passage or a patrol, in the words of an order.
func (d *draft) pace(t task) string {
	if d.pressed(t) {
		return "full"
	}
	return "cruise"
}

// pressed reports whether a force has more need of its speed than of its fuel.
func (d *draft) pressed(t task) bool {
	if !d.hurries || d.side.Settings.Cruising || d.side.Settings.Fuel && d.nearest(t.at(), nearby) == nil {
		return false
	}
	raided := d.side.Raided != 0 && d.side.Now-d.side.Raided < book.Day
	field := d.nearestAirfield(t.at())
	underBombers := field != nil && field.At.Within(hunting, t.at())
	carriers := t.any(carrier) || d.nearest(t.at(), carrierHunting, (*group).hasCarriers) != nil
	return raided || underBombers || carriers || d.nearest(t.at(), nearby, (*group).recent) != nil
}

// untilCloseQuarters is how soon a force that has chosen to fight may be within torpedo range of
// an enemy in sight. The admiral looks again by then, since such a fight turns in minutes.
func (d *draft) untilCloseQuarters() book.Minutes {
	soonest := known.Ever
	for _, f := range d.commanded() {
		chosen, rehearsed := d.intents[f]
		g := d.nearest(f.Guide().At, atHand, (*group).armed, func(g *group) bool { return g.inSight })
		if !rehearsed || chosen.leave || g == nil || d.campaign() {
			continue
		}
		if d.closesBlind(f, g, chosen) {
			return book.SmallMove
		}
		gap := f.Guide().At.DistanceTo(g.at) - closeQuarters
		if gap <= 0 || !d.fleetAction(f, g) && !d.sky().IsNight(d.side.Now) {
			continue
		}
		closing := g.latest.Speed * geo.Knots(math.Cos(g.latest.Course.TurnTo(g.at.BearingTo(f.Guide().At)).Radians()))
		switch {
		case chosen.distance < closeQuarters:
			closing += d.topSpeed(f.Ships)
		case f.Guide().At.Within(chosen.distance, g.at):
			closing -= d.topSpeed(f.Ships) * hauledOff
		}
		steps := geo.Round(float64(gap/max(closing, 1).Run(float64(book.SmallMove))), 1)
		soonest = min(soonest, max(closeLook, book.SmallMove*book.Minutes(steps)))
	}
	return soonest
}

// closesBlind reports whether a force means to close an enemy who has not been fought, nor yet made out.
func (d *draft) closesBlind(f *known.Force, g *group, chosen intent) bool {
	closing := chosen.distance+oneStepIn < f.Guide().At.DistanceTo(g.at)
	return closing && !g.latest.Kind.Known() && d.side.Now-d.side.Firing > book.Hour
}
