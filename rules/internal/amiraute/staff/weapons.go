package staff

import (
	"slices"
	"strings"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
)

// clearForAction gives the standing orders with which a force meets whatever comes.
func (d *draft) clearForAction(t task) {
	inPort := t.Anchored && t.aim == scenario.Stay
	if inPort && d.nearest(t.at(), approaches, (*group).armed) == nil {
		return
	}
	d.manWeapons(t)
	mustGetThrough := t.any(merchant) || t.aim == scenario.Reach || t.laden()
	if len(t.Ships) > 1 && !mustGetThrough && !waitsFor(t.Standing, known.OnDamage) {
		d.order("%s when damage over %d%% %s", t.Name, d.retiresAt.Percent(), d.flight())
	}
	fearsSubmarines := t.aim == scenario.Escort || t.any(merchant) || d.submarinesAbout()
	canHunt := !t.detached() && t.any(hasDepthCharges)
	if fearsSubmarines && canHunt && !waitsFor(t.Standing, known.OnEcho) {
		d.order("%s on echo attack with %d for %dm then rejoin", t.Name, d.echoHunters, int(echoHunt))
	}
}

// flight is how a beaten ship leaves the fight, in the words of an order.
func (d *draft) flight() string {
	if d.rehearses {
		return "withdraw make smoke for 20m"
	}
	return "withdraw"
}

// manWeapons orders a force's guns, torpedoes and searchlights, in one line.
func (d *draft) manWeapons(t task) {
	enemy := d.nearest(t.at(), atHand, (*group).fresh)
	clauses := []string{d.gunClause(t, enemy), d.torpedoClause(t), d.searchlightClause(t, enemy)}
	if line := strings.TrimSpace(strings.Join(clauses, " ")); line != "" {
		d.order("%s %s", t.Name, line)
	}
}

// gunClause, like the other clauses, is empty if the orders in force will do. The enemy may be nil.
func (d *draft) gunClause(t task, enemy *group) string {
	if !t.any(hasGuns) {
		return ""
	}
	if clause, dark := d.darkGuns(t); dark {
		return clause
	}
	if t.Guide().Duties.Ambush && (!d.ambushes || !d.order("%s end ambush", t.Name)) {
		return ""
	}
	held := t.Standing.Fire
	if base := d.objective(t); base != nil && enemy == nil {
		if held.Mode == known.FireAt && held.Target == base.Label() {
			return ""
		}
		return "bombard " + string(base.Label())
	}
	prefer := worthiest(d.hulls(t.Ships))
	engaging := held.Mode == known.Engage && held.Target == ""
	switch {
	case engaging && (prefer == "" || held.Prefer != ""):
		return "" // a preference that it has is left, as it does no harm
	case prefer != "":
		return "engage nearest prefer " + string(prefer)
	}
	return "engage nearest"
}

func (d *draft) torpedoClause(t task) string {
	if d.rehearses {
		return d.aimedTorpedoes(t)
	}
	unordered := func(ship *known.Ship) bool { return hasTorpedoes(ship) && ship.Duties.Torpedo == nil }
	if t.any(unordered) {
		return "torpedo nearest within " + longShot.Exact()
	}
	return ""
}

func (d *draft) searchlightClause(t task, enemy *group) string {
	lit := t.any(func(ship *known.Ship) bool { return ship.Duties.Searchlights })
	_, dark := d.darkGuns(t)
	wanted := enemy != nil && !dark && d.gainsByLight(t, enemy)
	switch {
	case wanted && !lit:
		return "searchlights on"
	case lit && !wanted:
		return "searchlights off"
	}
	return ""
}

// worthiest is the kind of ship on which some ships' guns are best spent, or none for the nearest.
func worthiest(hulls []hull) known.Category {
	var calibre book.Millimetres
	for _, h := range hulls {
		calibre = max(calibre, h.card.Main().Calibre)
	}
	switch {
	case len(hulls) == 1:
		return ""
	case calibre >= heavyGun:
		return known.Battleships
	case calibre >= mediumGun && !slices.ContainsFunc(hulls, hull.carrier):
		return known.Cruisers
	}
	return ""
}

// gainsByLight reports whether a force so outguns a group that it pays to let both sides shoot as by day.
func (d *draft) gainsByLight(t task, g *group) bool {
	shy := t.any(carrier) || t.any(merchant) || d.spent(t)
	if !d.sky().IsNight(d.side.Now) || !g.inSight || shy {
		return false
	}
	us, them := addUp(d.hulls(t.Ships)), addUp(g.hulls)
	us.tubes = 0
	them.tubes = 0
	given := d.harm(us, them, searchlightRange, d.side.Now)
	taken := d.harm(them, us, searchlightRange, d.side.Now)
	return given > searchlightOdds*taken
}
