// Package pattern matches words against the ways of saying something.
//
// A wording is written as folded words, one way to a line, in this notation:
//
//	a | b      either
//	( … )      a group
//	[ … ]      a group that may be left out
//	turn~      any form of the verb
//	gun+       gun or guns
//	$guns      a phrase that the language defines
//	<range>    a blank, which the line fills in
//	{slow}     a tag, which matches no word and is noted
//
// Between any two parts, a language's noise words are passed over.
package pattern

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Language is what the wordings of one language share.
type Language struct {
	// Noise holds words that say nothing in the middle of a phrase, such as articles.
	Noise map[string]bool
	// Forms lists the forms of a verb in which an order may be given.
	Forms func(verb string) []string
	// Phrases holds what each $name stands for.
	Phrases map[string]string

	// compiled holds the node of each text that has been read, since many wordings share a phrase.
	compiled sync.Map
}

type kind int

const (
	word kind = iota
	blank
	tag
	sequence
	choice
)

// node is a part of a wording. An empty sequence matches no word.
type node struct {
	kind kind
	// spellings are those of a word, and name is that of a blank or a tag.
	spellings []string
	verb      bool
	name      string
	parts     []*node
	// first holds the words with which a choice can start, unless it can start with a blank or be empty.
	first map[string]bool
}

// Wordings holds some ways of saying things, each with the T that it means.
type Wordings[T any] struct {
	ways []way[T]
	// byWord lists the ways that can start with a word, and byBlank those that can start with a blank.
	byWord  map[string][]int
	byBlank []opening
}

// opening is the ways that can start with one blank.
type opening struct {
	blank string
	ways  []int
}

func (w *Wordings[T]) opensWith(blank string, way int) {
	i := slices.IndexFunc(w.byBlank, func(o opening) bool { return o.blank == blank })
	if i < 0 {
		i = len(w.byBlank)
		w.byBlank = append(w.byBlank, opening{blank: blank})
	}
	w.byBlank[i].ways = append(w.byBlank[i].ways, way)
}

type way[T any] struct {
	root     *node
	language *Language
	meaning  T
}

// Add reads a wording. Like regexp.MustCompile, it panics at a slip in the notation.
func (w *Wordings[T]) Add(text string, language *Language, meaning T) {
	if w.byWord == nil {
		w.byWord = map[string][]int{}
	}
	for _, root := range compile(text, language).parts {
		i := len(w.ways)
		w.ways = append(w.ways, way[T]{root, language, meaning})
		root.starts(func(first *node) {
			if first.kind == blank {
				w.opensWith(first.name, i)
			}
			for _, spelling := range first.spellings {
				w.byWord[spelling] = append(w.byWord[spelling], i)
			}
		})
	}
}

// Words calls a function for each word that the wordings use, and says whether it is a form of a verb.
func (w *Wordings[T]) Words(each func(word string, verb bool)) {
	var visit func(*node)
	visit = func(n *node) {
		for _, spelling := range n.spellings {
			each(spelling, n.verb)
		}
		for _, part := range n.parts {
			visit(part)
		}
	}
	for _, way := range w.ways {
		visit(way.root)
	}
}

// starts visits each word and blank with which a match can start, and reports whether it can be empty.
func (n *node) starts(visit func(*node)) (empty bool) {
	switch n.kind {
	case sequence:
		return !slices.ContainsFunc(n.parts, func(part *node) bool { return !part.starts(visit) })
	case choice:
		for _, part := range n.parts {
			empty = part.starts(visit) || empty
		}
		return empty
	case tag:
		return true
	}
	visit(n)
	return false
}

// indexed notes the first words of a choice, so that a match need not try each of its parts.
func (n *node) indexed() *node {
	first, open := map[string]bool{}, false
	empty := n.starts(func(start *node) {
		open = open || start.kind == blank
		for _, spelling := range start.spellings {
			first[spelling] = true
		}
	})
	if !open && !empty {
		n.first = first
	}
	return n
}

var token = regexp.MustCompile(`[()\[\]|\n]|[^()\[\]|\s]+`)

type compiler struct {
	tokens   []string
	language *Language
}

func compile(text string, language *Language) *node {
	if known, ok := language.compiled.Load(text); ok {
		return known.(*node)
	}
	c := &compiler{token.FindAllString(text, -1), language}
	root := c.choice("").indexed()
	language.compiled.Store(text, root)
	return root
}

// choice reads alternatives up to a closing bracket. A line break parts them only outside all brackets.
func (c *compiler) choice(closer string) *node {
	either, current := &node{kind: choice}, &node{kind: sequence}
	for {
		next := c.next()
		switch {
		case next == "\n" && closer != "":
		case next == "|", next == "\n", next == closer:
			if current.parts != nil {
				either.parts = append(either.parts, current)
			}
			if next == closer {
				return either
			}
			current = &node{kind: sequence}
		default:
			current.parts = append(current.parts, c.part(next))
		}
	}
}

func (c *compiler) next() string {
	if len(c.tokens) == 0 {
		return ""
	}
	next := c.tokens[0]
	c.tokens = c.tokens[1:]
	return next
}

func (c *compiler) part(text string) *node {
	switch {
	case text == "", text == ")", text == "]":
		panic(fmt.Sprintf("pattern: a bracket is unmatched before %q", c.tokens))
	case text == "(":
		return c.choice(")").indexed()
	case text == "[":
		return &node{kind: choice, parts: []*node{c.choice("]").indexed(), {kind: sequence}}}
	case text[0] == '<':
		return &node{kind: blank, name: strings.Trim(text, "<>")}
	case text[0] == '{':
		return &node{kind: tag, name: strings.Trim(text, "{}")}
	case text[0] == '$':
		phrase, ok := c.language.Phrases[text[1:]]
		if !ok {
			panic("pattern: no phrase " + text)
		}
		return compile(phrase, c.language)
	}
	if verb, ok := strings.CutSuffix(text, "~"); ok {
		return &node{spellings: c.language.Forms(verb), verb: true}
	}
	if noun, ok := strings.CutSuffix(text, "+"); ok {
		return &node{spellings: []string{noun, noun + "s"}}
	}
	return &node{spellings: []string{text}}
}
