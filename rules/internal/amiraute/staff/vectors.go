package staff

import (
	"math"
	"math/cmplx"

	"amiraute/rules/internal/geo"
)

// vector is metres north and east. Multiplying by one of length 1 turns it by that one's bearing.
type vector = complex128

func squared(v vector) float64 { return real(v)*real(v) + imag(v)*imag(v) }

func length(v vector) float64 { return math.Sqrt(squared(v)) }

func scaled(v vector, by float64) vector { return complex(real(v)*by, imag(v)*by) }

// along is how far one vector goes in the direction of another, of length 1.
func along(v, direction vector) float64 { return real(v)*real(direction) + imag(v)*imag(direction) }

func heading(course geo.Bearing) vector { return cmplx.Rect(1, geo.Degrees(course).Radians()) }

// between is rounded, so that every processor starts from the same figures.
func between(from, to geo.Position) vector {
	v := scaled(heading(from.BearingTo(to)), float64(from.DistanceTo(to)))
	return complex(geo.Round(real(v), 1), geo.Round(imag(v), 1))
}
