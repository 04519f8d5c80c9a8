package book

import (
	"math"

	"amiraute/rules/internal/geo"
)

// Calibre is the bore of a gun, in real inches.
type Calibre float64

func (c Calibre) String() string { return geo.Decimal(float64(c), 2) + "-inch" }

// Plate is a thickness of armour, in real inches.
type Plate float64

// Shell is the damage of one hit: a power law fitted through the printed 250
// points for 6 inches and 10,550 for 16.
func (c Calibre) Shell() Points {
	return Points(math.Round(250 * math.Pow(float64(c)/6, math.Log(10550.0/250)/math.Log(16.0/6))))
}

// Reach is the longest range. The 74 inches of a 14-inch gun are printed, and the proportion invented.
func (c Calibre) Reach() Inches { return Inches(math.Round(74 * float64(c) / 14)) }

// Pierces is the thickest armour that a shell beats at a range. Invented.
func (c Calibre) Pierces(at Inches) Plate {
	return Plate(geo.Round(float64(c)*(1.2-0.8*float64(at/c.Reach())), 0.01))
}

// Damage is what a hit does: half, if it does not penetrate. Printed.
func (c Calibre) Damage(at Inches, armour Plate) Points {
	if c.Pierces(at) < armour {
		return c.Shell() / 2
	}
	return c.Shell()
}

// Broadside reports whether a shell on a bearing strikes the belt of a ship on
// a course, and not her deck. The 45 degrees are invented.
func Broadside(flight, course geo.Bearing) bool {
	angle := course.TurnTo(flight).Abs()
	return angle >= 45 && angle <= 135
}

// The printed rules of the fall of shot.
const (
	UsualInterval Inches = 1
	HalfInch      Inches = 0.5
)

// Wobble is the most by which an arrow sighted at a ship is laid off her funnel. Invented.
const Wobble geo.Degrees = 1

// Ladder gives the range of each round: the first at the estimate, and each of
// the others one interval nearer. No round falls behind the gun.
func Ladder(guns int, estimate, interval Inches) []Inches {
	var rounds []Inches
	for i := range guns {
		if at := estimate - Inches(i)*interval; at > 0 {
			rounds = append(rounds, at.Rounded())
		}
	}
	return rounds
}

// Fall is the last half inch of a round's flight. It strikes any hull that it crosses there.
func Fall(gun Spot, flight geo.Bearing, at Inches) (from, to Spot) {
	return gun.Toward(flight, max(0, at-HalfInch)), gun.Toward(flight, at)
}

// Struck reports whether a round falls on the hull, or at most half an inch beyond it.
func (h Hull) Struck(gun Spot, flight geo.Bearing, at Inches) bool {
	_, hit := h.Crossed(Fall(gun, flight, at))
	return hit
}

// The torpedo. Its run and its life are printed, and its damage is invented.
// The printed run is kept, although 38 knots would make 9.5 inches.
const (
	TorpedoRun    Inches = 9
	TorpedoLife          = 4
	TorpedoDamage Points = 10000
)
