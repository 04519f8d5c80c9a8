package staff

import (
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// intent is what a force is to do about an enemy.
type intent struct {
	conduct
	// pressOn has it keep to its errand.
	pressOn bool
}

// intend looks ahead, and chooses the plan that scores best for a force and its consorts.
func (d *draft) intend(t task, g *group) intent {
	if held, ok := d.intents[t.Force]; ok {
		return held
	}
	forces := d.consorts(t, g)
	s := d.stageFight(forces, g)
	best, pressOn := d.fightOrFlight(t, g, s), false
	if d.onErrand(t) {
		best, pressOn = d.weighErrand(forces, g, s, best)
	}
	for _, f := range forces {
		_, decided := d.intents[f.Force]
		if !decided && d.onErrand(f) == d.onErrand(t) {
			d.intents[f.Force] = intent{best.conducts[armOf(f.Force)], pressOn}
		}
	}
	return d.intents[t.Force]
}

// fightOrFlight goes by the odds, unless the rehearsals say otherwise.
func (d *draft) fightOrFlight(t task, g *group, s *stage) plan {
	flight := s.try(allDoing(fleeing))
	if t.hunts() && d.victorious() {
		return flight
	}
	fight := s.bestFight()
	running := t.Plot.Leg().Kind == known.Withdraw && g.inSight
	inclined := d.prospect(t, g).odds >= nerve[t.aim] && !running
	proof := 0.0
	if s.small() {
		proof = strictProof
	}
	switch {
	case d.charge(t) != nil, d.dutyBound(t, g):
		return fight
	case inclined && !flight.beats(fight, proof), fight.beats(flight, fairProof):
		return fight
	}
	return flight
}

// weighErrand sets a plan against running past the enemy, and reports whether that is better. The first force leads.
func (d *draft) weighErrand(forces []task, g *group, s *stage, other plan) (plan, bool) {
	t := forces[0]
	// In the dark there may be more of him than is seen, so a flotilla first fires its torpedoes and turns away.
	if strike, ok := s.longestDash(); ok && d.sky().IsNight(d.side.Now) && d.mayStrike(t, g) {
		other.conducts[flotillas] = strike
		return other, false
	}
	var stake float64
	for _, f := range forces {
		stake += d.errandWorth(f)
	}
	if !other.conducts[armOf(t.Force)].leave {
		other.merit += stake * (1 - delayCost)
	}
	passing := conduct{distance: d.passingRange(t, g), launch: longShot, dash: true}
	if passage := s.try(allDoing(passing)); passage.merit+stake >= other.merit {
		return passage, true
	}
	return other, false
}

// consorts lists a force, and those that are near enough to fight beside it and free to do so.
func (d *draft) consorts(t task, g *group) []task {
	forces := []task{t}
	for _, f := range d.side.Forces {
		if f == t.Force || !f.Sails() || f.Guide().Submarine() {
			continue
		}
		other := d.taskOf(f)
		near := other.at().Within(support, t.at()) || other.at().Within(support, g.at)
		shy := other.any(merchant) || other.any(carrier) || f.Anchored || d.spent(other)
		if near && !shy {
			forces = append(forces, other)
		}
	}
	return forces
}

// dutyBound reports whether a force is there to fight, has yet to do so, and is not hopelessly outmatched.
func (d *draft) dutyBound(t task, g *group) bool {
	sent := t.aim == scenario.Fight || t.aim == scenario.Guard || t.aim == scenario.Escort
	fresh := d.lossOf(t.Guide().Origin) < honourSatisfied && !d.winning()
	return sent && fresh && d.prospect(t, g).odds >= nerve[t.aim]
}

// passingRange is how near a force's errand will take it to a group.
func (d *draft) passingRange(t task, g *group) geo.Metres {
	way := geo.Track{From: t.at(), To: t.at()}
	if goals := d.marks(t.goals); goals != nil {
		way.To = last(goals).At
	}
	return max(dashRanges[1], rounded(way.Gap(geo.Track{From: g.at, To: g.at}), geo.Kilometre))
}

// mayStrike reports whether a force is whole, has all its torpedoes, and need not chase a group to fire them.
func (d *draft) mayStrike(t task, g *group) bool {
	coming := g.latest.Course.TurnTo(g.at.BearingTo(t.at())).Abs() < runningAway
	return coming && d.lossOf(t.Guide().Origin) < honourSatisfied && !t.any(hasFiredTorpedoes)
}

func hasFiredTorpedoes(ship *known.Ship) bool {
	return ship.Stocks.Tubes+ship.Stocks.Reloads < ship.Card.Torpedoes.Tubes+ship.Card.Torpedoes.Reloads
}
