package staff

import (
	"slices"

	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
)

// keepSilence hides a force that has its orders, and gains more by not being found than by a quick word with its admiral.
func (d *draft) keepSilence(t task) {
	if !d.keepsSilence || !d.side.Settings.DirectionFinding || t.Silent != 0 || t.detached() || d.campaign() {
		return
	}
	// Heavy guns must be able to answer a raider at once.
	hides := t.any(merchant) || t.aim == scenario.Escort && (!t.any(large) || t.any(carrier))
	if hides && !t.stopped() && d.nearest(t.at(), nearby) == nil {
		d.order("%s radio silence", t.Name)
	}
}

// awaitsOrders reports whether any are on their way to a silent force. It is sent no more until they arrive.
func awaitsOrders(f *known.Force) bool {
	waits := func(ship *known.Ship) bool { return waitsFor(ship.Standing, known.OnOrders) }
	return waitsFor(f.Standing, known.OnOrders) || slices.ContainsFunc(f.Ships, waits)
}
