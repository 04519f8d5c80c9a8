// Package engine holds the truth of an Amirauté game, and runs its clock.
//
// A side knows its own ships exactly, so they are kept once, in its knowledge.
// What only the referee knows is here: which ship each contact really is, who
// fires first, and when each side is next to be asked. Whatever passes from one
// side's ships to the other side's knowledge passes through this package, and is
// cut down on the way to what could be seen.
package engine

import (
	"encoding/json"
	"fmt"

	"amiraute/rules"
	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/known"
	"amiraute/rules/internal/amiraute/scenario"
	"amiraute/rules/internal/dice"
)

// format is the version of the snapshot.
const format = 1

// Game is one game in progress.
type Game struct {
	snapshot
	scenario *scenario.Scenario
	cup      *dice.Cup
	log      log
	// salvoes is kept from move to move only for its room.
	salvoes []salvo
	// label is the time as draws name it, worked out once for each move.
	label    string
	labelled book.Minutes
}

// snapshot is all that must be stored to resume.
type snapshot struct {
	Format  int          `json:"format"`
	Now     book.Minutes `json:"now"`
	Started bool         `json:"started"`
	Sides   [2]*side     `json:"sides"`
	// First is the side that fires first, while an engagement lasts.
	First rules.Side `json:"first,omitempty"`
	// Outlook is the rest of the weather card, and Drawn the chance cards that are out of the deck.
	Outlook []scenario.Weather `json:"outlook,omitempty"`
	Drawn   []string           `json:"drawn,omitempty"`
	// RunsTo, unless zero, is when the referee lets the clock stop again.
	RunsTo  book.Minutes `json:"runs_to,omitempty"`
	Loading dice.Loading `json:"loading,omitzero"`
}

// side is a side's knowledge, with what the referee keeps about it.
type side struct {
	*known.Side `json:"known"`
	// Identity gives the contact that each enemy ship has become, by her true name.
	Identity map[string]known.ContactID `json:"identity"`
	// Until, unless zero, is when the side has said that it is to be asked next.
	Until book.Minutes `json:"until,omitempty"`
	// Running holds its torpedoes in the water, Aloft the truth of its flights, and InTransit the reports on their way to it.
	Running     []spread          `json:"running,omitempty"`
	Aloft       map[string]*aloft `json:"aloft,omitempty"`
	InTransit   []signal          `json:"in_transit,omitempty"`
	FalseEchoes []falseEcho       `json:"false_echoes,omitempty"`
	// Dealt holds the chance cards that it has yet to be read. Jinxed is how long an enemy's card threatens its scouts.
	Dealt  []string     `json:"dealt,omitempty"`
	Jinxed book.Minutes `json:"jinxed,omitempty"`
	// Exploded counts the mines that are gone from each of its fields.
	Exploded []int `json:"exploded,omitempty"`
	// LastLoss is when it last lost a ship.
	LastLoss book.Minutes `json:"last_loss,omitempty"`

	enemy *side
	// watch is kept from move to move only for its room.
	watch watch
	// found remembers what behind last worked out.
	found map[*known.Contact]*known.Ship
}

// New deploys the forces of a scenario.
func New(s *scenario.Scenario, seed rules.Seed) *Game { return muster(s, seed, func(error, string) {}) }

// Load resumes a game from its snapshot.
func Load(s *scenario.Scenario, seed rules.Seed, stored []byte) (*Game, error) {
	g := &Game{}
	if err := json.Unmarshal(stored, &g.snapshot); err != nil {
		return nil, err
	}
	if g.Format != format {
		return nil, fmt.Errorf("the game is stored in format %d, and this program reads format %d", g.Format, format)
	}
	g.attach(s, seed)
	return g, nil
}

func (g *Game) attach(s *scenario.Scenario, seed rules.Seed) {
	g.scenario, g.cup = s, dice.NewCup(seed).Loaded(&g.Loading)
	for i, side := range g.Sides {
		side.Attach(s)
		side.enemy = g.Sides[1-i]
	}
}

// MarshalBinary writes the snapshot.
func (g *Game) MarshalBinary() ([]byte, error) { return json.Marshal(g.snapshot) }

// Known is both sides' knowledge, which between them hold every ship as she is.
func (g *Game) Known() []*known.Side { return []*known.Side{g.Sides[0].Side, g.Sides[1].Side} }

// contact is what a side knows of an enemy ship, or nil if it has never seen her.
func (s *side) contact(enemy *known.Ship) *known.Contact {
	if id, ok := s.Identity[enemy.Name]; ok {
		return s.Contacts[id]
	}
	return nil
}

// behind is the enemy ship that a contact really is, or nil if she is gone.
func (s *side) behind(c *known.Contact) *known.Ship {
	is := func(ship *known.Ship) bool { return ship != nil && ship.Fate == known.Afloat && s.contact(ship) == c }
	if !is(s.found[c]) {
		s.found = make(map[*known.Contact]*known.Ship, s.enemy.CountAfloat())
		for ship := range s.enemy.Ships() {
			s.found[s.contact(ship)] = ship
		}
	}
	return s.found[c]
}

// key names a draw made now.
func (g *Game) key(purpose string, units ...string) dice.Key {
	if g.labelled != g.Now {
		g.label, g.labelled = g.scenario.Label(g.Now), g.Now
	}
	return dice.KeyOf(g.label, purpose, units...)
}
