package staff

import (
	"cmp"
	"math"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/geo"
)

// arm is a part of a battle that fights in one way: the line, or the flotillas.
type arm int

const (
	line arm = iota
	flotillas
)

// armOf puts a force that is mostly small ships among the flotillas.
func armOf(f *known.Force) arm {
	heavy := len(slices.DeleteFunc(slices.Clone(f.Ships), small))
	if 4*heavy < len(f.Ships) {
		return flotillas
	}
	return line
}

// conducts holds that of each arm.
type conducts [flotillas + 1]conduct

func allDoing(c conduct) conducts { return conducts{line: c, flotillas: c} }

// plan is some conducts, with what they should gain by the terms of victory.
type plan struct {
	conducts
	// merit is the mean of merits, which holds one for each world in which it was tried.
	merit  float64
	merits []float64
	// heat is the points that both sides should lose.
	heat float64
}

// beats reports whether a plan gains on another that was tried in the same worlds, by so many
// standard errors. Changes of mind lose time, so it must gain a little more than that.
func (p plan) beats(other plan, errors float64) bool {
	gain, worlds := p.merit-other.merit, float64(len(p.merits))
	var squares float64
	for i := range p.merits {
		off := p.merits[i] - other.merits[i] - gain
		squares += off * off
	}
	standardError := math.Sqrt(squares / (worlds - 1) / worlds)
	return geo.Round(gain-errors*standardError-steadiness*other.heat, 0.01) > 0
}

// stage is a fight that is ready to be rehearsed.
type stage struct {
	rehearsal
	stakes
	cast     fleet
	imagined imagined
	// choices holds the conducts that are open to each arm.
	choices [flotillas + 1][]conduct
	// usual is what the odds suggest, and current what has been ordered.
	usual, current conducts
	// committed is set once a flotilla is well into its attack, and has more to lose by turning back.
	committed bool
}

// stakes is what a fight means to the side.
type stakes struct {
	caution float64
	// lead is the side's before the fight, margin that which wins, and victory what a win is worth over a draw.
	lead, margin, victory float64
	// mustStrike is set if a lead wins nothing until an enemy has been crippled.
	mustStrike bool
}

// judge is the merit of the rehearsal that has just been played.
func (s *stage) judge(result outcome) float64 {
	// The score is only believed, so a narrow lead is not counted on.
	verdict := max(-1, min(1, (s.lead+result.given-result.taken)/(2*s.margin)))
	crippled := func(p piece) bool { return p.damage >= book.Crippled && !p.supposed }
	if s.mustStrike && !slices.ContainsFunc(s.enemy.pieces, crippled) {
		verdict = min(verdict, 0)
	}
	return result.given - s.caution*result.taken - crewWorth*float64(s.own.sunk) + s.victory*verdict
}

func (s *stage) ships() int { return len(s.cast.pieces) + len(s.imagined.pieces) }

// worlds is how many times a plan is first tried. The luck of many ships evens out, so they need fewer.
func (s *stage) worlds() int { return max(fewestWorlds, shipsRehearsed/s.ships()) }

// small reports whether the fight is of so few ships that one which is misjudged would sway every rehearsal.
func (s *stage) small() bool { return s.ships() <= fewShips }

// try rehearses some conducts thoroughly, in other worlds than those by which they were shortlisted.
func (s *stage) try(c conducts) plan { return s.tryIn(s.worlds(), thorough*s.worlds(), c) }

// tryIn rehearses some conducts in so many worlds. These are numbered, so that every plan meets the same enemies and the same dice.
func (s *stage) tryIn(first, count int, c conducts) plan {
	p := plan{conducts: c}
	for n := range count {
		world := uint64(first + n + 1)
		s.dice.Seed(world, world*0x9e3779b97f4a7c15)
		s.setOut(c)
		s.drawWorld(&s.imagined)
		result := s.play(n%2 == 0)
		merit := s.judge(result)
		p.merits = append(p.merits, merit)
		p.merit += merit / float64(count)
		p.heat += (result.given + result.taken) / float64(count)
	}
	p.merit = geo.Round(p.merit, 0.01)
	return p
}

// setOut puts the side's own pieces in their places, with their orders.
func (s *stage) setOut(orders conducts) {
	s.lull = 0
	s.own.copyFrom(&s.cast)
	for i := range s.own.columns {
		c := &s.own.columns[i]
		if !c.bystander {
			c.conduct = orders[c.arm]
		}
		if c.abreast {
			c.stations = lineAbreast(len(c.stations))
		}
	}
}

// shortlist glances at each conduct for all, and then seeks a better one for each arm in turn. It gives the best few.
func (s *stage) shortlist() (plans []plan) {
	consider := func(c conducts) {
		for a := range c {
			if s.choices[a] == nil {
				c[a] = s.usual[a]
			}
		}
		if slices.ContainsFunc(plans, func(p plan) bool { return p.conducts == c }) {
			return
		}
		plans = append(plans, s.tryIn(0, s.worlds(), c))
		slices.SortStableFunc(plans, func(a, b plan) int { return cmp.Compare(b.merit, a.merit) })
	}
	consider(s.usual)
	for _, c := range s.choices[line] {
		consider(allDoing(c))
	}
	for _, c := range s.choices[flotillas] {
		consider(conducts{line: plans[0].conducts[line], flotillas: c})
	}
	for _, c := range s.choices[line] {
		consider(conducts{line: c, flotillas: plans[0].conducts[flotillas]})
	}
	return plans[:min(len(plans), finalists)]
}

// standingPlan is what has been ordered, if that still holds good, or else the usual plan.
func (s *stage) standingPlan() plan {
	usual := s.try(s.usual)
	if s.current == s.usual {
		return usual
	}
	current := s.try(s.current)
	if current.merit > usual.merit || s.committed && !usual.beats(current, strictProof) {
		return current
	}
	return usual
}

// bestFight keeps to the standing plan, unless another is shown to be better. A small fight goes by the odds.
func (s *stage) bestFight() plan {
	if s.small() && !s.committed {
		return s.try(s.usual)
	}
	standing := s.standingPlan()
	best := standing
	for _, likely := range s.shortlist() {
		if likely.conducts == s.usual || likely.conducts == s.current {
			continue
		}
		if p := s.try(likely.conducts); p.merit > best.merit && p.beats(standing, 0) {
			best = p
		}
	}
	return s.spreadOut(best)
}

// spreadOut tries each arm of a plan in line abreast.
func (s *stage) spreadOut(best plan) plan {
	for a := range best.conducts {
		several := func(c column) bool { return c.arm == arm(a) && !c.bystander && len(c.stations) > 1 }
		if !slices.ContainsFunc(s.cast.columns, several) {
			continue
		}
		spread := best.conducts
		spread[a].abreast = true
		if p := s.try(spread); p.beats(best, fairProof) {
			best = p
		}
	}
	return best
}

// longestDash is the flotillas' torpedo attack from furthest off, if they can make one.
func (s *stage) longestDash() (conduct, bool) {
	i := slices.IndexFunc(s.choices[flotillas], func(c conduct) bool { return c.dash })
	if i < 0 {
		return conduct{}, false
	}
	return s.choices[flotillas][i], true
}
