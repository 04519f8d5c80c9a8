package known

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/amiraute/scenario"
)

// AircraftScore is what each aircraft lost scores for the enemy. Invented.
const AircraftScore book.Points = 0.25

// Objectives lists the side's own.
func (s *Side) Objectives() []scenario.Objective { return s.Scenario.Side(s.ID).Objectives }

// MarkArrivals notes each ship that has got where the side's objectives want her.
func (s *Side) MarkArrivals() {
	for _, o := range s.Objectives() {
		if o.Kind != scenario.Arrive {
			continue
		}
		for ship := range s.Ships() {
			if ship.Origin == o.Force {
				s.markArrival(ship, o)
			}
		}
	}
}

func (s *Side) markArrival(ship *Ship, o scenario.Objective) {
	for _, name := range o.Places {
		place, _ := s.Scenario.Place(name)
		if !ship.Reached && ship.At.Within(o.Within, place.At) {
			ship.Reached = true
			s.Record(Event{Topic: Arrival, Unit: ship.Name, Thread: ThreadOf("reached", o.Force),
				Fact: ObjectiveReached{Force: o.Force, Place: name}})
		}
	}
}

// Delivered is all that has been landed for an objective.
func (s *Side) Delivered(o scenario.Objective) (all scenario.Cargo) {
	for _, name := range o.Places {
		if g := s.Garrison(name); g != nil {
			all = all.Plus(g.Landed)
		}
	}
	return all
}

// Progress gives how many times an objective's points are earned so far, and whether that is final.
func (s *Side) Progress(o scenario.Objective) (earned float64, settled bool) {
	switch o.Kind {
	case scenario.Arrive, scenario.Survive:
		mustered, open := false, false
		for _, ship := range s.Everyone() {
			if ship.Origin != o.Force {
				continue
			}
			mustered = true
			if ship.Reached || o.Kind == scenario.Survive && ship.Fate == Afloat {
				earned++
			}
			open = open || ship.Fate == Afloat && !ship.Reached
		}
		return earned, mustered && !open
	case scenario.Deliver:
		landed, parts := s.Delivered(o), 0.0
		count := func(landed, wanted float64) {
			if wanted > 0 {
				earned += max(0, min(1, landed/wanted))
				parts++
			}
		}
		count(float64(landed.Men), float64(o.Cargo.Men))
		count(float64(landed.Tons), float64(o.Cargo.Tons))
		count(float64(landed.Guns), float64(o.Cargo.Guns))
		return earned / parts, earned == parts
	case scenario.Hold:
		for _, name := range o.Places {
			if s.Holds(name) {
				earned++
			}
		}
		return earned, int(earned) == len(o.Places)
	}
	return 1, false
}

// Achieved is the points that the side's objectives have earned.
func (s *Side) Achieved() (total book.Points) {
	for _, o := range s.Objectives() {
		if earned, _ := s.Progress(o); o.Kind != scenario.Supply || s.InHand(o) >= 0 {
			total += o.Points * book.Points(earned)
		}
	}
	return total.Settled()
}

// Accomplished reports whether an objective that ends the game is settled, one way or the other.
func (s *Side) Accomplished() bool {
	ending := 0
	for _, o := range s.Objectives() {
		if !o.Ends {
			continue
		}
		if _, settled := s.Progress(o); !settled {
			return false
		}
		ending++
	}
	return ending > 0
}

// InHand is the tons that a supply objective has left, after the whole days that have passed.
func (s *Side) InHand(o scenario.Objective) book.Tons {
	return s.Delivered(o).Tons + o.Cargo.Tons*book.Tons(o.Advance-int((s.Now-s.Scenario.Start)/book.Day))
}

// Starved reports whether the side must capitulate for want of supplies.
func (s *Side) Starved() bool {
	return slices.ContainsFunc(s.Objectives(), func(o scenario.Objective) bool { return o.Kind == scenario.Supply && s.InHand(o) < 0 })
}

// BearableLoss is the share of its warships that a side may lose before it pays for its ruin. Invented.
const BearableLoss = 0.25

// Ruin is what the side's losses score for the enemy, beyond the value of the ships.
func (s *Side) Ruin() book.Points {
	had, sunk := s.Warships()
	return RuinOf(s.Scenario.Victory.Ruin, had, sunk)
}

// RuinOf rises evenly from a bearable loss to the whole, and a small ship counts as much as a large.
func RuinOf(whole book.Points, had, sunk int) book.Points {
	if had == 0 {
		return 0
	}
	beyond := max(0, float64(sunk)/float64(had)-BearableLoss) / (1 - BearableLoss)
	return (whole * book.Points(beyond)).Settled()
}

// Warships counts all that the side has had, and those that are sunk.
func (s *Side) Warships() (had, sunk int) {
	for _, ship := range s.Everyone() {
		if ship.Shore != nil || ship.Card.Is(directory.Merchant) {
			continue
		}
		had++
		if ship.Fate == Sunk {
			sunk++
		}
	}
	return had, sunk
}

// Losses is all that the side's ships have scored for the enemy, with so many of its aircraft.
func (s *Side) Losses(aircraft int) book.Points {
	total := s.Ruin() + AircraftScore*book.Points(aircraft)
	for _, ship := range s.Everyone() {
		total += ship.Cost()
	}
	return total
}
