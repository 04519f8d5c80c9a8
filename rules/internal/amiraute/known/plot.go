package known

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
	"amiraute/rules/internal/phrase"
)

// Plot is a force's movement orders. The first leg is the one being sailed, and
// there is always one.
type Plot struct {
	Legs []Leg `json:"legs"`
	// Route holds the waypoints that the navigator has laid off for the first leg.
	Route []geo.Position `json:"route,omitempty"`
	// Round holds all the legs of a plot that repeats.
	Round []Leg `json:"round,omitempty"`
	// Impulse, unless empty, is why the captain sails this plot, which nobody gave him.
	Impulse Impulse `json:"impulse,omitempty"`
	// Aside is the plot that he goes back to afterwards, if any.
	Aside *Plot `json:"aside,omitempty"`
	// Idle is set on a force that has stopped for want of orders, and was not told to.
	Idle bool `json:"idle,omitempty"`
}

// Impulse is a reason that doctrine gives for leaving a plot.
type Impulse string

// The impulses.
const (
	Limping Impulse = "cripple"
	Fleeing Impulse = "attack"
)

// Steady is a plot that holds one course and speed.
func Steady(course geo.Bearing, speed geo.Knots) Plot {
	if speed == 0 {
		return Plot{Legs: []Leg{{Kind: Stop}}}
	}
	return Plot{Legs: []Leg{{Kind: Steer, Course: course, Pace: Pace{Knots: speed}}}}
}

// Leg is the leg being sailed.
func (p *Plot) Leg() *Leg { return &p.Legs[0] }

// Copy is the same plot for another force, which will lay off its own route.
func (p *Plot) Copy() Plot {
	c := *p
	c.deepen()
	c.Route = nil
	return c
}

// PutAside gives a force's plot as it is to be taken up after an errand. If it lies stopped, it comes back to this place first.
func (s *Side) PutAside(f *Force) *Plot {
	if f.Plot.Aside != nil {
		return f.Plot.Aside
	}
	plot := f.Plot.Copy()
	leg := plot.Leg()
	if !leg.Still() {
		return &plot
	}
	if leg.Done != 0 {
		leg.Left = leg.Done - s.Now
		leg.Done = 0
	}
	back := Leg{Kind: Go, Spots: []phrase.Spot{{At: f.Guide().At}}, Pace: Cruise}
	plot.Legs = slices.Insert(plot.Legs, 0, back)
	return &plot
}

// CopyLegs shares nothing with legs that can change.
func CopyLegs(legs []Leg) []Leg {
	legs = slices.Clone(legs)
	for i := range legs {
		legs[i].Spots, legs[i].Start = slices.Clone(legs[i].Spots), copyOf(legs[i].Start)
	}
	return legs
}

// LegKind is the verb of a leg.
type LegKind string

// The kinds of leg.
const (
	Steer    LegKind = "course"
	Go       LegKind = "to"
	Patrol   LegKind = "patrol"
	Close    LegKind = "close"
	Keep     LegKind = "keep"
	Shadow   LegKind = "shadow"
	Withdraw LegKind = "withdraw"
	Stop     LegKind = "stop"
	Join     LegKind = "join"
	Anchor   LegKind = "anchor"
	Follow   LegKind = "follow"
	Screen   LegKind = "screen"
	Station  LegKind = "station"
	Stalk    LegKind = "stalk"
	Hunt     LegKind = "attack"
	Ram      LegKind = "ram" //nolint:revive // the verb
	Lay      LegKind = "lay"
	Load     LegKind = "load"
	Unload   LegKind = "unload"
	Repeat   LegKind = "repeat"
	// CarryOn holds whatever course the force is on.
	CarryOn LegKind = ""
)

// Leg is one stage of a plot.
type Leg struct {
	Kind LegKind `json:"kind"`
	// Course is also the bearing of a station, which is Relative if it is taken from the guide's bow.
	Course   geo.Bearing `json:"course,omitempty"`
	Relative bool        `json:"relative,omitempty"`
	// Spots holds where to go, or the corners of a patrol starting with the next.
	Spots []phrase.Spot `json:"spots,omitempty"`
	// Contact is the label of the contact to steer by, or Nearest.
	Contact Label      `json:"contact,omitempty"`
	Range   geo.Metres `json:"range,omitempty"`
	// Prefer is the kind of ship for which a stalk is meant.
	Prefer Category `json:"prefer,omitempty"`
	// Routine is set on a hunt or a stalk that a standing order began. The captain has more say in when to leave it.
	Routine bool `json:"routine,omitempty"`
	// Force is the unit to follow, screen or join; empty means the one that the ship came from.
	Force string `json:"force,omitempty"`
	// Count is the escorts to send on a hunt, or the mines to lay.
	Count     int  `json:"count,omitempty"`
	Influence bool `json:"influence,omitempty"`
	// Start is where the laying or the stalk began.
	Start *geo.Position `json:"start,omitempty"`
	// Cargo is what to load or unload, if not all. Done is when the work will end.
	Cargo scenario.Cargo `json:"cargo,omitzero"`
	Done  book.Minutes   `json:"done,omitempty"`
	// Left is the time that work which was broken off still needs.
	Left book.Minutes `json:"left,omitempty"`
	Pace Pace         `json:"pace,omitzero"`
	// For is the time left to run, and Until the moment at which the leg ends.
	For   book.Minutes `json:"for,omitempty"`
	Until book.Minutes `json:"until,omitempty"`
	// Arrive is when a passage is to end; the captain then picks the Pace. Date is that of Until or of Arrive, if one was given.
	Arrive book.Minutes `json:"arrive,omitempty"`
	Date   Date         `json:"date,omitzero"`
}

// Urgent reports whether the leg is sailed at full speed unless ordered otherwise.
func (l Leg) Urgent() bool { return l.Contact != "" || l.Kind == Withdraw || l.Escorts() }

// Escorts reports whether the leg keeps station on another unit.
func (l Leg) Escorts() bool { return l.Kind == Follow || l.Kind == Screen || l.Kind == Station }

// Still reports whether the leg is spent lying stopped.
func (l Leg) Still() bool { return slices.Contains([]LegKind{Stop, Anchor, Load, Unload}, l.Kind) }

// Ends reports whether the leg can come to an end by itself.
func (l Leg) Ends() bool {
	return l.For > 0 || l.Until > 0 || slices.Contains([]LegKind{Close, Hunt, Ram, Load, Unload}, l.Kind) || l.Kind != Patrol && len(l.Spots) > 0
}

// Pace is an ordered speed: so many knots, or a share of what the force can do.
type Pace struct {
	Knots geo.Knots `json:"knots,omitempty"`
	Share float64   `json:"share,omitempty"`
}

// The named paces.
var (
	Full   = Pace{Share: 1}
	Cruise = Pace{Share: book.CruisingShare}
)

// Of is the speed that the pace comes to, for a force with that top speed.
func (p Pace) Of(top geo.Knots) geo.Knots {
	if p.Share > 0 {
		return geo.Knots(geo.Round(float64(top)*p.Share, 0.1))
	}
	return min(top, p.Knots)
}

// OutOfOrders is the plot of a force that has stopped without being told to.
func OutOfOrders() Plot {
	plot := Steady(0, 0)
	plot.Idle = true
	return plot
}
