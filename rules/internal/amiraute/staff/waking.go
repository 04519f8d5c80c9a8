package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
)

// nextLook is when the admiral wants to be asked again, if no news wakes him. It
// is a round time, so that both sides are often asked at one stop.
func (d *draft) nextLook() book.Minutes {
	if d.awaitsIntelligence() {
		return d.side.Now + book.SmallMove
	}
	every := atLeisure
	if d.campaign() && d.enemies == nil {
		every = inQuietWar
	}
	for _, force := range d.commanded() {
		if wanted := d.attention(d.taskOf(force)); wanted < atLeisure {
			every = min(every, wanted)
		}
	}
	soonest := d.side.Now + min(every/2, book.Hour)
	pastRoundTime := (soonest - book.Dawn) % every
	return soonest + (every-pastRoundTime)%every
}

// awaitsIntelligence reports whether word of the enemy's forces will come once the set-up move is over.
func (d *draft) awaitsIntelligence() bool {
	atTheStart := func(r scenario.Report) bool { return r.Of != "" && r.After == 0 }
	return d.side.SetUp != nil && slices.ContainsFunc(d.own().Reports, atTheStart)
}

// attention is how often a force needs its admiral.
func (d *draft) attention(t task) book.Minutes {
	if d.campaign() {
		return d.attentionInCampaign(t)
	}
	enemy := d.closeEnemy(t)
	inSight := enemy != nil && enemy.inSight
	fighting := enemy != nil && t.any(d.engaged)
	closing := inSight && t.steersByContact()
	facing := inSight && enemy.armed() && !t.plans(known.Withdraw)
	switch {
	case d.rehearses && facing && d.fleetAction(t.Force, enemy):
		return inFleetAction
	case d.rehearses && facing, closing && (fighting || t.at().Within(atHand, enemy.at)):
		return inAction
	case fighting, inSight && t.chasing():
		return inContact
	case d.catchingUp(t), d.flyingHours() && d.mayStrikeSoon(t):
		return onAlert
	case t.Sails() && t.chasing(), d.flyingHours() && t.any(carrier):
		return onLookout
	}
	return atLeisure
}

func (d *draft) attentionInCampaign(t task) book.Minutes {
	_, landing := d.approach(t)
	switch {
	case d.closeEnemy(t) != nil && t.any(d.engaged):
		return inContact
	case t.any(carrier) && d.nearest(t.at(), gunDanger, (*group).armed) != nil:
		return onAlert
	case landing && d.flyingHours():
		return onLookout
	}
	return atLeisure
}

func (d *draft) fleetAction(f *known.Force, enemy *group) bool {
	return len(f.Ships)+len(d.supported(enemy)) > smallAction
}

func (t task) onSurface() bool { return t.Sails() && !t.Guide().Submarine() }

// closeEnemy is the group with which a force of surface ships may soon be in action, or nil.
func (d *draft) closeEnemy(t task) *group {
	if !t.onSurface() {
		return nil
	}
	return d.nearest(t.at(), nearby, (*group).recent)
}

// catchingUp reports whether surface ships steer by a contact, with an enemy a few hours off.
func (d *draft) catchingUp(t task) bool {
	return t.onSurface() && t.steersByContact() && d.nearest(t.at(), gunDanger) != nil
}

// mayStrikeSoon reports whether carriers have a target almost in reach, or a base has bombers and only a day to use them.
func (d *draft) mayStrikeSoon(t task) bool {
	if d.nearest(t.at(), d.strikeRadius(t)*alertRadius) != nil {
		return true
	}
	return t.Ashore() && d.gameLength() <= book.Day && len(d.deckOf(t, t.Guide()).bombers) > 0
}
