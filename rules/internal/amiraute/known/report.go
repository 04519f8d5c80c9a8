package known

import (
	"cmp"
	"encoding/json"
	"slices"

	"amiraute/rules/internal/amiraute/book"
	"amiraute/rules/internal/amiraute/directory"
	"amiraute/rules/internal/geo"
)

// Report is word of the enemy that comes from afar. It may be late, vague or
// wrong, and nothing in it says which.
type Report struct {
	From   Source       `json:"from"`
	Seen   book.Minutes `json:"seen"`
	At     geo.Position `json:"at"`
	Course geo.Bearing  `json:"course,omitempty"`
	Speed  geo.Knots    `json:"speed,omitempty"`
	Gaps
	Ships []Reported `json:"ships"`
	// Minor is set if it can wait for the next dispatch.
	Minor bool `json:"minor,omitempty"`
}

// Gaps says what a report leaves out.
type Gaps struct {
	NoCourse  bool `json:"no_course,omitempty"`
	NoSpeed   bool `json:"no_speed,omitempty"`
	Uncounted bool `json:"uncounted,omitempty"`
	// Error is how far out the report itself says that the position may be.
	Error geo.Metres `json:"error,omitempty"`
}

// Reported is one ship of a report. Each part may be missing.
type Reported struct {
	Size  book.SizeClass `json:"size,omitempty"`
	Kind  directory.Kind `json:"kind,omitzero"`
	Name  string         `json:"name,omitempty"`
	Looks book.Share     `json:"looks,omitempty"`
}

// Described is the contact as a report would give her.
func (c *Contact) Described() Reported { return Reported{Size: c.Size, Kind: c.Kind, Name: c.Name} }

// Describe gives some contacts so.
func Describe(contacts []*Contact) (ships []Reported) {
	for _, c := range contacts {
		ships = append(ships, c.Described())
	}
	return ships
}

// What is the best description that it gives, short of a name.
func (r Reported) What() directory.Kind { return cmp.Or(r.Kind, directory.BySize(r.Size)) }

// Source is who sends a report. The zero Source is the intelligence service.
type Source struct {
	Flight FlightName `json:"flight,omitzero"`
	// Ship is a picket or a submarine of the side's.
	Ship string `json:"ship,omitempty"`
	// Radio is set for direction-finding.
	Radio bool `json:"radio,omitempty"`
	// Agent is the place at which one is.
	Agent string `json:"agent,omitempty"`
	// Called is a source in the referee's own words, or as the first release stored any.
	Called string `json:"called,omitempty"`
}

// UnmarshalJSON reads a source of any release.
func (s *Source) UnmarshalJSON(stored []byte) error {
	type fields Source
	if stored[0] == '"' {
		return json.Unmarshal(stored, &s.Called)
	}
	return json.Unmarshal(stored, (*fields)(s))
}

// stillNews is how long a contact must have gone unreported for word of it to wake the admiral.
const stillNews = 9 * book.Hour

// Receive takes in a report. Contacts holds the one that each of its ships is
// taken to be; where that is nil, a new one is put in its place.
func (s *Side) Receive(r Report, contacts []*Contact) {
	group := s.number(r, contacts)
	var lastHeard book.Minutes
	news := false
	for i, c := range contacts {
		lastHeard = max(lastHeard, c.Heard)
		if c.InSight || c.Fate != Afloat {
			continue
		}
		news = true
		if c.Seen <= r.Seen {
			s.plotReported(c, r, r.Ships[i])
		}
	}
	if !news {
		return
	}
	e := Event{Topic: Reporting, Fact: s.received(r, contacts)}
	lately := lastHeard != 0 && s.Now-lastHeard < stillNews
	e.Answered = r.Minor || contacts[0].Medium() == Underwater || lately
	if lastHeard != 0 {
		e.Thread = ThreadOf("report", group)
	}
	s.Record(e)
}

// number fills the gaps among a report's contacts with new ones, and gives their group.
func (s *Side) number(r Report, contacts []*Contact) (group Label) {
	group = groupOf(contacts)
	for i, ship := range r.Ships {
		if contacts[i] == nil {
			contacts[i] = s.NewContact(ship.medium(), group)
			group = contacts[i].Group
		}
	}
	return group
}

func (r Reported) medium() Medium {
	if r.Kind.Type == directory.Submarine {
		return Underwater
	}
	return Surface
}

func (s *Side) plotReported(c *Contact, r Report, ship Reported) {
	c.placeWith(&Contact{Seen: r.Seen, Heard: s.Now, At: r.At, Course: r.Course, Speed: r.Speed, Gaps: r.Gaps})
	c.Dived = false
	c.Looks = max(c.Looks, ship.Looks)
	if c.Name == "" {
		c.Size = cmp.Or(ship.Size, c.Size)
		c.Kind = cmp.Or(ship.Kind, c.Kind)
		c.Name = ship.Name
	}
	s.merge(c)
}

func (s *Side) received(r Report, contacts []*Contact) ReportReceived {
	told := ReportReceived{From: r.From, Ships: r.Ships, Where: s.Whereabouts(r.At), Course: r.Course, Speed: r.Speed, Gaps: r.Gaps}
	if s.Now-r.Seen > book.SmallMove {
		told.AsOf = r.Seen
	}
	for _, c := range contacts {
		if !slices.Contains(told.Groups, c.Group) {
			told.Groups = append(told.Groups, c.Group)
		}
	}
	return told
}

// merge takes off the plot any other contact that bears the same name. One that is in sight was misnamed.
func (s *Side) merge(c *Contact) {
	if c.Name == "" || c.Withheld != nil {
		return
	}
	for _, other := range s.Plotted() {
		if other.ID == c.ID || other.Name != c.Name || other.Medium() == OnLand {
			continue
		}
		if other.InSight {
			other.Name = ""
		} else {
			other.Fate = Unreported
		}
	}
}
