// Package story keeps where each unit truly was and what the enemy took it for,
// and tells a finished game from that. Only engines and closing reports may use it.
package story

import (
	"math"
	"slices"
	"time"

	"amiraute/rules"
	"amiraute/rules/internal/fact"
)

// Frame is what truly happened between two stops.
type Frame struct {
	Tracks []Track `json:"tracks,omitempty"`
	Told   []Told  `json:"told,omitempty"`
	Shots  []Shot  `json:"shots,omitempty"`
	// Logged holds the time of each line of the referee's log, in seconds.
	Logged []int `json:"logged,omitempty"`
	// Entries holds the fact behind each of those lines, in a system that can word them in another language.
	Entries  []fact.Stored `json:"entries,omitempty"`
	Phantoms []Phantom     `json:"phantoms,omitempty"`

	index map[Unit]int
}

// Unit is a ship, a base or a flight.
type Unit struct {
	// Side is 0 or 1.
	Side int    `json:"side"`
	Name string `json:"name"`
	// Task, if set, is what a flight is sent to do. Its Name is then its deck's.
	Task string `json:"task,omitempty"`
	// ID tells apart flights of one name.
	ID    string      `json:"id,omitempty"`
	Shape rules.Shape `json:"shape"`
}

// Track is where a unit went.
type Track struct {
	Unit
	// Kind is what she truly is, as "tanker". Worth is in the system's own points.
	Kind  string  `json:"kind,omitempty"`
	Worth float64 `json:"worth,omitempty"`
	Fixes []Fix   `json:"fixes,omitempty"`

	// thinned is the last fix that has been through [Frame.ThinLatest].
	thinned int
}

// Fix is a unit at a time, which counts from the start of the game.
type Fix struct {
	Time    time.Duration `json:"time"`
	At      rules.Point   `json:"at"`
	Heading float64       `json:"heading"`
	// Supposed is where the enemy would have put her, if he knows of her.
	Supposed rules.Point `json:"supposed,omitzero"`
	State
}

// State is what stays the same for most of a track.
type State struct {
	// Damage is in per cent.
	Damage int `json:"damage,omitempty"`
	// Fate is a participle, such as "sunk", or empty while she is in the game.
	Fate string `json:"fate,omitempty"`
	// Arrived is set once she has reached the place that her side must bring her to.
	Arrived bool   `json:"arrived,omitempty"`
	Belief  Belief `json:"belief,omitzero"`
}

// Belief is what the enemy makes of a unit. It is empty if he knows nothing of her.
type Belief struct {
	// Label is what he calls her, and As the name or kind that he puts to that.
	Label string `json:"label,omitempty"`
	As    string `json:"as,omitempty"`
	// Contact, unless zero, is the same for as long as he follows one contact, however he labels it.
	Contact int `json:"contact,omitempty"`
	// Mistaken is set if As is wrong, and not merely vague.
	Mistaken bool `json:"mistaken,omitempty"`
	// Looks is the damage that he has seen, and Damage what he has been told, in per cent.
	Looks   string `json:"looks,omitempty"`
	Damage  int    `json:"damage,omitempty"`
	Sighted bool   `json:"sighted,omitempty"`
	// Gone is set if he has written her off.
	Gone bool `json:"gone,omitempty"`
}

// Phantom is a contact that stood for no ship at a stop. It may have stood for one before or since.
type Phantom struct {
	// Side is the one that plots it.
	Side int `json:"side"`
	Belief
}

// The stages of damage that show from outside, for a Belief. A system may have others of its own.
const (
	SeenHit  = "seen to be hit"
	Burning  = "on fire"
	Listing  = "badly on fire and listing"
	Battered = "badly damaged"
)

// Told is a happening that only its own system can word.
type Told struct {
	Time time.Duration `json:"time"`
	// Stored is the fact. The system puts it into Text before the story is told.
	fact.Stored
	Text string `json:"text,omitempty"`
	// Cause, if set, names the ship whose damage it explains; it is then told only with that.
	Cause string `json:"cause,omitempty"`
	// Fatal is set if it tells her fate too.
	Fatal bool `json:"fatal,omitempty"`
	// Decisive is set if no account of the game could leave it out.
	Decisive bool `json:"decisive,omitempty"`
}

// Add lengthens a unit's track. A fix replaces an earlier one of the same time.
func (f *Frame) Add(part Track, fixes ...Fix) {
	t := f.track(part)
	for _, fix := range fixes {
		if n := len(t.Fixes); n > 0 && t.Fixes[n-1].Time == fix.Time {
			t.Fixes = t.Fixes[:n-1]
		}
		t.Fixes = append(t.Fixes, fix)
	}
}

// track finds the unit's track, or starts it.
func (f *Frame) track(like Track) *Track {
	if f.index == nil {
		f.index = map[Unit]int{}
		for i, t := range f.Tracks {
			f.index[t.Unit] = i
		}
	}
	if _, started := f.index[like.Unit]; !started {
		f.index[like.Unit] = len(f.Tracks)
		like.Fixes = nil
		f.Tracks = append(f.Tracks, like)
	}
	return &f.Tracks[f.index[like.Unit]]
}

// Tell adds a sentence.
func (f *Frame) Tell(told Told) { f.Told = append(f.Told, told) }

// Log notes the time of the next line of the referee's log.
func (f *Frame) Log(at time.Duration) { f.Logged = append(f.Logged, int(at/time.Second)) }

// Thin drops the fixes that lie within a distance of where their neighbours would put them.
func (f *Frame) Thin(tolerance float64) {
	for i, t := range f.Tracks {
		f.Tracks[i].Fixes = thin(t.Fixes, tolerance, nil)
	}
}

// ThinLatest is Thin for the fixes that have been added since it was last called.
func (f *Frame) ThinLatest(tolerance float64) {
	for i := range f.Tracks {
		t := &f.Tracks[i]
		if len(t.Fixes) > t.thinned+2 {
			t.Fixes = slices.Concat(t.Fixes[:t.thinned], thin(t.Fixes[t.thinned:], tolerance, nil))
		}
		t.thinned = len(t.Fixes) - 1
	}
}

// thin keeps each change of state, any fix that is to be spared, and what it must of the runs between.
func thin(fixes []Fix, tolerance float64, spare func(Fix) bool) []Fix {
	kept, from := slices.Clone(fixes[:1]), 0
	for to := 1; to < len(fixes); to++ {
		if to == len(fixes)-1 || fixes[to].State != fixes[to-1].State || spare != nil && spare(fixes[to]) {
			kept = simplify(kept, fixes[from:to+1], tolerance)
			from = to
		}
	}
	return slices.Clone(kept) // without its spare room, since a long story holds many
}

// simplify appends what must be kept of a run after its first fix. It is Douglas and
// Peucker's method, but measured at equal times, so that a change of speed counts too.
func simplify(kept, run []Fix, tolerance float64) []Fix {
	last, worst, farthest := len(run)-1, 0, tolerance
	for i := 1; i < last; i++ {
		if d := distance(run[i].At, between(run[0], run[last], run[i].Time)); d > farthest {
			worst, farthest = i, d
		}
	}
	if worst == 0 {
		return append(kept, run[last])
	}
	return simplify(simplify(kept, run[:worst+1], tolerance), run[worst:], tolerance)
}

func between(a, b Fix, at time.Duration) rules.Point {
	share := float64(at-a.Time) / float64(b.Time-a.Time)
	return rules.Point{X: a.At.X + share*(b.At.X-a.At.X), Y: a.At.Y + share*(b.At.Y-a.At.Y)}
}

func distance(a, b rules.Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }
