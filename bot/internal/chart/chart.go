// Package chart draws a figure as a PNG, to be read on a phone.
//
// A page is a title, a plate (the map itself) in its border, a scale and a
// legend. A globe is drawn in Mercator's projection, as at sea: a steady course
// is a straight line and shapes are true. The plate shows more than the
// figure's extent where its proportions ask for it, so land should reach well
// beyond the extent. Symbols always stand where they belong; labels move
// aside, and the least important are left out when there is no room.
//
// The same figure always gives the same bytes.
package chart

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"runtime"

	"amiraute/rules"
	"amiraute/rules/say"
)

// ErrTooIntricate refuses a figure that would be slow to draw and impossible to
// read: one with over 5,000 marks, rings and paths, over a million points, or
// lines enough to cross the page 2,000 times, or outlines 150 times. Trying again will not help.
var ErrTooIntricate = errors.New("the figure holds too much to draw")

const (
	maxItems      = 5_000
	maxPoints     = 1_000_000
	maxLineLength = 2_000 * pageWidth
	// An outline is gone over several times, and costs more the more it crosses itself.
	maxOutlineLength = 150 * pageWidth
)

// Sizes are in pixels, of which a phone shows about three to a point.
const (
	pageWidth     = 1080
	minPageHeight = pageWidth * 3 / 4
	maxPageHeight = pageWidth * 4 / 3
	minPlate      = 700
	titleHeight   = 72
	margin        = 22
	gridMargin    = 30 // More room, to the left and below, for the graticule's figures.
	scaleHeight   = 48
)

// easels bounds the charts in hand at once, since each needs some 20 MB.
var easels = make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))

// PNG draws a figure 1080 pixels wide. Whatever has no finite position is left
// out. It is safe for concurrent use.
func PNG(figure rules.Figure) ([]byte, error) {
	if tooBig(figure) || figure.Inset != nil && tooBig(*figure.Inset) {
		return nil, ErrTooIntricate
	}
	easels <- struct{}{}
	defer func() { <-easels }()

	page, plate := drawPage(figure)
	if plate.exhausted() {
		return nil, ErrTooIntricate
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, paletted(page.pixels)); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func tooBig(figure rules.Figure) bool {
	points := 0
	for _, outline := range figure.Land {
		points += len(outline)
	}
	for _, path := range figure.Paths {
		points += len(path.Points)
	}
	return points > maxPoints || len(figure.Marks)+len(figure.Rings)+len(figure.Paths) > maxItems
}

func drawPage(figure rules.Figure) (*canvas, *plate) {
	fonts := faces{}
	legend := layOutLegend(fonts, figure.Legend)
	left, above, below := margin, margin, margin+legend.height
	if figure.Title != "" {
		above += titleHeight
	}
	if figure.Grid {
		left += gridMargin
		below += gridMargin
	}
	if figure.Scale {
		below += scaleHeight
	}
	width := pageWidth - left - margin
	tallest := maxPageHeight - above - below
	shortest := min(tallest, max(minPlate, minPageHeight-above-below))
	plate := drawPlate(fonts, figure, width, heightFor(figure, width, shortest, tallest))
	frame := plate.Image().Bounds().Add(image.Pt(left, above))

	page := newCanvas(fonts, pageWidth, frame.Max.Y+below, paper)
	page.paste(plate.canvas, frame.Min)
	if figure.Title != "" {
		page.drawTitle(figure.Title)
	}
	page.drawBorder(frame, plate.grid)
	if figure.Scale {
		page.drawScale(say.For(figure.Language), plate.view, figure.Unit, float64(page.Height()-legend.height-scaleHeight/2-10))
	}
	page.drawLegend(legend)
	return page, plate
}
