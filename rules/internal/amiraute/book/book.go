// Package book holds the tables and formulas of the Amirauté rulebook, as pure
// functions.
//
// The book's numeric annexes are lost. So each figure here is marked: printed,
// when the text gives it; fitted, when it comes from a model that reproduces the
// book's worked examples; or invented, when the book is silent. docs/rules.md
// explains each rule, under the heading that its comment names.
package book

import (
	"math"
	"time"

	"amiraute/rules/internal/geo"
	"amiraute/rules/words"
)

// Lotto is a tile from 1 to 100. An event happens if the tile is at most its chance.
type Lotto int

// Die is a throw from 1 to 6. A low throw is the heavy result.
type Die int

// Percent is a chance in 100, before rounding.
type Percent float64

// Whole rounds a chance half up. It is done once, after every modifier.
func (p Percent) Whole() int { return int(geo.Round(float64(p), 1)) }

// Points measure both what a ship can withstand and the damage done to her.
type Points float64

func (p Points) String() string {
	if math.Abs(float64(p)) < 0.95 {
		return geo.Decimal(float64(p), 2)
	}
	return geo.Decimal(float64(p), 1)
}

// Settled drops the noise of floating point from a sum of points.
func (p Points) Settled() Points { return Points(geo.Round(float64(p), 1e-6)) }

// Millimetres measure calibre and armour.
type Millimetres float64

// Kilograms measure bombs and warheads.
type Kilograms float64

// Tons measure displacement and deadweight.
type Tons float64

// Minutes is a length of game time or, counted from the midnight a day before
// the game's first, a moment in it. So zero can stand for "never".
type Minutes int

// The book's two moves are printed. See "Time".
const (
	SmallMove Minutes = 5
	LargeMove Minutes = 12 * Hour
	Hour      Minutes = 60
	Day       Minutes = 24 * Hour
)

// OnGrid rounds a length of time up to whole small moves.
func OnGrid(d time.Duration) Minutes {
	return Minutes(math.Ceil(d.Minutes()/float64(SmallMove))) * SmallMove
}

// Duration converts a length of game time.
func (m Minutes) Duration() time.Duration { return time.Duration(m) * time.Minute }

// Span writes a length of game time: "1h30m".
func (m Minutes) Span() string { return words.Span(m.Duration()) }

// Clock writes the time of day: "06:45".
func (m Minutes) Clock() string {
	hours, minutes := byte(m%Day/Hour), byte(m%Hour)
	return string([]byte{'0' + hours/10, '0' + hours%10, ':', '0' + minutes/10, '0' + minutes%10})
}

// Next is the first moment after m at which the clock shows the time of day.
func (m Minutes) Next(timeOfDay Minutes) Minutes {
	return m + (timeOfDay%Day-m%Day+Day-1)%Day + 1
}
