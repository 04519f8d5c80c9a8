package desk

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"amiraute/bot/internal/option"
	"amiraute/bot/internal/player"
	"amiraute/bot/internal/table"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/rules/systems"
	"amiraute/rules/words"
	"amiraute/storage"
)

var goodName = regexp.MustCompile(`^\pL[\pL\pN-]{0,23}$`)

func newGame(c *call) error {
	v := c.visit
	rest, options := splitOptions(c.rest)
	name, scenario, _ := strings.Cut(rest, " ")
	name = gameName(name)
	if name == "orders" || name == "order" {
		return errProse
	}
	// Until it succeeds, later lines must not fall on some other game of his.
	v.focus.astray = true
	file, err := attachedScenario(c, scenario)
	if err != nil {
		return err
	}
	if err := mayCreate(c, name, scenario != "" || file != nil); err != nil {
		return err
	}
	var own *brought
	if file != nil {
		if own, err = takeIn(c, file); err != nil {
			return err
		}
	}
	plan, err := table.Recall(v.job, "plan", fmt.Sprint(name, " ", scenario, options), func(*storage.Tx) (plan table.Plan, err error) {
		plan = table.Plan{Name: name, Host: c.from}
		if own != nil {
			return own.planned(plan, options)
		}
		if plan.Scenario, err = systems.Find(v.desk.files, scenario); err != nil {
			return plan, refused(err)
		}
		return makePlan(v.desk.files, plan, options)
	})
	if err != nil {
		return err
	}
	if !v.job.HasStored(plan.Setup) {
		if err := c.largeJob(); err != nil {
			return err
		}
	}
	t, err := v.job.Create(plan)
	if err != nil {
		return err
	}
	v.focus.arrive(t)
	c.reply.Created = append(c.reply.Created, t.Name)
	var sides []string
	for _, side := range t.Sides {
		sides = append(sides, table.Side(side).In(c.Reader))
	}
	next := c.F(`Seat the %s sides with "ref seat" or "ref invite", or let players "join %s SIDE"; then "ref start".`, c.And(sides), t.Name)
	if t.Settings.Closed {
		next = c.F(`Seat the %s sides with "ref seat" or "ref invite"; then "ref start".`, c.And(sides))
	}
	title := c.With(plan.Scenario.Translations).Name(plan.Scenario.Title)
	c.done(`Created %s: %s, with you as referee. %s %s`, t.Name, title, t.Settings.Rule(c.Reader), next)
	if own != nil {
		c.remark("The scenario is secret: each player will learn only his own part of it. If you take a seat, they are told that you wrote it.")
		own.show(c)
	}
	return nil
}

func amongCreators(c *call) error {
	creators := c.visit.desk.Creators
	if len(creators) > 0 && limited(c.from) && !slices.Contains(creators, c.from) {
		return refuse(`whoever runs this referee has not listed you among those who may create games; "games" lists those that you can join`)
	}
	return nil
}

func mayCreate(c *call, name string, hasScenario bool) error {
	if err := amongCreators(c); err != nil {
		return err
	}
	if err := roomForGame(c.visit.focus); err != nil {
		return err
	}
	if !hasScenario || !goodName.MatchString(name) {
		return refuse(`give a name of up to 24 letters, digits and hyphens, then a scenario, as in "new plate river-plate"; or attach your own`)
	}
	_, err := c.visit.job.Tx.GameNamed(name)
	if err == nil {
		return refuse("there is already a game %q; choose another name", name)
	} else if !errors.Is(err, storage.ErrNotFound) {
		return err
	}
	return nil
}

// makePlan reads the scenario and the options of a new game. It is slow work.
func makePlan(files fs.FS, plan table.Plan, options map[string]string) (table.Plan, error) {
	options = option.Spelling{Sides: plan.Scenario.Sides, Own: plan.Scenario.Options}.Read(options)
	plan.Settings.Schedule = table.UsualSchedule
	if err := readSettings(&plan.Settings, options); err != nil {
		return plan, err
	}
	if err := readSeed(&plan, options); err != nil {
		return plan, err
	}
	keys := slices.Sorted(maps.Keys(options))
	for _, key := range keys {
		plan.Settings.Announced = append(plan.Settings.Announced, key+"="+options[key])
	}
	setup, err := plan.Scenario.Prepare(files, options)
	if err != nil {
		return plan, explainOptions(err, keys)
	}
	if plan.Source != nil {
		setup = setup.Concealed()
	}
	plan.Setup, err = setup.MarshalBinary()
	return plan, err
}

// explainOptions words the rules' refusal. They know only their own keys, so they cannot see a slip for one of the desk's.
func explainOptions(err error, keys []string) error {
	for _, key := range keys {
		nearest := words.Nearest(key, settingKeys())
		if nearest != "" && strings.Contains(say.English.Error(err), strconv.Quote(key)) {
			return refuse("no setting %q; did you mean %s?", key, nearest)
		}
	}
	return refused(err)
}

// readSeed takes the seed out of the options, or else draws one.
func readSeed(plan *table.Plan, options map[string]string) error {
	text, given := options["seed"]
	if !given {
		_, err := rand.Read(plan.Seed[:])
		return err
	}
	delete(options, "seed")
	if plan.Host.Route() != player.Console {
		return refuse("seed= is accepted only at the console, since whoever knows the seed knows the dice")
	}
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return refuse("seed= takes a whole number, not %q", text)
	}
	plan.Seed = rules.NumberedSeed(n)
	plan.Settings.SeedChosen = true
	return nil
}
