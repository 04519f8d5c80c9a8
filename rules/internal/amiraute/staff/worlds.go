package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// imagined is the enemy of a fight, as far as he is known. Each rehearsal draws the rest.
type imagined struct {
	fleet
	// flees is the chance that he runs.
	flees float64
	// wary is the range at which he stays if he is careful.
	wary   geo.Metres
	unseen bool
}

// imagine makes a fleet of a group and its supports. Each column's conduct is what the odds tell it.
func (d *draft) imagine(g *group, own []hull) imagined {
	enemy, now := d.supported(g), d.side.Now
	enemy = append(enemy, d.beyondSight(g, enemy, own)...)
	im := imagined{
		fleet: fleet{retiresAt: beaten, navy: d.enemyNavy()},
		wary:  min(armsLength, d.side.Visibility()*sureSight), unseen: !g.inSight,
	}
	im.navy.had = max(im.navy.had, len(enemy))
	how := casting{g.at, d.enemySight, func(h hull) book.Points { return d.prizeFor(h, enemy) }}
	for _, hulls := range columnsAmong(enemy) {
		guide := hulls[0]
		c := column{stations: lineAhead(len(hulls)), unready: int(d.enemyUnready() / book.SmallMove)}
		c.conduct = conduct{distance: d.chooseRange(hulls, own, now).distance, launch: longShot}
		c.leave = guide.merchant() || guide.carrier() || guide.damage >= beaten
		if guide.stopped {
			c.moored = stepsToWeigh
		}
		d.enlist(&im.fleet, c, hulls, how)
	}
	for i := range im.pieces {
		im.pieces[i].fired = now-g.latest.Fired <= justNow
	}
	running := g.inSight && g.latest.Course.TurnTo(g.at.BearingTo(own[0].at)).Abs() > sternOn
	if running || d.chooseRange(enemy, own, now).odds < nerve[scenario.Fight] {
		im.flees = enemyFlees
	}
	return im
}

func (d *draft) enemySight(h hull) geo.Metres {
	if d.side.Settings.Radar {
		return max(d.side.Visibility(), h.card.Radar)
	}
	return d.side.Visibility()
}

// prizeFor is what an enemy's sinking is worth beyond her value.
// His errand is taken to rest on his merchant ships, or else on his large ships, or else on all.
func (d *draft) prizeFor(h hull, company []hull) book.Points {
	switch {
	case h.merchant():
		return cargoPrize(h) + book.Points(d.enemyErrand())
	case slices.ContainsFunc(company, hull.merchant), !h.large() && slices.ContainsFunc(company, hull.large):
		return 0
	}
	return book.Points(d.enemyErrand())
}

// cargoPrize is what a merchant ship is worth beyond her value. It is nothing for a warship.
func cargoPrize(h hull) book.Points {
	if !h.merchant() {
		return 0
	}
	return h.card.Value * (cargoWorth - 1)
}

// beyondSight is the ships that may be astern of a group that has only just shown over the horizon, and seems weak.
func (d *draft) beyondSight(g *group, seen, own []hull) (more []hull) {
	edge := d.fightingSight(own, d.side.Now)
	near := func(h hull) bool { return h.at.Within(edge, g.at) }
	if d.side.Firing != 0 || slices.ContainsFunc(own, near) || g.hasMerchants() {
		return nil
	}
	lacking := addUp(own).life*parity - addUp(seen).life
	for n := 0; n < mostSupposed && lacking > 0; n++ {
		h := seen[n%len(seen)]
		h.at = h.at.Go(own[0].at.BearingTo(g.at), known.Spacing*geo.Metres(n+1))
		h.supposed = true
		more = append(more, h)
		lacking -= h.life()
	}
	return more
}

// columnsAmong guesses which ships sail together: those of a kind that are close, on much the same course. The foremost leads.
func columnsAmong(hulls []hull) (columns [][]hull) {
	for _, h := range hulls {
		consort := func(other hull) bool {
			alike := other.large() == h.large() && other.merchant() == h.merchant()
			sound := other.damage < beaten && h.damage < beaten
			return alike && sound && other.at.Within(4*known.Spacing, h.at) && other.course.TurnTo(h.course).Abs() <= 45
		}
		i := slices.IndexFunc(columns, func(c []hull) bool { return slices.ContainsFunc(c, consort) })
		if i < 0 {
			i = len(columns)
			columns = append(columns, nil)
		}
		columns[i] = append(columns[i], h)
	}
	for _, c := range columns {
		first := c[0]
		ahead := func(h hull) float64 { return geo.Round(along(between(first.at, h.at), heading(first.course)), 10) }
		slices.SortStableFunc(c, func(a, b hull) int { return int(ahead(b) - ahead(a)) })
	}
	return columns
}

// drawWorld sets out one enemy of those that there may be.
func (r *rehearsal) drawWorld(im *imagined) {
	r.enemy.copyFrom(&im.fleet)
	mood, careful := r.share(), r.share() < enemyWary
	for i := range r.enemy.columns {
		c := &r.enemy.columns[i]
		c.leave = c.leave || mood < im.flees
		c.steady = mood > 1-enemyHoldsOn
		c.distance *= geo.Metres(1 + rangeDoubt*r.swing())
		if careful {
			c.distance = max(c.distance, im.wary)
		}
	}
	var shift vector
	if im.unseen {
		shift = scaled(complex(r.swing(), r.swing()), float64(unseenDoubt))
	}
	alone := r.share() > moreAstern
	for i := range r.enemy.pieces {
		p := &r.enemy.pieces[i]
		p.at += shift
		if p.supposed && alone {
			p.damage = 1
		}
	}
}

// swing is a throw from -1 to 1.
func (r *rehearsal) swing() float64 { return 2*r.share() - 1 }
