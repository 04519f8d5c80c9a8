package staff

import (
	"cmp"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/geo"
)

// raid is a strike as it is planned, with the points that it should gain over what it costs.
type raid struct {
	target *group
	wings  []wing
	prefer known.Category
	gain   float64
}

// bestRaid weighs each group in reach and each kind of ship in it. Its target is nil if no strike would pay.
func (d *draft) bestRaid(k deck, wingsFor func(geo.Position) []wing) (best raid) {
	for _, g := range d.enemies {
		wings := wingsFor(g.at)
		if g.doubt > lostTarget || wings == nil {
			continue
		}
		for _, prefer := range []known.Category{"", known.Merchants, known.Cruisers} {
			r := raid{target: g, wings: wings, prefer: prefer}
			r.gain = d.weigh(k, r) * d.chanceOfFinding(k, g)
			if r.gain = geo.Round(r.gain, 0.01); r.gain > best.gain {
				best = r
			}
		}
	}
	return best
}

// chanceOfFinding falls with the doubt of a group's position, the length of the flight, and each search that has missed it.
func (d *draft) chanceOfFinding(k deck, g *group) float64 {
	trouble := strikeEffort + k.At.DistanceTo(g.at) + doubtCost*g.doubt
	return float64(strikeEffort/trouble) * d.overlooked(g.at, g.latest.Seen+book.SmallMove)
}

// weigh shares a raid among its targets as pilots do, and adds up what each wave should gain. The force's other decks will send as many again.
func (d *draft) weigh(k deck, r raid) (gain float64) {
	targets := slices.Clone(r.target.hulls)
	rank := func(h hull) int {
		return (&known.Flight{Sortie: known.Sortie{Mission: known.Mission{Prefer: r.prefer}}}).Rank(h.card.Kind())
	}
	slices.SortStableFunc(targets, func(a, b hull) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.card.Size(), b.card.Size()))
	})
	if !r.prefer.Covers(targets[0].card.Kind()) {
		return 0
	}
	var planes int
	for _, w := range r.wings {
		planes += w.count
	}
	planes *= max(1, len(slices.DeleteFunc(slices.Clone(k.task.Ships), func(ship *known.Ship) bool { return !carrier(ship) })))
	var escorts float64
	for _, h := range targets[1:] {
		escorts += book.EscortAAShare * flak(h) / float64(len(targets)-1) * min(closeEscorts, float64(len(targets)-1))
	}
	for left, turn := planes, 0; left > 0 && turn < len(targets); turn++ {
		h := targets[turn]
		wave := min(left, waveFor[h.card.Size()])
		left -= wave
		gunsEach := book.TargetAAShare*flak(h)/float64(wave) + escorts/float64(planes)
		gain += d.waveGain(r, h, wave, gunsEach)
	}
	return gain
}

// waveFor is how many aircraft go for a ship of each size.
var waveFor = [...]int{1: 24, 2: 12, 3: 6, 4: 4, 5: 3, 6: 3}

func flak(h hull) (guns float64) {
	for _, aa := range h.card.AA {
		guns += float64(aa.Guns) * float64(1-h.damage)
	}
	return guns
}

// waveGain is what so many of a raid's aircraft should score against one ship, less what they should lose.
func (d *draft) waveGain(r raid, h hull, wave int, gunsEach float64) float64 {
	tables := &d.side.Scenario.Tables
	lost := float64(tables.AALoss(gunsEach)) / 100
	speed := book.SpeedOf(min(h.speed, cmp.Or(r.target.latest.Speed, 1)))
	var points, planes float64
	for _, w := range r.wings {
		mode := d.modeAgainstShips(w)
		chance := float64(tables.AirAttackChance(mode, h.card.Size(), speed)) / 100 * (1 - float64(tables.AACut(gunsEach))/100)
		points += float64(w.count) * chance * d.blow(w, mode)
		planes += float64(w.count)
	}
	points *= (1 - lost) * float64(wave) / planes
	life := float64(h.card.Value) * float64(1-h.damage)
	// Damage counts in full only if she sinks.
	worth := (1 + min(1, points/life)) / 2
	switch {
	case h.card.Is(directory.Merchant):
		worth = cargoWorth
	case h.card.Is(directory.Carrier, directory.EscortCarrier):
		worth = carrierWorth
	}
	return worth*life*points/(life+overkill*points) - float64(known.AircraftScore)*lost*float64(wave)
}

// blow is the mean damage of one of a wing's hits.
func (d *draft) blow(w wing, mode book.Mode) float64 {
	var sum book.Points
	for throw := book.Die(1); throw <= 6; throw++ {
		if mode == book.Torpedo {
			sum += d.side.Scenario.Tables.TorpedoDamage(book.AerialTorpedo, throw)
		} else {
			sum += d.side.Scenario.Tables.BombDamage(w.Bomb*book.Kilograms(max(1, w.Bombs)), throw)
		}
	}
	return float64(sum) / 6
}

// modeAgainstShips is the attack that is likeliest to tell. All but heavy bombers go in low, since from a height they seldom hit.
func (d *draft) modeAgainstShips(w wing) book.Mode {
	switch {
	case w.carriesTorpedoes():
		return book.Torpedo
	case w.Is(directory.DiveBomber):
		return book.Dive
	case w.heavy():
		return book.MediumLevel
	}
	return book.LowLevel
}

func (r raid) preference() string {
	if r.prefer == "" {
		return ""
	}
	return "prefer " + string(r.prefer)
}

// strikeWeighed sends the bombers that are aboard where they should gain most, if they can get there by day. It reports whether it has.
func (d *draft) strikeWeighed(k deck) bool {
	byDay := func(at geo.Position) []wing {
		return slices.DeleteFunc(d.readyFor(k, at), func(w wing) bool {
			flight := book.Minutes(w.Cruise.Knots().Minutes(k.At.DistanceTo(at)))
			return d.sky().IsNight(d.side.Now + flight)
		})
	}
	r := d.bestRaid(k, func(at geo.Position) []wing { return orNil(byDay(at)) })
	if r.target == nil {
		return false
	}
	preference := r.preference()
	if preference == "" && !r.target.hasMerchants() {
		preference = k.preference(r.wings, r.target) // there may be some that nobody has reported
	}
	if d.duels(k) && r.target.hasCarriers() {
		preference = onlyCarriers
	}
	launch := d.writeStrike(k, r.wings, k.At.DistanceTo(r.target.at), known.Surface)
	return d.order("%s %s %s %s", k.Name, launch, r.target.label, preference)
}

// duels reports whether a deck's aircraft are kept for the enemy's carriers, which alone can strike back at her.
func (d *draft) duels(k deck) bool {
	return d.weighsStrikes && !k.ashore() && k.task.aim != scenario.Escort && !d.campaign()
}

const onlyCarriers = "only carrier"

func orNil[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list
}

// spentWing reports whether a deck's bombers have become too few to get through the guns of any enemy in their reach.
func (d *draft) spentWing(k deck) bool {
	inReach := false
	r := d.bestRaid(k, func(at geo.Position) (wings []wing) {
		for _, w := range k.bombers {
			if k.At.Within(w.radius(), at) {
				wings = append(wings, w)
				inReach = true
			}
		}
		return wings
	})
	fresh := d.nearest(k.At, leastRadius(k.bombers), (*group).recent) != nil
	return d.weighsStrikes && inReach && fresh && r.target == nil
}
