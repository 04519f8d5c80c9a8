package staff

import (
	"math"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// hull is a ship of either side, as far as a fight depends on her.
type hull struct {
	card           *directory.Card
	damage         book.Share
	tubes, reloads int
	// speed is the best that she can make.
	speed   geo.Knots
	at      geo.Position
	course  geo.Bearing
	stopped bool
	// supposed is set if nobody has seen her.
	supposed bool
}

func (d *draft) hulls(ships []*known.Ship) []hull {
	hulls := make([]hull, len(ships))
	for i, ship := range ships {
		hulls[i] = hull{
			card: ship.Card, damage: ship.Damaged(), tubes: ship.TubesLeft(), reloads: ship.Stocks.Reloads,
			speed: ship.TopSpeed(d.side.Weather.Sea), at: ship.At, course: ship.Course, stopped: ship.Speed == 0,
		}
	}
	return hulls
}

func (h hull) merchant() bool { return h.card.Type == directory.Merchant }

func (h hull) carrier() bool { return h.card.Is(directory.Carrier, directory.EscortCarrier) }

func (h hull) large() bool { return !h.card.Small() }

// life is what she can still withstand in a fight.
func (h hull) life() book.Points {
	life := h.card.Value * book.Points(1-h.damage)
	if h.merchant() {
		return life / merchantFrailty
	}
	return life
}

// squadron is some hulls added up.
type squadron struct {
	life book.Points
	// size and speed are those of the stoutest.
	size  book.SizeClass
	speed geo.Knots
	// pace is the speed of its slowest warship.
	pace  geo.Knots
	ships int
	tubes int
	guns  []guns
}

// guns is all of a squadron's of one kind, with what they do when every salvo is on target.
type guns struct {
	directory.Battery
	weight book.Points
}

func addUp(hulls []hull) squadron {
	s := squadron{size: middlingSize, ships: len(hulls)}
	var stoutest book.Points
	for _, h := range hulls {
		s.life += h.life()
		s.tubes += h.tubes
		if h.life() > stoutest {
			stoutest = h.life()
			s.size = h.card.Size()
			s.speed = h.speed
		}
		warship := h.card.Type != directory.Merchant
		if warship && (s.pace == 0 || h.speed < s.pace) {
			s.pace = h.speed
		}
		for _, b := range h.card.Batteries {
			if broadside := book.GunsLeft(b.Layout().Bearing(90), h.damage); broadside > 0 {
				s.mount(b, book.Points(broadside+1)/2)
			}
		}
	}
	for i, g := range s.guns {
		s.guns[i].weight *= book.MeanShellDamage(g.Calibre)
	}
	return s
}

func (s *squadron) mount(b directory.Battery, hits book.Points) {
	for i, g := range s.guns {
		if g.Calibre == b.Calibre && g.Reach == b.Reach {
			s.guns[i].weight += hits
			return
		}
	}
	s.guns = append(s.guns, guns{b, hits})
}

// harm is the share of its life that a squadron should take from another in one move, at a range.
func (d *draft) harm(from, to squadron, distance geo.Metres, when book.Minutes) float64 {
	tables := &d.side.Scenario.Tables
	speed := book.SpeedOf(to.speed)
	var points float64
	for _, g := range from.guns {
		if distance <= g.Reach {
			chance := tables.GunChance(g.Theoretical(), distance, to.size, speed)
			points += float64(g.weight) * float64(chance) / 100
		}
	}
	if d.side.Weather.Sky.IsNight(when) {
		points *= book.NightShare
	}
	if from.tubes > 0 {
		hit := min(torpedoHit, to.life/book.Points(to.ships))
		chance := tables.TorpedoChance(distance, book.LengthClass(to.size+1), speed)
		points += torpedoShare * float64(from.tubes) * float64(hit) * float64(chance) / 100
	}
	return points / float64(to.life)
}

// prospect is how a fight should go at the range that suits the side best.
type prospect struct {
	distance geo.Metres
	// odds is 1 for an even fight, by the square law.
	odds float64
	// alone is the odds without the help of other forces.
	alone float64
	// faster is set if the side can choose whether to fight.
	faster bool
}

// chooseRange finds the best rate of exchange. A range at which the fight would
// take hours counts for little, however safe it is.
func (d *draft) chooseRange(own, enemy []hull, when book.Minutes) prospect {
	us, them := addUp(own), addUp(enemy)
	best := prospect{distance: ranges[0], faster: us.pace > them.pace}
	bestMerit := math.Inf(-1)
	sight := d.fightingSight(own, when)
	for _, distance := range ranges {
		distance = min(distance, sight)
		given := d.harm(us, them, distance, when)
		taken := d.harm(them, us, distance, when)
		merit := geo.Round(given/(taken+patience), 1e-3)
		if merit > bestMerit {
			bestMerit = merit
			best.distance = distance
			best.odds = geo.Round(math.Sqrt(given/max(taken, 1e-6)), 0.01)
		}
		if distance == sight {
			break
		}
	}
	return best
}

// fightingSight is the longest range at which some ships can keep an enemy in view, by eye or by radar.
func (d *draft) fightingSight(own []hull, when book.Minutes) geo.Metres {
	sight := d.side.Weather.Visibility(when)
	for _, h := range own {
		switch {
		case !d.side.Settings.Radar:
		case !d.own().PoorRadar:
			sight = max(sight, h.card.Radar)
		case d.rehearses:
			sight = max(sight, min(h.card.Radar, poorRadarSight))
		}
	}
	return max(geo.Kilometre, rounded(sight*sureSight, geo.Kilometre))
}

// prospect judges a fight with a group, with whoever is near enough to join in on either side.
func (d *draft) prospect(t task, g *group) prospect { return d.prospectAt(t, g, d.side.Now) }

func (d *draft) prospectAt(t task, g *group, when book.Minutes) prospect {
	own, enemy := d.hulls(t.Ships), d.supported(g)
	p := d.chooseRange(own, enemy, when)
	p.alone = p.odds
	if friends := d.friends(t, g); friends != nil {
		p.odds = max(p.alone, d.chooseRange(append(own, friends...), enemy, when).odds)
	}
	return p
}

// supported lists the ships of a group, and of those that are near enough to help it.
func (d *draft) supported(g *group) (hulls []hull) {
	for _, other := range d.enemies {
		inSupport := other.age <= g.age+freshNews && other.at.Within(support, g.at)
		if other == g || inSupport {
			hulls = append(hulls, other.hulls...)
		}
	}
	return hulls
}

// friends lists the surface ships of other forces that are near a force or its enemy.
func (d *draft) friends(t task, g *group) (hulls []hull) {
	for _, f := range d.side.Forces {
		if f == t.Force || !f.Sails() || f.Guide().Submarine() {
			continue
		}
		if at := f.Guide().At; at.Within(support, t.at()) || at.Within(support, g.at) {
			hulls = append(hulls, d.hulls(f.Ships)...)
		}
	}
	return hulls
}
