// Package staff is the computer admiral. It sees what its side knows and nothing
// more, and it answers in ordinary order lines.
//
// It remembers nothing between stops. Each time it works out what every force
// should be doing, and writes only what differs from the orders in force. Of the
// scenario it reads the chart, the directory and its own side's part. Its figures
// are in doctrine.go, and docs/computer.md describes its play.
package staff

import (
	"fmt"
	"slices"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/orders"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// Suggest drafts a plot for the given forces, or for all.
func Suggest(side *known.Side, forces []string, style rules.Style) rules.Plot {
	d := &draft{side: side, forces: forces, plot: rules.Plot{Side: side.ID}}
	switch style {
	case rules.Random:
		d.side = side.Copy() // it amends the contacts too
		d.playAtRandom()
	case rules.Plain:
		d.side, d.skill = workingCopy(side), plain
		d.play()
	case rules.Able:
		d.side, d.skill = workingCopy(side), able
		d.play()
	}
	return d.plot
}

// workingCopy leaves out of the copying what no order changes.
func workingCopy(side *known.Side) *known.Side {
	bare := *side
	bare.News = nil
	bare.Contacts = nil
	bare.Lost = nil
	own := bare.Copy()
	own.Contacts = side.Contacts
	own.Lost = slices.Clip(side.Lost)
	return own
}

// draft is a plot being written, on a copy of the side's knowledge.
type draft struct {
	skill
	side   *known.Side
	forces []string
	plot   rules.Plot
	// enemies holds the groups of ships that are worth steering by.
	enemies []*group
	score   score
	// guesses, intents and chances keep what has been worked out once.
	guesses map[look]*directory.Card
	intents map[*known.Force]intent
	chances map[geo.Metres]*chances
}

func (d *draft) play() {
	d.guesses = map[look]*directory.Card{}
	d.intents = map[*known.Force]intent{}
	d.chances = map[geo.Metres]*chances{}
	d.enemies = d.groupContacts()
	if d.rehearses {
		d.score = d.reckonScore()
	}
	if d.side.SetUp != nil {
		d.setUp()
	}
	for _, force := range d.commanded() {
		d.dropStragglers(force)
	}
	for _, force := range d.commanded() {
		if force.Sails() {
			d.command(d.taskOf(force))
		}
		if force.Sails() && !force.Guide().Submarine() {
			d.hurry(d.taskOf(force))
			d.closeUp(d.taskOf(force))
		}
		if len(force.Ships) > 0 {
			d.fly(force)
		}
		if force.Sails() {
			d.keepSilence(d.taskOf(force))
		}
	}
	d.playCards()
	if d.commandsAll() {
		d.build()
	}
	d.plot.Ready = min(d.nextLook()-d.side.Now, d.untilCloseQuarters()).Duration()
}

func (d *draft) commandsAll() bool { return len(d.forces) == 0 }

// commanded lists the admiral's whole forces. A ship of his that sails in
// another's force is left to follow it.
func (d *draft) commanded() []*known.Force {
	return slices.DeleteFunc(slices.Clone(d.side.Forces), func(f *known.Force) bool {
		return len(f.Ships) == 0 || awaitsOrders(f) || !orders.MayOrder(d.forces, orders.Unit{Force: f})
	})
}

// own is the side's part of the scenario.
func (d *draft) own() *scenario.Side { return d.side.Scenario.Side(d.side.ID) }

func (d *draft) elapsed() book.Minutes { return d.side.Now - d.side.Scenario.Start }

func (d *draft) gameLength() book.Minutes { return d.side.End() - d.side.Scenario.Start }

func (d *draft) campaign() bool { return d.gameLength() > campaignGame }

func (d *draft) sky() book.Sky { return d.side.Weather.Sky }

func (d *draft) timeOfDay() book.Minutes { return d.side.Now % book.Day }

// order adds a line to the plot, and reports whether it can be obeyed. One that
// cannot is the staff's own mistake, and is kept among the plot's refusals.
func (d *draft) order(format string, args ...any) bool {
	line := fmt.Sprintf(format, args...)
	receipt := d.file(line)
	if receipt.Verdict != rules.Filed {
		receipt.Line = line
		d.plot.Refused = append(d.plot.Refused, receipt)
	}
	return receipt.Verdict == rules.Filed
}

// try is order, for when filing a line is how the staff finds out whether the thing can be done.
func (d *draft) try(format string, args ...any) bool {
	return d.file(fmt.Sprintf(format, args...)).Verdict == rules.Filed
}

func (d *draft) file(line string) rules.Receipt {
	receipt := orders.File(d.side, d.forces, line)
	if receipt.Verdict == rules.Filed {
		d.plot.Lines = append(d.plot.Lines, receipt.Line)
	}
	return receipt
}

// waitsFor reports whether some order is held until a trigger.
func waitsFor(standing known.Standing, trigger known.Trigger) bool {
	return slices.ContainsFunc(standing.Conditions, func(c known.Condition) bool { return c.Trigger == trigger })
}
