package table

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"amiraute/bot/internal/outbox"
	"amiraute/bot/internal/player"
	"amiraute/bot/internal/record"
	"amiraute/bot/internal/report"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/storage"
)

// closing is a closing report in one language.
type closing struct {
	page report.Page
	// signals holds each side's last news.
	signals map[rules.Side]rules.Section
}

// Conclude writes the closing report that a game owes, and tells everybody everything.
// A campaign's is megabytes long, so each copy is posted in a transaction of its own.
func (r *Room) Conclude(ctx context.Context, id int64) error {
	byLanguage := map[string][]*storage.Seat{}
	err := r.Read(ctx, func(j *Job) error {
		t, err := j.OpenID(id)
		if err != nil {
			return err
		}
		recipients, err := t.closingRecipients()
		for _, account := range recipients {
			language := t.Reader(account).Language()
			byLanguage[language] = append(byLanguage[language], account)
		}
		return err
	})
	if err != nil {
		return err
	}
	for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
		if err := r.concludeIn(ctx, id, language, byLanguage[language]); err != nil {
			return err
		}
	}
	return r.Change(ctx, id, (*Table).closingPosted)
}

// concludeIn writes the report in one language, in a job of its own so that only one is in memory at a time, and posts it.
func (r *Room) concludeIn(ctx context.Context, id int64, language string, recipients []*storage.Seat) error {
	var written *closing
	err := r.Read(ctx, func(j *Job) error {
		t, err := j.OpenID(id)
		if err != nil {
			return err
		}
		if owed, err := t.OwesClosing(); err != nil || !owed {
			return err
		}
		written, err = t.writeClosing(t.ReaderIn(language, ""))
		return blame(t.Name, err)
	})
	if err != nil || written == nil {
		return err
	}
	for _, account := range recipients {
		if err := r.Change(ctx, id, func(t *Table) error { return t.postClosing(account, written) }); err != nil {
			return err
		}
	}
	return nil
}

// closingRecipients lists the accounts that are owed the report, if it is owed.
func (t *Table) closingRecipients() ([]*storage.Seat, error) {
	if owed, err := t.OwesClosing(); err != nil || !owed {
		return nil, err
	}
	audience, err := t.Letters.audience()
	people := t.Seats.where(func(s *storage.Seat) bool { return s.Role != storage.Spectator && s.Main == "" && !isComputer(s) })
	var accounts []*storage.Seat
	for _, seat := range slices.Concat(people, audience) {
		accounts = append(accounts, t.Seats.Accounts(seat)...)
	}
	return accounts, err
}

// postClosing sends an account its copy, unless another attempt has done so.
func (t *Table) postClosing(account *storage.Seat, c *closing) error {
	to := player.ID(account.Player)
	if _, err := outbox.FateOfLast(t.tx, t.ID, to, outbox.Closing); !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	page := c.page
	if part := t.Seats.Part(to); part != nil && part.Role == storage.Admiral {
		if signals, told := c.signals[rules.Side(part.Side)]; told {
			page.Sections = slices.Insert(slices.Clone(page.Sections), min(2, len(page.Sections)), signals) // after the result and the replay
		}
	}
	return t.Letters.post(account, outbox.Closing, page)
}

func (t *Table) writeClosing(r say.Reader) (*closing, error) {
	last, err := t.unsentNews()
	if err != nil {
		return nil, err
	}
	a, err := t.Archive()
	if err != nil {
		return nil, err
	}
	if last.Outcome.View, err = a.result(r, last.Outcome.View); err != nil {
		return nil, err
	}
	c := &closing{signals: map[rules.Side]rules.Section{}}
	for _, s := range last.Asked {
		view, err := t.blank(&storage.Move{Side: string(s.Side), Known: s.Known}).Dispatch(r)
		if err != nil {
			return nil, err
		}
		if len(view.Sections) > 0 {
			c.signals[s.Side] = abridged(r, rules.Section{Heading: r.F("Your last signals"), Lines: view.Sections[0].Lines})
		}
	}
	c.page, err = a.closingReport(r, last)
	return c, err
}

// result words the stored outcome afresh, from the last state of the truth. One that other rules have scored stays as it is.
func (a *Archive) result(r say.Reader, stored rules.View) (rules.View, error) {
	t := a.t
	if r.Language() == say.English.Language() {
		return stored, nil
	}
	var version int
	if err := t.tx.Get(&version, "SELECT version FROM stops WHERE id = ?", t.Truth.Head()); err != nil || version != t.System.Version() {
		return stored, err
	}
	digest, load := t.Truth.source()
	return ask(t, question{what: "result", of: digest, reader: r}, func(tx *storage.Tx, setup rules.Setup) (rules.View, error) {
		game, err := load(tx, setup.For(r))
		if err != nil {
			return stored, err
		}
		return game.End().Outcome.View, nil
	})
}

// retimed words a stored game time for a reader. One that is no date, such as a move's number, stays as it is.
func retimed(r say.Reader, label string) string {
	const layout = "2 Jan 2006 15:04"
	moment, err := time.Parse(layout, label)
	if err != nil {
		return label
	}
	return r.Time(layout, moment)
}

// audit is what the closing report takes from the game's record: why it ended early, if it did, and its last sections.
func (a *Archive) audit(r say.Reader) (ending rules.Section, sections []rules.Section, err error) {
	game, err := a.Record()
	if err != nil {
		return ending, nil, err
	}
	ending = Paragraphs(r.Word(game.Stops[len(game.Stops)-1].End))
	return ending, []rules.Section{game.Luck(r, a.t.Sides), overrides(r, game), forcedDraws(r, game, a.t.Sides), proof(r, game)}, nil
}

func (a *Archive) closingReport(r say.Reader, last news) (report.Page, error) {
	page := report.Page{Title: a.t.Title(r.F("Closing report"), retimed(r, last.Time))}
	ending, audit, err := a.audit(r)
	if err != nil {
		return page, err
	}
	story, err := a.Story(r)
	if err != nil {
		return page, err
	}
	result := last.Outcome.View.Sections
	first := min(1, len(result))
	verdict, losses := result[:first], result[first:]
	whole := slices.Concat(verdict, []rules.Section{ending}, story.View.Sections, losses, audit)
	whole = slices.DeleteFunc(whole, func(s rules.Section) bool { return s.Lines == nil && s.Table == nil })
	replay, err := a.replay(r, story, whole, last)
	if err != nil {
		return page, err
	}
	file := report.Attachment{Name: a.t.Name + r.F("-replay.html"), Type: "text/html; charset=utf-8", Data: replay}
	page.Attachments = []report.Attachment{file}
	source, err := a.t.source()
	if err != nil {
		return page, err
	}
	if source != nil {
		scenario := report.Attachment{Name: source.Name, Type: "application/toml", Data: []byte(source.Text)}
		page.Attachments = append(page.Attachments, scenario)
	}
	page.Figures = slices.Concat(story.View.Figures, last.Outcome.View.Figures)
	for _, section := range whole {
		page.Sections = append(page.Sections, abridged(r, section))
	}
	pointer := Paragraphs(r.F("Open %s in a browser, to play the game through as it was and as each side saw it.", file.Name))
	pointer.Heading = r.F("Replay")
	page.Sections = slices.Insert(page.Sections, first, pointer)
	return page, nil
}

// A section is cut to so many lines, so that the report of a long game can be read on a
// phone. Its last few are kept, since they tend to sum it up.
const mostLines, lastLines = 35, 5

// abridged cuts the middle out of a long section. The replay has it whole.
func abridged(r say.Reader, section rules.Section) rules.Section {
	gap := func(lines int) string { return r.F("… %d more, in the replay", lines-mostLines) }
	if n := len(section.Lines); n > mostLines+1 {
		section.Lines = slices.Concat(section.Lines[:mostLines-lastLines], []rules.Line{{Text: gap(n)}}, section.Lines[n-lastLines:])
	}
	if n := len(section.Table); n > mostLines+1 {
		row := make([]string, len(section.Table[0]))
		row[0] = gap(n)
		section.Table = slices.Concat(section.Table[:mostLines-lastLines], [][]string{row}, section.Table[n-lastLines:])
	}
	return section
}

func proof(r say.Reader, game *record.Game) rules.Section {
	return rules.Section{Heading: r.F("Dice"), Aside: r.F("check the SHA-256 against your first dispatch"), Lines: []rules.Line{
		{Label: r.F("Seed"), Text: game.Seed},
		{Label: "SHA-256", Text: game.Commitment},
		{Label: r.F("Journal"), Text: game.JournalHash},
		{Label: r.F("Record"), Text: game.Hash},
		{Text: r.F(`Whoever runs this referee can export the game's record, and anybody can check it with "amiraute verify".`)},
	}}
}
