package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// group is enemy ships in company, as the staff believes them to be.
type group struct {
	label known.Label
	// latest is the member last seen, and at is where she should be now.
	latest *known.Contact
	at     geo.Position
	age    book.Minutes
	// doubt is how far from there it may well be.
	doubt   geo.Metres
	inSight bool
	hulls   []hull
}

func surfaceShip(c *known.Contact) bool { return c.Fate == known.Afloat && c.Medium() == known.Surface }

func airfield(c *known.Contact) bool { return c.Kind.Type == directory.Field }

// groupContacts sorts the surface contacts into groups, and guesses what each ship is.
func (d *draft) groupContacts() []*group {
	var groups []*group
	labelled := map[known.Label]*group{}
	for _, c := range d.side.Contacts {
		if !surfaceShip(c) || d.side.Now-c.Seen > staleNews {
			continue
		}
		g := labelled[c.Group]
		if g == nil {
			g = &group{label: c.Group, latest: c}
			labelled[c.Group] = g
			groups = append(groups, g)
		}
		if c.Seen > g.latest.Seen || c.InSight && !g.latest.InSight {
			g.latest = c
		}
		if card := d.cardOf(c); card != nil {
			g.hulls = append(g.hulls, d.believed(c, card))
		}
	}
	for _, g := range groups {
		g.reckon(d.side.Now)
	}
	return slices.DeleteFunc(groups, func(g *group) bool { return g.hulls == nil })
}

// reckon works out where the group should be, from its latest member.
func (g *group) reckon(now book.Minutes) {
	g.at = g.latest.Reckoned(now)
	g.age = now - g.latest.Seen
	g.inSight = g.latest.InSight
	g.doubt = g.latest.Doubt(now)
	if g.latest.Speed == 0 && !g.latest.NoSpeed {
		g.doubt /= 2 // ships at anchor tend to stay so
	}
}

func (g *group) hot() bool { return g.age <= hotNews }

func (g *group) fresh() bool { return g.age <= freshNews }

func (g *group) recent() bool { return g.age <= recentNews }

func (g *group) has(types ...directory.Type) bool {
	return slices.ContainsFunc(g.hulls, func(h hull) bool { return h.card.Is(types...) })
}

func (g *group) hasMerchants() bool { return g.has(directory.Merchant) }

func (g *group) hasCarriers() bool { return g.has(directory.Carrier, directory.EscortCarrier) }

// armed reports whether it has a warship in it.
func (g *group) armed() bool {
	return slices.ContainsFunc(g.hulls, func(h hull) bool { return h.card.Type != directory.Merchant })
}

// picket reports whether it is one small ship.
func (g *group) picket() bool { return len(g.hulls) == 1 && g.hulls[0].card.Small() }

// worth is what there is to gain from it. Carriers and cargoes count for more than their hulls.
func (g *group) worth() (points book.Points) {
	for _, h := range g.hulls {
		points += h.card.Value
		if h.carrier() || h.merchant() {
			points += prizeWorth * h.card.Value
		}
	}
	return points
}

// findable is false of a group that should be in sight by now and is not: it has gone some other way.
func (d *draft) findable(from geo.Position, g *group) bool {
	return g.fresh() || !from.Within(d.side.Visibility()/2, g.at)
}

// nearest is the closest group within a distance that passes all the tests, or nil. Old news counts as further off.
func (d *draft) nearest(from geo.Position, within geo.Metres, tests ...func(*group) bool) *group {
	var best *group
	var least geo.Metres
	for _, g := range d.enemies {
		if !from.Within(within, g.at) || !g.passes(tests) {
			continue
		}
		far := from.DistanceTo(g.at) + g.doubt
		if best == nil || far < least {
			best, least = g, far
		}
	}
	return best
}

func (g *group) passes(tests []func(*group) bool) bool {
	for _, test := range tests {
		if !test(g) {
			return false
		}
	}
	return true
}

// lastSeen is the latest surface contact, however old, or nil.
func (d *draft) lastSeen() *known.Contact {
	return d.lastSeenOf(func(*known.Contact) bool { return true })
}

func (d *draft) lastSeenOf(wanted func(*known.Contact) bool) *known.Contact {
	var latest *known.Contact
	for _, c := range d.side.Contacts {
		if surfaceShip(c) && wanted(c) && (latest == nil || c.Seen > latest.Seen) {
			latest = c
		}
	}
	return latest
}

// base finds an enemy installation by its name, or gives nil.
func (d *draft) base(name string) *known.Contact {
	for _, c := range d.side.Contacts {
		if c.Fate == known.Afloat && c.Medium() == known.OnLand && c.Name == name {
			return c
		}
	}
	return nil
}

// nearestAirfield is the enemy's, or nil.
func (d *draft) nearestAirfield(from geo.Position) *known.Contact {
	var best *known.Contact
	for _, c := range d.side.Contacts {
		if c.Fate != known.Afloat || !airfield(c) {
			continue
		}
		if best == nil || from.DistanceTo(c.At) < from.DistanceTo(best.At) {
			best = c
		}
	}
	return best
}

func (d *draft) submarinesAbout() bool {
	return slices.ContainsFunc(d.side.Contacts, func(c *known.Contact) bool {
		return c.Fate == known.Afloat && c.Medium() == known.Underwater
	})
}
