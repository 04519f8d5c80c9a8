package staff

import (
	"cmp"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// model is what stays the same of a ship through all the rehearsals of a fight.
type model struct {
	*directory.Card
	size      book.SizeClass
	small     bool
	batteries []battery
	// kind is her category, if it is one that guns may prefer.
	kind known.Category
	// sight is how far off she sees a ship that shows no flash or flame.
	sight float64
	// prize is what her sinking scores beyond her value.
	prize book.Points
}

// battery is some guns, with what is needed to fire them quickly.
type battery struct {
	directory.Battery
	ahead, abeam, astern int
	shell                book.Points
	chances              *chances
}

// chances holds those of a salvo at each kilometre, size and speed, as each is first needed.
type chances [longestShot][7][11]float32

// longestShot is more kilometres than any gun reaches.
const longestShot = 50

// piece is a ship in the course of one rehearsal.
type piece struct {
	*model
	at, course vector
	damage     book.Share
	// top is the best speed that she has left, and speed that which she makes.
	top, speed geo.Knots
	// pace is the class of that speed.
	pace  book.SpeedClass
	holed bool
	// supposed is set if she has not been seen, and may not be there.
	supposed bool
	// fired is set while her flashes show, and retired once she has left her column.
	fired, retired bool
	// tubes counts the torpedoes that she can fire to one side, and reloads those that she will have in so many steps.
	tubes, reloads, reloading int
	// blasts holds what torpedoes will do to her in this step and the next, and spreads counts those that were aimed at her.
	blasts  [2]book.Points
	spreads int
	// drawn counts the ships of one column that have chosen her for their guns.
	drawn int
}

func (p *piece) afloat() bool { return p.damage < 1 }

func (p *piece) life() book.Points { return p.Value * book.Points(1-p.damage) }

// column is some pieces that sail together. The first that is still with it is its guide.
type column struct {
	conduct
	// from and to bound its pieces in the fleet's list.
	from, to int
	// stations holds where each ship lies from a guide who heads north.
	stations []vector
	prefers  known.Category
	// arm says which conduct of a plan it follows, unless it is a bystander.
	arm       arm
	bystander bool
	// turning is set once a dash has come to its range.
	turning bool
	// moored counts the steps before it can move, and unready those before it can fire.
	moored, unready int
}

// fleet is one side of a rehearsal.
type fleet struct {
	pieces  []piece
	columns []column
	// retiresAt is the damage at which a ship leaves her column.
	retiresAt book.Share
	// lost is what the other side has scored on it in this fight, and sunk counts the warships among that.
	lost book.Points
	sunk int
	// navy is its side's warships before the fight.
	navy navy
}

func (f *fleet) copyFrom(other *fleet) {
	f.pieces = append(f.pieces[:0], other.pieces...)
	f.columns = append(f.columns[:0], other.columns...)
	f.retiresAt = other.retiresAt
	f.navy = other.navy
	f.lost = 0
	f.sunk = 0
}

// strength is the life that its warships have left.
func (f *fleet) strength() (life book.Points) {
	for i := range f.pieces {
		if p := &f.pieces[i]; p.afloat() && !p.retired && p.Type != directory.Merchant {
			life += p.life()
		}
	}
	return life
}

// casting is how one side's hulls are made into pieces.
type casting struct {
	origin geo.Position
	sight  func(hull) geo.Metres
	prize  func(hull) book.Points
}

// enlist adds a column of some hulls to a fleet.
func (d *draft) enlist(f *fleet, c column, hulls []hull, how casting) {
	c.from = len(f.pieces)
	c.prefers = worthiest(hulls)
	for _, h := range hulls {
		m := d.modelOf(h.card)
		m.sight = float64(how.sight(h))
		m.prize = how.prize(h)
		p := piece{
			model: m, at: between(how.origin, h.at), course: heading(h.course), damage: h.damage, top: h.speed,
			tubes: h.tubes, reloads: min(h.reloads, h.card.Torpedoes.Tubes), supposed: h.supposed,
		}
		if h.card.Torpedoes.Wing {
			p.tubes = oneIn(2, p.tubes)
		}
		if !h.stopped {
			p.speed = p.top
		}
		p.pace = book.SpeedOf(p.speed)
		f.pieces = append(f.pieces, p)
	}
	c.to = len(f.pieces)
	f.columns = append(f.columns, c)
}

func (d *draft) modelOf(card *directory.Card) *model {
	m := &model{Card: card, size: card.Size(), small: card.Small()}
	preferred := []known.Category{known.Battleships, known.Cruisers}
	if i := slices.IndexFunc(preferred, func(c known.Category) bool { return c.Covers(card.Kind()) }); i >= 0 {
		m.kind = preferred[i]
	}
	for i, b := range card.Batteries {
		if d.chances[b.Theoretical()] == nil {
			d.chances[b.Theoretical()] = &chances{}
		}
		shell := d.side.Scenario.Tables.MeanShellDamage(b.Calibre)
		if i == 0 {
			shell *= cmp.Or(card.Shells, 1)
		}
		layout := b.Layout()
		m.batteries = append(m.batteries, battery{
			Battery: b, ahead: layout.Bearing(0), abeam: layout.Bearing(90), astern: layout.Bearing(180),
			shell: shell, chances: d.chances[b.Theoretical()],
		})
	}
	return m
}

// lineAhead is the stations of so many ships.
func lineAhead(ships int) []vector {
	stations := make([]vector, ships)
	for n := range stations {
		stations[n] = complex(-float64(n)*float64(known.Spacing), 0)
	}
	return stations
}

func lineAbreast(ships int) []vector {
	stations := make([]vector, ships)
	for n := range stations {
		stations[n] = complex(0, float64(oneIn(2, n))*float64(known.Spacing))
		if n%2 == 0 {
			stations[n] = -stations[n]
		}
	}
	return stations
}

func stationsOf(f *known.Force) []vector {
	stations := make([]vector, len(f.Ships))
	for n := range stations {
		stations[n] = between(f.Guide().At, f.Station(n)) / heading(f.Guide().Course)
	}
	return stations
}
