package staff

import (
	"math"
	"math/cmplx"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// The pieces of a rehearsal are steered as package captain steers ships, but more coarsely.

// helm is a course to turn to, and the speed for it.
type helm struct {
	piece  *piece
	course vector
	speed  geo.Knots
}

func runAt(speed geo.Knots) float64 { return float64(speed.Run(float64(book.SmallMove))) }

// sail moves both fleets. Each captain decides before any has moved.
func (r *rehearsal) sail() {
	var room [16]helm
	helms := r.own.steer(&r.enemy, room[:0])
	helms = r.enemy.steer(&r.own, helms)
	for _, h := range helms {
		h.piece.turnAndRun(h.course, h.speed)
	}
	r.own.keepStations()
	r.enemy.keepStations()
}

// steer adds the helm of each guide, and of each ship that has retired.
func (f *fleet) steer(enemy *fleet, helms []helm) []helm {
	for i := range f.columns {
		c := &f.columns[i]
		if c.moored > 0 {
			c.moored--
			continue
		}
		pace := geo.Knots(math.Inf(1))
		for j := c.from; j < c.to; j++ {
			switch p := &f.pieces[j]; {
			case !p.afloat():
			case p.retired:
				helms = append(helms, helm{p, p.courseAway(enemy), p.top})
			default:
				pace = min(pace, p.top)
			}
		}
		if guide := f.guideOf(c); guide != nil {
			helms = append(helms, helm{guide, c.courseOf(guide, pace, enemy), pace})
		}
	}
	return helms
}

func (c *column) courseOf(guide *piece, speed geo.Knots, enemy *fleet) vector {
	nearest := enemy.nearestTo(guide.at)
	switch {
	case c.leave:
		return guide.courseAway(enemy)
	case c.steady, nearest == nil:
		return guide.course
	}
	far := length(nearest.at - guide.at)
	gap := nearest.at + scaled(nearest.course, runAt(nearest.speed)) - guide.at
	want := band{float64(c.distance) - slack, float64(c.distance) + slack}
	if c.dash || c.distance <= known.TorpedoRange {
		want = band{min(float64(c.distance)*3/4, far-slack), float64(c.distance)}
	}
	keep := forGuns
	if guide.tubes > 0 && far <= float64(c.launch)+2000 {
		keep = forTubes
	}
	return guide.courseForRange(gap, want, runAt(speed), keep)
}

// slack is how far a captain lets a range wander.
const slack = 700

// band is the ranges that an order allows.
type band struct{ near, far float64 }

// The cosines of the angles off the bow within which some turrets do not bear, nor the tubes of large and small ships.
const (
	turretArc = 0.866
	wingArc   = 0.866
	centreArc = 0.707
)

// broadside is the cosine of the angle off the bow within which a captain does not let his target
// draw, and the metres of range that he would give up for that.
type broadside struct{ arc, worth float64 }

var (
	forGuns  = broadside{turretArc, 700}
	forTubes = broadside{0.574, 1750}
)

// turn is an alteration of course, with the metres of range that a captain would give up to avoid it.
type turn struct {
	by   vector
	cost float64
}

// turns go by 15 degrees, the least first. The hand that comes second costs a metre more, so that no tie is left to rounding.
var turns = func() (all []turn) {
	for degrees := 0.0; degrees <= 180; degrees += 15 {
		by := heading(geo.Bearing(degrees))
		all = append(all, turn{by, 12 * degrees})
		if 0 < degrees && degrees < 180 {
			all = append(all, turn{cmplx.Conj(by), 12*degrees + 1})
		}
	}
	return all
}()

// courseForRange is the least alteration that ends the step within a band of ranges, with the broadside bearing.
func (p *piece) courseForRange(gap vector, want band, run float64, keep broadside) vector {
	if far := length(gap); far >= want.far+2*run {
		return scaled(gap, 1/far)
	}
	best, least := p.course, math.Inf(1)
	for _, t := range turns {
		if t.cost >= least {
			break
		}
		course := p.course * t.by
		left := gap - scaled(course, run)
		far := length(left)
		cost := t.cost + max(0, want.near-far, far-want.far)
		if math.Abs(along(left, course)) > keep.arc*far {
			cost += keep.worth
		}
		if cost < least {
			best, least = course, cost
		}
	}
	return best
}

// courseAway leads from the enemy, the nearest counting most.
func (p *piece) courseAway(enemy *fleet) vector {
	var push vector
	for i := range enemy.pieces {
		if e := &enemy.pieces[i]; e.afloat() {
			from := p.at - e.at
			far := max(1000, length(from))
			push += scaled(from, 1/(far*far*far))
		}
	}
	if push == 0 {
		return p.course
	}
	return scaled(push, 1/length(push))
}

// nearestTo is nil once a fleet is sunk.
func (f *fleet) nearestTo(at vector) (nearest *piece) {
	least := math.Inf(1)
	for i := range f.pieces {
		if p := &f.pieces[i]; p.afloat() && squared(p.at-at) < least {
			nearest, least = p, squared(p.at-at)
		}
	}
	return nearest
}

// turnAndRun loses the time of a turn, which is made at reduced speed.
func (p *piece) turnAndRun(course vector, speed geo.Knots) {
	radius := float64(book.TurningRadius(p.small, 0))
	// This is near enough to the angle in radians, and far quicker than an arc cosine.
	angle := length(course-p.course) * (1 + 0.14*squared(course-p.course))
	inTurn := min(runAt(speed), radius*angle/book.TurningShare)
	p.at += scaled(p.course+course, inTurn*book.TurningShare/2) + scaled(course, runAt(speed)-inTurn)
	p.course = course
	if speed != p.speed {
		p.speed, p.pace = speed, book.SpeedOf(speed)
	}
}

// keepStations brings each ship toward her place on the guide, who has moved.
func (f *fleet) keepStations() {
	for i := range f.columns {
		c := &f.columns[i]
		guide := f.guideOf(c)
		if guide == nil || guide.speed == 0 {
			continue
		}
		place := 0
		for j := c.from; j < c.to; j++ {
			if p := &f.pieces[j]; p.afloat() && !p.retired {
				p.follow(guide, guide.at+c.stations[place]*guide.course)
				place++
			}
		}
	}
}

func (p *piece) follow(guide *piece, station vector) {
	p.speed, p.pace = guide.speed, guide.pace
	far, run := length(station-p.at), runAt(p.top)
	if far <= run+20 {
		p.at, p.course = station, guide.course
		return
	}
	p.course = scaled(station-p.at, 1/far)
	p.at += scaled(p.course, run)
}
