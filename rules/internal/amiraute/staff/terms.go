package staff

import (
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
)

// caution is what a point that a force loses weighs against one that it gains. It grows with the side's
// losses, so that a beaten force breaks off, and with victory in hand, which is not to be thrown away.
func (d *draft) caution(t task) float64 {
	mood := 1 + moodSwing*(2*d.side.Whim.Share("mood")-1)
	caution := usualCaution*cautionOf[t.aim]*mood + lossCaution*d.lossOf(t.Guide().Origin)
	if d.winning() {
		return max(caution, winningCaution)
	}
	return caution
}

// lossOf is the share that is gone of the ships that began in a force, each counted alike.
func (d *draft) lossOf(origin string) float64 {
	var had, lost float64
	for _, ship := range d.side.Everyone() {
		if ship.Origin == origin {
			had++
			lost += float64(ship.Damaged())
		}
	}
	return lost / max(1, had)
}

// winning reports whether the side believes that it has hurt the enemy, and leads by enough.
func (d *draft) winning() bool {
	margin := d.side.Scenario.Victory.Margin
	return d.score.harm > margin && d.score.lead > 2*margin
}

// victorious reports whether the lead is so safe that more fighting could only lose it.
func (d *draft) victorious() bool {
	var strength book.Points
	for ship := range d.side.Ships() {
		if ship.Shore == nil {
			strength += ship.Value()
		}
	}
	return d.rehearses && !d.campaign() && d.winning() && d.score.lead > d.side.Scenario.Victory.Margin+strength*book.Points(safeLead)
}

// score is the game as the side believes it to stand.
type score struct {
	// harm is what it has seen itself do, and lead counts both sides' missions as done by the ships that are left.
	harm, lead book.Points
}

func (d *draft) reckonScore() score {
	terms, enemy := d.side.Scenario.Victory, d.side.Scenario.EnemyAsKnown(d.side.ID)
	harm, losses := d.harmDone(), d.side.Losses(d.side.AircraftLost)
	own := terms.Handicap(d.own(), losses) + d.side.Awarded + d.missionWorth() + harm
	own += d.enemyNavy().ruin(0) + d.bombersWillScore()
	his := terms.Handicap(enemy, harm) + d.enemyMissionWorth() + losses
	return score{harm, own - his}
}

// bombersWillScore is what the side's airfields should yet add with torpedoes, against an enemy who has none. Its ships need not earn that.
func (d *draft) bombersWillScore() (points book.Points) {
	days := book.Points(min(d.side.End()-d.side.Now, 2*book.Day)) / book.Points(book.Day)
	for base := range d.side.Ships() {
		if base.Shore == nil || d.nearestAirfield(base.At) != nil {
			continue
		}
		for _, w := range d.wings(base) {
			if w.carriesTorpedoes() {
				points += bomberEarns * days * book.Points(w.count)
			}
		}
	}
	return points
}

// harmDone is what the side has seen itself score.
func (d *draft) harmDone() (points book.Points) {
	for _, c := range d.side.Contacts {
		hurt := c.Fate == known.Sunk || c.Fate == known.Afloat && (c.Looks > 0 || c.Torpedoed > 0)
		if !hurt || c.Medium() != known.Surface {
			continue
		}
		card := d.cardOf(c)
		switch {
		case card == nil:
		case c.Fate == known.Sunk:
			points += card.Value
		default:
			points += card.Value * book.Points(d.believed(c, card).damage) / 2
		}
	}
	return points
}

// navy counts a side's warships, for the terms that charge for its ruin.
type navy struct {
	had, sunk int
	whole     book.Points
}

// ruin is what they would charge with so many more sunk.
func (n navy) ruin(more int) book.Points { return known.RuinOf(n.whole, n.had, n.sunk+more) }

func (d *draft) ownNavy() navy {
	had, sunk := d.side.Warships()
	return navy{had, sunk, d.side.Scenario.Victory.Ruin}
}

// enemyNavy is as much of it as the side has heard of.
func (d *draft) enemyNavy() navy {
	had, sunk := d.countContacts(func(c *known.Contact) bool { return c.Warlike() && c.Missed == 0 })
	return navy{had, sunk, d.side.Scenario.Victory.Ruin}
}

// countContacts counts the surface ships of some sort that are on the plot, and those of them that are known to be sunk.
func (d *draft) countContacts(is func(*known.Contact) bool) (all, sunk int) {
	for _, c := range d.side.Contacts {
		if c.Medium() != known.Surface || c.Fate == known.Unreported || !is(c) {
			continue
		}
		all++
		if c.Fate == known.Sunk {
			sunk++
		}
	}
	return all, sunk
}

// missionWorth is what the side's objectives should come to, if all goes well from now on.
func (d *draft) missionWorth() (points book.Points) {
	for _, o := range d.side.Objectives() {
		if o.Force == "" {
			points += o.Points
			continue
		}
		for _, ship := range d.side.Everyone() {
			if ship.Origin == o.Force && (ship.Reached || ship.Fate == known.Afloat) {
				points += o.Points
			}
		}
	}
	return points
}

// enemyMissionWorth is the same for the enemy.
func (d *draft) enemyMissionWorth() (points book.Points) {
	var forEach, forces book.Points
	for _, o := range d.side.Scenario.EnemyAsKnown(d.side.ID).Objectives {
		if o.Force == "" {
			points += o.Points
		} else {
			forEach += o.Points
			forces++
		}
	}
	return points + forEach/max(1, forces)*book.Points(d.enemyRunners())
}

// enemyRunners guesses how many of his ships will score by getting through: his merchant ships, or else his large ships, or else all.
func (d *draft) enemyRunners() int {
	for _, scores := range []func(*known.Contact) bool{
		func(c *known.Contact) bool { return !c.Warlike() },
		func(c *known.Contact) bool { return !c.Small() },
		func(*known.Contact) bool { return true },
	} {
		if all, sunk := d.countContacts(scores); all > 0 {
			return all - sunk
		}
	}
	return shipsInAConvoy
}

// errandWorth is what a force stands to score by getting where it is going.
func (d *draft) errandWorth(t task) float64 {
	if !d.onErrand(t) {
		return 0
	}
	var points book.Points
	for _, o := range d.side.Objectives() {
		switch {
		case o.Kind == scenario.Arrive && o.Force == t.Guide().Origin:
			points += o.Points * book.Points(len(t.Ships))
		case (o.Kind == scenario.Deliver || o.Kind == scenario.Supply) && t.laden():
			points += o.Points
		}
	}
	if d.objective(t) != nil {
		points += bombardmentWorth
	}
	return float64(points)
}

// enemyErrand is what the enemy scores for each ship of his that gets through, as the briefing gives it.
func (d *draft) enemyErrand() (points float64) {
	for _, o := range d.side.Scenario.EnemyAsKnown(d.side.ID).Objectives {
		if o.Kind == scenario.Arrive {
			points = max(points, float64(o.Points))
		}
	}
	return points
}
