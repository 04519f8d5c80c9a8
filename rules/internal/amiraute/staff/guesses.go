package staff

import (
	"cmp"
	"maps"
	"slices"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
)

// look is what the lookouts have made of a ship.
type look struct {
	name string
	kind directory.Kind
	size book.SizeClass
	// warlike is set if she has fired or is fast, or if the enemy has nothing to carry.
	warlike bool
}

// cardOf is the class that a contact is taken for. It may be nil.
func (d *draft) cardOf(c *known.Contact) *directory.Card {
	seen := look{c.Name, c.Kind, c.Size, c.Fired != 0 || c.Speed > merchantSpeed || !d.expectsMerchants()}
	if d.guesses[seen] == nil {
		d.guesses[seen] = d.guess(seen)
	}
	return d.guesses[seen]
}

// guess finds a ship in the directory by her name, or else takes the middling
// foreign class that looks as she does.
func (d *draft) guess(seen look) *directory.Card {
	alike := d.lookAlikes(seen)
	if alike == nil {
		alike = d.lookAlikes(look{})
	}
	if alike == nil {
		return nil
	}
	if d.reasons {
		alike = d.likely(alike, seen)
	}
	slices.SortStableFunc(alike, func(a, b *directory.Card) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Class, b.Class))
	})
	return alike[len(alike)/2]
}

// navies gives the flag of each side whose name tells it.
var navies = map[rules.Side]string{"american": "US", "british": "GB", "french": "FR", "german": "DE", "italian": "IT", "japanese": "JP"}

// likely narrows some classes by the enemy's navy, the date and how the ship looks. It lists each once for every ship of it.
func (d *draft) likely(alike []*directory.Card, seen look) (ships []*directory.Card) {
	navy := navies[d.side.Scenario.EnemyAsKnown(d.side.ID).ID]
	year := d.side.Scenario.Date(d.side.Now).Year()
	alike = narrowed(alike, func(card *directory.Card) bool {
		ofHisNavy := navy == "" || card.Nation == navy || card.Type == directory.Merchant
		return ofHisNavy && card.Year <= year
	})
	if seen.warlike {
		alike = narrowed(alike, func(card *directory.Card) bool {
			return len(card.Batteries) > 0 && !card.Is(directory.Merchant, directory.Carrier, directory.EscortCarrier)
		})
	}
	alike = narrowed(alike, func(card *directory.Card) bool { return card.Size() == seen.size })
	for _, card := range alike {
		ships = append(ships, slices.Repeat([]*directory.Card{card}, max(1, len(card.Ships)))...)
	}
	return ships
}

// narrowed keeps the cards that fit, if any do.
func narrowed(cards []*directory.Card, fits func(*directory.Card) bool) []*directory.Card {
	if !slices.ContainsFunc(cards, fits) {
		return cards
	}
	return slices.DeleteFunc(cards, func(card *directory.Card) bool { return !fits(card) })
}

// expectsMerchants reports whether the briefing gives the enemy anything to carry.
func (d *draft) expectsMerchants() bool {
	return slices.ContainsFunc(d.side.Scenario.EnemyAsKnown(d.side.ID).Objectives, func(o scenario.Objective) bool {
		return o.Kind == scenario.Arrive || o.Kind == scenario.Deliver || o.Kind == scenario.Supply
	})
}

func (d *draft) lookAlikes(seen look) []*directory.Card {
	var ownNation string
	for ship := range d.side.Ships() {
		ownNation = cmp.Or(ownNation, ship.Card.Nation)
	}
	var named, alike []*directory.Card
	cards := d.side.Scenario.PublicCards()
	// A refitted ship has a card of her own, of the same class and value. The order of a map must not choose between them.
	for _, key := range slices.Sorted(maps.Keys(cards)) {
		card := cards[key]
		onSurface := !card.Ashore() && card.Type != directory.Submarine
		if !onSurface || seen.kind.Known() && card.Kind() != seen.kind {
			continue
		}
		if slices.Contains(card.Ships, seen.name) {
			named = append(named, card)
		}
		foreignOfHerSize := card.Nation != ownNation && card.Size() == cmp.Or(seen.size, middlingSize)
		if seen.kind.Known() || foreignOfHerSize {
			alike = append(alike, card)
		}
	}
	if named != nil {
		return named
	}
	return alike
}

// believed allows for the damage that a contact shows, and for half of the torpedoes seen to hit her.
func (d *draft) believed(c *known.Contact, card *directory.Card) hull {
	torpedoed := book.Share(book.Points(c.Torpedoed) * torpedoHit / 2 / card.Value)
	damage := min(mostDamage, max(c.Damage, c.Looks*hiddenDamage, torpedoed))
	return hull{
		card:    card,
		damage:  damage,
		tubes:   book.GunsLeft(card.Torpedoes.Tubes, damage),
		speed:   book.SpeedAfterDamage(card.Speed, damage, false),
		at:      c.Reckoned(d.side.Now),
		course:  c.Course,
		stopped: c.Speed == 0 && !c.NoSpeed,
		reloads: card.Torpedoes.Reloads,
	}
}
