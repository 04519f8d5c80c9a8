package chart

import (
	"cmp"
	"encoding/binary"
	"image"
	"image/color"
	"maps"
	"slices"
)

// shade is a pixel's four bytes, with red the lowest.
type shade uint32

func (s shade) color() color.RGBA { return color.RGBA{uint8(s), uint8(s >> 8), uint8(s >> 16), 0xff} }

// family is the same for shades that the eye can hardly tell apart.
func (s shade) family() shade { return s & 0xf8f8f8 }

// run is some like pixels in a row.
type run struct {
	shade  shade
	length int32
}

// paletted gives a page in 256 colours. It has few but at the edges of its lines, and so makes a smaller PNG in far less time.
func paletted(page *image.RGBA) *image.Paletted {
	runs := runsOf(page.Pix)
	out := image.NewPaletted(page.Rect, commonest(runs))
	indexes := map[shade]uint8{}
	pixels := out.Pix[:0]
	for _, r := range runs {
		index, known := indexes[r.shade]
		if !known {
			index = uint8(out.Palette.Index(r.shade.color()))
			indexes[r.shade] = index
		}
		for range r.length {
			pixels = append(pixels, index)
		}
	}
	return out
}

func runsOf(pixels []uint8) (runs []run) {
	for len(pixels) > 0 {
		first := binary.LittleEndian.Uint32(pixels)
		end := 4
		for end < len(pixels) && binary.LittleEndian.Uint32(pixels[end:]) == first {
			end += 4
		}
		runs = append(runs, run{shade(first), int32(end / 4)})
		pixels = pixels[end:]
	}
	return runs
}

// commonest takes the shades that cover most of a page, but only one of each family.
func commonest(runs []run) (palette color.Palette) {
	const size = 256
	area := map[shade]int32{}
	for _, r := range runs {
		area[r.shade] += r.length
	}
	largestFirst := func(a, b shade) int { return cmp.Or(cmp.Compare(area[b], area[a]), cmp.Compare(a, b)) }
	taken := map[shade]bool{}
	for _, s := range slices.SortedFunc(maps.Keys(area), largestFirst) {
		if len(palette) < size && !taken[s.family()] {
			taken[s.family()] = true
			palette = append(palette, s.color())
		}
	}
	return palette
}
