package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/phrase"
)

// encounter is a force and its quarry, with how a fight between them should go.
type encounter struct {
	task
	enemy *group
	prospect
}

// giveBattle fights, shadows or shuns the force's quarry. It reports false if the force carries on with its aim.
func (d *draft) giveBattle(t task) bool {
	g := d.quarry(t)
	if g == nil || g.picket() && d.stalksPast(t) {
		return false
	}
	e := encounter{t, g, d.prospect(t, g)}
	charge := d.charge(t)
	switch {
	case d.onErrand(t) && !d.barsTheWay(e):
		return false
	case charge != nil && !charge.Guide().At.Within(atHand, g.at) && !d.mustAnswer(e):
		return false
	case charge != nil && e.slowerAndWeaker():
		d.makeSmoke(t) // it could never catch him, so it stays to hide its charge
		return false
	case !e.near() && d.betterByNight(e):
		d.loiter(t, g.label, loitering)
	case d.rehearses:
		return d.fightAsRehearsed(e)
	case e.odds >= nerve[t.aim]:
		d.attack(e)
	default:
		return d.declineBattle(e)
	}
	return true
}

func (d *draft) attack(e encounter) {
	label, held := e.enemy.label, e.enemy.inSight
	if d.rehearses {
		// Smoke or a poor radar may hide him for a moment, and a captain told to close would then run right in.
		held = held || e.enemy.age <= justLost && e.enemy.latest.Sighted != 0
	}
	if d.rehearses && e.enemy.inSight && d.inSupport(e.enemy) && !d.submarinesAbout() {
		label = known.Nearest // another of his squadrons may come between
	}
	if e.torpedoFight() || !held {
		d.closeOn(e.task, label, e.distance)
	} else {
		d.keepFrom(e.task, label, e.distance)
	}
}

// inSupport reports whether a group has others near enough to help it.
func (d *draft) inSupport(g *group) bool { return len(d.supported(g)) > len(g.hulls) }

// mustAnswer reports whether a heavy escort has warships in sight. At its convoy's speed it would be an easy target.
func (d *draft) mustAnswer(e encounter) bool {
	return d.shepherds && e.enemy.inSight && e.enemy.armed() && e.any(large)
}

// declineBattle is giveBattle, for a force that is outmatched.
func (d *draft) declineBattle(e encounter) bool {
	mustGetThrough := d.onErrand(e.task) && e.aim != scenario.Bombard
	inPort := e.aim == scenario.Stay && e.Anchored
	switch {
	case !e.near(), mustGetThrough, inPort:
		return false
	case d.worthShadowing(e):
		d.shadow(e.task, e.enemy.label)
	case e.cornered():
		d.closeOn(e.task, e.enemy.label, e.distance)
	default:
		d.breakOff(e.task)
	}
	return true
}

// onErrand reports whether a force has somewhere to be.
func (d *draft) onErrand(t task) bool {
	return d.stillToReach(t) || t.aim == scenario.Shuttle || d.objective(t) != nil
}

func (e encounter) near() bool { return e.at().Within(nearby, e.enemy.at) }

// barsTheWay reports whether the enemy is too strong to be ignored, and is in sight or, for an admiral who looks ahead, lately was.
func (d *draft) barsTheWay(e encounter) bool {
	present := e.enemy.inSight || d.rehearses && e.enemy.latest.Sighted != 0 && e.enemy.fresh()
	return present && e.enemy.armed() && e.odds <= harmlessOdds
}

func (e encounter) slowerAndWeaker() bool { return !e.faster && e.alone < sallyOdds }

func (e encounter) torpedoFight() bool { return e.distance <= known.TorpedoRange }

// cornered reports whether there is no getting away, and a torpedo attack is the best hope.
func (e encounter) cornered() bool {
	caught := !e.faster && e.enemy.inSight && e.at().Within(2*known.TorpedoRange, e.enemy.at)
	return caught && e.any(hasTorpedoes) && e.torpedoFight()
}

// worthShadowing reports whether a force can watch the enemy unharmed, and has friends to call up.
func (d *draft) worthShadowing(e encounter) bool {
	canKeepClear := e.faster && d.side.Visibility() >= shadowingSight && d.side.Now-d.side.UnderFire > afterFire
	return e.enemy.inSight && canKeepClear && len(d.side.Forces) > 1
}

// betterByNight reports whether a force that can choose its time should wait for the dark.
func (d *draft) betterByNight(e encounter) bool {
	now := d.side.Now
	if e.aim == scenario.Guard || e.aim == scenario.Escort || d.sky().IsNight(now) {
		return false
	}
	dark := d.sky().NextDusk(now) + book.Hour
	if dark-now <= shortWait || dark+nightAction > d.side.End() {
		return false
	}
	byNight := d.prospectAt(e.task, e.enemy, dark).odds
	nightSuits := byNight > e.odds*nightGain || e.Guide().Card.Torpedoes.LongLance
	return e.odds < daylightOdds && byNight >= nerve[e.aim] && nightSuits
}

// quarry is the enemy that a force's aim has it deal with, or nil.
func (d *draft) quarry(t task) *group {
	if g := d.nearest(t.at(), atHand, (*group).hot); g != nil {
		return g
	}
	if d.rehearses && d.onErrand(t) {
		return d.nearest(t.at(), nearby, (*group).fresh, (*group).armed)
	}
	findable := func(g *group) bool { return d.findable(t.at(), g) }
	switch t.aim {
	case scenario.Fight, scenario.Raid:
		if convoy := d.nearest(t.at(), hunting, findable, (*group).hasMerchants); convoy != nil {
			return convoy
		}
		worthy := func(g *group) bool { return t.aim == scenario.Fight || len(g.hulls) >= raidWorthy }
		return d.nearest(t.at(), hunting, findable, worthy)
	case scenario.Guard:
		posts := d.marks(t.goals)
		threatening := func(g *group) bool {
			return slices.ContainsFunc(posts, func(post phrase.Spot) bool { return post.At.Within(nearby, g.at) })
		}
		return d.nearest(t.at(), hunting, findable, (*group).recent, threatening)
	case scenario.Escort:
		if charge := d.charge(t); charge != nil {
			return d.nearest(charge.Guide().At, atHand, (*group).fresh)
		}
		return d.nearest(t.at(), hunting, findable)
	}
	return nil
}
