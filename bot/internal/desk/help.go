package desk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"amiraute/bot/internal/glossary"
	"amiraute/bot/internal/table"
	"amiraute/rules"
	"amiraute/rules/say"
	"amiraute/rules/systems"
	"amiraute/rules/words"
	"amiraute/storage"
)

// ordersListed is the most order forms that "help orders" gives in full. Beyond it, it gives their topics.
const ordersListed = 24

// manual is the commands that hold in one rule system.
type manual []Form

func manualOf(system string) (m manual) {
	for _, c := range commands() {
		if c.System == "" || c.System == system {
			m = append(m, c.Form)
		}
	}
	return m
}

func (m manual) where(wanted func(Form) bool) manual {
	return slices.DeleteFunc(slices.Clone(m), func(f Form) bool { return !wanted(f) })
}

// topic is the word under which a command is listed.
func (f Form) topic() string {
	switch {
	case f.Order:
		return cmp.Or(f.Topic, "general")
	case f.System != "" && f.Role == Referee:
		return "ref"
	case f.System != "":
		return "playing"
	}
	return f.Topic
}

// choicesAndBlanks matches the parts of a usage that are not typed as they stand, or need not be.
var choicesAndBlanks = regexp.MustCompile(`^\[[A-Z]+\]|\[.*|\|.*|[A-Z]\S*`)

// keywords is what an order is listed as: its name or, if that is no word of the order, those that are.
func (f Form) keywords(r say.Reader) string {
	if name := f.NameFor(r); name != f.Name || slices.Contains(strings.Fields(words.Fold(f.For(r).Usage)), name) {
		return name
	}
	return strings.Join(strings.Fields(choicesAndBlanks.ReplaceAllString(f.For(r).Usage, "")), " ")
}

func (m manual) topics() (names []string) {
	for _, f := range m {
		if !slices.Contains(names, f.topic()) {
			names = append(names, f.topic())
		}
	}
	return names
}

func (m manual) under(topic string) manual {
	return m.where(func(f Form) bool { return f.topic() == topic })
}

// list gives each form, with its example if it is an order or one of a few.
func (m manual) list(r say.Reader, heading string) rules.Section {
	section := rules.Section{Heading: heading}
	for _, f := range m {
		f = f.For(r)
		section.Lines = append(section.Lines, rules.Line{Label: f.Usage, Text: f.Help})
		if f.Example != "" && (f.Order || len(m) <= 4) {
			section.Lines = append(section.Lines, rules.Line{Text: f.Example, Literal: true})
		}
	}
	return section
}

func (m manual) orders(r say.Reader) (sections []rules.Section) {
	m = m.where(func(f Form) bool { return f.Order })
	brief := len(m) > ordersListed && len(m.topics()) > 1
	if brief {
		sections = append(sections, table.Paragraphs(r.F(`Send "help" with a topic or a verb for its forms.`)))
	}
	for _, topic := range m.topics() {
		forms := m.under(topic)
		if !brief {
			sections = append(sections, forms.list(r, r.F("{of a topic}%s orders", spell(r, asTopic, topic))))
			continue
		}
		var verbs []string
		for _, f := range forms {
			if !slices.Contains(verbs, f.keywords(r)) {
				verbs = append(verbs, f.keywords(r))
			}
		}
		index := rules.Line{Label: helpOn(r, topic), Text: strings.Join(verbs, ", ")}
		sections = append(sections, rules.Section{Lines: []rules.Line{index, {Text: forms[0].For(r).Example, Literal: true}}})
	}
	return sections
}

func (m manual) explain(r say.Reader, topic string) []rules.Section {
	switch topic {
	case "", "me":
		index := rules.Section{}
		for _, t := range topics {
			index.Lines = append(index.Lines, rules.Line{Label: helpOn(r, t.name), Text: r.Word(t.about)})
		}
		return []rules.Section{lesson(r, primer), index}
	case "orders", "order":
		return m.orders(r)
	case "settings", "deadlines":
		section := table.Paragraphs(r.F(`Give these after "new GAME SCENARIO", or later after "ref deadline". A scenario may have more of its own.`))
		for _, s := range settings {
			section.Lines = append(section.Lines, rules.Line{Label: spell(r, asSetting, s.key) + "=" + spell(r, asUsage, s.example), Text: r.Word(s.help)})
		}
		return []rules.Section{section}
	case "referee":
		topic = "ref"
	}
	found := m.where(func(f Form) bool { return f.topic() == topic || f.Name == topic || words.Fold(f.NameFor(r)) == topic })
	if len(found) == 0 && lessons[topic] == nil {
		found = m.where(func(f Form) bool {
			inUsage := strings.Contains(" "+words.Fold(f.Usage+" | "+f.For(r).Usage)+" ", " "+topic+" ")
			return slices.Contains(strings.Fields(f.Name), topic) || f.Order && (inUsage || f.keywords(r) == topic)
		})
	}
	sections := []rules.Section{lesson(r, lessons[topic]), found.list(r, "")}
	return slices.DeleteFunc(sections, func(s rules.Section) bool { return s.Lines == nil })
}

func helpOn(r say.Reader, topic string) string {
	return spell(r, asCommand, "help") + " " + spell(r, asTopic, topic)
}

// allTopics lists the headings under which there is help.
func (m manual) allTopics() []string {
	all := []string{"settings"}
	for _, t := range topics {
		all = append(all, t.name)
	}
	return append(all, m.topics()...)
}

// wordsFor lists what "help" can be asked about.
func (m manual) wordsFor(r say.Reader) []string {
	all := spellAll(r, asTopic, m.allTopics())
	for _, f := range m {
		all = append(all, f.NameFor(r))
	}
	var once []string
	for _, word := range all {
		if !slices.Contains(once, word) {
			once = append(once, word)
		}
	}
	return once
}

func help(c *call) error {
	own, err := ownSystem(c.visit.focus)
	if err != nil {
		return err
	}
	system, topic := own.Name(), words.Fold(c.rest)
	first, after, _ := strings.Cut(topic, " ")
	if _, err := systems.Named(first); err == nil {
		system = first
		topic = cmp.Or(after, "orders")
	}
	r, typed := c.Reader, c.rest
	sections, err := table.Recall(c.visit.job, "help on "+system+" in "+r.Language(), typed, func(*storage.Tx) ([]rules.Section, error) {
		m := manualOf(system)
		english := cmp.Or(unspell(r, asTopic, topic, m.allTopics()), topic)
		if sections := slices.Concat(define(r, system, topic), m.explain(r, english)); len(sections) > 0 {
			return sections, nil
		}
		if nearest := words.Nearest(topic, append(m.wordsFor(r), terms(r, system)...)); nearest != "" {
			return nil, refuse("no help on %q; did you mean %s?", typed, nearest)
		}
		return nil, refuse(`no help on %q; "help" lists the topics`, typed)
	})
	if isRefusal(err) {
		// The name of a ship or of an aircraft is explained by its card.
		if noCard := query(c, "card", typed); !isRefusal(noCard) {
			return noCard
		}
	}
	if err != nil {
		return err
	}
	if t := c.visit.focus.current; topic == "time" && t != nil {
		sections = append(slices.Clone(sections), table.Paragraphs(r.F("In %s: %s", t.Name, t.Settings.Rule(r))))
	}
	c.show(r.F("Help"), rules.View{Sections: sections})
	return nil
}

// define explains a term of a dispatch, or lists them all.
func define(r say.Reader, system, topic string) []rules.Section {
	if topic == "glossary" || topic == "terms" || topic == words.Fold(spell(r, asTopic, "glossary")) {
		return []rules.Section{table.Paragraphs(r.F(`Send "help" with any of these.`), strings.Join(terms(r, system), ", "))}
	}
	term, ok := glossary.Find(r, system, topic)
	if !ok {
		return nil
	}
	return []rules.Section{{Lines: []rules.Line{{Label: term.NamesFor(r)[0], Text: term.Meaning.In(r)}}}}
}

func terms(r say.Reader, system string) []string {
	var names []string
	for _, term := range glossary.Of(system) {
		names = append(names, term.NamesFor(r)[0])
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Compare(words.Fold(a), words.Fold(b)) })
	return slices.Compact(names)
}

// lesson words some paragraphs of the help.
func lesson(r say.Reader, paragraphs []string) rules.Section {
	var worded []string
	for _, paragraph := range paragraphs {
		worded = append(worded, r.Word(paragraph))
	}
	return table.Paragraphs(worded...)
}
