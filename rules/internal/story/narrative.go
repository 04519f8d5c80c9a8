package story

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"amiraute/rules"
)

// A report must be read on a phone, however long the game was.
const (
	mostMoments  = 24
	mostDecisive = 6
	// leastBlows is how many of each side's best are told, however the other's outweigh them.
	leastBlows = 2
	// mostLesser is the most of each kind that decides nothing by itself, such as mistakes.
	mostLesser = 2
	// lightBlow is the share of the heaviest blow under which another gives way to those.
	lightBlow = 0.2
	mostNames = 4
)

// Damage, in per cent, at which a ship is called crippled, and by which it must grow to be told again.
const (
	crippled  = 50
	heavyBlow = 15
)

type moment struct {
	time time.Duration
	// stage orders the moments of one time: finding, then firing, then its effect.
	stage int
	// weight ranks moments of one kind. That of a blow is the points that it cost.
	weight float64
	text   string
}

// weightiest parts the n weightiest moments from the rest. Of equals, it takes the first.
func weightiest(n int, moments []moment) (chief, rest []moment) {
	slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(b.weight, a.weight) })
	n = min(n, len(moments))
	return moments[:n], moments[n:]
}

func (s *Story) enemyOf(t Track) string { return s.Word(s.Sides[1-t.Side].Title()) }

// chiefMoments tells the turning points, each with what the enemy made of it.
func (s *Story) chiefMoments() []rules.Moment {
	var chief, blows, findings, mistakes []moment
	take := func(most int, moments []moment) (rest []moment) {
		taken, rest := weightiest(min(most, mostMoments-len(chief)), moments)
		chief = append(chief, taken...)
		return rest
	}
	var heaviest float64
	for side := range s.Sides {
		var suffered []moment
		for _, t := range s.Tracks {
			if t.Side == side {
				suffered = append(suffered, s.blows(t)...)
				mistakes = append(mistakes, s.mistakes(t)...)
			}
		}
		for _, blow := range suffered {
			heaviest = max(heaviest, blow.weight)
		}
		blows = append(blows, take(leastBlows, suffered)...)
		findings = append(findings, take(1, s.findings(side))...)
		take(1, s.arrival(side))
	}
	take(mostDecisive, s.sentences(true))
	sentences := take(1, s.sentences(false))
	heavy := slices.DeleteFunc(slices.Clone(blows), func(m moment) bool { return m.weight < lightBlow*heaviest })
	light := slices.DeleteFunc(blows, func(m moment) bool { return m.weight >= lightBlow*heaviest })
	take(mostMoments, heavy)
	for _, lesser := range [][]moment{mistakes, s.failedStrikes(), findings, sentences} {
		take(mostLesser, lesser)
	}
	take(mostMoments, light)

	slices.SortStableFunc(chief, func(a, b moment) int { return cmp.Or(cmp.Compare(a.time, b.time), a.stage-b.stage) })
	var told []rules.Moment
	for _, m := range chief {
		told = append(told, rules.Moment{Time: m.time, Text: m.text})
	}
	return told
}

func (s *Story) narrative(moments []rules.Moment) rules.Section {
	section := rules.Section{Heading: s.F("{in a game}What happened")}
	if len(moments) == 0 {
		section.Lines = []rules.Line{{Text: s.F("The two sides never met.")}}
	}
	if len(moments) == mostMoments {
		section.Aside = s.F("the chief moments; the replay has all")
	}
	for _, m := range moments {
		section.Lines = append(section.Lines, rules.Line{Label: s.Clock(m.Time), Text: m.Text})
	}
	return section
}

// sentences gives what the system has worded itself, apart from the causes of blows.
func (s *Story) sentences(decisive bool) (moments []moment) {
	for _, told := range s.Told {
		if told.Cause == "" && told.Decisive == decisive {
			moments = append(moments, moment{time: told.Time, stage: 1, text: told.Text})
		}
	}
	return moments
}

// findings tells when the enemy first learnt of a side's ships. Those found together are told by the greatest.
func (s *Story) findings(side int) (moments []moment) {
	found := map[time.Duration][]Track{}
	var times []time.Duration
	for i, t := range s.Tracks {
		if t.Side != side || !t.sails() {
			continue
		}
		plotted, echo := t.firstPlotted(), s.firstShot(i, rules.Echo)
		if echo != nil && echo.By >= 0 && (plotted == nil || echo.Time < plotted.Time) {
			moments = append(moments, moment{echo.Time, 0, t.Worth, s.F("%s detects %s under water.", s.Tracks[echo.By].Name, t.Name)})
		} else if plotted != nil {
			times = append(times, plotted.Time)
			found[plotted.Time] = append(found[plotted.Time], t)
		}
	}
	slices.Sort(times)
	for _, when := range slices.Compact(times) {
		moments = append(moments, s.finding(when, found[when]))
	}
	if moments != nil {
		slices.SortStableFunc(moments, func(a, b moment) int { return cmp.Compare(a.time, b.time) })
		moments[0].weight += s.Tracks[0].Worth // the first is always told
	}
	return moments
}

func (s *Story) finding(when time.Duration, ships []Track) moment {
	greatest := ships[0]
	fix := greatest.at(when)
	enemy, picture := s.enemyOf(greatest), s.picture(greatest, fix)
	text := s.F("The %s side finds %s, and plots her as %s.", enemy, greatest.Name, picture)
	if len(ships) > 1 {
		text = s.F("The %s side finds %s, and plots %s as %s.", enemy, s.several(ships), greatest.Name, picture)
	}
	if fix.Belief.Mistaken {
		text = s.F("%s She is %s.", text, s.one(greatest.Kind))
	}
	return moment{when, 0, greatest.Worth, text}
}

// firstPlotted is nil if the enemy never had her on his plot.
func (t Track) firstPlotted() *Fix {
	if n := slices.IndexFunc(t.Fixes, func(f Fix) bool { return f.Belief.Label != "" }); n >= 0 {
		return &t.Fixes[n]
	}
	return nil
}

// mistakes tells those that had a consequence: the enemy wrote a ship off, or was attacking her for what she was not.
func (s *Story) mistakes(t Track) (moments []moment) {
	enemy := s.enemyOf(t)
	for n, fix := range t.voyage()[1:] {
		before, now := t.Fixes[n], fix.Belief
		switch {
		case before.Belief.Label == "" || now.Label == "":
		case now.Gone && !before.Belief.Gone && fix.Fate == "":
			moments = append(moments, moment{fix.Time, 2, t.Worth, s.F("The %s side writes %s off. She is still in the game.", enemy, t.Name)})
		case now.Mistaken && !before.Belief.Mistaken && s.errorOf(t, now) > t.Worth/4 && t.hurtWhileMistaken(n+1):
			text := s.F("The %s side takes %s, %s, for %s.", enemy, t.Name, s.one(t.Kind), s.picture(t, fix))
			moments = append(moments, moment{fix.Time, 0, s.errorOf(t, now), text})
		}
	}
	return moments
}

// hurtWhileMistaken reports whether she was damaged after her nth fix, and no later than the mistake was seen.
func (t Track) hurtWhileMistaken(n int) bool {
	for i := n + 1; i < len(t.Fixes) && t.Fixes[i-1].Belief.Mistaken; i++ {
		if t.Fixes[i].Damage > t.Fixes[n].Damage {
			return true
		}
	}
	return false
}

// failedStrikes tells the air attacks in which nothing was hit, each by its greatest target.
func (s *Story) failedStrikes() (moments []moment) {
	scored := map[int]bool{}
	for _, shot := range s.shots {
		scored[shot.By] = scored[shot.By] || shot.Hit
	}
	for _, shot := range s.shots {
		if shot.Weapon == rules.Aircraft && shot.By >= 0 && !scored[shot.By] {
			scored[shot.By] = true // it is told once
			target := s.Tracks[shot.At]
			text := s.F("%s attacks %s, and makes no hit.", s.Tracks[shot.By].Name, target.Name)
			moments = append(moments, moment{shot.Time, 1, target.Worth, text})
		}
	}
	return moments
}

// arrival tells of all a side's ships that got through, when the last of them did.
func (s *Story) arrival(side int) []moment {
	var ships []Track
	var last time.Duration
	for _, t := range s.Tracks {
		if n := slices.IndexFunc(t.Fixes, func(f Fix) bool { return f.Arrived }); n >= 0 && t.Side == side {
			ships = append(ships, t)
			last = max(last, t.Fixes[n].Time)
		}
	}
	if ships == nil {
		return nil
	}
	text := s.N(len(ships), "%s has reached her goal.", "%s have reached their goal.", s.several(ships))
	return []moment{{time: last, stage: 2, text: text}}
}

// blows tells a ship's first hit, her heavy ones, her crippling and her fate.
func (s *Story) blows(t Track) (moments []moment) {
	told := t.Fixes[0].Damage
	for _, fix := range t.voyage() {
		told = min(told, fix.Damage) // she may have been repaired
		// A ship that is still afloat scores for half of her damage.
		share, text := float64(fix.Damage-told)/200, ""
		switch {
		case fix.Fate != "":
			share, text = 1, s.F("{fate}%s is %s.", s.label(t), s.Word("{befalls}"+fix.Fate))
		case fix.Damage >= crippled && told < crippled:
			text = s.F("%s is crippled, %d%% damaged.", s.label(t), fix.Damage)
		case fix.Damage >= told+heavyBlow, fix.Damage > 0 && told == 0:
			text = s.F("%s is %d%% damaged.", s.label(t), fix.Damage)
		default:
			continue
		}
		told = fix.Damage
		moments = append(moments, moment{fix.Time, 2, share * t.Worth, s.withCause(t, fix, text) + " " + s.believed(t, fix)})
	}
	return moments
}

// withCause puts what struck a ship before what it did to her.
func (s *Story) withCause(t Track, fix Fix, effect string) string {
	i := slices.IndexFunc(s.Told, func(told Told) bool { return told.Time == fix.Time && told.Cause == t.Name })
	switch {
	case i < 0:
		return effect
	case s.Told[i].Fatal:
		return s.Told[i].Text
	}
	return s.Told[i].Text + " " + effect
}

// believed says what the enemy made of a ship just after a blow.
func (s *Story) believed(t Track, fix Fix) string {
	switch b := fix.Belief; {
	case b.Label == "":
		return s.F("The %s side knows nothing of her.", s.enemyOf(t))
	case b.Gone && fix.Fate != "":
		return s.F("The %s side knows it.", s.enemyOf(t))
	case fix.Fate != "":
		return s.F("The %s side does not know it, and still plots %s.", s.enemyOf(t), s.picture(t, fix))
	}
	return s.F("To the %s side she is %s.", s.enemyOf(t), s.picture(t, fix))
}

// picture describes a ship as the enemy has her: "S1 (cruiser), on fire, 12 km from her true place".
func (s *Story) picture(t Track, fix Fix) string {
	b := fix.Belief
	parts := []string{s.called(b, t)}
	switch {
	case b.Gone:
		parts = append(parts, s.F("written off"))
	case b.Damage > 0:
		parts = append(parts, s.F("%d%% damaged", b.Damage))
	case b.Looks != "":
		parts = append(parts, s.Word(b.Looks))
	case fix.Damage > 0:
		parts = append(parts, s.F("with no damage seen"))
	}
	if apart := s.Apart(fix.At, fix.Supposed); apart != "" && fix.Fate == "" {
		parts = append(parts, s.F("%s from her true place", apart))
	}
	return strings.Join(parts, ", ")
}

func (s *Story) called(b Belief, t Track) string {
	if b.As == "" || b.As == t.Name {
		return b.Label
	}
	// A ship's name may be a word of the catalogue, as Australia is.
	if slices.ContainsFunc(s.Tracks, func(other Track) bool { return other.Name == b.As }) {
		return s.F("%s (%s)", b.Label, b.As)
	}
	return s.F("%s (%s)", b.Label, s.Word(b.As))
}

func (t Track) sails() bool { return t.Shape != rules.Wing && t.Shape != rules.Square }

func (s *Story) several(tracks []Track) string {
	var names []string
	for _, t := range tracks {
		names = append(names, t.Name)
	}
	return s.first(mostNames, names)
}

// first lists a few things, and counts the rest.
func (s *Story) first(most int, names []string) string {
	if len(names) > most {
		names = append(names[:most-1], s.N(len(names)-most+1, "one other", "%d others"))
	}
	return s.And(names)
}

// one is a ship of a kind. A catalogue has whole those kinds whose article is not the usual one.
func (s *Story) one(kind string) string {
	if whole := s.Word("{one}" + kind); whole != kind {
		return whole
	}
	if strings.IndexAny(strings.ToLower(kind), "aeiou") == 0 {
		return s.F("{ship}an %s", s.Word(kind))
	}
	return s.F("{ship}a %s", s.Word(kind))
}
