package staff

import (
	"math/rand/v2"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/geo"
)

// A rehearsal plays a fight out on an open sea, ship by ship, by the book's tables and with dice of its own.
// It is made of nothing but the side's own ships and its guesses at the enemy's.

// conduct is how some ships fight.
type conduct struct {
	// distance is the range that they make for, and launch that within which they fire torpedoes.
	distance, launch geo.Metres
	// dash has them turn away once they have fired, leave has them run from the start, and steady has them hold their course.
	dash, leave, steady bool
	// abreast spreads them out, so that all come into range together.
	abreast bool
}

// fleeing is the conduct of ships that only try to get away.
var fleeing = conduct{leave: true, launch: longShot}

// conditions are those of a fight.
type conditions struct {
	tables *book.Tables
	night  bool
	// lit is how far off a ship is seen by her flashes or her flames.
	lit   float64
	steps int
	// odds are the side's own, as the fight starts.
	odds float64
}

// rehearsal is one playing of a fight.
type rehearsal struct {
	conditions
	own, enemy fleet
	dice       rand.PCG
	// lull counts the steps since a weapon was used with any hope.
	lull int
}

// outcome is the points that each side has scored.
type outcome struct{ given, taken float64 }

// share is a throw from 0 to 1.
func (r *rehearsal) share() float64 { return float64(r.dice.Uint64()>>11) / (1 << 53) }

// play follows the book's sequence of play.
func (r *rehearsal) play(firesFirst bool) outcome {
	first, second := &r.own, &r.enemy
	if !firesFirst {
		first, second = second, first
	}
	atFirst := r.balance()
	for step := range r.steps {
		r.lull++
		r.launch(first, second)
		r.launch(second, first)
		r.sail()
		r.own.explode()
		r.enemy.explode()
		r.shoot(first, second)
		r.shoot(second, first)
		if step%stepsToALook == stepsToALook-1 {
			r.reconsider(r.odds * r.balance() / atFirst)
		}
		if r.lull >= partingSteps && (r.own.leaving() || r.enemy.leaving()) {
			break
		}
	}
	return outcome{given: float64(r.enemy.cost()), taken: float64(r.own.cost())}
}

func (r *rehearsal) balance() float64 {
	return float64((r.own.strength() + 1) / (r.enemy.strength() + 1))
}

// reconsider has either admiral break off if the odds have turned against him.
func (r *rehearsal) reconsider(odds float64) {
	switch {
	case odds < hopelessOdds && odds < r.odds*turned:
		r.own.leave()
	case 1/odds < 2*hopelessOdds && odds > r.odds/turned:
		r.enemy.leave()
	}
}

func (f *fleet) leave() {
	for i := range f.columns {
		f.columns[i].leave = true
	}
}

// leaving reports whether none of its ships means to fight on.
func (f *fleet) leaving() bool {
	for i := range f.columns {
		if c := &f.columns[i]; !c.leave && !c.steady && f.guideOf(c) != nil {
			return false
		}
	}
	return true
}

// guideOf is nil once a column has no ship left.
func (f *fleet) guideOf(c *column) *piece {
	for i := c.from; i < c.to; i++ {
		if p := &f.pieces[i]; p.afloat() && !p.retired {
			return p
		}
	}
	return nil
}

// explode brings in the torpedoes whose time has come.
func (f *fleet) explode() {
	for i := range f.pieces {
		p := &f.pieces[i]
		if p.blasts[0] > 0 {
			p.holed = true
			f.wound(p, p.blasts[0])
		}
		p.blasts = [2]book.Points{p.blasts[1]}
	}
}

// wound scores a blow as the terms of victory do: half of any damage, and the rest if she sinks.
func (f *fleet) wound(p *piece, points book.Points) {
	if !p.afloat() {
		return
	}
	if points >= p.life() {
		f.lost += p.life()/2 + p.Value/2 + p.prize
		p.damage = 1
		if p.Type != directory.Merchant {
			f.sunk++
		}
		return
	}
	f.lost += points / 2
	p.damage += book.Share(points / p.Value)
	p.top = min(p.top, book.SpeedAfterDamage(p.Speed, p.damage, p.holed))
	if p.damage > f.retiresAt && len(f.pieces) > 1 {
		p.retired = true
	}
}

// cost is all that the fight has scored against a fleet, with its ruin.
func (f *fleet) cost() book.Points {
	return f.lost + f.navy.ruin(f.sunk) - f.navy.ruin(0)
}
