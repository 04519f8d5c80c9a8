package staff

import (
	"math"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// sees reports whether a ship has another in sight, at the square of a distance.
func (r *rehearsal) sees(p, target *piece, far2 float64) bool {
	shows := target.fired || target.damage >= book.Burning
	return far2 <= p.sight*p.sight || shows && far2 <= r.lit*r.lit
}

// shoot fires each battery of a fleet once.
func (r *rehearsal) shoot(f, enemy *fleet) {
	for i := range f.columns {
		c := &f.columns[i]
		if c.unready > 0 {
			c.unready--
			continue
		}
		for j := range enemy.pieces {
			enemy.pieces[j].drawn = 0
		}
		for j := c.from; j < c.to; j++ {
			if p := &f.pieces[j]; p.afloat() && p.batteries != nil {
				r.shootFrom(p, c, enemy)
			}
		}
	}
}

func (r *rehearsal) shootFrom(p *piece, c *column, enemy *fleet) {
	target, nearest := r.targets(p, c.prefers, enemy)
	leaving := c.leave || p.retired
	p.fired = target != nil && (!leaving || !r.night)
	if target == nil || leaving && r.share() > smokeCover {
		return
	}
	target.drawn++
	for i := range p.batteries {
		r.salvo(p, &p.batteries[i], target, enemy)
		target = nearest
	}
}

// targets gives that of a ship's main guns, which her consorts share out, and the nearest. They are nil if none is in reach.
func (r *rehearsal) targets(p *piece, prefers known.Category, enemy *fleet) (best, nearest *piece) {
	reach := float64(p.batteries[0].Reach)
	least, closest := math.Inf(1), math.Inf(1)
	for i := range enemy.pieces {
		e := &enemy.pieces[i]
		far2 := squared(e.at - p.at)
		if far2 > reach*reach || !e.afloat() || !r.sees(p, e, far2) {
			continue
		}
		if far2 < closest {
			nearest, closest = e, far2
		}
		crowding := 1 + float64(e.drawn)/2
		cost := far2 * crowding * crowding
		if prefers != "" && e.kind != prefers {
			cost *= 1e6
		}
		if cost < least {
			best, least = e, cost
		}
	}
	return best, nearest
}

func (r *rehearsal) salvo(p *piece, b *battery, target *piece, enemy *fleet) {
	gap := target.at - p.at
	far := length(gap)
	if far > float64(b.Reach) {
		return
	}
	chance := r.gunChance(b, far, target)
	if r.night && target.damage < book.Burning {
		chance *= book.NightShare
	}
	if chance > hopeless {
		r.lull = 0
	}
	if r.share() >= chance {
		return
	}
	guns := b.abeam
	switch ahead := along(gap, p.course); {
	case ahead > turretArc*far:
		guns = b.ahead
	case ahead < -turretArc*far:
		guns = b.astern
	}
	hits := math.Ceil(float64(book.GunsLeft(guns, p.damage)) * r.share())
	enemy.wound(target, book.Points(hits)*b.shell)
}

// hopeless is a chance that is not worth staying for.
const hopeless = 0.02

func (r *rehearsal) gunChance(b *battery, far float64, target *piece) float64 {
	km := min(int(far/1000+0.5), longestShot-1)
	chance := &b.chances[km][target.size][target.pace]
	if *chance == 0 {
		percent := r.tables.GunChance(b.Theoretical(), geo.Metres(km)*geo.Kilometre, target.size, target.pace)
		*chance = float32(max(geo.Round(float64(percent), 0.1), 0.01) / 100)
	}
	return float64(*chance)
}

// launch fires the torpedoes of each ship that has a shot.
func (r *rehearsal) launch(f, enemy *fleet) {
	for i := range f.columns {
		c := &f.columns[i]
		if c.unready > 0 {
			continue
		}
		armed := false
		for j := c.from; j < c.to; j++ {
			p := &f.pieces[j]
			p.reload()
			if p.afloat() && p.tubes > 0 {
				armed = true
				r.launchFrom(p, c.launch, enemy)
			}
		}
		if c.dash {
			c.leave = c.leave || !armed || c.turning
			c.turning = f.hasClosed(c, enemy)
		}
	}
}

// hasClosed reports whether a column has come to its range.
func (f *fleet) hasClosed(c *column, enemy *fleet) bool {
	guide := f.guideOf(c)
	if guide == nil {
		return false
	}
	nearest := enemy.nearestTo(guide.at)
	return nearest != nil && length(nearest.at-guide.at) <= float64(c.distance)
}

func (p *piece) reload() {
	if p.tubes > 0 || p.reloads == 0 {
		return
	}
	p.reloading++
	if book.Minutes(p.reloading)*book.SmallMove >= book.SurfaceReload {
		p.tubes, p.reloads = p.reloads, 0
	}
}

func (r *rehearsal) launchFrom(p *piece, within geo.Metres, enemy *fleet) {
	target := r.torpedoTarget(p, float64(within), enemy)
	if target == nil {
		return
	}
	gap := target.at - p.at
	far := length(gap)
	angle := geo.FromRadians(math.Acos(max(-1, min(1, -along(gap, target.course)/far))))
	setting := book.TorpedoSettings(p.Torpedoes.LongLance)[0]
	run, impact, catches := book.TorpedoRun(geo.Metres(far), target.speed, setting.Speed, angle)
	if !catches || run > setting.Range {
		return
	}
	across := book.LengthOf(book.RelativeLength(target.Length, target.Length/9, impact))
	chance := float64(r.tables.TorpedoChance(run, across, target.pace)) / 100
	if r.night && target.damage < book.Burning {
		chance *= book.NightShare
	}
	if chance < 0.01 || chance < 0.05 && within <= known.TorpedoRange {
		return
	}
	late := min(1, int(float64(run)/runAt(setting.Speed)))
	for range book.GunsLeft(p.tubes, p.damage) {
		if r.share() < chance {
			target.blasts[late] += r.tables.TorpedoDamage(p.Torpedoes.Warhead(), book.Die(1+6*r.share()))
		}
	}
	p.tubes = 0
	target.spreads++
	r.lull = 0
}

// torpedoTarget is the ship on which the tubes bear that seems the best shot, or nil.
func (r *rehearsal) torpedoTarget(p *piece, within float64, enemy *fleet) (best *piece) {
	// A short ship, or one that has torpedoes coming, is as poor a shot as one so much further off.
	const short, taken = 2000, 1300
	arc := wingArc
	if p.small {
		arc = centreArc
	}
	least := math.Inf(1)
	for i := range enemy.pieces {
		e := &enemy.pieces[i]
		gap := e.at - p.at
		if far2 := squared(gap); far2 > within*within || far2 < 400*400 || !e.afloat() || !r.sees(p, e, far2) {
			continue
		}
		far := length(gap)
		cost := far + taken*float64(e.spreads)
		if e.small {
			cost += short
		}
		if cost < least && math.Abs(along(gap, p.course)) <= arc*far {
			best, least = e, cost
		}
	}
	return best
}
