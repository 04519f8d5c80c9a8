package table

import (
	"slices"
	"strings"

	"amiraute/bot/internal/option"
	"amiraute/bot/internal/outbox"
	"amiraute/bot/internal/report"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/storage"
)

// dispatch writes the letters that ask a side for a move.
type dispatch struct {
	t     *Table
	move  *storage.Move
	draft *Draft
	// latecomer is set if the briefing may be the first that its reader hears of the game.
	latecomer bool
	// annotate, if set, adds to the rules' sections.
	annotate func(say.Reader, []rules.Section) ([]rules.Section, error)
}

// Brief sends a newly seated admiral the briefing and his side's last dispatch.
func (l *Letters) Brief(seat *storage.Seat, move *storage.Move) error {
	if isComputer(seat) {
		return nil
	}
	draft, err := l.t.Moves.Draft(move)
	if err != nil {
		return err
	}
	return dispatch{t: l.t, move: move, draft: draft, latecomer: true}.send(seat, true)
}

// Retold is an admiral's briefing and his side's last dispatch, written afresh for a reader. Nothing is posted.
func (l *Letters) Retold(r say.Reader, seat *storage.Seat, move *storage.Move) (briefing, last report.Page, err error) {
	d := dispatch{t: l.t, move: move}
	if d.draft, err = l.t.Moves.Draft(move); err != nil {
		return briefing, last, err
	}
	if briefing, err = d.briefing(r, seat); err != nil {
		return briefing, last, err
	}
	last, err = d.page(r, seat)
	briefing.In(r)
	last.In(r)
	return briefing, last, err
}

// send writes the dispatch to an admiral, after the briefing if it is his first.
func (d dispatch) send(seat *storage.Seat, first bool) error {
	t := d.t
	if first {
		if err := t.tx.MarkSeen(t.ID, seat.Player, seat.Side); err != nil {
			return err
		}
		err := t.Letters.write(seat, outbox.Notice, func(r say.Reader) (report.Page, error) { return d.briefing(r, seat) })
		if err != nil {
			return err
		}
	}
	return t.Letters.write(seat, outbox.Dispatch, func(r say.Reader) (report.Page, error) {
		page, err := d.page(r, seat)
		if first {
			page.Sections = append(page.Sections, d.commitment(r))
		}
		return page, err
	})
}

func (d dispatch) page(r say.Reader, seat *storage.Seat) (report.Page, error) {
	view, err := d.draft.Dispatch(r)
	if err != nil {
		return report.Page{}, err
	}
	name := r.F("%s dispatch %d", Side(rules.Side(seat.Side)), d.move.Number)
	page := report.Page{Title: d.t.Title(name, view.Time, view.Banner), Figures: view.Figures}
	var advice rules.Section
	switch {
	case d.move.Sealed:
		advice = Paragraphs(r.F("This move is sealed. Orders sent now are pencilled in for the next."))
	case d.t.Deadlines.Covered(seat):
		advice = Paragraphs(r.F("This is a copy: you are away, and your side goes on without you."))
	case !seat.Awaited:
		advice = Paragraphs(r.F("This is a copy: your forces are not concerned, and you need not answer."))
	default:
		d.t.Deadlines.Date(&page, d.move)
		advice = Paragraphs(
			r.F(`Answer with orders, one to a line, then "ready". Add a game time, as in "ready 15m", to run that long unless there is news.`),
			d.warning(r, seat))
	}
	// How to answer comes straight after the opening, where a reader on a phone sees it.
	page.Sections = slices.Insert(view.Sections, 0, advice)
	if view.Opening != nil {
		page.Sections = slices.Insert(page.Sections, 0, rules.Section{Lines: view.Opening})
	}
	if d.annotate != nil {
		page.Sections, err = d.annotate(r, page.Sections)
	}
	return page, err
}

// warning tells an admiral who has been missing moves what it will cost him.
func (d dispatch) warning(r say.Reader, seat *storage.Seat) string {
	if seat.Missed == 0 || d.move.Misses == 0 {
		return ""
	}
	return r.N(seat.Missed,
		"You have missed %d move, and your standing orders ran. After %d in a row your seat passes to the computer.",
		"You have missed %d moves, and your standing orders ran. After %d in a row your seat passes to the computer.",
		seat.Missed, d.move.Misses)
}

func (d dispatch) commitment(r say.Reader) rules.Section {
	var warning string
	if d.t.Settings.SeedChosen {
		warning = r.F("The host chose the seed of this game, so he could foresee the dice.")
	}
	section := Paragraphs(r.F("SHA-256 of the seed: %s", d.t.seed().Commitment()), warning)
	section.Heading = r.F("Dice")
	section.Aside = r.F("the seed is revealed at the end")
	return section
}

func (d dispatch) briefing(r say.Reader, seat *storage.Seat) (report.Page, error) {
	t, side := d.t, rules.Side(seat.Side)
	view, err := d.draft.Briefing(r, seat.Forces)
	if err != nil {
		return report.Page{}, err
	}
	command := r.F("You command all the %s forces.", Side(side))
	if len(seat.Forces) > 0 {
		command = r.F("You command %s.", r.And(seat.Forces))
	}
	provenance, err := t.provenance(r)
	if err != nil {
		return report.Page{}, err
	}
	var options, team string
	if len(t.Settings.Announced) > 0 {
		pairs := option.Spelling{Sides: t.Sides}.Pairs(r, t.Settings.Announced)
		options = r.F("Options: %s.", strings.Join(pairs, ", "))
	}
	if len(t.Seats.Admirals(side)) > 1 {
		team = r.F(`You share your side with others: "team" lists them, and "signal" writes to them.`)
	}
	var referee string
	if t.Seats.Refereed() {
		referee = r.F(`%s is the referee. "tell referee" writes to him, and he is shown your signals and any line that I cannot read.`,
			t.Called(t.Host))
	}
	help := r.F(`Send "suggest" for a draft of orders, and "help" at any time. With a word, as in "help bearing", it explains that.`)
	game := Paragraphs(command, team, referee, t.Settings.Rule(r), options, provenance, help)
	game.Heading = r.F("This game")
	next := r.F(`Your first dispatch follows this letter. Answer that one with orders, one to a line, then "ready".`)
	opening := Paragraphs(next)
	if d.latecomer {
		opening = Paragraphs(HowItIsPlayed.In(r), command, next)
	}
	view.Sections = slices.Insert(view.Sections, 0, opening)
	title := t.Title(r.F("%s briefing", Side(side)))
	return report.Page{Title: title, Sections: append(view.Sections, game), Figures: view.Figures}, nil
}
