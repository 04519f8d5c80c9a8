package captain

import (
	"cmp"
	"math"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// Shoot is some guns of one battery, laid on one contact.
type Shoot struct {
	Ship *known.Ship
	// Battery is its place on the ship's card.
	Battery int
	Layout  book.Layout
	Target  *known.Contact
}

// Lay chooses the targets of a force's batteries for this move, from the head of its line.
func Lay(side *known.Side, force *known.Force) (shoots []Shoot) {
	for _, ship := range force.Ships {
		if closed := ship.Shore != nil && ship.Shore.Closed; closed || ship.Duties.Ambush || !ship.AtStations(side.Now) {
			continue
		}
		g := gunner{side: side, ship: ship, order: FireOrder(force, ship), consorts: shoots}
		g.targets = g.candidates()
		if len(g.targets) > 0 {
			shoots = append(shoots, g.lay(force)...)
		}
	}
	return shoots
}

func (g *gunner) lay(force *known.Force) (shoots []Shoot) {
	for i, battery := range g.ship.Card.Batteries {
		g.reach = battery.Reach
		if i == 1 {
			// The lesser guns are for her own defence, and take whatever is nearest.
			g.order.Prefer = ""
			g.consorts = nil
			g.order = cmp.Or(g.ship.Standing.Secondary, force.Standing.Secondary, g.order)
		}
		layout := battery.Layout()
		target := g.choose(layout)
		if target == nil {
			continue
		}
		after := book.Layout{Aft: layout.Aft, Amidships: layout.Amidships}
		if second := g.secondTarget(after, target); second != nil {
			shoots = append(shoots, Shoot{g.ship, i, after, second})
			layout.Aft, layout.Amidships = 0, 0
		}
		shoots = append(shoots, Shoot{g.ship, i, layout, target})
	}
	return shoots
}

func (g *gunner) secondTarget(after book.Layout, first *known.Contact) *known.Contact {
	if g.order.Second == "" {
		return nil
	}
	return g.best(after, func(c *known.Contact) bool { return c != first && c.Is(g.order.Second) })
}

// candidates lists what the ship has in sight and, since they are shelled from the
// chart, any bases that she is told to fire at or must answer.
func (g *gunner) candidates() []known.ContactID {
	side, targets := g.side, g.ship.Sees
	shelled := side.Now-g.ship.Attacked <= grudge && side.Now-side.Shelled <= grudge
	if g.order.Target.Medium() != known.OnLand && !shelled {
		return targets
	}
	for _, c := range side.Contacts {
		if c.Medium() == known.OnLand && (c.Is(g.order.Target) || side.Now-c.Fired <= grudge) {
			targets = append(slices.Clip(targets), c.ID)
		}
	}
	return targets
}

// FireOrder is the order that a ship's main battery follows.
func FireOrder(force *known.Force, ship *known.Ship) known.Fire {
	var hunting known.Fire
	if leg := force.Plot.Leg(); leg.Kind == known.Hunt || leg.Kind == known.Ram {
		hunting = known.Fire{Mode: known.FireAt, Target: leg.Contact}
	}
	if ship.Submarine() { // she does not give herself away unless she is told to
		hunting = known.Fire{Mode: known.HoldFire}
	}
	return cmp.Or(ship.Standing.Fire, force.Standing.Fire, hunting)
}

type gunner struct {
	side    *known.Side
	ship    *known.Ship
	reach   geo.Metres
	order   known.Fire
	targets []known.ContactID
	// consorts holds what the ships ahead of her have chosen.
	consorts []Shoot
}

// grudge is how long after a contact has fired its fire is still returned.
const grudge book.Minutes = 15

func (g *gunner) choose(layout book.Layout) *known.Contact {
	if g.order.Mode == known.HoldFire {
		return nil
	}
	if c := g.preferred(layout, g.order.Target); c != nil {
		return c
	}
	if g.order.Mode == known.FireAt && g.mayShift() {
		return g.preferred(layout, "")
	}
	if g.order.Within > 0 || g.order.Mode == known.Engage {
		return nil
	}
	return g.best(layout, func(c *known.Contact) bool { return g.side.Now-c.Fired <= grudge })
}

// preferred is the best target under an order to open fire, among the contacts of a label or, if it is empty, among all.
func (g *gunner) preferred(layout book.Layout, label known.Label) *known.Contact {
	if g.order.Mode != known.Engage && g.order.Mode != known.FireAt {
		return nil
	}
	ordered := func(c *known.Contact) bool {
		inRange := g.order.Within == 0 || g.ship.At.Within(g.order.Within, c.At)
		return inRange && (label == "" || c.Is(label))
	}
	if g.order.Prefer != "" {
		if c := g.best(layout, func(c *known.Contact) bool { return ordered(c) && c.MayBe(g.order.Prefer) }); c != nil {
			return c
		}
	}
	return g.best(layout, ordered)
}

// shifts reports whether doctrine lets guns leave the target of an order. A bombardment is no order to fight ships.
func shifts(side *known.Side, ship *known.Ship, order known.Fire) bool {
	return order.Target.Medium() == known.Surface && side.DoctrineOf(ship).Shift == known.On
}

// mayShift reports whether guns that cannot fire on their target may take another. While
// it is in sight and nobody has opened fire, they wait for it, and keep the surprise.
func (g *gunner) mayShift() bool {
	if !shifts(g.side, g.ship, g.order) {
		return false
	}
	target := g.side.ClosestKnownTo(g.ship.Name, g.order.Target, g.ship.At)
	return target == nil || !target.InSight || g.side.Now-g.ship.Fired <= grudge
}

// best is the target, of those wanted, that the guns can reach and bear on and that suits the force's fire best.
func (g *gunner) best(layout book.Layout, wanted func(*known.Contact) bool) (best *known.Contact) {
	least := geo.Metres(math.Inf(1))
	for _, id := range g.targets {
		c := g.side.Contacts[id]
		if c.Fate != known.Afloat || !g.ship.At.Within(g.reach, c.At) || !wanted(c) {
			continue
		}
		if cost := g.cost(c); cost < least && g.ship.GunsBearing(layout, c.At) > 0 {
			best, least = c, cost
		}
	}
	return best
}

// crowding is how much further off a target seems for each ship that fires on it already. Invented.
const crowding = 0.5

// cost is a target's range, made longer or shorter by the consorts that have chosen her.
func (g *gunner) cost(c *known.Contact) geo.Metres {
	distance := geo.Metres(geo.Round(float64(g.ship.At.DistanceTo(c.At)), 0.01))
	var firing geo.Metres
	for _, shoot := range g.consorts {
		if shoot.Target == c && shoot.Battery == 0 {
			firing++
		}
	}
	switch {
	case firing == 0:
		return distance
	case cmp.Or(g.order.Sharing, g.side.DoctrineOf(g.ship).Sharing) == known.Concentrate:
		return -firing
	}
	return distance * (1 + crowding*firing)
}
