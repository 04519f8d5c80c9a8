package staff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// all is the count of a wing that is to fly however many it has by then.
const all = -1

func (w wing) written() string {
	if w.count == all {
		return "all " + w.Name
	}
	return strconv.Itoa(w.count) + " " + w.Name
}

func (w wing) carriesTorpedoes() bool { return w.Is(directory.TorpedoBomber) }

func (w wing) heavy() bool { return w.Engines > 2 && w.Is(directory.Bomber) && !w.carriesTorpedoes() }

// writeStrike lists bombers, armed for their target, and an escort if the fighters can go as far.
func (d *draft) writeStrike(k deck, bombers []wing, distance geo.Metres, target known.Medium) string {
	var parts []string
	for _, w := range bombers {
		parts = append(parts, w.written())
		switch {
		case target == known.Surface && w.carriesTorpedoes():
			parts = append(parts, "armed torpedo")
		case w.Is(directory.DiveBomber):
			parts = append(parts, "armed bombs dive")
		case d.weighsStrikes && w.Bomb > 0 && !w.heavy():
			parts = append(parts, "armed bombs low")
		}
	}
	if len(k.fighters) > 0 {
		w := k.fighters[0]
		if w.count >= smallestFlight && known.Radius(w.Aircraft) >= distance {
			parts = append(parts, fmt.Sprintf("%d %s", w.count/escortPart, w.Name))
		}
	}
	return "launch " + strings.Join(parts, " ") + " strike"
}

// preference sends bombs against merchant ships, which they can sink, and leaves warships to torpedoes. The group may be nil.
func (k deck) preference(bombers []wing, g *group) string {
	hurtsWarships := slices.ContainsFunc(bombers, wing.carriesTorpedoes) || g != nil && g.hasCarriers()
	if k.task.aim == scenario.Raid || !hurtsWarships {
		return "prefer merchant"
	}
	return ""
}

func (k deck) standsBy(w wing) bool {
	return k.holds(func(c known.Condition) bool {
		return c.Trigger == known.OnReport && slices.Contains(c.Aircraft, w.Name)
	})
}

// standBy leaves orders to strike whatever is reported, one for each set of types with much the same range.
func (d *draft) standBy(k deck) {
	// A carrier saves her strike for the enemy's, until the admiral chooses otherwise.
	trigger := "on report"
	if d.duels(k) || !d.weighsStrikes && !k.ashore() && !d.campaign() {
		trigger = "on report carrier"
	}
	if d.standsDown(k) || d.spentWing(k) {
		if slices.ContainsFunc(k.bombers, k.standsBy) {
			d.try("cancel %s on report", k.Name)
		}
		return
	}
	idle := slices.DeleteFunc(slices.Clone(k.bombers), k.standsBy)
	for len(idle) > 0 {
		radius := leastRadius(idle)
		var together, rest []wing
		for _, w := range idle {
			w.count = all
			if w.radius() <= radius*alikeRadius {
				together = append(together, w)
			} else {
				rest = append(rest, w)
			}
		}
		launch := d.writeStrike(k, together, radius, known.Surface)
		likely := d.nearest(k.At, 2*radius)
		preference := k.preference(together, likely)
		if d.duels(k) {
			preference = onlyCarriers
		}
		d.order("%s %s within %s %s %s", k.Name, trigger, radius.Exact(), launch, preference)
		idle = rest
	}
}

func (d *draft) standsDown(k deck) bool { return !k.ashore() && d.airWarWon() }

// strike sends the bombers that are aboard, as soon as they are ready, at the best target in their reach.
func (d *draft) strike(k deck) {
	if !d.flyingHours() || d.busy(k, known.Strike) || d.standsDown(k) {
		return
	}
	if d.weighsStrikes && d.strikeWeighed(k) {
		return
	}
	if g := d.bestTarget(k); g != nil && !d.weighsStrikes {
		wings := d.readyFor(k, g.at)
		launch := d.writeStrike(k, wings, k.At.DistanceTo(g.at), known.Surface)
		d.order("%s %s %s %s", k.Name, launch, g.label, k.preference(wings, g))
		return
	}
	base := d.baseToBomb(k)
	if base == nil {
		return
	}
	if wings := d.readyFor(k, base.At); wings != nil {
		d.order("%s %s %s", k.Name, d.writeStrike(k, wings, k.At.DistanceTo(base.At), known.OnLand), base.Label())
	}
}

// readyFor lists the bombers that could soon be sent to a position.
func (d *draft) readyFor(k deck, at geo.Position) (wings []wing) {
	for _, w := range k.bombers {
		w.count = k.Aboard(w.Name, d.side.Now+book.TurnRound)
		if w.count > 0 && k.At.Within(w.radius(), at) && !d.grounded(k, w) {
			wings = append(wings, w)
		}
	}
	return wings
}

func (d *draft) grounded(k deck, w wing) bool { return d.side.Grounded(k.Ship, w.Aircraft) != "" }

// bestTarget is the group in reach that is worth most for the trouble of finding it, or nil.
func (d *draft) bestTarget(k deck) *group {
	var best *group
	var most float64
	for _, g := range d.enemies {
		trouble := strikeEffort + k.At.DistanceTo(g.at) + doubtCost*g.doubt
		merit := float64(g.worth()) / float64(trouble)
		if g.doubt <= lostTarget && merit > most && d.readyFor(k, g.at) != nil {
			best, most = g, merit
		}
	}
	return best
}

// baseToBomb is the one that the deck's force is sent against or, from an airfield
// in a quiet hour, the enemy's nearest. It may be nil.
func (d *draft) baseToBomb(k deck) *known.Contact {
	if base := d.objective(k.task); base != nil {
		return base
	}
	quietHour := d.weighsStrikes || d.campaign() || d.timeOfDay() >= noon
	if k.ashore() && quietHour {
		return d.nearestAirfield(k.At)
	}
	return nil
}
