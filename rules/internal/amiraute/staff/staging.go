package staff

import (
	"cmp"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// stageFight sets some forces against a group and its supports.
func (d *draft) stageFight(forces []task, g *group) *stage {
	weather, now, enemy := d.side.Weather, d.side.Now, d.supported(g)
	s := &stage{stakes: d.stakesFor(forces), cast: d.castOwn(forces, g)}
	var arms [flotillas + 1][]*known.Ship
	for _, t := range forces {
		a := armOf(t.Force)
		if arms[a] == nil {
			s.usual[a] = conduct{distance: d.chooseRange(d.hulls(t.Ships), enemy, now).distance, launch: longShot}
			s.current[a] = cmp.Or(t.conductAgainst(g), s.usual[a])
		}
		arms[a] = append(arms[a], t.Ships...)
		runningIn := t.Plot.Leg().Kind == known.Close && t.at().Within(closeQuarters, g.at)
		s.committed = s.committed || a == flotillas && runningIn && t.any(hasTorpedoes)
	}
	for a, ships := range arms {
		if ships == nil {
			continue
		}
		farthest := min(d.fightingSight(d.hulls(ships), now), ranges[len(ranges)-1])
		if d.charge(forces[0]) != nil {
			farthest = min(farthest, escortRange)
		}
		combined := arms[line] != nil && arms[flotillas] != nil
		least := min(farthest, d.closestApproach(ships, arm(a), combined, enemy))
		s.choices[a] = conductsBetween(least, farthest, slices.ContainsFunc(ships, hasTorpedoes))
		s.usual[a].distance = max(least, min(farthest, s.usual[a].distance))
		s.current[a].distance = max(least, min(farthest, s.current[a].distance))
	}
	own := d.hulls(slices.Concat(arms[:]...))
	s.imagined = d.imagine(g, own)
	s.conditions = conditions{
		tables: &d.side.Scenario.Tables, night: weather.Sky.IsNight(now), lit: float64(weather.Lit()),
		steps: max(2, min(rehearsedSteps, int((d.side.End()-now)/book.SmallMove))),
		odds:  max(0.01, d.chooseRange(own, enemy, now).odds),
	}
	return s
}

func (d *draft) stakesFor(forces []task) stakes {
	terms := d.side.Scenario.Victory
	s := stakes{
		lead: float64(d.score.lead), margin: float64(max(1, terms.Margin)),
		mustStrike: !terms.OnPoints && d.score.harm < terms.Margin,
	}
	if !d.campaign() { // there, no one fight decides
		s.victory = victoryWorth * s.margin
	}
	for _, t := range forces {
		s.caution += d.caution(t) / float64(len(forces))
	}
	return s
}

// conductAgainst is that which a force is following. It is zero if the force is not fighting a group in sight.
func (t task) conductAgainst(g *group) conduct {
	leg, shot := t.Plot.Leg(), t.Guide().Duties.Torpedo
	fighting := (leg.Kind == known.Close || leg.Kind == known.Keep) && leg.Range <= ranges[len(ranges)-1]
	switch {
	case !fighting || !g.inSight || !t.any(hasTorpedoes) && leg.Range <= known.TorpedoRange:
		return conduct{}
	case t.plans(known.Withdraw) && shot != nil:
		return conduct{distance: leg.Range, launch: shot.Within, dash: true}
	}
	return conduct{distance: leg.Range, launch: longShot}
}

// castOwn makes a fleet of some forces, and of those near them that will only try to get away.
func (d *draft) castOwn(forces []task, g *group) fleet {
	f := fleet{retiresAt: d.retiresAt, navy: d.ownNavy()}
	sight := func(h hull) geo.Metres { return d.fightingSight([]hull{h}, d.side.Now) / sureSight }
	how := casting{g.at, sight, cargoPrize}
	for _, t := range forces {
		d.enlist(&f, d.columnOf(t), d.hulls(t.Ships), how)
	}
	if !g.inSight {
		f.bringIntoSight()
	}
	for _, other := range d.side.Forces {
		if !other.Sails() || slices.ContainsFunc(forces, func(t task) bool { return t.Force == other }) {
			continue
		}
		if t := d.taskOf(other); t.onSurface() && t.at().Within(support, g.at) {
			c := d.columnOf(t)
			c.bystander = true
			c.conduct = fleeing
			d.enlist(&f, c, d.hulls(t.Ships), how)
		}
	}
	return f
}

func (d *draft) columnOf(t task) column {
	unready := min(t.Guide().Stations-d.side.Now, d.side.Scenario.Provisions[d.side.ID].Surprise)
	c := column{arm: armOf(t.Force), stations: stationsOf(t.Force), unready: int(max(0, unready) / book.SmallMove)}
	if t.Anchored {
		c.moored = int(t.Weighing() / book.SmallMove)
	}
	return c
}

// bringIntoSight moves a fleet toward the enemy, who is at the origin, until its nearest ship could see him.
func (f *fleet) bringIntoSight() {
	nearest := f.nearestTo(0)
	far := length(nearest.at)
	if far <= nearest.sight {
		return
	}
	closer := scaled(nearest.at, (far-nearest.sight)/far)
	for i := range f.pieces {
		f.pieces[i].at -= closer
	}
}

// closestApproach is the least range that an arm will choose. Combined is set if the other arm is there too.
func (d *draft) closestApproach(ships []*known.Ship, a arm, combined bool, enemy []hull) geo.Metres {
	outranges := slices.ContainsFunc(ships, longLances)
	screened := slices.ContainsFunc(enemy, func(h hull) bool { return h.card.Small() })
	mustBar := d.enemyErrand() >= dearPassage && d.sky().IsNight(d.side.Now)
	switch {
	case a == line && addUp(enemy).tubes > manyTubes && !mustBar:
		return heavyStandOff
	case combined && a == line:
		return supportRange // it leaves the close work to its flotillas
	case combined && screened && !outranges:
		return supportRange // they could not get through, so they stay under the guns of the line
	case outranges && d.chooseRange(d.hulls(ships), enemy, d.side.Now).odds < mayClose:
		return lanceRange
	}
	return 0
}

// conductsBetween lists a gun action at each range between two, the longest first, and then the torpedo attacks.
func conductsBetween(least, farthest geo.Metres, torpedoes bool) []conduct {
	all := []conduct{{distance: farthest, launch: longShot}}
	for _, distance := range slices.Backward(ranges) {
		if least <= distance && distance < farthest {
			all = append(all, conduct{distance: distance, launch: longShot})
		}
	}
	for _, distance := range slices.Backward(dashRanges) {
		// A dash is brief, so it may come a little nearer.
		allowed := least <= distance+geo.Kilometre && distance <= max(farthest, dashRanges[0])
		if torpedoes && allowed {
			all = append(all, conduct{distance: distance, launch: distance + launchMargin, dash: true})
		}
	}
	return all
}

// enemyUnready is how long the enemy should need to man his guns, if the briefing says that he may be surprised.
func (d *draft) enemyUnready() book.Minutes {
	if d.side.Firing != 0 {
		return 0
	}
	return d.side.Scenario.SurpriseAsKnown(d.side.ID)
}
